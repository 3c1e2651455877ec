package raster

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// Stroke draws along a path, with round joins and butt ends.
func (c *Canvas) Stroke(path vg.Path) {
	c.flatten(path, func(polyline []vg.Point, closed bool) {
		if closed && len(polyline) > 1 { // go a little past the start, for the join there
			polyline = append(polyline, polyline[0], interpolate(polyline[0], polyline[1], 1e-3))
		}
		if len(c.dashes) == 0 {
			c.strokeSolid(polyline)
		} else {
			c.strokeDashed(polyline)
		}
	})
	c.finishPolygon()
}

// interpolate returns the point that lies a fraction of the way between two others.
func interpolate(from, to vg.Point, fraction vg.Length) vg.Point {
	return from.Add(to.Sub(from).Scale(fraction))
}

// strokeDashed cuts a polyline into dashes, and strokes each.
func (c *Canvas) strokeDashed(polyline []vg.Point) {
	piece := 0               // even pieces are dashes, and odd ones gaps
	remaining := c.dashes[0] // of the piece's length
	points := append(c.dash[:0], polyline[0])
	for _, to := range polyline[1:] {
		from := points[len(points)-1]
		for norm(to.Sub(from)) > remaining {
			from = interpolate(from, to, remaining/norm(to.Sub(from)))
			if piece%2 == 0 {
				c.strokeSolid(append(points, from))
			}
			piece++
			points = append(points[:0], from)
			remaining = c.dashes[piece%len(c.dashes)]
		}
		points = append(points, to)
		remaining -= norm(to.Sub(from))
	}
	if piece%2 == 0 {
		c.strokeSolid(points)
	}
	c.dash = points
}

// strokeSolid adds the loop that goes along one side of a polyline and back along the other.
// It leaves the polyline reversed.
func (c *Canvas) strokeSolid(polyline []vg.Point) {
	c.outline = c.appendSide(c.outline[:0], polyline)
	slices.Reverse(polyline)
	c.outline = c.appendSide(c.outline, polyline)
	c.addLoop(c.outline)
}

// appendSide appends one side of a stroke to its outline: the polyline, moved sideways by half the width.
func (c *Canvas) appendSide(outline, polyline []vg.Point) []vg.Point {
	if !(c.lineWidth > 0) {
		return outline
	}
	var previous vg.Point // the offset of the segment before
	for i := 1; i < len(polyline); i++ {
		from, to := polyline[i-1], polyline[i]
		direction := to.Sub(from)
		if direction.Dot(direction) < 1e-12 {
			continue
		}
		offset := c.sideOffset(direction)
		turn := offset.Sub(previous)
		switch {
		case previous == vg.Point{} || turn.Dot(turn) < 0.25: // no corner that would show
		case previous.Dot(direction) > 0: // the inside of the corner
			outline = append(outline, from)
		default:
			outline = c.appendArc(outline, from, previous, offset)
		}
		outline = append(outline, from.Add(offset), to.Add(offset))
		previous = offset
	}
	return outline
}

// sideOffset returns the vector at right angles to a direction, whose length is half the line width.
func (c *Canvas) sideOffset(direction vg.Point) vg.Point {
	return vg.Point{X: -direction.Y, Y: direction.X}.Scale(c.lineWidth / 2 / norm(direction))
}

// appendArc appends the points of a round join, between two offsets from its centre, by bisection.
func (c *Canvas) appendArc(outline []vg.Point, centre, from, to vg.Point) []vg.Point {
	chord := to.Sub(from)
	if chord.Dot(chord) <= 4*curveTolerance*c.lineWidth {
		return outline
	}
	middle := c.sideOffset(chord)
	outline = c.appendArc(outline, centre, from, middle)
	outline = append(outline, centre.Add(middle))
	return c.appendArc(outline, centre, middle, to)
}
