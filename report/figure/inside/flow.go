package inside

import (
	"cmp"
	"fmt"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/labelled"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

// Flow is the kind of figure that shows the forward pass as histograms.
var Flow = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "flow",
		Doc:     "The forward pass on the training set, layer by layer: shapes, histograms of Z and A, and the norm of each gradient.",
		OfRuns:  true,
		Tasks:   run.NetworkTasks,
		Options: scene.WithPanelsAndAxes(scene.AtOption, scene.ScaleOption),
		Check:   scene.CheckSteps,
	},
	Draw: drawFlow,
}

// A forwardPass is one network on its training set. It is run twice, for the ranges and then for the counts,
// so that its values need not be held.
type forwardPass struct {
	owner      experiment.Outcome
	step       int
	network    nn.Network
	set        *labelled.Set
	histograms []*histogram
}

const histogramBins = 31

// A histogram is the panel of one layer's Z or A.
type histogram struct {
	canvas.Panel
	name     string
	layer    int
	of       func(nn.Block, int) *kernel.Matrix
	gradNorm float64

	extent canvas.Extent
	counts [histogramBins]float64
	total  float64
}

func drawFlow(s *scene.Scene) *scene.Drawing {
	const maxPasses = 4
	s.CSV.Start(s.Keys, "step", "quantity", "from", "to", "share", "grad_norm")
	scales := s.NewScales()
	var cells []scene.Cell
	var passes []*forwardPass
	stepsPerRun := max(1, len(s.Spec.Values(scene.AtOption)))
	for _, r := range s.RunCells(max(1, maxPasses/stepsPerRun)) {
		steps := scene.AtMost(s, s.Steps(r.Outcome), maxPasses, "step")
		for i, w := range s.WeightsAt(r.Outcome, steps) {
			pass := &forwardPass{
				owner:   r.Outcome,
				step:    steps[i],
				network: s.Network(r.Outcome, w),
				set:     &s.Data(r.Outcome).Sets[dataset.Train],
			}
			zCell, aCell := r.Cell, r.Cell
			zCell.Heading = scene.JoinTitles(r.Cell.Heading, s.StepTitle(steps[i]))
			aCell.Heading = ""
			zCell.Panels, aCell.Panels = pass.addHistograms(s, w)
			pass.measureRanges(scales, w.Depth())
			cells = append(cells, zCell, aCell)
			passes = append(passes, pass)
		}
	}
	scales.Fit(scene.Horizontal, 0.03)
	for _, pass := range passes {
		pass.eachRow((*histogram).count)
		for _, h := range pass.histograms {
			h.finish(s, pass)
		}
	}

	d := &scene.Drawing{Description: s.Say("Histograms of Z and A in each layer")}
	scene.Arrange(&d.Figure, cells, scene.MaxLayers, 2.9)
	d.PanelAspect = 0.42
	return d
}

// addHistograms makes the empty histograms of each layer's Z and A, with their formulas as titles.
func (pass *forwardPass) addHistograms(s *scene.Scene, w nn.Weights) (zs, as []*canvas.Panel) {
	o := pass.owner
	gradient := pass.network.CostGradient(pass.set, o.Bug())
	for _, l := range s.ShownLayers(w.Depth()) {
		gradNorm := kernel.Norm(gradient.W(l).Data)
		input := fmt.Sprint("A", l-1)
		if l == 1 {
			input = "X"
		}
		z := &histogram{name: fmt.Sprint("Z", l), layer: l, of: nn.Block.Z, gradNorm: gradNorm}
		z.Title = fmt.Sprintf("Z%d = W%[1]d·%s + b%[1]d", l, input)
		if w.BatchNorm && l < w.Depth() {
			z.Title = fmt.Sprintf("Z%d = γ%[1]d·norm(W%[1]d·%s) + b%[1]d", l, input)
		}
		z.Subtitle = fmt.Sprintf("(%d, %d)·(%[2]d, %d) → (%[1]d, %[3]d)", w.Sizes[l], w.Sizes[l-1], pass.set.Len())

		activation := o.Activation
		if l == w.Depth() {
			activation = o.Head().Output.Name
		}
		a := &histogram{name: fmt.Sprint("A", l), layer: l, of: nn.Block.A, gradNorm: gradNorm}
		a.Title = fmt.Sprintf("A%d = %s(Z%[1]d)", l, activation)
		a.Subtitle = s.Say("‖dW%d‖ overflows", l)
		if kernel.Finite(gradNorm) {
			a.Subtitle = fmt.Sprintf("‖dW%d‖ = %s", l, scene.FormatNumber(gradNorm, 2))
		}

		pass.histograms = append(pass.histograms, z, a)
		zs = append(zs, &z.Panel)
		as = append(as, &a.Panel)
	}
	return zs, as
}

// eachRow runs the pass, and gives each histogram its values, a unit and a block at a time.
func (pass *forwardPass) eachRow(visit func(h *histogram, row []float64)) {
	for block := range pass.network.Inspect(pass.set) {
		for _, h := range pass.histograms {
			values := h.of(block, h.layer)
			for i := range values.Rows {
				visit(h, values.Row(i))
			}
		}
	}
}

// measureRanges puts each histogram on a scale. The hidden layers share one for Z and one for A.
func (pass *forwardPass) measureRanges(scales *scene.Scales, depth int) {
	pass.eachRow(func(h *histogram, row []float64) { h.extent.Add(row...) })
	for _, h := range pass.histograms {
		quantity := h.name[:1]
		if h.layer == depth {
			quantity += " of the output"
		}
		scale := scales.Of(pass.owner, quantity)
		scale.Attach(&h.X)
		if !h.overflows() {
			scale.Add(h.extent.Min, h.extent.Max, cmp.Or(h.extent.MinPositive, h.extent.Max))
		}
	}
}

// overflows reports whether the histogram has no finite value.
func (h *histogram) overflows() bool { return h.extent == canvas.Extent{} }

func (h *histogram) count(row []float64) {
	for _, value := range row {
		if position := h.X.Position(value); position >= 0 && position < 1 {
			h.counts[int(position*histogramBins)]++
		}
	}
	h.total += float64(len(row))
}

// finish turns the counts into the panel's bars, and into rows of the CSV file.
func (h *histogram) finish(s *scene.Scene, pass *forwardPass) {
	edge := func(bin float64) float64 { return h.X.Value(bin / histogramBins) }
	shares := lists.Map(h.counts[:], func(count float64) float64 { return count / h.total })
	for i, share := range shares {
		if share > 0 {
			s.CSV.Add(pass.owner.Run, pass.step, h.name, edge(float64(i)), edge(float64(i+1)), share, h.gradNorm)
		}
	}
	var heights canvas.Extent
	heights.Add(shares...)
	heights.Add(0)
	h.Y = s.Axis(scene.Vertical, canvas.Axis{Percent: true}, heights, 0)
	h.Grid = true
	if !h.overflows() { // a shared scale may leave a single bar
		h.Subtitle += "\n" + s.Say("%s to %s", scene.FormatNumber(h.extent.Min, 2), scene.FormatNumber(h.extent.Max, 2))
	}
	h.Draw = func(a *canvas.Area) {
		for i, share := range shares {
			a.Rect(edge(float64(i)+0.06), 0, edge(float64(i)+0.94), share, canvas.Muted)
		}
		if h.overflows() {
			a.Remark(s.Say("every value overflows"))
		}
	}
}
