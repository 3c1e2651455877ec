package canvas

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// An Area is the inside of a panel. Its methods take data values, leave out what
// is not a number, and clip to the axes.
type Area struct {
	*Sheet
	Box  vg.Rectangle
	X, Y *Axis
}

// Place converts positions between 0 and 1 to a point on the sheet.
func (a *Area) Place(u, v float64) vg.Point {
	size := a.Box.Size()
	return vg.Point{X: a.Box.Min.X + vg.Length(u)*size.X, Y: a.Box.Min.Y + vg.Length(v)*size.Y}
}

// At converts data values to a point on the sheet.
func (a *Area) At(x, y float64) vg.Point { return a.Place(a.X.Position(x), a.Y.Position(y)) }

func defined(p vg.Point) bool { return !math.IsNaN(float64(p.X + p.Y)) }

func (a *Area) clipper() *draw.Canvas { return &draw.Canvas{Rectangle: a.Box} }

// Inside reports whether a point is in the area.
func (a *Area) Inside(p vg.Point) bool {
	const slack = 1e-6
	return p.X >= a.Box.Min.X-slack && p.X <= a.Box.Max.X+slack && p.Y >= a.Box.Min.Y-slack && p.Y <= a.Box.Max.Y+slack
}

// Line joins the points, with a gap wherever one is missing.
func (a *Area) Line(xs, ys []float64, pen Pen) {
	var points []vg.Point
	flush := func() {
		for _, part := range a.clipper().ClipLinesXY(points) {
			a.Stroke(openPath(part), pen)
		}
		points = nil
	}
	for i := range xs {
		if p := a.At(xs[i], ys[i]); defined(p) {
			points = append(points, p)
		} else {
			flush()
		}
	}
	flush()
}

// Band fills between two curves. On a log axis a low of zero reaches the bottom.
func (a *Area) Band(xs, lows, highs []float64, c color.NRGBA) {
	var upper, lower []vg.Point
	for i, x := range xs {
		if high := a.At(x, highs[i]); defined(high) && !math.IsNaN(lows[i]) {
			upper, lower = append(upper, high), append(lower, a.At(x, max(lows[i], math.SmallestNonzeroFloat64)))
		}
	}
	for i := len(lower) - 1; i >= 0; i-- {
		upper = append(upper, lower[i])
	}
	a.polygon(upper, c)
}

func (a *Area) polygon(points []vg.Point, c color.NRGBA) {
	if points = a.clipper().ClipPolygonXY(points); len(points) > 2 {
		a.Fill(closedPath(points), c)
	}
}

// Rect fills the rectangle between two corners.
func (a *Area) Rect(x0, y0, x1, y1 float64, c color.NRGBA) {
	if low, high := a.At(x0, y0), a.At(x1, y1); defined(low) && defined(high) {
		a.polygon([]vg.Point{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}}, c)
	}
}

// Dot marks a point.
func (a *Area) Dot(x, y float64, pen Pen) {
	if p := a.At(x, y); a.Inside(p) {
		a.Mark(p, pen)
	}
}

// Notice writes a remark near the top, on white.
func (a *Area) Notice(text string) {
	style := a.Fitted(Style{Size: 0.75 * a.Type}.Centred(), a.Box.Size().Scale(0.85), text)
	centre, half := a.Place(0.5, 1).Sub(vg.Point{Y: 0.7*style.Size + 2}), a.Measure(text, style).Scale(0.5).Add(vg.Point{X: 3})
	a.Fill(RoundedBox(vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}, 2), Translucent(White, 0.9))
	a.Write(text, style, centre)
}
