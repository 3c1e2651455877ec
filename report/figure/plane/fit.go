package plane

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/core/analysis"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

var fitRepeats = manifest.ChoiceOption("repeats",
	"`all` draws the curve of every repeat, and their mean. `mean` draws the repeats as an ensemble, with its score.",
	"median", "all", "mean")

// Fit is the kind of figure that shows a regression's prediction over its data.
var Fit = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "fit",
		Doc:     "A regression on one column: the data, the true curve and the prediction. On two columns, the prediction as shades. A panel for each configuration, or with `at` a row of steps.",
		OfRuns:  true,
		Tasks:   run.Regression,
		Options: scene.WithPanelsAndAxes(scene.AtOption, fitRepeats, pointsOption),
		Check:   checkFit,
	},
	Draw: drawFit,
}

func checkFit(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if f.Choice(fitRepeats) != "median" && f.Has(scene.AtOption) {
		return f.Errorf(scene.AtOption, "all repeats are shown at the end of training, and take no `at`")
	}
	if f.Choice(fitRepeats) == "all" {
		if slices.ContainsFunc(runs, func(r *run.Run) bool { return r.Shape.Planar }) {
			return f.Errorf(fitRepeats, "over two columns the repeats would hide each other").
				Hint("give them panels with `columns: seed`")
		}
	}
	return cmp.Or(scene.CheckSteps(f, runs), checkPlanar(f, runs))
}

func drawFit(s *scene.Scene) *scene.Drawing {
	s.CSV.Start(s.Keys, "step", "x", "x2", "prediction", "truth")
	p := predictionFigure{
		description: "The prediction over the data",
		panel:       (*views).finalPanel,
		legend:      (*views).addPredictionLegend,
		onPrediction: func(o experiment.Outcome, step int, x, y, prediction float64) {
			truth := math.NaN()
			if known := s.Data(o).Plane.FormulaValues([]float64{x}, []float64{y}); len(known) > 0 {
				truth = known[0]
			}
			s.CSV.Add(o.Run, step, x, y, prediction, truth)
		},
	}
	switch s.Spec.Choice(fitRepeats) {
	case "mean":
		p.description = "The mean prediction of the repeats"
		p.panel = (*views).ensemblePanel
	case "all":
		p.description = "The prediction of every repeat, and their mean"
		p.panel = (*views).allRepeatsPanel
		p.legend = (*views).addAllRepeatsLegend
	}
	return p.draw(s)
}

// reportPrediction passes the prediction at the ith input of a view on to the CSV file, if the figure has one.
func (vs *views) reportPrediction(o experiment.Outcome, step int, v *view, i int, prediction float64) {
	if vs.onPrediction != nil {
		x, y := v.coordinates(i)
		vs.onPrediction(o, step, x, y, prediction)
	}
}

// predictLine evaluates a run's network along a view, which may be that of another repeat.
func (vs *views) predictLine(o experiment.Outcome, step int, v *view, network nn.Network) []float64 {
	data := vs.s.Data(o)
	ys := analysis.Predict(network, data, v.encodedFor(data).inputs())
	vs.reportLine(o, step, v, ys)
	return ys
}

func (vs *views) reportLine(o experiment.Outcome, step int, v *view, ys []float64) {
	for i := 0; i < len(ys); i += 5 {
		vs.reportPrediction(o, step, v, i, ys[i])
	}
}

// fitPanel draws a regression's predictions at the inputs of a run's view.
func (vs *views) fitPanel(o experiment.Outcome, step int, predictions []float64) *canvas.Panel {
	if o.Shape.OneColumn {
		return vs.fittedCurvePanel(o, step, predictions)
	}
	return vs.fittedFieldPanel(o, step, predictions)
}

func (vs *views) fittedCurvePanel(o experiment.Outcome, step int, ys []float64) *canvas.Panel {
	v := vs.of(o)
	vs.reportLine(o, step, v, ys)
	return v.curvePanel(func(a *canvas.Area) {
		a.Line(v.lineXs, ys, predictionPen(a.Theme))
		if !slices.ContainsFunc(ys, func(y float64) bool { return y >= a.Y.Min && y <= a.Y.Max }) {
			a.Remark(vs.s.Say("the prediction is off the scale"))
		}
	})
}

// fieldBands is how many shades a quantity has over the plane.
const fieldBands = 16

func (vs *views) fittedFieldPanel(o experiment.Outcome, step int, predictions []float64) *canvas.Panel {
	v := vs.of(o)
	field := v.field(predictions)
	reported := scene.EvenIndexes(v.gridSide, 11)
	for _, row := range reported {
		for _, column := range reported {
			i := row*v.gridSide + column
			vs.reportPrediction(o, step, v, i, field.Values[i])
		}
	}
	return v.fieldPanel(func(a *canvas.Area) {
		colors := paint.Bands(fieldBands, a.SequentialColor)
		a.FillRegion(field.Above(math.Inf(-1)), colors[0])
		for band := 1; band < fieldBands; band++ {
			a.FillRegion(field.Above(v.colorAxis.Value(float64(band)/fieldBands)), colors[band])
		}
	})
}

// maxCurves is how many repeats a panel draws.
const maxCurves = 50

func repeatPen(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: canvas.Translucent(theme.ClassPen(1, 2).Color, 0.35), Width: 0.5 * theme.LineWidth}
}

// allRepeatsPanel draws the curve of every repeat that did not diverge, and their mean.
func (vs *views) allRepeatsPanel(repeats experiment.Outcomes) *canvas.Panel {
	s := vs.s
	median := s.TypicalRepeat(repeats)
	v := vs.of(median)
	sameData := lists.All(repeats, func(o experiment.Outcome) bool { return o.DataSpec() == median.DataSpec() })
	if len(v.points[0]) > 0 && !sameData {
		s.Note("Each repeat has a training set of its own; the points belong to one near the median cost.")
	}
	var curves [][]float64
	for _, o := range scene.AtMost(s, scene.NotDiverged(repeats), maxCurves, "repeat") {
		curves = append(curves, vs.predictLine(o, o.Step(), v, s.FinalNetwork(o)))
	}
	p := v.curvePanel(func(a *canvas.Area) {
		for _, ys := range curves {
			a.Line(v.lineXs, ys, repeatPen(a.Theme))
		}
		if curves != nil {
			a.Line(v.lineXs, analysis.Mean(curves), predictionPen(a.Theme))
		}
	})
	p.Subtitle = s.Locale.Count(len(repeats), "repeat") + s.DivergedSuffix(repeats)
	return p
}

func (vs *views) addAllRepeatsLegend(f *canvas.Figure) {
	s := vs.s
	vs.addRegressionLegend(f, false)
	f.Legend = append(f.Legend, s.Entry("one repeat", repeatPen(s.Theme)), s.Entry("their mean", predictionPen(s.Theme)))
}
