package plane

import (
	"image/color"
	"math"
	"slices"

	"github.com/sweep/sweep/core/analysis"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

var unitsLayer = &manifest.Option{
	Name:  "layer",
	Doc:   "The hidden layer, from 1. Default: 1.",
	Field: run.Field{Kind: run.Integer, Range: run.Range{Min: 1, Max: run.MaxLayers}},
}

// Units is the kind of figure that shows what each hidden unit computes.
var Units = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "units",
		Doc:     "What each hidden unit computes over the plane, with the line where its z is 0 and its outgoing weight, and then the network's output. Of a regression on one column, what each unit adds to the prediction, and their sum.",
		OfRuns:  true,
		Tasks:   run.NetworkTasks,
		Options: scene.WithPanelsAndAxes(unitsLayer, pointsOption, scene.ScaleOption),
		Check:   checkUnits,
	},
	Draw: drawUnits,
}

func checkUnits(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if err := checkHiddenLayer(f, unitsLayer, f.Int(unitsLayer, 1), runs); err != nil {
		return err
	}
	if slices.ContainsFunc(runs, func(r *run.Run) bool { return r.Shape.OneColumn != runs[0].Shape.OneColumn }) {
		return f.Errorf(nil, "a figure of kind units cannot show one column beside two").
			Hint("choose the runs with `where`")
	}
	return checkPlanar(f, runs)
}

// checkHiddenLayer refuses a layer that no run has.
func checkHiddenLayer(f *manifest.Figure, o *manifest.Option, layer int, runs []*run.Run) *diag.Error {
	if !slices.ContainsFunc(runs, func(r *run.Run) bool { return len(r.Hidden) >= layer }) {
		return f.Errorf(o, "none of these networks has a hidden layer %d", layer)
	}
	return nil
}

const unitOutput = "output a of the unit"

// unitBands is how many shades a unit's output has. It is odd, so that zero has a band of its own.
const unitBands = 15

// unitColor is that of a position on the colour bar. It is pale enough for a line to show on it.
func unitColor(theme canvas.Theme, position float64) color.NRGBA {
	return theme.DivergingColor(0.7 * (2*position - 1))
}

// A unitsFigure is a figure of units being drawn.
type unitsFigure struct {
	*views
	scales   *scene.Scales
	layer    int
	maxUnits int
}

// A unit is one hidden unit of a run, evaluated at the inputs of its view.
type unit struct {
	owner    experiment.Outcome
	number   int // from 1
	z, a     []float64
	outgoing float64 // its weight into the next layer, or the norm of several
}

func drawUnits(s *scene.Scene) *scene.Drawing {
	alongLine := s.Runs[0].Shape.OneColumn
	header := []string{"unit", "outgoing", "x", "y", "z", "a"}
	if alongLine {
		header = append(header, "contribution")
	}
	s.CSV.Start(s.Keys, header...)

	runs := s.RunCells(6)
	u := &unitsFigure{views: newViews(s, 8*len(runs)), scales: s.NewScales(), layer: s.Spec.Int(unitsLayer, 1)}
	width := scene.MaxPerSide // a row for each network, with its output last
	u.maxUnits = width - 1
	if len(runs) == 1 {
		width = 6
		u.maxUnits = scene.MaxPanels - 1
	}
	cells := lists.Map(runs, u.fillCell)
	u.scales.Fit(scene.Vertical, 0.06)

	d := new(scene.Drawing)
	if alongLine {
		d.Description = s.Say("The curve of each unit of hidden layer %d, and the network's", u.layer)
		scene.Arrange(&d.Figure, cells, width, 2.8)
		u.addRegressionLegend(&d.Figure, true)
	} else {
		d.Description = s.Say("The output of each unit of hidden layer %d over the plane", u.layer)
		scene.Arrange(&d.Figure, cells, width, 2.3)
		bands := paint.Bands(unitBands, func(position float64) color.NRGBA { return unitColor(s.Theme, position) })
		d.Bar = &canvas.ColorBar{Axis: u.scales.SignedAxis(unitOutput), Bands: bands}
		d.Legend = append(classLegend(s, u.datasets()), canvas.LegendEntry{Label: "z = 0", Pen: boundaryPen(s.Theme)})
		if axis := u.colorAxis; axis != nil {
			s.Note("The output's shades run from %s, dark, to %s.",
				scene.FormatNumber(axis.Min, 3), scene.FormatNumber(axis.Max, 3))
		}
	}
	d.ShapeByAspect()
	return d
}

