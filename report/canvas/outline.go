package canvas

import (
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"gonum.org/v1/plot/vg"
)

// glyphPath returns a glyph's outline, in ems.
func glyphPath(face *font.Face, id font.GID) (path vg.Path) {
	glyph, _ := face.GlyphDataOutline(id) // a space has none
	place := func(p font.SegmentPoint) vg.Point {
		return vg.Point{X: vg.Length(p.X), Y: vg.Length(p.Y)}.Scale(1 / vg.Length(face.Upem()))
	}
	for _, s := range glyph.Segments {
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			path.Move(place(s.Args[0]))
		case opentype.SegmentOpLineTo:
			path.Line(place(s.Args[0]))
		case opentype.SegmentOpQuadTo: // as a cubic, because the PDF canvas only approximates quadratics
			from, control, to := path[len(path)-1].Pos, place(s.Args[0]), place(s.Args[1])
			path.CubeTo(from.Add(control.Scale(2)).Scale(1./3), to.Add(control.Scale(2)).Scale(1./3), to)
		case opentype.SegmentOpCubeTo:
			path.CubeTo(place(s.Args[0]), place(s.Args[1]), place(s.Args[2]))
		}
	}
	return path
}

// appendMoved appends a copy of a path with each of its points moved.
func appendMoved(to, path vg.Path, move func(vg.Point) vg.Point) vg.Path {
	for _, step := range path {
		if step.Pos = move(step.Pos); step.Control != nil {
			step.Control = []vg.Point{move(step.Control[0]), move(step.Control[1])}
		}
		to = append(to, step)
	}
	return to
}

// bounds holds the ends of a path's steps, which in a font include the extremes.
func bounds(path vg.Path) (box vg.Rectangle) {
	for i, step := range path {
		if p := step.Pos; i == 0 {
			box = vg.Rectangle{Min: p, Max: p}
		} else if step.Type != vg.CloseComp {
			box.Min.X, box.Min.Y, box.Max.X, box.Max.Y = min(box.Min.X, p.X), min(box.Min.Y, p.Y), max(box.Max.X, p.X), max(box.Max.Y, p.Y)
		}
	}
	return box
}

// emboldened moves a glyph's edges outwards by a distance, in place.
func emboldened(path vg.Path, by vg.Length) vg.Path {
	var contours [][]*vg.Point
	for i := range path {
		if path[i].Type == vg.MoveComp {
			contours = append(contours, nil)
		}
		points := &contours[len(contours)-1]
		for j := range path[i].Control {
			*points = append(*points, &path[i].Control[j])
		}
		*points = append(*points, &path[i].Pos)
	}
	var area vg.Length // its sign says which side the ink is on, and that differs between fonts
	for _, points := range contours {
		for i, p := range points {
			next := points[(i+1)%len(points)]
			area += p.X*next.Y - next.X*p.Y
		}
	}
	by = vg.Length(math.Copysign(float64(by), float64(area)))
	for _, points := range contours {
		moved := make([]vg.Point, len(points))
		for i, p := range points {
			in, out := heading(points, i, len(points)-1).Scale(-1), heading(points, i, 1)
			moved[i] = p.Add(vg.Point{X: in.Y + out.Y, Y: -in.X - out.X}.Scale(by / max(0.5, 1+in.Dot(out))))
		}
		for i, p := range points {
			*p = moved[i]
		}
	}
	return path
}

// heading is the unit vector from a point of a loop to the next one that is elsewhere.
func heading(loop []*vg.Point, from, stride int) vg.Point {
	for k := range loop {
		if d := loop[(from+k*stride)%len(loop)].Sub(*loop[from]); d.Dot(d) > 1e-12 {
			return d.Scale(vg.Length(1 / math.Sqrt(float64(d.Dot(d)))))
		}
	}
	return vg.Point{}
}
