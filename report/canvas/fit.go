package canvas

import "gonum.org/v1/plot/vg"

// LegibleType is the least size of ordinary text, in points. Type goes below it only where panels would otherwise vanish.
const LegibleType = 7

// A plan is the choices that a layout follows.
type plan struct {
	theme  Theme
	legend Placement // never Auto
	noted  bool
	shrunk vg.Length // the share of its size that the type has lost
}

// arrange gives the data its share of a figure. It keeps the legend off the margins if it
// can, then gives up the note, and then shrinks the type, for as long as that stays legible.
func arrange(f *Figure, theme Theme, text *typesetter) *layout {
	p, least := plan{theme: theme, noted: f.Note != ""}, 0.85*theme.Type
	if f.Height > 0 {
		least = max(LegibleType, 0.65*theme.Type)
		f.retile(theme.scaled(min(least, theme.Type)), text)
	}
	for attempt := 0; ; attempt++ {
		last := p.theme.Type <= least
		p.shrunk = 1 - p.theme.Type/theme.Type
		l := p.placeLegend(f, text, last)
		enough := l.sound() && l.share() >= l.goal()
		switch {
		case p.noted && !f.KeepNote && (cut(l.note, f.Note) || f.Height > 0 && !enough):
			p.noted = false
		case enough && !l.abridged, last && l.sound(), attempt == 20:
			return l
		case last:
			p.theme = p.theme.scaled(0.88 * p.theme.Type)
		default:
			p.theme = p.theme.scaled(max(least, 0.92*p.theme.Type))
		}
	}
}

// placeLegend lays a figure out with its legend where that costs the data least.
func (p plan) placeLegend(f *Figure, text *typesetter, last bool) *layout {
	with := func(legend Placement) *layout {
		p.legend = legend
		return p.lay(f, text)
	}
	switch {
	case f.LegendAt != Auto && f.LegendAt != Outside:
		return with(f.LegendAt)
	case len(f.Legend) == 0:
		return with(Right)
	case f.LegendAt == Auto && !f.LegendBelow && len(f.hosts()) > 0:
		// Looking for room means drawing the panels, which is wasted on a layout that is too tight even without a legend.
		if l := with(inside); !last && l.share() < l.goal() || l.findRoom() {
			return l
		}
	}
	if f.Height == 0 {
		if f.Columns == 1 && f.Bar == nil && !f.LegendBelow {
			if l := with(Right); l.sound() {
				return l
			}
		}
		return with(Below)
	}
	right, below := with(Right), with(Below)
	if right.sound() && (!below.sound() || right.share() >= below.share() && (!right.abridged || below.abridged)) {
		return right
	}
	return below
}

// share is how much of the figure the data areas take.
func (l *layout) share() (share float64) {
	for _, f := range l.frames {
		share += float64(f.size.X * f.size.Y / (l.size.X * l.size.Y))
	}
	return share
}

// ceiling is the share that the data would have with no text at all: less than 1 where the grid has gaps, or panels keep their aspect.
func (l *layout) ceiling() (share float64) {
	cell := vg.Point{X: l.size.X / vg.Length(l.Columns), Y: l.size.Y / vg.Length(l.rows())}
	for _, p := range l.Panels {
		if p != nil {
			size := fitAspect(cell, p.Aspect)
			share += float64(size.X * size.Y / (l.size.X * l.size.Y))
		}
	}
	return share
}

// goal is half the figure, or less where the shape of the panels rules that out.
func (l *layout) goal() float64 { return min(0.5, 0.58*l.ceiling()) }

// sound reports whether everything is on the page, with panels that can be read.
func (l *layout) sound() bool {
	legendFits := l.legend.size.X <= l.size.X-2*l.margin() && (l.plan.legend != Right || l.legend.size.Y <= l.size.Y-l.above-l.below)
	return legendFits && l.cell.X > 3*l.Type && l.cell.Y > 2*l.Type
}

// retile chooses the columns that make the panels largest in a figure of fixed size.
func (f *Figure) retile(theme Theme, text *typesetter) {
	n, best, widest := len(f.Panels), f.Columns, vg.Length(0)
	for rows := 1; f.tiled && rows <= n; rows++ {
		if columns := (n + rows - 1) / rows; rows == 1 || columns != f.Columns {
			f.Columns = columns
			for _, legend := range []Placement{Below, Right} {
				if width := fitAspect(plan{theme: theme, legend: legend}.lay(f, text).cell, f.Shape).X; width > 1.03*widest {
					best, widest = columns, width
				}
			}
		}
	}
	f.Columns = best
}
