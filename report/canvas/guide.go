package canvas

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// A Guide is a line across a panel, at a value of one of its axes.
type Guide struct {
	Value float64
	Text  string
}

// A ring is drawn around a point of the data.
type ring struct {
	at   vg.Point
	text string
}

const ringRadius = 0.55 // ems

// Ring circles a point in a pen's colour. Once the panel is drawn, the text goes wherever there is room beside it.
func (a *Area) Ring(at vg.Point, pen Pen, text string) {
	if a.Inside(at) {
		a.Stroke(Circle.path(at, ringRadius*a.Type), Pen{Color: pen.Color, Width: 0.7 * a.Weight})
		a.rings = append(a.rings, ring{at, text})
	}
}

// A label is the text of a guide or a ring, in its place from the data's lower left corner.
type label struct {
	text  string
	style Style
	box   vg.Rectangle
}

// drawData draws all that is inside a panel, but for the labels.
func (p *Panel) drawData(a *Area) {
	if len(p.Y.OffScale) > 0 {
		a.Fill(vg.Rectangle{Min: a.Place(0, p.Y.dataShare()), Max: a.Box.Max}.Path(), Mix(White, Faint, 0.55))
	}
	a.rings = nil
	p.Draw(a)
	guide := func(from, to vg.Point) { // the white shows on a dark field
		a.Segment(from, to, Pen{Color: Translucent(White, 0.7), Width: 0.5 * a.Weight})
		a.Segment(from, to, Pen{Color: Ink, Width: 0.5 * a.Weight, Dash: 1})
	}
	for _, g := range p.X.Guides {
		guide(a.Place(a.X.Position(g.Value), 0), a.Place(a.X.Position(g.Value), 1))
	}
	for _, g := range p.Y.Guides {
		guide(a.Place(0, a.Y.Position(g.Value)), a.Place(1, a.Y.Position(g.Value)))
	}
}

// room draws the panel to see what is free in it, and gives each label the place where it covers least.
func (f *frame) room(like *Painter) *room {
	if f.taken != nil {
		return f.taken
	}
	f.taken = newRoom(f.size, like.Type)
	a := &Area{&Painter{Theme: like.Theme, surface: f.taken, text: like.text, shrunk: like.shrunk}, vg.Rectangle{Max: f.size}, &f.X, &f.Y, f.plot}
	f.drawData(a)
	gap := 0.15 * like.Type
	const stops = 12
	for _, r := range a.rings {
		f.place(a, r.text, func(size vg.Point) (lows []vg.Point) {
			for _, away := range []vg.Length{ringRadius*a.Type + gap, 1.3 * a.Type, 2 * a.Type} {
				for _, side := range []vg.Point{{Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}, {X: 1}, {X: -1}} {
					lows = append(lows, r.at.Add(side.Scale(away)).Add(vg.Point{X: (side.X - 1) * size.X / 2, Y: (side.Y - 1) * size.Y / 2}))
				}
			}
			return lows
		})
	}
	for _, g := range f.Y.Guides {
		y := a.Place(0, f.Y.Position(g.Value)).Y
		f.place(a, g.Text, func(size vg.Point) (lows []vg.Point) {
			for i := range stops + 1 {
				x := 2*gap + (f.size.X-size.X-4*gap)*vg.Length(stops-i)/stops
				lows = append(lows, vg.Point{X: x, Y: y + gap}, vg.Point{X: x, Y: y - gap - size.Y})
			}
			return lows
		})
	}
	for _, g := range f.X.Guides {
		x := a.Place(f.X.Position(g.Value), 0).X
		f.place(a, g.Text, func(size vg.Point) (lows []vg.Point) {
			for i := range stops + 1 {
				y := gap + (f.size.Y-size.Y-2*gap)*vg.Length(stops-i)/stops
				lows = append(lows, vg.Point{X: x + 2*gap, Y: y}, vg.Point{X: x - 2*gap - size.X, Y: y})
			}
			return lows
		})
	}
	return f.taken
}

// place chooses among the lower left corners that a label of its size could have, the best first.
func (f *frame) place(a *Area, text string, choices func(size vg.Point) []vg.Point) {
	if text == "" {
		return
	}
	best, lowest := label{text: a.text.wrap(text, a.Small(), 0.7*f.size.X, 3)}, math.Inf(1)
	best.style = a.Fitted(a.Small(), f.size.Scale(0.9), best.text)
	size := a.Measure(best.text, best.style)
	for _, wanted := range choices(size) {
		low := vg.Point{X: min(max(wanted.X, 1), f.size.X-size.X), Y: min(max(wanted.Y, 1), f.size.Y-size.Y)}
		box, moved := vg.Rectangle{Min: low, Max: low.Add(size)}, low.Sub(wanted)
		cost := float64(f.taken.ink(box, -0.15*a.Type)) + math.Sqrt(float64(moved.Dot(moved)))*f.taken.scale
		for _, other := range f.labels {
			if box.Min.X < other.box.Max.X && other.box.Min.X < box.Max.X && box.Min.Y < other.box.Max.Y && other.box.Min.Y < box.Max.Y {
				cost += 1e6
			}
		}
		if !(cost >= lowest) {
			best.box, lowest = box, cost
		}
	}
	f.labels, f.taken.sums = append(f.labels, best), nil
	a.Fill(best.box.Path(), Ink)
}

func (l *layout) drawLabels(f *frame, corner vg.Point) {
	if len(l.rings)+len(f.X.Guides)+len(f.Y.Guides) == 0 {
		return
	}
	f.room(l.Painter)
	for _, label := range f.labels {
		box := vg.Rectangle{Min: corner.Add(label.box.Min), Max: corner.Add(label.box.Max)}
		l.Fill(RoundedBox(box, 0.2*l.Type), Translucent(White, 0.8))
		l.Write(label.text, label.style.Centred(), box.Min.Add(box.Max).Scale(0.5))
	}
}
