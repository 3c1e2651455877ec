package canvas

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// A Guide is a labelled line across a panel, at a value of one of its axes.
type Guide struct {
	Value float64
	Text  string
}

func (a *Area) drawGuides() {
	drawGuide := func(from, to vg.Point) {
		a.Segment(from, to, Pen{Color: Translucent(White, 0.7), Width: 0.5 * a.LineWidth}) // shows on a dark field
		a.Segment(from, to, Pen{Color: Ink, Width: 0.5 * a.LineWidth, Dash: 1})
	}
	for _, g := range a.X.Guides {
		u := a.X.Position(g.Value)
		drawGuide(a.AtPosition(u, 0), a.AtPosition(u, 1))
	}
	for _, g := range a.Y.Guides {
		v := a.Y.Position(g.Value)
		drawGuide(a.AtPosition(0, v), a.AtPosition(1, v))
	}
}

// A ring is a labelled circle around a point of the data.
type ring struct {
	at   vg.Point
	text string
}

// ringRadius is in ems.
const ringRadius = 0.55

// Ring circles a point in a pen's colour. Once the panel is drawn, the text goes wherever there is room beside it.
func (a *Area) Ring(at vg.Point, pen Pen, text string) {
	if a.Inside(at) {
		a.Stroke(Circle.Path(at, ringRadius*a.FontSize), Pen{Color: pen.Color, Width: 0.7 * a.LineWidth})
		a.rings = append(a.rings, ring{at: at, text: text})
	}
}

// A label is the text of a guide or a ring, with its box from the lower left corner of the panel's data.
type label struct {
	text  string
	style Style
	box   vg.Rectangle
}

const (
	labelGap   = 0.15 // between a label and what it names, in ems
	guideStops = 12   // how many steps a label may take along its guide
)

// placeLabels draws the panel on an occupancy grid, as a painter would, and gives each label
// the place where it covers least. A second call does nothing.
func (p *panelLayout) placeLabels(page *Painter) {
	if p.occupied != nil {
		return
	}
	p.occupied = newOccupancyGrid(p.size, page.FontSize)
	painter := &Painter{Theme: page.Theme, surface: p.occupied, typesetter: page.typesetter, penScale: page.penScale}
	a := &Area{Painter: painter, Box: vg.Rectangle{Max: p.size}, X: &p.X, Y: &p.Y, plot: p.plot}
	p.drawData(a)
	for _, r := range a.rings {
		p.placeLabel(a, r.text, func(size vg.Point) []vg.Point { return a.cornersAroundRing(r.at, size) })
	}
	for _, g := range p.Y.Guides {
		p.placeLabel(a, g.Text, func(size vg.Point) []vg.Point { return a.cornersAlongYGuide(g, size) })
	}
	for _, g := range p.X.Guides {
		p.placeLabel(a, g.Text, func(size vg.Point) []vg.Point { return a.cornersAlongXGuide(g, size) })
	}
}

// cornersAroundRing lists the lower left corners that a ring's label of some size could have, the nearest first.
func (a *Area) cornersAroundRing(centre, size vg.Point) (corners []vg.Point) {
	sides := []vg.Point{{Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}, {X: 1}, {X: -1}}
	for _, distance := range []vg.Length{ringRadius*a.FontSize + labelGap*a.FontSize, 1.3 * a.FontSize, 2 * a.FontSize} {
		for _, side := range sides {
			toCorner := vg.Point{X: (side.X - 1) * size.X / 2, Y: (side.Y - 1) * size.Y / 2}
			corners = append(corners, centre.Add(side.Scale(distance)).Add(toCorner))
		}
	}
	return corners
}

// cornersAlongYGuide lists the lower left corners for a label above and below a horizontal guide, from the right.
func (a *Area) cornersAlongYGuide(g Guide, size vg.Point) (corners []vg.Point) {
	gap := labelGap * a.FontSize
	y := a.AtPosition(0, a.Y.Position(g.Value)).Y
	for stop := guideStops; stop >= 0; stop-- {
		x := 2*gap + (a.Box.Size().X-size.X-4*gap)*vg.Length(stop)/guideStops
		corners = append(corners, vg.Point{X: x, Y: y + gap}, vg.Point{X: x, Y: y - gap - size.Y})
	}
	return corners
}

// cornersAlongXGuide lists the lower left corners for a label on either side of a vertical guide, from the top.
func (a *Area) cornersAlongXGuide(g Guide, size vg.Point) (corners []vg.Point) {
	gap := labelGap * a.FontSize
	x := a.AtPosition(a.X.Position(g.Value), 0).X
	for stop := guideStops; stop >= 0; stop-- {
		y := gap + (a.Box.Size().Y-size.Y-2*gap)*vg.Length(stop)/guideStops
		corners = append(corners, vg.Point{X: x + 2*gap, Y: y}, vg.Point{X: x - 2*gap - size.X, Y: y})
	}
	return corners
}

// placeLabel adds a label at the first of the candidate corners where it covers least, and marks it as occupied.
func (p *panelLayout) placeLabel(a *Area, text string, candidates func(size vg.Point) []vg.Point) {
	if text == "" {
		return
	}
	best := label{text: a.typesetter.Wrap(text, a.SmallStyle(), 0.7*p.size.X, 3)}
	best.style = a.ShrinkToFit(a.SmallStyle(), p.size.Scale(0.9), best.text)
	size := a.TextSize(best.text, best.style)
	lowestCost := math.Inf(1)
	for _, wanted := range candidates(size) {
		corner := vg.Point{X: min(max(wanted.X, 1), p.size.X-size.X), Y: min(max(wanted.Y, 1), p.size.Y-size.Y)}
		box := rectangleAt(corner, size)
		shift := corner.Sub(wanted) // to keep it in the panel
		cost := float64(p.occupied.countInk(box, -labelGap*a.FontSize))
		cost += math.Sqrt(float64(shift.Dot(shift))) * p.occupied.PixelsPerPoint()
		for _, other := range p.labels {
			if overlap(box, other.box) {
				cost += 1e6
			}
		}
		if !(cost >= lowestCost) { // also if it is NaN, so that the label gets some box
			best.box = box
			lowestCost = cost
		}
	}
	p.labels = append(p.labels, best)
	p.occupied.occupy(best.box)
}

// drawLabels draws the labels of a panel's guides and rings, given the lower left corner of its data.
func (l *layout) drawLabels(p *panelLayout, corner vg.Point) {
	if len(l.rings)+len(p.X.Guides)+len(p.Y.Guides) == 0 {
		return
	}
	p.placeLabels(l.Painter)
	for _, label := range p.labels {
		box := vg.Rectangle{Min: corner.Add(label.box.Min), Max: corner.Add(label.box.Max)}
		l.Fill(RoundedBox(box, 0.2*l.FontSize), Translucent(White, 0.8))
		l.DrawText(label.text, label.style.Centred(), centreOf(box))
	}
}
