package figure

import (
	"math"
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
)

var (
	functionsOption = &manifest.Option{Name: "functions", Doc: "Which activations. Default: all.", Form: manifest.Several, Field: run.Lookup("activation").Field}

	activationsKind = &kind{manifest.FigureKind{Name: "activations", Doc: "Activation functions and their derivatives, with a table of values. Past five functions, each has a panel.",
		Options: append([]*manifest.Option{functionsOption}, manifest.AxisOptions...)}, drawActivations}
)

// tabulated are the inputs in the page's table.
var tabulated = []float64{-2, -1, -0.5, 0, 0.5, 1, 2}

func drawActivations(s *scene) *drawing {
	d := &drawing{description: s.say("Activation functions and their derivatives")}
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
	var curves []activationCurve
	for _, name := range s.spec.Texts(functionsOption, kernel.ActivationNames()...) {
		g, _ := kernel.ActivationNamed(name) // one of the option's choices
		c := activationCurve{s.locale.DisplayName(name), g, zs, sampleActivation(g, zs)}
		for i, z := range zs {
			s.numbers.add(nil, run.TextValue(name), run.RealValue(z), run.RealValue(c.ys[0][i]), run.RealValue(c.ys[1][i]))
		}
		for order, values := range sampleActivation(g, tabulated) {
			row := []string{tex.Plain(c.name) + []string{"", "′"}[order]}
			for _, value := range values {
				row = append(row, minus(strconv.FormatFloat(value+0, 'f', 4, 64)))
			}
			d.table = append(d.table, row)
		}
		curves = append(curves, c)
	}
	if len(curves) > maxOverlaid {
		s.activationsApart(d, x, curves)
	} else {
		s.activationsOverlaid(d, x, curves)
	}
	return d
}

// maxOverlaid is how many functions one panel can keep apart, since most of them are near to ReLU.
const maxOverlaid = 5

// An activationCurve is a function's values, and then its derivative's.
type activationCurve struct {
	name string
	g    kernel.Activation
	zs   []float64
	ys   [2][]float64
}

var activationOrders = []words.English{"the function g(z)", "its derivative g′(z)"}

func (c activationCurve) draw(a *canvas.Area, order int, pen canvas.Pen) {
	cut := len(c.zs)
	if order == 1 && c.g.HasKink() { // no line across the jump
		cut, _ = slices.BinarySearch(c.zs, math.SmallestNonzeroFloat64)
	}
	a.Line(c.zs[:cut], c.ys[order][:cut], pen)
	a.Line(c.zs[cut:], c.ys[order][cut:], pen)
}

func (s *scene) activationPanel(title string, x canvas.Axis, extent canvas.Extent, draw func(a *canvas.Area)) *canvas.Panel {
	return &canvas.Panel{Title: title, X: x, Y: s.axis(vertical, canvas.Axis{}, extent, 0.05), Grid: true, Draw: func(a *canvas.Area) {
		a.Line([]float64{0, 0}, []float64{a.Y.Min, a.Y.Max}, canvas.Pen{Color: canvas.Faint, Width: 0.4 * a.LineWidth})
		draw(a)
	}}
}

func (s *scene) activationsOverlaid(d *drawing, x canvas.Axis, curves []activationCurve) {
	var extents [2]canvas.Extent
	for _, c := range curves {
		extents[0].Add(c.ys[0]...)
		extents[1].Add(c.ys[1]...)
		d.Legend = append(d.Legend, canvas.LegendEntry{Label: c.name, Pen: s.activationPen(c.g)})
	}
	slices.Reverse(curves) // the first in the legend ends on top, but for dashed lines, which let the others show
	slices.SortStableFunc(curves, func(a, b activationCurve) int { return s.activationPen(a.g).Dash - s.activationPen(b.g).Dash })
	for order, title := range activationOrders {
		d.Panels = append(d.Panels, s.activationPanel(s.say(title), x, extents[order], func(a *canvas.Area) {
			for _, c := range curves {
				c.draw(a, order, s.activationPen(c.g))
			}
		}))
	}
	d.Columns, d.Width, d.PanelAspect = 2, 10, 0.72
}

func (s *scene) activationsApart(d *drawing, x canvas.Axis, curves []activationCurve) {
	pens := []canvas.Pen{{Color: canvas.Ink, Width: s.theme.LineWidth}, s.theme.SeriesPen(1, 2)}
	pens[1].Dash = 1
	for _, c := range curves {
		var extent canvas.Extent
		extent.Add(slices.Concat(c.ys[0], c.ys[1])...)
		d.Panels = append(d.Panels, s.activationPanel(c.name, x, extent, func(a *canvas.Area) {
			c.draw(a, 0, pens[0])
			c.draw(a, 1, pens[1])
		}))
	}
	d.Legend = []canvas.LegendEntry{{Label: s.say(activationOrders[0]), Pen: pens[0]}, {Label: s.say(activationOrders[1]), Pen: pens[1]}}
	d.Tile(len(curves), 2.6)
	d.PanelAspect, d.LegendBelow = 0.85, true
}

// activationPen has the colour that the function has in the experiment's other
// figures. Dashes keep apart the functions that nearly coincide.
func (s *scene) activationPen(g kernel.Activation) canvas.Pen {
	key := manifest.KeyNamed("activation")
	pen := s.theme.SeriesPen(int(g), len(kernel.ActivationNames()))
	if used := s.Outcomes.GroupSorted(key); len(used) > 1 {
		pen.Color = canvas.Rule
		for _, runs := range used {
			if runs[0].HiddenActivation() == g {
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
