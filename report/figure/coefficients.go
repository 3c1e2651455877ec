package figure

import (
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// coefficients draws the weights of a linear or logistic regression, with a bar for each input.
func (s *scene) coefficients(d *drawing) *drawing {
	d.description = s.say("The weight of each input, before and after training")
	before, after := canvas.Pen{Color: canvas.Ink, Hollow: true, Radius: 0.2 * s.theme.FontSize}, s.theme.DensityColor(0.7)
	bars, random := 0, false
	s.configurations().place(&d.Figure, 3.6, func(f facet) *canvas.Panel {
		o, repeat := s.representative(f.runs)
		result, features := s.result(o), s.data(o).Features
		if len(features) > maxMatrixSide {
			s.note("Shows the first %d of %s.", maxMatrixSide, s.locale.Count(len(features), "input"))
		}
		if o.Standardize {
			s.note("The weights multiply standardised inputs.")
		}
		var names []string
		for _, name := range features[:min(len(features), maxMatrixSide)] {
			names = append(names, diag.Shorten(s.locale.DisplayName(name), 24))
		}
		first, last := s.tabulateUnit(o, result.Init, "before", len(names)), s.tabulateUnit(o, result.Final, "after", len(names))
		names, bars = append(names, s.say("bias")), max(bars, len(last))
		random = random || slices.ContainsFunc(first, func(x float64) bool { return x != 0 })
		slices.Reverse(names)
		scale := s.scale(o, "value")
		scale.Add(slices.Concat(first, last, []float64{0})...)
		p := &canvas.Panel{Subtitle: repeat, Y: canvas.Categories("", names), Draw: func(a *canvas.Area) {
			a.Line([]float64{0, 0}, []float64{a.Y.Min, a.Y.Max}, canvas.Pen{Color: canvas.Rule, Width: 0.4 * a.LineWidth})
			for i, x := range last {
				y := float64(len(last) - 1 - i)
				a.Rect(0, y-0.36, x, y+0.36, after)
				if random {
					a.Dot(first[i], y, before)
				}
			}
		}}
		if o.Diverged() {
			p.Subtitle = joined(" · ", s.divergedAt(o), repeat)
		}
		s.later(func() { p.X = s.axis(horizontal, canvas.Axis{Label: s.say("weight after training")}, *scale, 0.05) })
		return p
	})
	d.PanelAspect = min(0.45+0.04*float64(bars), 2)
	if random {
		d.Legend = []canvas.LegendEntry{{Label: s.say("before training"), Pen: before}}
	}
	return d
}

// tabulateUnit records and returns the first weights of a lone unit, and then its bias.
func (s *scene) tabulateUnit(o experiment.Outcome, w nn.Weights, when string, inputs int) []float64 {
	values := slices.Clone(w.W(1).Data[:inputs])
	for j, x := range values {
		s.numbers.add(o.Run, run.TextValue(when), run.TextValue("W1"), run.IntValue(1), run.IntValue(j+1), run.RealValue(x))
	}
	s.numbers.add(o.Run, run.TextValue(when), run.TextValue("b1"), run.IntValue(1), run.Value{}, run.RealValue(w.B(1)[0]))
	return append(values, w.B(1)[0])
}
