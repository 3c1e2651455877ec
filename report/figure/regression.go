package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// lineSamples is odd, so that one is in the middle.
const lineSamples = 301

// lineView is the view of a regression on one column. Every draw of a formula, and every split of a file, gets the same axes.
func (s *scene) lineView(o experiment.Outcome) *view {
	data := s.data(o)
	var x, y canvas.Extent
	alike := slices.DeleteFunc(slices.Clone(s.chosen), func(other experiment.Outcome) bool { return !sameColumns(o, other) })
	for _, other := range append(experiment.EvenlySpaced(alike, maxPanels), o) {
		if d := s.data(other); d.Plane.Names == data.Plane.Names {
			for split, points := range d.Plane.Points {
				x.Add(points[0]...)
				y.Add(d.Targets(dataset.Split(split))...)
			}
		}
	}
	if domain := o.DataSpec().Domain; data.Formula != nil {
		x.Add(domain[:]...)
	}
	v := &view{data: data, aspect: 0.8, x: s.axis(horizontal, canvas.Axis{Label: s.columnLabel(data.Plane.Names[0])}, x, 0.02)}
	for i := range lineSamples {
		v.xs = append(v.xs, run.Round(v.x.Value(float64(i)/(lineSamples-1)), 12))
	}
	if v.truth = data.Plane.FormulaValues(v.xs, nil); v.truth != nil { // all of it, but for the top of any pole
		y.Add(slices.Sorted(slices.Values(v.truth))[lineSamples/50 : lineSamples-lineSamples/50]...)
	}
	v.y = s.axis(vertical, canvas.Axis{Label: s.locale.DisplayName(data.LabelName())}, y, 0.14)
	var points [dataset.Splits][2][]float64
	for split := range dataset.Splits {
		points[split] = [2][]float64{data.Plane.Points[split][0], data.Targets(split)}
	}
	s.choosePoints(v, points)
	v.sample(data.Plane)
	return v
}

func sameColumns(a, b experiment.Outcome) bool {
	x, y := a.DataSpec(), b.DataSpec()
	return b.Shape.OneColumn && b.Task() == run.Regression && x.Table == y.Table && x.Label == y.Label && x.Formula == y.Formula && x.Domain == y.Domain
}

// targetScale is the colour bar's axis for a quantity over the plane.
func (s *scene) targetScale() *canvas.Axis {
	if s.targets == nil {
		var extent canvas.Extent
		var names []string
		for _, o := range experiment.EvenlySpaced(slices.DeleteFunc(slices.Clone(s.chosen), func(o experiment.Outcome) bool { return o.Task() != run.Regression }), maxPanels) {
			data := s.data(o)
			names = append(names, s.locale.DisplayName(data.LabelName()))
			for split := range dataset.Splits {
				extent.Add(data.Targets(split)...)
			}
		}
		s.targets = &canvas.Axis{Label: joined(", ", distinct(names)...)}
		s.targets.FitLimits(extent, 0)
	}
	return s.targets
}

// examplePen is paler for many examples, so that the curves show among them.
func examplePen(radius float64, examples int) canvas.Pen {
	return canvas.Pen{Color: canvas.Translucent(canvas.Muted, min(max(8/math.Sqrt(float64(examples)), 0.35), 1)), Radius: vg.Length(radius)}
}

func truthPen(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: canvas.Ink, Width: 0.6 * theme.LineWidth, Dash: 1}
}

func predictionPen(theme canvas.Theme) canvas.Pen {
	pen := theme.ClassPen(0, 2)
	return canvas.Pen{Color: pen.Color, Width: 1.15 * theme.LineWidth}
}

// curvePanel draws something between the points and the true curve.
func (v *view) curvePanel(over func(a *canvas.Area)) *canvas.Panel {
	return &canvas.Panel{X: v.x, Y: v.y, Aspect: v.aspect, Grid: true, Draw: func(a *canvas.Area) {
		v.drawPoints(a, 1)
		over(a)
		if v.truth != nil { // on top, where its gaps let a close fit show
			a.Line(v.xs, v.truth, truthPen(a.Theme))
		}
	}}
}

// fieldBands is how many shades a quantity has over the plane.
const fieldBands = 16

// explainFit adds the legend of the curves, and the colour bar of any field.
func (vs *views) explainFit(f *canvas.Figure, predicted bool) {
	var curves, truths bool
	for _, v := range vs.known {
		curves, truths = curves || v.data.Classes == nil && v.colors == nil, truths || v.truth != nil
	}
	if split := pointsSet(vs.spec); curves && split < dataset.Splits {
		f.Legend = append(f.Legend, canvas.LegendEntry{Label: split.SetName().In(vs.locale), Pen: examplePen(3, 1)})
	}
	if truths {
		f.Legend = append(f.Legend, canvas.LegendEntry{Label: vs.say("true curve"), Pen: truthPen(vs.theme)})
	}
	if curves && predicted {
		f.Legend = append(f.Legend, canvas.LegendEntry{Label: vs.say("prediction"), Pen: predictionPen(vs.theme)})
	}
	if vs.targets != nil {
		f.Bar = &canvas.ColorBar{Axis: *vs.targets, Bands: ramp(fieldBands, vs.theme.SequentialColor)}
	}
	if split := pointsSet(vs.spec); vs.targets != nil && predicted && split < dataset.Splits {
		vs.note("The shades are the prediction. The dots are the %s set, in the shades of their true values.", split.Title())
	}
}
