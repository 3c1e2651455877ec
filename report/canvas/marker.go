package canvas

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Marker is the shape of a point.
type Marker int

// The markers. Cross is kept for divergence.
const (
	Circle Marker = iota
	Triangle
	Square
	Diamond
	Wedge
	Star
	Cross

	// Shapes is how many markers are free for series.
	Shapes = int(Cross)
)

// Dashes is how many patterns a pen's Dash chooses from.
const Dashes = 4

func (p Pen) line() draw.LineStyle {
	w := max(p.Width, 1)
	dashes := [Dashes][]vg.Length{nil, {3.6 * w, 1.8 * w}, {w, 1.3 * w}, {4.5 * w, 1.4 * w, w, 1.4 * w}}
	return draw.LineStyle{Color: p.Color, Width: p.Width, Dashes: dashes[p.Dash%Dashes]}
}

// path outlines the marker with about the area of a circle of that radius.
func (m Marker) path(centre vg.Point, radius vg.Length) (path vg.Path) {
	polygon := func(corners int, turn float64, radii ...vg.Length) vg.Path {
		points := make([]vg.Point, corners)
		for i := range points {
			sin, cos := math.Sincos(2 * math.Pi * (turn + float64(i)/float64(corners)))
			points[i] = centre.Add(vg.Point{X: vg.Length(sin), Y: vg.Length(cos)}.Scale(radius * radii[i%len(radii)]))
		}
		return closedPath(points)
	}
	switch m {
	case Triangle:
		return polygon(3, 0, 1.4)
	case Square:
		return polygon(4, 1./8, 1.25)
	case Diamond:
		return polygon(4, 0, 1.25)
	case Wedge:
		return polygon(3, 0.5, 1.4)
	case Star:
		return polygon(10, 0, 1.5, 0.7)
	case Cross:
		var points []vg.Point
		for arm := range 4 {
			for _, p := range [][2]vg.Length{{0, 0.35}, {0.75, 1.1}, {1.1, 0.75}} {
				for range arm {
					p = [2]vg.Length{p[1], -p[0]}
				}
				points = append(points, centre.Add(vg.Point{X: p[0], Y: p[1]}.Scale(radius)))
			}
		}
		return closedPath(points)
	}
	corner := vg.Point{X: radius, Y: radius}
	return RoundedBox(vg.Rectangle{Min: centre.Sub(corner), Max: centre.Add(corner)}, radius)
}

// RoundedBox outlines a rectangle with corners of that radius.
func RoundedBox(box vg.Rectangle, radius vg.Length) (path vg.Path) {
	const pull = 0.5523 // of a Bézier curve that approximates a quarter circle
	corners := []vg.Point{box.Max, {X: box.Min.X, Y: box.Max.Y}, box.Min, {X: box.Max.X, Y: box.Min.Y}}
	heading := vg.Point{Y: radius}
	for i, corner := range corners {
		next := vg.Point{X: -heading.Y, Y: heading.X}
		if from := corner.Sub(heading); i == 0 {
			path.Move(from)
		} else if d := from.Sub(path[len(path)-1].Pos); d.Dot(d) > 1e-6 {
			path.Line(from)
		}
		path.CubeTo(corner.Sub(heading.Scale(1-pull)), corner.Add(next.Scale(1-pull)), corner.Add(next))
		heading = next
	}
	path.Close()
	return path
}

func openPath(points []vg.Point) vg.Path {
	path := make(vg.Path, len(points), len(points)+1)
	for i, p := range points {
		path[i] = vg.PathComp{Type: vg.LineComp, Pos: p}
	}
	path[0].Type = vg.MoveComp
	return path
}

func closedPath(points []vg.Point) vg.Path {
	path := openPath(points)
	path.Close()
	return path
}
