package figure

import (
	"image/color"
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

var (
	layerOption = &manifest.Option{Name: "layer", Doc: "The hidden layer, from 1. Default: 1.",
		Field: run.Field{Kind: run.Integer, Range: run.Range{Min: 1, Max: run.MaxLayers}}}

	unitsKind = &kind{checked(onlyFor(run.NetworkTasks, ofRuns("units",
		"What each hidden unit computes over the plane, with the line where its z is 0 and its outgoing weight, and then the network's output. Of a regression on one column, what each unit adds to the prediction, and their sum.",
		layerOption, pointsOption, scaleOption)), checkUnits), drawUnits}
)

func checkUnits(f *manifest.Figure, runs []*run.Run) *diag.Error {
	layer := f.Int(layerOption, 1)
	if !slices.ContainsFunc(runs, func(r *run.Run) bool { return len(r.Hidden) >= layer }) {
		return f.Errorf(layerOption, "none of these networks has a hidden layer %d", layer)
	}
	if slices.ContainsFunc(runs, func(r *run.Run) bool { return r.Shape.OneColumn != runs[0].Shape.OneColumn }) {
		return f.Errorf(nil, "a figure of kind units cannot show one column beside two").Hint("choose the runs with `where`")
	}
	return checkPlanar(f, runs)
}

const unitOutput = "output a of the unit"

// unitBands is odd, so that zero has a band of its own.
const unitBands = 15

// unitColor is pale enough for a line to show on it.
func unitColor(theme canvas.Theme, position float64) color.NRGBA {
	return theme.DivergingColor(0.7 * (2*position - 1))
}

func drawUnits(s *scene) *drawing {
	layer := s.spec.Int(layerOption, 1)
	d := &drawing{description: s.say("The output of each unit of hidden layer %d over the plane", layer)}
	header := []string{"unit", "outgoing", "x", "y", "z", "a"}
	curves := s.chosen[0].Shape.OneColumn
	if curves {
		header = append(header, "contribution")
	}
	s.numbers.start(s.Keys, header...)
	subjects := s.subjects(6)
	limit, columns := 7, 8 // a row for each network, with its output last
	if len(subjects) == 1 {
		limit, columns = maxPanels-1, 6
	}
	vs := s.newViews(8 * len(subjects))
	var strips []strip
	for _, subject := range subjects {
		w, row := s.result(subject.Outcome).Final, subject.strip()
		if len(subject.Hidden) >= layer {
			if w.Sizes[layer] > limit {
				s.note("Shows the first %d units of a wider layer.", limit)
			}
			if curves {
				row.panels = vs.unitCurves(subject.Outcome, w, layer, min(limit, w.Sizes[layer]))
			} else {
				row.panels = vs.unitFields(subject.Outcome, w, layer, min(limit, w.Sizes[layer]))
			}
		}
		output := vs.learnt(subject.Outcome, subject.Step(), w)
		if output.Title = s.say("output"); curves && layer == len(subject.Hidden) {
			output.Title = s.say("their sum %s", signed(s.data(subject.Outcome).UnscaleTarget(w.B(layer + 1)[0])))
		}
		row.panels = append(row.panels, output)
		strips = append(strips, row)
	}
	if curves {
		d.description = s.say("The curve of each unit of hidden layer %d, and the network's", layer)
		stack(&d.Figure, strips, columns, 2.8)
		vs.explainFit(&d.Figure, true)
	} else {
		stack(&d.Figure, strips, columns, 2.3)
		d.Bar = &canvas.ColorBar{Axis: s.signedAxis(unitOutput), Bands: ramp(unitBands, func(t float64) color.NRGBA { return unitColor(s.theme, t) })}
		d.Legend = append(s.classLegend(vs.datasets()), canvas.LegendEntry{Label: "z = 0", Pen: borderPen(s.theme)})
		if s.targets != nil {
			s.note("The output's shades run from %s, dark, to %s.", short(s.targets.Min, 3), short(s.targets.Max, 3))
		}
	}
	planeShape(&d.Figure)
	return d
}

func signed(x float64) string {
	if x < 0 {
		return "− " + short(-x, 3)
	}
	return "+ " + short(x, 3)
}

func (vs *views) unitFields(o experiment.Outcome, w nn.Weights, layer, units int) (panels []*canvas.Panel) {
	v := vs.of(o)
	for i, z := range v.logits(vs.network(o, w), layer, units) {
		output, scale := vs.activate(o.HiddenActivation(), z), vs.scale(o, unitOutput)
		p := vs.unitPanel(v, o.HiddenActivation(), z, output, scale)
		measure, size := outgoing(w, layer, i)
		p.Title, p.Subtitle = vs.say("unit %d", i+1), vs.say(measure, short(size, 3))
		if scale != vs.scales[unitOutput] {
			p.Subtitle += "\n" + vs.say("scale %s", short(reach(scale), 3))
		}
		for _, at := range v.landmarks() {
			x, y := v.gridPoint(at)
			vs.numbers.add(o.Run, run.IntValue(i+1), finite(size), finite(x), finite(y), finite(z.Values[at]), finite(output.Values[at]))
		}
		panels = append(panels, p)
	}
	return panels
}

// unitCurves draws what each unit of the last hidden layer adds to the prediction, or the output of an earlier one.
func (vs *views) unitCurves(o experiment.Outcome, w nn.Weights, layer, units int) (panels []*canvas.Panel) {
	v, last := vs.of(o), layer == len(o.Hidden)
	for i, z := range v.logits(vs.network(o, w), layer, units) {
		output := vs.activate(o.HiddenActivation(), z).Values
		measure, size := outgoing(w, layer, i)
		label, factor, contribution := vs.say(unitOutput), 1.0, math.NaN()
		if last {
			label, factor = vs.say("adds to %s", words.Name(v.data.LabelName())), size*v.data.TargetScale()
			contribution = factor
		}
		ys, scale := make([]float64, len(output)), vs.scale(o, label)
		for j, a := range output {
			ys[j] = factor * a
		}
		scale.Add(append(ys, 0)...)
		for _, at := range v.landmarks() {
			vs.numbers.add(o.Run, run.IntValue(i+1), finite(size), finite(v.xs[at]), run.Value{}, finite(z.Values[at]), finite(output[at]), finite(contribution*output[at]))
		}
		p := &canvas.Panel{Title: vs.say("unit %d", i+1), Subtitle: vs.say(measure, short(size, 3)), X: v.x, Aspect: v.aspect, Grid: true,
			Draw: func(a *canvas.Area) { a.Line(v.xs, ys, canvas.Pen{Color: a.ClassPen(1, 2).Color, Width: a.LineWidth}) }}
		vs.later(func() { p.Y = vs.axis(vertical, canvas.Axis{Label: label}, *scale, 0.06) })
		panels = append(panels, p)
	}
	return panels
}

func (s *scene) activate(g kernel.Activation, z canvas.Field) canvas.Field {
	return canvas.Field{N: z.N, Values: g.Apply(z.Values)}
}

// unitPanel shades g(z) on a scale around zero, which it widens to fit.
func (s *scene) unitPanel(v *view, g kernel.Activation, z, output canvas.Field, scale *canvas.Extent) *canvas.Panel {
	if g.PeakSlope() > 0 && !s.ownScales() { // its outputs lie within ±1
		scale.Add(1)
	}
	scale.Add(output.Values...)
	return &canvas.Panel{X: v.x, Y: v.y, Aspect: v.aspect, Draw: func(a *canvas.Area) {
		a.FillRegion(output.Above(math.Inf(-1)), unitColor(a.Theme, 0.5/unitBands))
		for band := 1; band < unitBands; band++ {
			a.FillRegion(output.Above(reach(scale)*(2*float64(band)/unitBands-1)), unitColor(a.Theme, (float64(band)+0.5)/unitBands))
		}
		a.StrokeContour(z.Above(0), borderPen(a.Theme))
		if s.spec.Has(pointsOption) {
			v.drawPoints(a, 0.7)
		}
	}}
}

func outgoing(w nn.Weights, layer, unit int) (measure words.English, size float64) {
	next := w.W(layer + 1)
	if next.Rows == 1 {
		return "outgoing weight %s", next.Row(0)[unit]
	}
	column := make([]float64, next.Rows)
	for i := range column {
		column[i] = next.Row(i)[unit]
	}
	return "outgoing norm %s", kernel.Norm(column)
}
