package canvas

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

// A Field is a function sampled on an N×N grid that spans an area, row by row from the bottom.
type Field struct {
	N      int
	Values []float64
}

// A Region is the part of an area where a field exceeds a level, as closed loops with the inside on their left.
type Region [][]vertex

// A vertex is a corner of a region, at positions along the axes from 0 to 1.
type vertex struct {
	u, v   float32
	onEdge bool // it only closes the loop: on the frame, or where the field is NaN
}

// A contourTracer finds a region by marching squares. Its grid is the field's, with a border
// of points that count as outside, so that every loop closes.
type contourTracer struct {
	field  Field
	level  float64
	width  int    // of the grid with its border
	inside []bool // the field exceeds the level at this point
	traced []bool // a loop has passed between this point and its left neighbour
}

// Above returns the region where the field exceeds a level.
func (f Field) Above(level float64) (region Region) {
	width := f.N + 2
	inside := make([]bool, width*width)
	for row := range f.N {
		insideRow := inside[(row+1)*width+1:][:f.N]
		for column, value := range f.Values[row*f.N:][:f.N] {
			insideRow[column] = value > level
		}
	}
	t := contourTracer{field: f, level: level, width: width, inside: inside, traced: make([]bool, len(inside))}
	for i := width; i < len(inside)-width; i++ {
		if inside[i] && !inside[i-1] && !t.traced[i] {
			region = append(region, t.traceLoop(i))
		}
	}
	return region
}

// traceLoop follows the loop that passes between an inside point and its left neighbour.
func (t *contourTracer) traceLoop(start int) (loop []vertex) {
	const left = 0
	steps := [4]int{-1, -t.width, 1, t.width} // left, down, right and up
	at := start
	outward := left // the step from at to a neighbour outside
	for {
		if outward == left {
			t.traced[at] = true
		}
		loop = appendVertex(loop, t.crossing(at, at+steps[outward]))
		ahead := at + steps[(outward+1)%4]
		switch {
		case !t.inside[ahead]: // turn left
			outward = (outward + 1) % 4
		case !t.inside[ahead+steps[outward]]: // go straight on
			at = ahead
		default: // turn right
			at = ahead + steps[outward]
			outward = (outward + 3) % 4
		}
		if at == start && outward == left {
			return loop
		}
	}
}

// appendVertex adds a vertex to a loop. Along the frame, it replaces a last vertex that lies on the way.
func appendVertex(loop []vertex, next vertex) []vertex {
	if n := len(loop); n >= 2 && next.onEdge {
		a, b := loop[n-2], loop[n-1]
		inLine := a.u == b.u && b.u == next.u || a.v == b.v && b.v == next.v
		if a.onEdge && b.onEdge && inLine {
			loop = loop[:n-1]
		}
	}
	return append(loop, next)
}

// crossing interpolates where the field has the level, between a point inside and its neighbour outside.
func (t *contourTracer) crossing(in, out int) vertex {
	n := t.field.N
	x, y := in%t.width-1, in/t.width-1
	outX, outY := out%t.width-1, out/t.width-1
	fraction := 0.0
	onEdge := true
	if outX >= 0 && outX < n && outY >= 0 && outY < n {
		high, low := t.field.Values[y*n+x], t.field.Values[outY*n+outX]
		onEdge = math.IsNaN(low)
		fraction = (high - t.level) / (high - low)
		if !(fraction >= 0 && fraction <= 1) {
			fraction = 0.5
		}
	}
	return vertex{
		u:      float32((float64(x) + fraction*float64(outX-x)) / float64(n-1)),
		v:      float32((float64(y) + fraction*float64(outY-y)) / float64(n-1)),
		onEdge: onEdge,
	}
}

func (a *Area) vertexPoint(v vertex) vg.Point { return a.AtPosition(float64(v.u), float64(v.v)) }

// FillRegion fills a region.
func (a *Area) FillRegion(region Region, c color.NRGBA) {
	path := a.pathBuffer[:0]
	for _, loop := range region {
		path.Move(a.vertexPoint(loop[0]))
		for _, v := range loop[1:] {
			path.Line(a.vertexPoint(v))
		}
		path.Close()
	}
	a.Fill(path, c)
	a.pathBuffer = path
}

// StrokeContour draws a region's contour: the line where the field crosses its level.
func (a *Area) StrokeContour(region Region, pen Pen) {
	path := a.pathBuffer[:0]
	for _, loop := range region {
		penDown := false
		for i, from := range loop {
			to := loop[(i+1)%len(loop)]
			if from.onEdge || to.onEdge {
				penDown = false
				continue
			}
			if !penDown {
				path.Move(a.vertexPoint(from))
			}
			path.Line(a.vertexPoint(to))
			penDown = true
		}
	}
	a.Stroke(path, pen)
	a.pathBuffer = path
}
