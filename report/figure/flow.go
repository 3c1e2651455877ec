package figure

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/table"
)

var flowKind = &kind{checked(onlyFor(run.Fitting, ofRuns("flow",
	"The forward pass on the training set, layer by layer: shapes, histograms of Z and A, and the norm of each gradient.", atOption, scaleOption)), checkSteps), drawFlow}

func drawFlow(s *scene) *drawing {
	d := &drawing{description: s.say("Histograms of Z and A in each layer")}
	s.numbers.start(s.Keys, "step", "quantity", "from", "to", "share", "grad_norm")
	var strips []strip
	var histograms []*histogram
	for _, subject := range s.subjects(max(1, 4/max(1, len(s.spec.Values(atOption))))) {
		steps := atMost(s, s.steps(subject.Outcome), 4, "step")
		for i, w := range s.weightsAt(subject.Outcome, steps) {
			zs, as := subject.strip(), strip{place: subject.place}
			zs.heading = joined(" · ", zs.heading, s.stepTitle(steps[i]))
			for z, a := range s.layerHistograms(subject.Outcome, steps[i], w) {
				zs.panels, as.panels, histograms = append(zs.panels, &z.Panel), append(as.panels, &a.Panel), append(histograms, z, a)
			}
			strips = append(strips, zs, as)
		}
	}
	for _, h := range histograms { // only now are the scales known
		s.count(h)
	}
	stack(&d.Figure, strips, maxLayersShown, 2.9)
	d.Shape = 0.42
	return d
}

// A histogram is the panel of one layer's Z or A. It passes over the set twice, for
// the range and then the counts, rather than hold every value.
type histogram struct {
	canvas.Panel
	run      *run.Run
	step     int
	name     string
	gradNorm float64
	rows     iter.Seq[[]float64]
	extent   canvas.Extent
	scale    *canvas.Extent
}

// layerHistograms yields those of Z and A, for each layer.
func (s *scene) layerHistograms(o table.Outcome, step int, w nn.Weights) iter.Seq2[*histogram, *histogram] {
	train, network := &s.data(o).Sets[dataset.Train], s.network(o, w)
	gradient := network.Unpack(s.gradient(o, network))
	measure := func(letter string, l int, of func(nn.Block, int) *kernel.Matrix) *histogram {
		h := &histogram{run: o.Run, step: step, name: fmt.Sprint(letter, l), gradNorm: kernel.Norm(gradient.W(l).Data), rows: rowsOf(network, train, l, of)}
		if l == w.Depth() { // outputs are not of a kind with hidden units
			letter += " of the output"
		}
		for row := range h.rows {
			h.extent.Add(row...)
		}
		h.scale = s.scale(o, letter)
		if h.extent != (canvas.Extent{}) {
			h.scale.Add(h.extent.Min, h.extent.Max, cmp.Or(h.extent.MinPositive, h.extent.Max))
		}
		return h
	}
	return func(yield func(z, a *histogram) bool) {
		for _, l := range s.shownLayers(w.Depth()) {
			input, g := fmt.Sprint("A", l-1), o.Activation
			if l == 1 {
				input = "X"
			}
			if l == w.Depth() {
				g = o.Head().Output.Name
			}
			z, a := measure("Z", l, nn.Block.Z), measure("A", l, nn.Block.A)
			z.Title = fmt.Sprintf("Z%d = W%[1]d·%s + b%[1]d", l, input)
			if w.BatchNorm && l < w.Depth() {
				z.Title = fmt.Sprintf("Z%d = γ%[1]d·norm(W%[1]d·%s) + b%[1]d", l, input)
			}
			z.Subtitle = fmt.Sprintf("(%d, %d)·(%[2]d, %d) → (%[1]d, %[3]d)", w.Sizes[l], w.Sizes[l-1], train.Len())
			a.Title, a.Subtitle = fmt.Sprintf("A%d = %s(Z%[1]d)", l, g), s.say("‖dW%d‖ overflows", l)
			if kernel.Finite(a.gradNorm) {
				a.Subtitle = fmt.Sprintf("‖dW%d‖ = %s", l, short(a.gradNorm, 2))
			}
			if !yield(z, a) {
				return
			}
		}
	}
}

func rowsOf(network *nn.Network, set *dataset.Set, l int, of func(nn.Block, int) *kernel.Matrix) iter.Seq[[]float64] {
	return func(yield func([]float64) bool) {
		for block := range network.Inspect(set) {
			values := of(block, l)
			for i := range values.Rows {
				if !yield(values.Row(i)) {
					return
				}
			}
		}
	}
}

const histogramBins = 31

// count fills a histogram's bins, and finishes its panel.
func (s *scene) count(h *histogram) {
	x := s.axis(horizontal, canvas.Axis{}, *h.scale, 0.03)
	edge := func(bin float64) float64 { return x.Value(bin / histogramBins) }
	shares, total := make([]float64, histogramBins), 0.0
	for row := range h.rows {
		for _, value := range row {
			if position := x.Position(value); position >= 0 && position < 1 {
				shares[int(position*histogramBins)]++
			}
		}
		total += float64(len(row))
	}
	for i := range shares {
		if shares[i] /= total; shares[i] > 0 {
			s.numbers.add(h.run, run.WholeValue(h.step), run.TextValue(h.name), finite(edge(float64(i))), finite(edge(float64(i+1))), run.RealValue(shares[i]), finite(h.gradNorm))
		}
	}
	var heights canvas.Extent
	heights.Add(append(shares, 0)...)
	h.X, h.Y, h.Grid = x, s.axis(vertical, canvas.Axis{Percent: true}, heights, 0), true
	overflows := h.extent == canvas.Extent{}
	if !overflows { // a shared scale may leave a single bar
		h.Subtitle += "\n" + s.say("%s to %s", short(h.extent.Min, 2), short(h.extent.Max, 2))
	}
	h.Draw = func(a *canvas.Area) {
		for i, share := range shares {
			a.Rect(edge(float64(i)+0.06), 0, edge(float64(i)+0.94), share, canvas.Muted)
		}
		if overflows {
			a.Notice(s.say("every value overflows"))
		}
	}
}
