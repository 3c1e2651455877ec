package figure

import (
	"gonum.org/v1/plot/plotter"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

var (
	residualsOption = &manifest.Option{Name: "residuals", Doc: "Shows the true value less the predicted one, against the predicted.", Field: run.Field{Kind: run.Bool}}

	predictionsKind = &kind{onlyFor(run.Regression, ofRuns("predictions",
		"Predicted against true values, on the validation set, or else the test set, or else the training set.", residualsOption)), drawPredictions}
)

func drawPredictions(s *scene) *drawing {
	d, residuals := &drawing{description: s.say("Predicted against true values")}, s.spec.Value(residualsOption).Int != 0
	s.numbers.start(s.Keys, "set", "true", "predicted")
	perfect := canvas.Pen{Color: canvas.Ink, Width: 0.6 * s.theme.LineWidth, Dash: 1}
	s.configurations().place(&d.Figure, 3.4, func(f facet) *canvas.Panel {
		o, repeat := s.representative(f.runs)
		name := s.locale.DisplayName(s.data(o).LabelName())
		labels, across := [2]string{s.say("true %s", name), s.say("predicted %s", name)}, s.scale(o, name)
		up := across
		if residuals {
			labels, up = [2]string{s.say("predicted %s", name), s.say("true − predicted")}, s.scale(o, "residual of "+name)
		}
		points := s.predictedPoints(o, residuals)
		for _, at := range points {
			across.Add(at.X)
			if up.Add(at.Y); residuals {
				up.Add(-at.Y)
			}
		}
		p := &canvas.Panel{Subtitle: joined("\n", s.errorLine(o), repeat), Aspect: 1, Grid: true, Draw: func(a *canvas.Area) {
			pen := canvas.Pen{Color: canvas.Translucent(a.ClassPen(1, 2).Color, 0.6), Radius: dotRadius(a, len(points))}
			a.Dots(points, func(int) canvas.Pen { return pen })
			xs := sampleAxis(*a.X) // a straight line bends where only one axis is logarithmic
			if residuals {
				a.Line(xs, make([]float64, len(xs)), perfect)
			} else {
				a.Line(xs, xs, perfect)
			}
		}}
		s.later(func() {
			p.X, p.Y = s.axis(horizontal, canvas.Axis{Label: labels[0]}, *across, 0.05), s.axis(vertical, canvas.Axis{Label: labels[1]}, *up, 0.05)
		})
		return p
	})
	if residuals {
		d.description = s.say("The errors of the predictions, against the predicted values")
	}
	d.PanelAspect, d.Legend = 1, []canvas.LegendEntry{{Label: s.say("no error"), Pen: perfect}}
	return d
}

// predictedPoints places the held-out rows, and records their numbers.
func (s *scene) predictedPoints(o experiment.Outcome, residuals bool) (points plotter.XYs) {
	data, split := s.data(o), s.scored(o)
	truths, predicted := data.Targets(split), predict(s.network(o, s.result(o).Final), data, &data.Sets[split])
	if len(truths) > maxPoints {
		s.note("Draws %s of the %s.", diag.Grouped(maxPoints), s.locale.Count(len(truths), "point"))
	}
	truths, predicted = experiment.EvenlySpaced(truths, maxPoints), experiment.EvenlySpaced(predicted, maxPoints)
	for j, truth := range truths {
		s.numbers.add(o.Run, run.TextValue(string(split.Title())), finite(truth), finite(predicted[j]))
		if residuals {
			points = append(points, plotter.XY{X: predicted[j], Y: truth - predicted[j]})
		} else {
			points = append(points, plotter.XY{X: truth, Y: predicted[j]})
		}
	}
	return points
}

func (s *scene) errorLine(o experiment.Outcome) string {
	if o.Diverged() {
		s.note("A diverged run is drawn with its last finite weights.")
		return s.divergedAt(o)
	}
	split := s.scored(o)
	score := func(name string) string { return short(o.Get(run.MustMetric(split.String()+"_"+name)), 3) }
	return s.say("%s RMSE %s · R² %s", split.Title(), score("rmse"), score("r2"))
}
