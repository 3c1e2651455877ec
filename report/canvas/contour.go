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

// A Region is the part of an area where a field exceeds a level, as closed loops
// with the inside on their left.
type Region [][]vertex

type vertex struct {
	u, v float32
	// outer marks a point that only closes the loop: on the frame, or where the field is NaN.
	outer bool
}

// Above finds the region where the field exceeds a level, by marching squares. A
// ring of points that count as below surrounds the grid, so every loop closes.
func (f Field) Above(level float64) (region Region) {
	width := f.N + 2
	inside, traced := make([]bool, width*width), make([]bool, width*width)
	for row := range f.N {
		marks := inside[(row+1)*width+1:][:f.N]
		for column, value := range f.Values[row*f.N:][:f.N] {
			marks[column] = value > level
		}
	}
	for i := width; i < len(inside)-width; i++ {
		if inside[i] && !inside[i-1] && !traced[i] {
			region = append(region, f.trace(level, inside, traced, i))
		}
	}
	return region
}

// trace follows a loop from the edge between an inside point and its left neighbour.
func (f Field) trace(level float64, inside, traced []bool, start int) (loop []vertex) {
	width := f.N + 2
	steps := [4]int{-1, -width, 1, width} // anticlockwise, from the left
	for at, out := start, 0; ; {
		if out == 0 {
			traced[at] = true
		}
		loop = appendVertex(loop, f.crossing(level, at, at+steps[out]))
		switch ahead := at + steps[(out+1)%4]; {
		case !inside[ahead]:
			out = (out + 1) % 4
		case !inside[ahead+steps[out]]:
			at = ahead
		default:
			at, out = ahead+steps[out], (out+3)%4
		}
		if at == start && out == 0 {
			return loop
		}
	}
}

// appendVertex replaces the last vertex if it lies on the way, as along the frame.
func appendVertex(loop []vertex, next vertex) []vertex {
	if n := len(loop); n >= 2 && loop[n-1].outer && next.outer && loop[n-2].outer {
		if a, b := loop[n-2], loop[n-1]; a.u == b.u && b.u == next.u || a.v == b.v && b.v == next.v {
			loop = loop[:n-1]
		}
	}
	return append(loop, next)
}

// crossing interpolates between a point inside and its neighbour outside, both indexed with the ring.
func (f Field) crossing(level float64, in, out int) vertex {
	width := f.N + 2
	x, y, toX, toY := in%width-1, in/width-1, out%width-1, out/width-1
	t, outer := 0.0, true
	if toX >= 0 && toX < f.N && toY >= 0 && toY < f.N {
		high, low := f.Values[y*f.N+x], f.Values[toY*f.N+toX]
		if t, outer = (high-level)/(high-low), math.IsNaN(low); !(t >= 0 && t <= 1) {
			t = 0.5
		}
	}
	last := float64(f.N - 1)
	return vertex{float32((float64(x) + t*float64(toX-x)) / last), float32((float64(y) + t*float64(toY-y)) / last), outer}
}

func (a *Area) vertexPoint(v vertex) vg.Point { return a.Place(float64(v.u), float64(v.v)) }

// Paint fills a region.
func (a *Area) Paint(region Region, c color.NRGBA) {
	path := a.reused[:0]
	for _, loop := range region {
		path.Move(a.vertexPoint(loop[0]))
		for _, v := range loop[1:] {
			path.Line(a.vertexPoint(v))
		}
		path.Close()
	}
	a.Fill(path, c)
	a.reused = path
}

// Outline draws the line where the field crosses the region's level.
func (a *Area) Outline(region Region, pen Pen) {
	path := a.reused[:0]
	for _, loop := range region {
		drawing := false
		for i, from := range loop {
			to := loop[(i+1)%len(loop)]
			if from.outer || to.outer {
				drawing = false
				continue
			}
			if !drawing {
				path.Move(a.vertexPoint(from))
			}
			path.Line(a.vertexPoint(to))
			drawing = true
		}
	}
	a.Stroke(path, pen)
	a.reused = path
}
