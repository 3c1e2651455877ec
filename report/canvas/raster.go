package canvas

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A raster is a [vg.Canvas] that turns all that is drawn into polygons, in pixels from
// the top left. A [brush] then paints any of its rows, so no whole image need be held.
type raster struct {
	vg.Canvas     // nil: figures use no transform, font or image of gonum's
	width, height int
	scale         float64 // pixels per point
	polygons      []polygon
	stamps        map[stampKey]*stamp

	color     color.NRGBA
	lineWidth vg.Length // in pixels, like the dashes
	dashes    []vg.Length

	edges      []edge // of the polygon in the making
	line, dash []vg.Point
	rim        []vg.Point
}

// A polygon covers what its edges wind around, or else what its stamp does.
type polygon struct {
	edges       []edge
	stamp       *stamp
	left        int32 // of the stamp
	color       color.NRGBA
	top, bottom int32 // it lies in the rows [top, bottom)
}

type edge struct{ x0, y0, x1, y1 float32 }

// tolerance is how far, in pixels, a chord may stray from its curve.
const tolerance = 0.04

// far is the distance in pixels past which a point is left out, as is one that is not a number.
const far = 1e6

func newRaster(width, height, dpi int) *raster {
	return &raster{width: width, height: height, scale: float64(dpi) / 72, stamps: map[stampKey]*stamp{}}
}

func (r *raster) SetColor(c color.Color)   { r.color = straight(c) }
func (r *raster) SetLineWidth(w vg.Length) { r.lineWidth = w * vg.Length(r.scale) }

func (r *raster) SetLineDash(pattern []vg.Length, _ vg.Length) {
	r.dashes = r.dashes[:0]
	for _, length := range pattern {
		r.dashes = append(r.dashes, length*vg.Length(r.scale))
	}
}

func (r *raster) Fill(path vg.Path) {
	r.flatten(path, func(line []vg.Point, _ bool) { r.enclose(line) })
	r.finish()
}

// Stroke draws with round joins and butt ends.
func (r *raster) Stroke(path vg.Path) {
	r.flatten(path, func(line []vg.Point, closed bool) {
		if closed && len(line) > 1 { // a little past the start, for the join there
			line = append(line, line[0], between(line[0], line[1], 1e-3))
		}
		if len(r.dashes) == 0 {
			r.widen(line)
		} else {
			r.widenDashes(line)
		}
	})
	r.finish()
}

func length(p vg.Point) vg.Length { return vg.Length(math.Sqrt(float64(p.Dot(p)))) }

func between(from, to vg.Point, share vg.Length) vg.Point { return from.Add(to.Sub(from).Scale(share)) }

func (r *raster) pixel(p vg.Point) vg.Point {
	return vg.Point{X: p.X * vg.Length(r.scale), Y: vg.Length(r.height) - p.Y*vg.Length(r.scale)}
}

// flatten hands on each part of a path as straight lines.
func (r *raster) flatten(path vg.Path, use func(line []vg.Point, closed bool)) {
	line := r.line[:0]
	for i := range path {
		step := &path[i]
		if len(line) > 0 && (step.Type == vg.MoveComp || step.Type == vg.CloseComp) {
			use(line, step.Type == vg.CloseComp)
			line = line[:0]
		}
		to := r.pixel(step.Pos)
		if step.Type == vg.CloseComp || !(to.Dot(to) < far*far) {
			continue
		}
		if step.Type == vg.CurveComp && len(line) > 0 {
			line = appendCubic(line, line[len(line)-1], r.pixel(step.Control[0]), r.pixel(step.Control[1]), to)
		}
		line = append(line, to)
	}
	if len(line) > 0 {
		use(line, false)
	}
	r.line = line
}

// appendCubic appends points on a Bézier curve, between its ends. Wang's formula says how many.
func appendCubic(line []vg.Point, a, b, c, d vg.Point) []vg.Point {
	bend := max(length(a.Add(c).Sub(b.Scale(2))), length(b.Add(d).Sub(c.Scale(2))))
	chords := vg.Length(math.Ceil(math.Sqrt(0.75 * float64(bend) / tolerance)))
	for i := vg.Length(1); i < chords; i++ {
		t, u := i/chords, 1-i/chords
		line = append(line, a.Scale(u*u*u).Add(b.Scale(3*u*u*t)).Add(c.Scale(3*u*t*t)).Add(d.Scale(t*t*t)))
	}
	return line
}

func (r *raster) widenDashes(line []vg.Point) {
	dash, n, left := append(r.dash[:0], line[0]), 0, r.dashes[0] // the even ones are drawn
	for _, to := range line[1:] {
		from := dash[len(dash)-1]
		for length(to.Sub(from)) > left {
			from = between(from, to, left/length(to.Sub(from)))
			if n%2 == 0 {
				r.widen(append(dash, from))
			}
			n++
			dash, left = append(dash[:0], from), r.dashes[n%len(r.dashes)]
		}
		dash, left = append(dash, to), left-length(to.Sub(from))
	}
	if n%2 == 0 {
		r.widen(dash)
	}
	r.dash = dash
}

// widen goes along one side of a line and back along the other. It leaves the line reversed.
func (r *raster) widen(line []vg.Point) {
	rim := r.appendSide(r.rim[:0], line)
	slices.Reverse(line)
	r.rim = r.appendSide(rim, line)
	r.enclose(r.rim)
}

func (r *raster) appendSide(rim, line []vg.Point) []vg.Point {
	var before vg.Point // from the last piece of the line to its side
	for i := 1; i < len(line) && r.lineWidth > 0; i++ {
		from, along := line[i-1], line[i].Sub(line[i-1])
		if along.Dot(along) < 1e-12 {
			continue
		}
		aside := r.aside(along)
		switch turn := aside.Sub(before); {
		case before == vg.Point{} || turn.Dot(turn) < 0.25:
		case before.Dot(along) > 0: // the inside of the corner
			rim = append(rim, from)
		default:
			rim = r.appendArc(rim, from, before, aside)
		}
		rim, before = append(rim, from.Add(aside), line[i].Add(aside)), aside
	}
	return rim
}

// aside is at right angles to a direction, and half as long as a line is wide.
func (r *raster) aside(along vg.Point) vg.Point {
	return vg.Point{X: -along.Y, Y: along.X}.Scale(r.lineWidth / 2 / length(along))
}

func (r *raster) appendArc(rim []vg.Point, centre, from, to vg.Point) []vg.Point {
	chord := to.Sub(from)
	if chord.Dot(chord) <= 4*tolerance*r.lineWidth {
		return rim
	}
	middle := r.aside(chord)
	return r.appendArc(append(r.appendArc(rim, centre, from, middle), centre.Add(middle)), centre, middle, to)
}

// enclose adds a loop to the polygon in the making.
func (r *raster) enclose(loop []vg.Point) {
	for i, from := range loop {
		to := loop[0]
		if i+1 < len(loop) {
			to = loop[i+1]
		}
		if e := (edge{float32(from.X), float32(from.Y), float32(to.X), float32(to.Y)}); e.y0 != e.y1 {
			r.edges = append(r.edges, e)
		}
	}
}

func (r *raster) finish() {
	top, bottom := float32(r.height), float32(0)
	for _, e := range r.edges {
		if e.y0 < top { // the highest and the lowest point each start an edge
			top = e.y0
		}
		if e.y0 > bottom {
			bottom = e.y0
		}
	}
	r.polygons = append(r.polygons, polygon{edges: slices.Clone(r.edges), color: r.color, top: int32(top), bottom: int32(bottom) + 1})
	r.edges = r.edges[:0]
}
