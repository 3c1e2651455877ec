package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

var (
	fitRepeats = manifest.ChoiceOption("repeats", "`all` draws the curve of every repeat, and their mean.", "median", "all")

	fitKind = &kind{checked(onlyFor(run.Regression, ofRuns("fit",
		"A regression on one column: the data, the true curve and the prediction. On two columns, the prediction as shades. A panel for each configuration, or with `at` a row of steps.",
		atOption, fitRepeats, pointsOption)), checkFit), drawFit}
)

func checkFit(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if f.Choice(fitRepeats) == "all" {
		if f.Has(atOption) {
			return f.Errorf(atOption, "all repeats are shown at the end of training, and take no `at`")
		}
		if slices.ContainsFunc(runs, func(r *run.Run) bool { return r.Shape.Planar }) {
			return f.Errorf(fitRepeats, "over two columns the repeats would hide each other").Hint("give them panels with `columns: seed`")
		}
	}
	return cmp.Or(checkSteps(f, runs), checkPlanar(f, runs))
}

func drawFit(s *scene) *drawing {
	s.numbers.start(s.Keys, "step", "x", "x2", "prediction", "truth")
	if s.spec.Choice(fitRepeats) == "median" {
		return s.drawLearnt("The prediction over the data", (*views).final)
	}
	d := s.drawLearnt("The prediction of every repeat, and their mean", (*views).everyRepeat)
	d.Legend = append(d.Legend[:len(d.Legend)-1], canvas.LegendEntry{Label: s.say("one repeat"), Pen: repeatPen(s.theme)}, canvas.LegendEntry{Label: s.say("their mean"), Pen: predictionPen(s.theme)})
	return d
}

// predict returns a regression's outputs in the data's units.
func predict(network nn.Network, data *dataset.Data, set *dataset.Set) []float64 {
	outputs := slices.Clone(network.Predict(set).A.Row(0))
	for j, output := range outputs {
		if outputs[j] = data.UnscaleTarget(output); !kernel.Finite(outputs[j]) {
			outputs[j] = math.NaN()
		}
	}
	return outputs
}

// tabulateFit records one point of the grid, if the figure's numbers are those of a fit.
func (vs *views) tabulateFit(o experiment.Outcome, step int, v *view, i int, prediction float64) {
	if vs.spec.Kind.Name != "fit" {
		return
	}
	x, y := v.gridPoint(i)
	truth := append(vs.data(o).Plane.FormulaValues([]float64{x}, []float64{y}), math.NaN())[0]
	vs.numbers.add(o.Run, run.IntValue(step), finite(x), finite(y), finite(prediction), finite(truth))
}

// curve is the prediction along a view, which may be that of another repeat.
func (vs *views) curve(o experiment.Outcome, step int, v *view, network nn.Network) []float64 {
	data := vs.data(o)
	ys := predict(network, data, v.through(data).grid())
	for i := 0; i < len(ys); i += 5 {
		vs.tabulateFit(o, step, v, i, ys[i])
	}
	return ys
}

func (vs *views) fittedCurve(o experiment.Outcome, step int, w nn.Weights) *canvas.Panel {
	v, network := vs.of(o), vs.network(o, w)
	ys := vs.curve(o, step, v, network)
	p := v.curvePanel(func(a *canvas.Area) {
		a.Line(v.xs, ys, predictionPen(a.Theme))
		if !slices.ContainsFunc(ys, func(y float64) bool { return y >= a.Y.Min && y <= a.Y.Max }) {
			a.Remark(vs.say("the prediction is off the scale"))
		}
	})
	p.Subtitle = vs.scoreLine(o, network, v.data)
	return p
}

func repeatPen(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: canvas.Translucent(theme.ClassPen(1, 2).Color, 0.35), Width: 0.5 * theme.LineWidth}
}

// maxCurves is how many repeats a panel draws.
const maxCurves = 50

func (vs *views) everyRepeat(f facet) *canvas.Panel {
	shown := f.runs.MedianRepeat()
	v := vs.of(shown)
	if len(v.points[0]) > 0 && slices.ContainsFunc(f.runs, func(o experiment.Outcome) bool { return o.DataSpec() != shown.DataSpec() }) {
		vs.note("Each repeat has a training set of its own; the points belong to the one of median cost.")
	}
	repeats := slices.DeleteFunc(slices.Clone(f.runs), func(o experiment.Outcome) bool { return o.Diverged() })
	repeats = atMost(vs.scene, repeats, maxCurves, "repeat")
	curves, mean := make([][]float64, len(repeats)), make([]float64, len(v.xs))
	for r, o := range repeats {
		curves[r] = vs.curve(o, o.Step(), v, vs.network(o, vs.result(o).Final))
		for i, y := range curves[r] {
			mean[i] += y / float64(len(repeats))
		}
	}
	p := v.curvePanel(func(a *canvas.Area) {
		for _, ys := range curves {
			a.Line(v.xs, ys, repeatPen(a.Theme))
		}
		if len(curves) > 0 {
			a.Line(v.xs, mean, predictionPen(a.Theme))
		}
	})
	p.Subtitle = vs.locale.Count(len(f.runs), "repeat") + vs.divergedNote(f.runs)
	return p
}

func (vs *views) fittedField(o experiment.Outcome, step int, w nn.Weights) *canvas.Panel {
	v, network := vs.of(o), vs.network(o, w)
	field := canvas.Field{N: v.n, Values: predict(network, v.data, v.grid())}
	const side = 11 // of the coarser grid in the numbers
	for k := range side * side {
		i := k/side*(v.n-1)/(side-1)*v.n + k%side*(v.n-1)/(side-1)
		vs.tabulateFit(o, step, v, i, field.Values[i])
	}
	p := v.panel(func(a *canvas.Area) {
		shades := ramp(fieldBands, a.SequentialColor)
		a.FillRegion(field.Above(math.Inf(-1)), shades[0])
		for band := 1; band < fieldBands; band++ {
			a.FillRegion(field.Above(v.colors.Value(float64(band)/fieldBands)), shades[band])
		}
	})
	p.Subtitle = vs.scoreLine(o, network, v.data)
	return p
}
