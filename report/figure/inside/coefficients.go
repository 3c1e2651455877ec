package inside

import (
	"slices"

	"github.com/sweep/sweep/core/analysis"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

// drawCoefficients draws the weights of a linear or logistic regression, with a bar for each input and for the bias.
func drawCoefficients(s *scene.Scene, scales *scene.Scales) *scene.Drawing {
	d := &scene.Drawing{Description: s.Say("The weight of each input, before and after training")}
	beforePen := canvas.Pen{Color: canvas.Ink, Hollow: true, Radius: 0.2 * s.Theme.FontSize}
	mostBars := 0
	showsBefore := false // unless every run starts from zeros
	s.ConfigurationFacets().Draw(&d.Figure, 3.6, func(f scene.Facet) *canvas.Panel {
		o, repeat := s.MedianRepeat(f.Runs)
		names := inputNames(s, o)
		result := s.Result(o)
		before := addCoefficients(s, o, result.Init, "before", len(names))
		after := addCoefficients(s, o, result.Final, "after", len(names))
		names = append(names, s.Say("bias"))
		slices.Reverse(names)
		mostBars = max(mostBars, len(after))
		showsBefore = showsBefore || analysis.MaxAbs(before) > 0

		p := &canvas.Panel{
			Subtitle: repeat,
			X:        canvas.Axis{Label: s.Say("weight after training")},
			Y:        canvas.Categories("", names),
		}
		if o.Diverged() {
			p.Subtitle = scene.JoinTitles(s.DivergedAt(o), repeat)
		}
		scale := scales.Of(o, weightValue)
		scale.Add(before...)
		scale.Add(after...)
		scale.Add(0)
		scale.Attach(&p.X)
		p.Draw = func(a *canvas.Area) {
			paint.VerticalLine(a, 0, canvas.Pen{Color: canvas.Rule, Width: 0.4 * a.LineWidth})
			for i, x := range after {
				y := float64(len(after) - 1 - i)
				a.Rect(0, y-0.36, x, y+0.36, a.DensityColor(0.7))
				if showsBefore {
					a.Dot(before[i], y, beforePen)
				}
			}
		}
		return p
	})
	scales.Fit(scene.Horizontal, 0.05)
	d.PanelAspect = min(0.45+0.04*float64(mostBars), 2)
	if showsBefore {
		d.Legend = []canvas.LegendEntry{s.Entry("before training", beforePen)}
	}
	return d
}

// inputNames names the inputs that get a bar, and adds the notes on them.
func inputNames(s *scene.Scene, o experiment.Outcome) []string {
	features := s.Data(o).Features
	if len(features) > paint.MaxMatrixSide {
		s.Note("Shows the first %d of %s.", paint.MaxMatrixSide, s.Locale.Count(len(features), "input"))
		features = features[:paint.MaxMatrixSide]
	}
	if o.Standardize {
		s.Note("The weights multiply standardised inputs.")
	}
	return lists.Map(features, func(name string) string { return humanize.Truncate(s.Locale.DisplayName(name), 24) })
}

// addCoefficients returns the first weights of a lone unit and then its bias, and adds them to the CSV file.
func addCoefficients(s *scene.Scene, o experiment.Outcome, w nn.Weights, when string, inputs int) []float64 {
	weights := slices.Clone(w.W(1).Data[:inputs])
	for j, x := range weights {
		s.CSV.Add(o.Run, when, "W1", 1, j+1, x)
	}
	bias := w.B(1)[0]
	s.CSV.Add(o.Run, when, "b1", 1, nil, bias)
	return append(weights, bias)
}
