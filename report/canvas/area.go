package canvas

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// An Area is the inside of a panel. Its methods take data values, leave out what
// is not a number, and hand the rest to gonum's plotters, which clip to the axes.
type Area struct {
	*Painter
	Box  vg.Rectangle
	X, Y *Axis
	plot *plot.Plot
}

// marks is a [plot.Plotter] for what can only be drawn once the panel's size is known.
type marks struct {
	sheet *Painter
	x, y  *Axis
	draw  func(a *Area)
}

func (m marks) Plot(c draw.Canvas, p *plot.Plot) { m.draw(&Area{m.sheet, c.Rectangle, m.x, m.y, p}) }

// Add draws any of gonum's plotters, at once.
func (a *Area) Add(mark plot.Plotter) {
	mark.Plot(draw.Canvas{Canvas: a.surface, Rectangle: a.Box}, a.plot)
}

// Place converts positions between 0 and 1 to a point on the sheet.
func (a *Area) Place(u, v float64) vg.Point {
	size := a.Box.Size()
	return vg.Point{X: a.Box.Min.X + vg.Length(u)*size.X, Y: a.Box.Min.Y + vg.Length(v)*size.Y}
}

// At converts data values to a point on the sheet.
func (a *Area) At(x, y float64) vg.Point { return a.Place(a.X.Position(x), a.Y.Position(y)) }

func (a *Area) defined(x, y float64) bool { return !math.IsNaN(a.X.Position(x) + a.Y.Position(y)) }

// Inside reports whether a point is in the area.
func (a *Area) Inside(p vg.Point) bool { return (&draw.Canvas{Rectangle: a.Box}).Contains(p) }

// Line joins the points, with a gap wherever one is missing.
func (a *Area) Line(xs, ys []float64, pen Pen) {
	pen.Width *= 1 - a.shrunk
	line := plotter.Line{LineStyle: pen.line()}
	for i := 0; i <= len(xs); i++ {
		if i < len(xs) && a.defined(xs[i], ys[i]) {
			line.XYs = append(line.XYs, plotter.XY{X: xs[i], Y: ys[i]})
			continue
		}
		a.Add(&line)
		line.XYs = nil
	}
}

// Band fills between two curves. On a log axis a low of zero reaches the bottom.
func (a *Area) Band(xs, lows, highs []float64, c color.NRGBA) {
	var upper, lower plotter.XYs
	for i, x := range xs {
		low := lows[i]
		if a.Y.Log {
			low = max(low, math.SmallestNonzeroFloat64)
		}
		if a.defined(x, highs[i]) && a.defined(x, low) {
			upper, lower = append(upper, plotter.XY{X: x, Y: highs[i]}), append(lower, plotter.XY{X: x, Y: low})
		}
	}
	slices.Reverse(lower)
	a.Add(&plotter.Polygon{XYs: []plotter.XYs{append(upper, lower...)}, Color: c})
}

// Rect fills the rectangle between two corners.
func (a *Area) Rect(x0, y0, x1, y1 float64, c color.NRGBA) {
	a.Band([]float64{x0, x1}, []float64{y0, y0}, []float64{y1, y1}, c)
}

// Dots marks points, each with its own pen.
func (a *Area) Dots(points plotter.XYs, pen func(i int) Pen) {
	a.Add(&plotter.Scatter{XYs: points, GlyphStyleFunc: func(i int) draw.GlyphStyle {
		one := pen(i)
		one.Radius *= 1 - a.shrunk
		return a.glyph(one)
	}})
}

// Dot marks a point.
func (a *Area) Dot(x, y float64, pen Pen) {
	a.Add(&plotter.Scatter{XYs: plotter.XYs{{X: x, Y: y}}, GlyphStyle: a.glyph(pen)})
}

// Remark writes a remark near the top, on white.
func (a *Area) Remark(text string) {
	style := a.Fitted(Style{Size: 0.75 * a.Type}.Centred(), a.Box.Size().Scale(0.85), text)
	centre, half := a.Place(0.5, 1).Sub(vg.Point{Y: 0.7*style.Size + 2}), a.Measure(text, style).Scale(0.5).Add(vg.Point{X: 3})
	a.Fill(RoundedBox(vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}, 2), Translucent(White, 0.9))
	a.Write(text, style, centre)
}
