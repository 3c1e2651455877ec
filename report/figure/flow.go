package figure

import (
	"cmp"
	"fmt"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

var flowKind = &kind{checked(onlyFor(run.NetworkTasks, ofRuns("flow",
	"The forward pass on the training set, layer by layer: shapes, histograms of Z and A, and the norm of each gradient.", atOption, scaleOption)), checkSteps), drawFlow}

func drawFlow(s *scene) *drawing {
	d := &drawing{description: s.say("Histograms of Z and A in each layer")}
	s.numbers.start(s.Keys, "step", "quantity", "from", "to", "share", "grad_norm")
	var strips []strip
	for _, subject := range s.subjects(max(1, 4/max(1, len(s.spec.Values(atOption))))) {
		steps := atMost(s, s.steps(subject.Outcome), 4, "step")
		for i, w := range s.weightsAt(subject.Outcome, steps) {
			zs, as := subject.strip(), strip{place: subject.place}
			zs.heading = joined(" · ", zs.heading, s.stepTitle(steps[i]))
			zs.panels, as.panels = s.layerHistograms(subject.Outcome, steps[i], w)
			strips = append(strips, zs, as)
		}
	}
	stack(&d.Figure, strips, maxLayersShown, 2.9)
	d.PanelAspect = 0.42
	return d
}

// A histogram is the panel of one layer's Z or A.
type histogram struct {
	canvas.Panel
	name     string
	gradNorm float64
	layer    int
	of       func(nn.Block, int) *kernel.Matrix
	extent   canvas.Extent
	scale    *canvas.Extent
	counts   [histogramBins]float64
	total    float64
}

const histogramBins = 31

// eachRow passes over a set once for all the histograms. It is called twice, for
// the ranges and then the counts, rather than hold every value.
func eachRow(network nn.Network, set *dataset.Set, histograms []*histogram, visit func(h *histogram, row []float64)) {
	for block := range network.Inspect(set) {
		for _, h := range histograms {
			values := h.of(block, h.layer)
			for i := range values.Rows {
				visit(h, values.Row(i))
			}
		}
	}
}

// layerHistograms returns those of Z and of A, for each layer. They are filled once the scales are known.
func (s *scene) layerHistograms(o experiment.Outcome, step int, w nn.Weights) (zs, as []*canvas.Panel) {
	train, network := &s.data(o).Sets[dataset.Train], s.network(o, w)
	gradient := s.gradient(o, network)
	var all []*histogram
	add := func(letter string, l int, of func(nn.Block, int) *kernel.Matrix) *histogram {
		h := &histogram{name: fmt.Sprint(letter, l), gradNorm: kernel.Norm(gradient.W(l).Data), layer: l, of: of}
		if l == w.Depth() { // outputs are not of a kind with hidden units
			letter += " of the output"
		}
		h.scale, all = s.scale(o, letter), append(all, h)
		return h
	}
	for _, l := range s.shownLayers(w.Depth()) {
		input, g := fmt.Sprint("A", l-1), o.Activation
		if l == 1 {
			input = "X"
		}
		if l == w.Depth() {
			g = o.Head().Output.Name
		}
		z, a := add("Z", l, nn.Block.Z), add("A", l, nn.Block.A)
		z.Title = fmt.Sprintf("Z%d = W%[1]d·%s + b%[1]d", l, input)
		if w.BatchNorm && l < w.Depth() {
			z.Title = fmt.Sprintf("Z%d = γ%[1]d·norm(W%[1]d·%s) + b%[1]d", l, input)
		}
		z.Subtitle = fmt.Sprintf("(%d, %d)·(%[2]d, %d) → (%[1]d, %[3]d)", w.Sizes[l], w.Sizes[l-1], train.Len())
		a.Title, a.Subtitle = fmt.Sprintf("A%d = %s(Z%[1]d)", l, g), s.say("‖dW%d‖ overflows", l)
		if kernel.Finite(a.gradNorm) {
			a.Subtitle = fmt.Sprintf("‖dW%d‖ = %s", l, short(a.gradNorm, 2))
		}
		zs, as = append(zs, &z.Panel), append(as, &a.Panel)
	}
	eachRow(network, train, all, func(h *histogram, row []float64) { h.extent.Add(row...) })
	for _, h := range all {
		if h.extent != (canvas.Extent{}) {
			h.scale.Add(h.extent.Min, h.extent.Max, cmp.Or(h.extent.MinPositive, h.extent.Max))
		}
	}
	s.later(func() {
		for _, h := range all {
			h.X = s.axis(horizontal, canvas.Axis{}, *h.scale, 0.03)
		}
		eachRow(network, train, all, (*histogram).count)
		for _, h := range all {
			s.finishHistogram(h, o.Run, step)
		}
	})
	return zs, as
}

func (h *histogram) count(row []float64) {
	for _, value := range row {
		if position := h.X.Position(value); position >= 0 && position < 1 {
			h.counts[int(position*histogramBins)]++
		}
	}
	h.total += float64(len(row))
}

func (s *scene) finishHistogram(h *histogram, r *run.Run, step int) {
	edge := func(bin float64) float64 { return h.X.Value(bin / histogramBins) }
	shares := h.counts[:]
	for i := range shares {
		if shares[i] /= h.total; shares[i] > 0 {
			s.numbers.add(r, run.IntValue(step), run.TextValue(h.name), finite(edge(float64(i))), finite(edge(float64(i+1))), run.RealValue(shares[i]), finite(h.gradNorm))
		}
	}
	var heights canvas.Extent
	heights.Add(append(shares, 0)...)
	h.Y, h.Grid = s.axis(vertical, canvas.Axis{Percent: true}, heights, 0), true
	overflows := h.extent == canvas.Extent{}
	if !overflows { // a shared scale may leave a single bar
		h.Subtitle += "\n" + s.say("%s to %s", short(h.extent.Min, 2), short(h.extent.Max, 2))
	}
	h.Draw = func(a *canvas.Area) {
		for i, share := range shares {
			a.Rect(edge(float64(i)+0.06), 0, edge(float64(i)+0.94), share, canvas.Muted)
		}
		if overflows {
			a.Remark(s.say("every value overflows"))
		}
	}
}
