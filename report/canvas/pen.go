package canvas

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Pen is how a series is drawn. A zero Width draws no line, and a zero Radius no marker.
type Pen struct {
	Color  color.NRGBA
	Width  vg.Length
	Dash   int // the index of a pattern; 0 is solid
	Marker Marker
	Radius vg.Length
	Hollow bool
}

// DashPatterns is how many patterns a pen's Dash chooses from.
const DashPatterns = 4

// lineStyle returns the pen's line in gonum's form.
func (p Pen) lineStyle() draw.LineStyle {
	unit := max(p.Width, 1)
	patterns := [DashPatterns][]vg.Length{
		nil,
		{3.6 * unit, 1.8 * unit},
		{unit, 1.3 * unit},
		{4.5 * unit, 1.4 * unit, unit, 1.4 * unit},
	}
	return draw.LineStyle{Color: p.Color, Width: p.Width, Dashes: patterns[p.Dash%DashPatterns]}
}

// A Marker is the shape of a point.
type Marker int

// The markers.
const (
	Circle Marker = iota
	Triangle
	Square
	Diamond
	Wedge // a triangle that points down
	Star
	Cross // kept for divergence
)

// SeriesMarkers is how many markers are free for series.
const SeriesMarkers = int(Cross)

// Path outlines the marker with about the area of a circle of that radius.
func (m Marker) Path(centre vg.Point, radius vg.Length) vg.Path {
	switch m {
	case Triangle:
		return radialPolygon(centre, 3, 0, radius*1.4)
	case Square:
		return radialPolygon(centre, 4, 1./8, radius*1.25)
	case Diamond:
		return radialPolygon(centre, 4, 0, radius*1.25)
	case Wedge:
		return radialPolygon(centre, 3, 0.5, radius*1.4)
	case Star:
		return radialPolygon(centre, 10, 0, radius*1.5, radius*0.7)
	case Cross:
		return crossPath(centre, radius)
	}
	corner := vg.Point{X: radius, Y: radius}
	return RoundedBox(vg.Rectangle{Min: centre.Sub(corner), Max: centre.Add(corner)}, radius)
}

// radialPolygon has its corners at equal angles, starting some turns clockwise from the top.
// Their distances from the centre are the radii, in turn.
func radialPolygon(centre vg.Point, corners int, turns float64, radii ...vg.Length) vg.Path {
	points := make([]vg.Point, corners)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (turns + float64(i)/float64(corners)))
		direction := vg.Point{X: vg.Length(sin), Y: vg.Length(cos)}
		points[i] = centre.Add(direction.Scale(radii[i%len(radii)]))
	}
	return closedPath(points)
}

// crossPath outlines an ×, by turning one arm four times.
func crossPath(centre vg.Point, radius vg.Length) vg.Path {
	arm := []vg.Point{{X: 0, Y: 0.35}, {X: 0.75, Y: 1.1}, {X: 1.1, Y: 0.75}}
	var points []vg.Point
	for range 4 {
		for i, p := range arm {
			points = append(points, centre.Add(p.Scale(radius)))
			arm[i] = vg.Point{X: p.Y, Y: -p.X}
		}
	}
	return closedPath(points)
}
