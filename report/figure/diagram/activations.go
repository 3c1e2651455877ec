// Package diagram draws the figures that need no training: activation functions and computational graphs.
package diagram

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

var functionsOption = &manifest.Option{
	Name:  "functions",
	Doc:   "Which activations. Default: all.",
	Form:  manifest.Several,
	Field: run.ActivationSetting.Field,
}

// Activations is the kind of figure that shows activation functions and their derivatives.
var Activations = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "activations",
		Doc:     "Activation functions and their derivatives, with a table of values. Past five functions, each has a panel.",
		Options: append([]*manifest.Option{functionsOption}, manifest.AxisOptions...),
	},
	Draw: drawActivations,
}

// maxOverlaid is how many functions one panel can keep apart, since most of them are near to ReLU.
const maxOverlaid = 5

// The orders of derivative.
const (
	function = iota
	derivative
)

var orderTitles = [2]words.English{function: "the function g(z)", derivative: "its derivative g′(z)"}

// An activationCurve is an activation function at some inputs.
type activationCurve struct {
	name string
	g    kernel.Activation
	zs   []float64
	ys   [2][]float64 // by order of derivative
}

func newActivationCurve(name string, g kernel.Activation, zs []float64) activationCurve {
	c := activationCurve{name: name, g: g, zs: zs}
	for _, z := range zs {
		a, slope := g.At(z)
		c.ys[function] = append(c.ys[function], a)
		c.ys[derivative] = append(c.ys[derivative], slope)
	}
	return c
}

func (c activationCurve) draw(a *canvas.Area, order int, pen canvas.Pen) {
	cut := len(c.zs)
	if order == derivative && c.g.HasKink() { // no line across the jump
		cut, _ = slices.BinarySearch(c.zs, math.SmallestNonzeroFloat64)
	}
	a.Line(c.zs[:cut], c.ys[order][:cut], pen)
	a.Line(c.zs[cut:], c.ys[order][cut:], pen)
}

// isCoveredBy reports whether two thirds of the curve lie within a line's width of another.
func (c activationCurve) isCoveredBy(above activationCurve, order int, y *canvas.Axis) bool {
	covered := 0
	for i, value := range c.ys[order] {
		if math.Abs(y.Position(value)-y.Position(above.ys[order][i])) < 0.012 {
			covered++
		}
	}
	return 3*covered > 2*len(c.zs)
}

func drawActivations(s *scene.Scene) *scene.Drawing {
	var inputs canvas.Extent
	if low, high, limited := s.Spec.Pair(manifest.XLim); limited {
		inputs.Add(low, high)
	} else {
		inputs.Add(-4, 0.01, 4) // a logarithmic axis starts at the second
	}
	x := s.Axis(scene.Horizontal, canvas.Axis{Label: "z"}, inputs, 0)
	zs := paint.SampleAxis(x, 401)

	s.CSV.Start(nil, "function", "z", "value", "derivative")
	var curves []activationCurve
	for _, name := range s.Spec.Texts(functionsOption, kernel.ActivationNames()...) {
		g, _ := kernel.ActivationNamed(name) // it is one of the option's choices
		c := newActivationCurve(s.Locale.DisplayName(name), g, zs)
		for i, z := range zs {
			s.CSV.Add(nil, name, z, c.ys[function][i], c.ys[derivative][i])
		}
		curves = append(curves, c)
	}

	d := &scene.Drawing{Description: s.Say("Activation functions and their derivatives"), PageTable: valueTable(curves)}
	if len(curves) > maxOverlaid {
		drawApart(s, d, x, curves)
	} else {
		drawOverlaid(s, d, x, curves)
	}
	return d
}

