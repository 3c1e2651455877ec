package typeset

import (
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"gonum.org/v1/plot/vg"
)

// glyphPath returns a glyph's outline, in ems.
func glyphPath(face *font.Face, id font.GID) (path vg.Path) {
	glyph, _ := face.GlyphDataOutline(id) // a space has none
	inEms := func(p font.SegmentPoint) vg.Point {
		return vg.Point{X: vg.Length(p.X), Y: vg.Length(p.Y)}.Scale(1 / vg.Length(face.Upem()))
	}
	for _, s := range glyph.Segments {
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			path.Move(inEms(s.Args[0]))
		case opentype.SegmentOpLineTo:
			path.Line(inEms(s.Args[0]))
		case opentype.SegmentOpQuadTo: // as a cubic, because the PDF canvas only approximates quadratics
			from := path[len(path)-1].Pos
			control, to := inEms(s.Args[0]), inEms(s.Args[1])
			path.CubeTo(from.Add(control.Scale(2)).Scale(1./3), to.Add(control.Scale(2)).Scale(1./3), to)
		case opentype.SegmentOpCubeTo:
			path.CubeTo(inEms(s.Args[0]), inEms(s.Args[1]), inEms(s.Args[2]))
		}
	}
	return path
}

// appendTransformed appends to dst a copy of a path, with each of its points transformed.
func appendTransformed(dst, path vg.Path, transform func(vg.Point) vg.Point) vg.Path {
	for _, step := range path {
		step.Pos = transform(step.Pos)
		if step.Control != nil {
			step.Control = []vg.Point{transform(step.Control[0]), transform(step.Control[1])}
		}
		dst = append(dst, step)
	}
	return dst
}

// bounds returns the box around the ends of a path's steps, which in a font include the extremes.
func bounds(path vg.Path) (box vg.Rectangle) {
	for i, step := range path {
		p := step.Pos
		if i == 0 {
			box = vg.Rectangle{Min: p, Max: p}
		} else if step.Type != vg.CloseComp {
			box.Min = vg.Point{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)}
			box.Max = vg.Point{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)}
		}
	}
	return box
}

// embolden moves a glyph's edges outwards by a distance, in place.
func embolden(path vg.Path, distance vg.Length) {
	contours := contourPoints(path)
	// The sign of the area says which side the ink is on, and that differs between fonts.
	var area vg.Length
	for _, points := range contours {
		for i, p := range points {
			next := points[(i+1)%len(points)]
			area += p.X*next.Y - next.X*p.Y
		}
	}
	distance = vg.Length(math.Copysign(float64(distance), float64(area)))
	for _, points := range contours {
		moved := make([]vg.Point, len(points))
		for i, p := range points {
			in := directionFrom(points, i, len(points)-1).Scale(-1)
			out := directionFrom(points, i, 1)
			normal := vg.Point{X: in.Y + out.Y, Y: -in.X - out.X}
			moved[i] = p.Add(normal.Scale(distance / max(0.5, 1+in.Dot(out))))
		}
		for i, p := range points {
			*p = moved[i]
		}
	}
}

// contourPoints returns pointers to the points of each contour of a glyph, with its control points.
func contourPoints(path vg.Path) (contours [][]*vg.Point) {
	for i := range path {
		if path[i].Type == vg.MoveComp {
			contours = append(contours, nil)
		}
		last := len(contours) - 1
		for j := range path[i].Control {
			contours[last] = append(contours[last], &path[i].Control[j])
		}
		contours[last] = append(contours[last], &path[i].Pos)
	}
	return contours
}

// directionFrom returns the unit vector from a point of a loop to the next one, by some stride, that is elsewhere.
func directionFrom(loop []*vg.Point, from, stride int) vg.Point {
	for k := range loop {
		d := loop[(from+k*stride)%len(loop)].Sub(*loop[from])
		if d.Dot(d) > 1e-12 {
			return d.Scale(vg.Length(1 / math.Sqrt(float64(d.Dot(d)))))
		}
	}
	return vg.Point{}
}
