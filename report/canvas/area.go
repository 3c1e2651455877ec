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

// Add draws any of gonum's plotters, at once.
func (a *Area) Add(p plot.Plotter) { p.Plot(draw.Canvas{Canvas: a.surface, Rectangle: a.Box}, a.plot) }

// AtPosition converts positions along the axes, from 0 to 1, to a point on the page.
func (a *Area) AtPosition(u, v float64) vg.Point {
	size := a.Box.Size()
	return vg.Point{X: a.Box.Min.X + vg.Length(u)*size.X, Y: a.Box.Min.Y + vg.Length(v)*size.Y}
}

// At converts data values to a point on the page.
func (a *Area) At(x, y float64) vg.Point { return a.AtPosition(a.X.Position(x), a.Y.Position(y)) }

// hasPosition is false for NaN, and for a value that is not positive on a log axis.
func (a *Area) hasPosition(x, y float64) bool { return !math.IsNaN(a.X.Position(x) + a.Y.Position(y)) }

// Inside reports whether a point on the page is in the area.
func (a *Area) Inside(p vg.Point) bool { return (&draw.Canvas{Rectangle: a.Box}).Contains(p) }

// Line joins the points, with a gap wherever one is missing.
func (a *Area) Line(xs, ys []float64, pen Pen) {
	pen.Width *= a.penScale
	line := plotter.Line{LineStyle: pen.lineStyle()}
	for i, x := range xs {
		if a.hasPosition(x, ys[i]) {
			line.XYs = append(line.XYs, plotter.XY{X: x, Y: ys[i]})
		} else {
			a.Add(&line)
			line.XYs = nil
		}
	}
	a.Add(&line)
}

// Band fills between two curves. On a log axis a low of zero reaches the bottom.
func (a *Area) Band(xs, lows, highs []float64, c color.NRGBA) {
	var upper, lower plotter.XYs
	for i, x := range xs {
		low := lows[i]
		if a.Y.Log {
			low = max(low, math.SmallestNonzeroFloat64)
		}
		if a.hasPosition(x, highs[i]) && a.hasPosition(x, low) {
			upper = append(upper, plotter.XY{X: x, Y: highs[i]})
			lower = append(lower, plotter.XY{X: x, Y: low})
		}
	}
	slices.Reverse(lower)
	a.Add(&plotter.Polygon{XYs: []plotter.XYs{append(upper, lower...)}, Color: c})
}

// Rect fills the rectangle between two corners.
func (a *Area) Rect(x0, y0, x1, y1 float64, c color.NRGBA) {
	a.Band([]float64{x0, x1}, []float64{y0, y0}, []float64{y1, y1}, c)
}

// Dots draws a marker at each point, with the pen of its index.
func (a *Area) Dots(points plotter.XYs, penOf func(i int) Pen) {
	a.Add(&plotter.Scatter{XYs: points, GlyphStyleFunc: func(i int) draw.GlyphStyle {
		pen := penOf(i)
		pen.Radius *= a.penScale
		return a.glyphStyle(pen)
	}})
}

// Dot draws a marker at a point.
func (a *Area) Dot(x, y float64, pen Pen) {
	a.Add(&plotter.Scatter{XYs: plotter.XYs{{X: x, Y: y}}, GlyphStyle: a.glyphStyle(pen)})
}

// Remark writes a short text near the top, on white.
func (a *Area) Remark(text string) {
	style := a.ShrinkToFit(Style{Size: 0.75 * a.FontSize}.Centred(), a.Box.Size().Scale(0.85), text)
	centre := a.AtPosition(0.5, 1).Sub(vg.Point{Y: 0.7*style.Size + 2})
	half := a.TextSize(text, style).Scale(0.5).Add(vg.Point{X: 3})
	a.Fill(RoundedBox(vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}, 2), Translucent(White, 0.9))
	a.DrawText(text, style, centre)
}