// valueTable gives each function and its derivative at a few inputs.
func valueTable(curves []activationCurve) [][]string {
	zs := []float64{-2, -1, -0.5, 0, 0.5, 1, 2}
	header := []string{"z"}
	for _, z := range zs {
		header = append(header, scene.FormatNumber(z, 2))
	}
	rows := [][]string{header}
	for _, c := range curves {
		for order, values := range newActivationCurve(c.name, c.g, zs).ys {
			row := []string{tex.Plain(c.name) + strings.Repeat("′", order)}
			for _, value := range values {
				text := strconv.FormatFloat(value+0, 'f', 4, 64) // adding 0 turns −0 into 0
				row = append(row, scene.WithMinusSigns(text))
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// activationPanel has a vertical axis that holds some values, and a faint line at z = 0.
func activationPanel(s *scene.Scene, title string, x canvas.Axis, values []float64, draw func(*canvas.Area)) *canvas.Panel {
	var extent canvas.Extent
	extent.Add(values...)
	y := s.Axis(scene.Vertical, canvas.Axis{}, extent, 0.05)
	return &canvas.Panel{Title: title, X: x, Y: y, Grid: true, Draw: func(a *canvas.Area) {
		paint.VerticalLine(a, 0, canvas.Pen{Color: canvas.Faint, Width: 0.4 * a.LineWidth})
		draw(a)
	}}
}

// drawOverlaid has one panel for all the functions, and one for their derivatives.
func drawOverlaid(s *scene.Scene, d *scene.Drawing, x canvas.Axis, curves []activationCurve) {
	pens := map[kernel.Activation]canvas.Pen{}
	for _, c := range curves {
		pens[c.g] = activationPen(s, c.g)
		d.Legend = append(d.Legend, canvas.LegendEntry{Label: c.name, Pen: pens[c.g]})
	}
	for order, title := range orderTitles {
		var values []float64
		for _, c := range curves {
			values = append(values, c.ys[order]...)
		}
		d.Panels = append(d.Panels, activationPanel(s, s.Say(title), x, values, func(a *canvas.Area) {
			// The first in the legend ends on top. A curve is wider for each that covers it, and shows on both sides.
			for i, c := range slices.Backward(curves) {
				covering := lists.Filter(curves[:i], func(above activationCurve) bool { return c.isCoveredBy(above, order, a.Y) })
				pen := pens[c.g]
				if !a.Grey { // there the dashes tell
					pen = paint.Widened(pen, len(covering))
				}
				c.draw(a, order, pen)
			}
		}))
	}
	d.Columns = 2
	d.Width = 10
	d.PanelAspect = 0.72
}

// drawApart has a panel for each function, with its derivative.
func drawApart(s *scene.Scene, d *scene.Drawing, x canvas.Axis, curves []activationCurve) {
	functionPen := canvas.Pen{Color: canvas.Ink, Width: s.Theme.LineWidth}
	derivativePen := s.Theme.SeriesPen(1, 2)
	derivativePen.Dash = 1
	for _, c := range curves {
		values := slices.Concat(c.ys[function], c.ys[derivative])
		d.Panels = append(d.Panels, activationPanel(s, c.name, x, values, func(a *canvas.Area) {
			c.draw(a, function, functionPen)
			c.draw(a, derivative, derivativePen)
		}))
	}
	d.Legend = []canvas.LegendEntry{
		s.Entry(orderTitles[function], functionPen),
		s.Entry(orderTitles[derivative], derivativePen),
	}
	d.LegendBelow = true
	d.Tile(len(curves), 2.6)
	d.PanelAspect = 0.85
}

// activationPen has the colour that the function has in the experiment's other figures.
func activationPen(s *scene.Scene, g kernel.Activation) canvas.Pen {
	key := run.ActivationSetting.Key()
	pen := s.Theme.SeriesPen(int(g), len(kernel.ActivationNames()))
	if g == kernel.LeakyReLU && !s.Theme.Grey { // the next colour is too like that of ReLU, on which it lies
		pen.Color = canvas.Ink
	}
	if s.AllRuns.Vary(key) {
		pen.Color = canvas.Rule
		if i := slices.IndexFunc(s.AllRuns, func(o experiment.Outcome) bool { return o.HiddenActivation() == g }); i >= 0 {
			pen = s.Palette(key)(s.AllRuns[i])
		}
	}
	return pen
}
