// Package raster turns paths into antialiased pixels, and writes those as PNG or GIF.
//
// A [Canvas] only collects polygons. They are painted later, a strip of rows at a time,
// so a PNG needs no whole image in memory.
package raster

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A Canvas is a [vg.Canvas] that keeps all that is drawn on it as polygons, over a white background.
// It takes points from the lower left corner, and stores pixels from the top left.
type Canvas struct {
	vg.Canvas // nil: figures use no transform, font or image of gonum's

	width, height int
	scale         float64 // pixels per point
	polygons      []polygon
	sprites       map[spriteKey]*sprite

	color     color.NRGBA
	lineWidth vg.Length   // in pixels
	dashes    []vg.Length // in pixels

	edges []edge // of the polygon that is being built

	// These buffers are reused from one path to the next.
	polyline, dash, outline []vg.Point
}

// A polygon covers what its edges wind around, or else what its sprite covers.
type polygon struct {
	edges       []edge
	sprite      *sprite
	left        int32 // the sprite's first column
	color       color.NRGBA
	top, bottom int32 // it lies in the rows [top, bottom)
}

// An edge is a side of a polygon, from (x0, y0) to (x1, y1) in pixels.
type edge struct{ x0, y0, x1, y1 float32 }

// curveTolerance is how far, in pixels, a chord may stray from its curve.
const curveTolerance = 0.04

// maxDistance is the distance in pixels past which a point is left out, as is one that is not a number.
const maxDistance = 1e6

// New returns a white canvas with a size in pixels.
func New(width, height, dpi int) *Canvas {
	return &Canvas{width: width, height: height, scale: float64(dpi) / 72, sprites: map[spriteKey]*sprite{}}
}

// PixelsPerPoint returns the canvas's resolution.
func (c *Canvas) PixelsPerPoint() float64 { return c.scale }

// SetColor sets the colour of later fills and strokes. As in gonum, nil is black.
func (c *Canvas) SetColor(next color.Color) {
	if next == nil {
		next = color.Black
	}
	c.color = color.NRGBAModel.Convert(next).(color.NRGBA)
}

// SetLineWidth sets the width of later strokes.
func (c *Canvas) SetLineWidth(width vg.Length) { c.lineWidth = width * vg.Length(c.scale) }

// SetLineDash sets the lengths of the dashes and gaps of later strokes. It ignores the offset.
func (c *Canvas) SetLineDash(pattern []vg.Length, _ vg.Length) {
	c.dashes = c.dashes[:0]
	for _, length := range pattern {
		c.dashes = append(c.dashes, length*vg.Length(c.scale))
	}
}

// Fill paints what a path winds around.
func (c *Canvas) Fill(path vg.Path) {
	c.flatten(path, func(polyline []vg.Point, _ bool) { c.addLoop(polyline) })
	c.finishPolygon()
}

// toPixels converts a point to pixels from the top left.
func (c *Canvas) toPixels(p vg.Point) vg.Point {
	return vg.Point{X: p.X * vg.Length(c.scale), Y: vg.Length(c.height) - p.Y*vg.Length(c.scale)}
}

// flatten calls use with each subpath, as a polyline in pixels.
func (c *Canvas) flatten(path vg.Path, use func(polyline []vg.Point, closed bool)) {
	polyline := c.polyline[:0]
	for i := range path {
		step := &path[i]
		if len(polyline) > 0 && (step.Type == vg.MoveComp || step.Type == vg.CloseComp) {
			use(polyline, step.Type == vg.CloseComp)
			polyline = polyline[:0]
		}
		to := c.toPixels(step.Pos)
		if step.Type == vg.CloseComp || !(to.Dot(to) < maxDistance*maxDistance) {
			continue
		}
		if step.Type == vg.CurveComp && len(polyline) > 0 {
			from := polyline[len(polyline)-1]
			polyline = appendCubic(polyline, from, c.toPixels(step.Control[0]), c.toPixels(step.Control[1]), to)
		}
		polyline = append(polyline, to)
	}
	if len(polyline) > 0 {
		use(polyline, false)
	}
	c.polyline = polyline
}

// appendCubic appends points on a cubic Bézier curve, between its ends a and d. Wang's formula says how many.
func appendCubic(polyline []vg.Point, a, b, c, d vg.Point) []vg.Point {
	bend := max(norm(a.Add(c).Sub(b.Scale(2))), norm(b.Add(d).Sub(c.Scale(2))))
	chords := vg.Length(math.Ceil(math.Sqrt(0.75 * float64(bend) / curveTolerance)))
	for i := vg.Length(1); i < chords; i++ {
		t := i / chords
		u := 1 - t
		onCurve := a.Scale(u * u * u).Add(b.Scale(3 * u * u * t)).Add(c.Scale(3 * u * t * t)).Add(d.Scale(t * t * t))
		polyline = append(polyline, onCurve)
	}
	return polyline
}

// norm is the length of a vector.
func norm(p vg.Point) vg.Length { return vg.Length(math.Sqrt(float64(p.Dot(p)))) }

// addLoop adds a closed loop to the polygon that is being built.
func (c *Canvas) addLoop(loop []vg.Point) {
	for i, from := range loop {
		to := loop[0]
		if i+1 < len(loop) {
			to = loop[i+1]
		}
		e := edge{x0: float32(from.X), y0: float32(from.Y), x1: float32(to.X), y1: float32(to.Y)}
		if e.y0 != e.y1 { // a horizontal edge covers nothing
			c.edges = append(c.edges, e)
		}
	}
}

// finishPolygon stores the loops so far as one polygon, in the current colour.
func (c *Canvas) finishPolygon() {
	top, bottom := float32(c.height), float32(0)
	for _, e := range c.edges { // the highest and the lowest point each start an edge
		if e.y0 < top {
			top = e.y0
		}
		if e.y0 > bottom {
			bottom = e.y0
		}
	}
	c.polygons = append(c.polygons, polygon{
		edges:  slices.Clone(c.edges),
		color:  c.color,
		top:    int32(top),
		bottom: int32(bottom) + 1,
	})
	c.edges = c.edges[:0]
}
