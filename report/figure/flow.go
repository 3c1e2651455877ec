package figure

import (
	"fmt"
	"math"

	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/core/kernel"
	"sweep/core/nn"
	"sweep/core/run"
	"sweep/report/canvas"
	"sweep/report/table"
)

var flowKind = &kind{checked(ofRuns("flow",
	"The forward pass on the training set, layer by layer: shapes, histograms of Z and A, and the norm of each gradient.", atOption), checkSteps), drawFlow}

func drawFlow(s *scene) *drawing {
	d := &drawing{description: "Histograms of Z and A in each layer"}
	s.numbers.start(s.Keys, "step", "quantity", "from", "to", "share", "grad_norm")
	var strips []strip
	for _, subject := range s.subjects(max(1, 4/max(1, len(s.spec.Values(atOption))))) {
		steps := atMost(s, s.steps(subject.Outcome), 4, "step")
		for i, w := range s.weightsAt(subject.Outcome, steps) {
			zs, as := s.layerPanels(subject.Outcome, steps[i], w)
			strips = append(strips, strip{joined(" · ", subject.heading, "step "+diag.Grouped(steps[i])), zs}, strip{"", as})
		}
	}
	stack(&d.Figure, strips, maxLayersShown, 2.9)
	d.Shape = 0.42
	return d
}

func (s *scene) layerPanels(o table.Outcome, step int, w nn.Weights) (zs, as []*canvas.Panel) {
	train, network := &s.data(o).Sets[dataset.Train], s.network(o, w)
	grad := network.Zeros()
	network.Gradient(grad, train, &nn.Backprop{Bug: o.Bug(), Penalty: nn.NewPenalty(network.Packing, o.L2, train.Len())}, nil)
	gradient := network.Unpack(grad)
	for _, l := range s.shownLayers(w.Depth()) {
		input, g := fmt.Sprint("A", l-1), o.Activation
		if l == 1 {
			input = "X"
		}
		if l == w.Depth() {
			g = o.Head().Output.Name
		}
		units, inputs, m := w.Sizes[l], w.Sizes[l-1], train.Len()
		norm := kernel.Norm(gradient.W(l).Data)
		bin := func(quantity string) func(from, to, share float64) {
			return func(from, to, share float64) {
				s.numbers.add(o.Run, run.WholeValue(step), run.TextValue(fmt.Sprint(quantity, l)), finite(from), finite(to), run.RealValue(share), finite(norm))
			}
		}
		z := s.histogram(network, train, bin("Z"), func(b nn.Block) *kernel.Matrix { return b.Z(l) })
		z.Title, z.Subtitle = fmt.Sprintf("Z%d = W%[1]d·%s + b%[1]d", l, input), fmt.Sprintf("(%d, %d)·(%[2]d, %d) → (%[1]d, %[3]d)", units, inputs, m)
		a := s.histogram(network, train, bin("A"), func(b nn.Block) *kernel.Matrix { return b.A(l) })
		a.Title, a.Subtitle = fmt.Sprintf("A%d = %s(Z%[1]d)", l, g), fmt.Sprintf("‖dW%d‖ overflows", l)
		if kernel.Finite(norm) {
			a.Subtitle = fmt.Sprintf("‖dW%d‖ = %s", l, short(norm, 2))
		}
		zs, as = append(zs, z), append(as, a)
	}
	return zs, as
}

const histogramBins = 31

// histogram makes two passes over the set, for the range and then the counts, rather than hold every value.
func (s *scene) histogram(network *nn.Network, set *dataset.Set, bin func(from, to, share float64), of func(nn.Block) *kernel.Matrix) *canvas.Panel {
	eachRow := func(use func(row ...float64)) {
		for block := range network.Inspect(set) {
			values := of(block)
			for i := range values.Rows {
				use(values.Row(i)...)
			}
		}
	}
	var extent, heights canvas.Extent
	eachRow(extent.Add)
	x := s.axis(horizontal, canvas.Axis{}, extent, 0.03)
	shares, total := make([]float64, histogramBins), 0.0
	eachRow(func(row ...float64) {
		for _, value := range row {
			if position := x.Position(value); position >= 0 && position < 1 {
				shares[int(position*histogramBins)]++
			}
		}
		total += float64(len(row))
	})
	for i := range shares {
		shares[i] /= total
		if shares[i] > 0 {
			bin(x.Value(float64(i)/histogramBins), x.Value(float64(i+1)/histogramBins), shares[i])
		}
	}
	heights.Add(0)
	heights.Add(shares...)
	y := s.axis(vertical, canvas.Axis{Percent: true}, heights, 0)
	return &canvas.Panel{X: x, Y: y, Grid: true, Draw: func(a *canvas.Area) {
		for i, share := range shares {
			a.Rect(x.Value((float64(i)+0.06)/histogramBins), math.Max(y.Min, 0), x.Value((float64(i)+0.94)/histogramBins), share, canvas.Muted)
		}
		if extent == (canvas.Extent{}) {
			a.Notice("every value overflows")
		}
	}}
}
