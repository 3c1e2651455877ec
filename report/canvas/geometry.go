package canvas

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// RoundedBox outlines a rectangle with corners of that radius.
func RoundedBox(box vg.Rectangle, radius vg.Length) (path vg.Path) {
	const control = 0.5523 // where a Bézier curve's control points make it nearest to a quarter circle
	corners := []vg.Point{box.Max, {X: box.Min.X, Y: box.Max.Y}, box.Min, {X: box.Max.X, Y: box.Min.Y}}
	in := vg.Point{Y: radius} // along the side that leads into a corner
	for i, corner := range corners {
		out := vg.Point{X: -in.Y, Y: in.X}
		start := corner.Sub(in)
		if i == 0 {
			path.Move(start)
		} else if side := start.Sub(path[len(path)-1].Pos); side.Dot(side) > 1e-6 {
			path.Line(start)
		}
		path.CubeTo(corner.Sub(in.Scale(1-control)), corner.Add(out.Scale(1-control)), corner.Add(out))
		in = out
	}
	path.Close()
	return path
}

// openPath joins points by straight lines.
func openPath(points []vg.Point) vg.Path {
	path := make(vg.Path, len(points), len(points)+1)
	for i, p := range points {
		path[i] = vg.PathComp{Type: vg.LineComp, Pos: p}
	}
	path[0].Type = vg.MoveComp
	return path
}

// closedPath outlines the polygon with some corners.
func closedPath(corners []vg.Point) vg.Path {
	path := openPath(corners)
	path.Close()
	return path
}

// rectangleAt returns the rectangle with a lower left corner and a size.
func rectangleAt(corner, size vg.Point) vg.Rectangle {
	return vg.Rectangle{Min: corner, Max: corner.Add(size)}
}

func centreOf(box vg.Rectangle) vg.Point { return box.Min.Add(box.Max).Scale(0.5) }

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// fitAspect returns the largest size within another that has an aspect, as height over width. An aspect of 0 is any.
func fitAspect(size vg.Point, aspect float64) vg.Point {
	if aspect == 0 {
		return size
	}
	width := min(size.X, size.Y/vg.Length(aspect))
	return vg.Point{X: width, Y: width * vg.Length(aspect)}
}

// sum adds up the lengths in some lists.
func sum(lengths ...[]vg.Length) (total vg.Length) {
	for _, length := range slices.Concat(lengths...) {
		total += length
	}
	return total
}