// fillCell gives a run a panel for each unit of the layer, if it has that layer, and one for its output.
func (u *unitsFigure) fillCell(r scene.RunCell) scene.Cell {
	s := u.s
	w := s.Result(r.Outcome).Final
	if len(r.Hidden) >= u.layer {
		r.Cell.Panels = u.unitPanels(r.Outcome, w)
	}
	output := u.predictionPanel(r.Outcome, r.Step(), w)
	output.Title = s.Say("output")
	if r.Shape.OneColumn && u.layer == len(r.Hidden) {
		bias := s.Data(r.Outcome).UnscaleTarget(w.B(u.layer + 1)[0])
		sign := "+ "
		if bias < 0 {
			sign = "− "
		}
		output.Title = s.Say("their sum %s", sign+scene.FormatNumber(math.Abs(bias), 3))
	}
	r.Cell.Panels = append(r.Cell.Panels, output)
	return r.Cell
}

func (u *unitsFigure) unitPanels(o experiment.Outcome, w nn.Weights) []*canvas.Panel {
	s := u.s
	if w.Sizes[u.layer] > u.maxUnits {
		s.Note("Shows the first %d units of a wider layer.", u.maxUnits)
	}
	v := u.of(o)
	var panels []*canvas.Panel
	for i, z := range analysis.PreActivations(s.Network(o, w), v.inputs(), u.layer, min(u.maxUnits, w.Sizes[u.layer])) {
		format, outgoing := outgoingWeight(w, u.layer, i)
		one := unit{owner: o, number: i + 1, z: z, a: o.HiddenActivation().Apply(z), outgoing: outgoing}
		p := &canvas.Panel{
			Title:    s.Say("unit %d", one.number),
			Subtitle: s.Say(format, scene.FormatNumber(outgoing, 3)),
			X:        v.x,
			Aspect:   v.aspect,
		}
		if o.Shape.OneColumn {
			u.drawAlongLine(p, v, one)
		} else {
			u.drawOverPlane(p, v, one)
		}
		panels = append(panels, p)
	}
	return panels
}

// outgoingWeight returns a unit's weight into the next layer, or the norm of several, and a format that says which.
func outgoingWeight(w nn.Weights, layer, unit int) (format words.English, size float64) {
	W := w.W(layer + 1)
	if W.Rows == 1 {
		return "outgoing weight %s", W.Row(0)[unit]
	}
	column := make([]float64, W.Rows)
	for i := range column {
		column[i] = W.Row(i)[unit]
	}
	return "outgoing norm %s", kernel.Norm(column)
}

// drawOverPlane has a panel shade a unit's output, on a scale around zero.
func (u *unitsFigure) drawOverPlane(p *canvas.Panel, v *view, one unit) {
	s := u.s
	scale := u.scales.Of(one.owner, unitOutput)
	if one.owner.HiddenActivation().PeakSlope() > 0 && !u.scales.Own() { // its outputs lie within ±1
		scale.Add(1)
	}
	scale.Add(one.a...)
	if !u.scales.AreShared(one.owner) {
		p.Subtitle += "\n" + s.Say("scale %s", scene.FormatNumber(scale.MaxAbs(), 3))
	}
	for _, i := range v.cornersAndMiddle() {
		x, y := v.coordinates(i)
		s.CSV.Add(one.owner.Run, one.number, one.outgoing, x, y, one.z[i], one.a[i])
	}
	p.Y = v.y
	p.Draw = func(a *canvas.Area) {
		output := v.field(one.a)
		a.FillRegion(output.Above(math.Inf(-1)), unitColor(a.Theme, 0.5/unitBands))
		for band := 1.0; band < unitBands; band++ {
			level := scale.MaxAbs() * (2*band/unitBands - 1)
			a.FillRegion(output.Above(level), unitColor(a.Theme, (band+0.5)/unitBands))
		}
		a.StrokeContour(v.field(one.z).Above(0), boundaryPen(a.Theme))
		if s.Spec.Has(pointsOption) {
			v.drawPoints(a, 0.7)
		}
	}
}

// drawAlongLine has a panel draw what a unit of the last hidden layer adds to the prediction, or else its output.
func (u *unitsFigure) drawAlongLine(p *canvas.Panel, v *view, one unit) {
	s := u.s
	isLastLayer := u.layer == len(one.owner.Hidden)
	ys := one.a
	p.Y.Label = s.Say(unitOutput)
	if isLastLayer {
		factor := one.outgoing * v.data.TargetScale()
		ys = lists.Map(one.a, func(a float64) float64 { return factor * a })
		p.Y.Label = s.Say("adds to %s", words.Name(v.data.LabelName()))
	}
	scale := u.scales.Of(one.owner, p.Y.Label)
	scale.Add(ys...)
	scale.Add(0)
	scale.Attach(&p.Y)
	for _, i := range v.cornersAndMiddle() {
		contribution := math.NaN()
		if isLastLayer {
			contribution = ys[i]
		}
		s.CSV.Add(one.owner.Run, one.number, one.outgoing, v.lineXs[i], nil, one.z[i], one.a[i], contribution)
	}
	p.Grid = true
	p.Draw = func(a *canvas.Area) {
		a.Line(v.lineXs, ys, canvas.Pen{Color: a.ClassPen(1, 2).Color, Width: a.LineWidth})
	}
}
