package figure

import (
	"math"
	"slices"
	"strconv"

	"sweep/core/kernel"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/canvas"
)

var (
	functionsOption = &manifest.Option{Name: "functions", Doc: "Which activations. Default: all.", Form: manifest.Several, Field: run.Lookup("activation").Field}

	activationsKind = &kind{manifest.FigureKind{Name: "activations", Doc: "Activation functions and their derivatives, with a table of values.",
		Options: append([]*manifest.Option{functionsOption}, manifest.AxisOptions...)}, drawActivations}
)

// tabulated are the inputs in the page's table.
var tabulated = []float64{-2, -1, -0.5, 0, 0.5, 1, 2}

func drawActivations(s *scene) *drawing {
	d := &drawing{description: "Activation functions and their derivatives"}
	s.numbers.start(nil, "function", "z", "value", "derivative")
	var span canvas.Extent
	if span.Add(-4, 4); s.spec.Has(manifest.XLim) {
		span = canvas.Extent{}
		span.Add(s.spec.Values(manifest.XLim)[0].Real, s.spec.Values(manifest.XLim)[1].Real)
	} else if s.spec.Value(manifest.LogX).Int != 0 {
		span.Add(0.01)
	}
	x := s.axis(horizontal, canvas.Axis{Label: "z"}, span, 0)
	zs := sampleAxis(x)
	d.table = [][]string{{"z"}}
	for _, z := range tabulated {
		d.table[0] = append(d.table[0], short(z, 2))
	}
	var extents [2]canvas.Extent
	var strokes [2][]func(a *canvas.Area)
	for _, name := range s.spec.Texts(functionsOption, kernel.ActivationNames()...) {
		g, _ := kernel.ActivationNamed(name) // one of the option's choices
		pen, ys := s.activationPen(g), sampleActivation(g, zs)
		for i, z := range zs {
			s.numbers.add(nil, run.TextValue(name), run.RealValue(z), run.RealValue(ys[0][i]), run.RealValue(ys[1][i]))
		}
		for panel, values := range sampleActivation(g, tabulated) {
			row := []string{name + []string{"", "′"}[panel]}
			for _, value := range values {
				row = append(row, minus(strconv.FormatFloat(value+0, 'f', 4, 64)))
			}
			d.table = append(d.table, row)
			extents[panel].Add(ys[panel]...)
			// Dashed lines go on top, where they let the others show.
			strokes[panel] = slices.Insert(strokes[panel], len(strokes[panel])*min(1, pen.Dash), func(a *canvas.Area) {
				cut := len(zs)
				if panel == 1 && g.Kinked() { // no line across the jump
					cut, _ = slices.BinarySearch(zs, math.SmallestNonzeroFloat64)
				}
				a.Line(zs[:cut], ys[panel][:cut], pen)
				a.Line(zs[cut:], ys[panel][cut:], pen)
			})
		}
		d.Legend = append(d.Legend, canvas.Entry{Label: name, Pen: pen})
	}
	for panel, title := range []string{"the function g(z)", "its derivative g′(z)"} {
		d.Panels = append(d.Panels, &canvas.Panel{Title: title, X: x, Y: s.axis(vertical, canvas.Axis{}, extents[panel], 0.05), Grid: true,
			Draw: func(a *canvas.Area) {
				a.Line([]float64{0, 0}, []float64{a.Y.Min, a.Y.Max}, canvas.Pen{Color: canvas.Faint, Width: 0.4 * a.Weight})
				for _, stroke := range strokes[panel] {
					stroke(a)
				}
			}})
	}
	d.Columns, d.Width, d.Shape = 2, 10, 0.72
	return d
}

// activationPen has the colour that the function has in the experiment's other
// figures. Dashes keep apart the functions that nearly coincide.
func (s *scene) activationPen(g kernel.Activation) canvas.Pen {
	key := manifest.KeyNamed("activation")
	pen := s.theme.Series(int(g), len(kernel.ActivationNames()))
	if used := s.Outcomes.Along(key); len(used) > 1 {
		pen.Color = canvas.Rule
		for _, runs := range used {
			if runs[0].G() == g {
				pen = s.pens([]run.Key{key})(runs[0])
			}
		}
	}
	if !s.theme.Grey && (g == kernel.LeakyReLU || g == kernel.GELUTanh) {
		pen.Dash = 1
	}
	return pen
}

// sampleAxis returns inputs across an axis, rounded so that those of the default range are short decimals.
func sampleAxis(x canvas.Axis) []float64 {
	zs := make([]float64, 401)
	for i := range zs {
		zs[i] = run.Round(x.Value(float64(i)/400), 12)
	}
	return zs
}

func sampleActivation(g kernel.Activation, zs []float64) (ys [2][]float64) {
	for _, z := range zs {
		a, slope := g.At(z)
		ys = [2][]float64{append(ys[0], a), append(ys[1], slope)}
	}
	return ys
}
