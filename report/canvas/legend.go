package canvas

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// A Placement is where a legend goes.
type Placement int

// The placements.
const (
	Auto    Placement = iota // in a panel where it covers nothing, or else Outside
	Outside                  // to the right or below, whichever leaves the data more room
	Right
	Below
	inside
)

// A legend is a table of entries, filled column by column.
type legend struct {
	size   vg.Point
	style  Style
	sample vg.Length // the width of one
	labels []string
	places []vg.Point // of each entry's left middle, from the top left corner
	corner vg.Point   // the top left one, if it is inside
}

func (l *layout) legendStyle() Style { return Style{Size: 0.9 * l.Type, AlignY: 0.5} }

// tabulate arranges the entries in some rows, with labels of up to a width and a number of lines.
func (l *layout) tabulate(rows int, style Style, width vg.Length, lines int) legend {
	g := legend{style: style, sample: 0.8 * style.Size}
	for _, e := range l.Legend {
		g.labels = append(g.labels, l.text.wrap(e.Label, style, width, lines))
		if e.Pen.Width > 0 && e.Pen.Dash > 0 { // a pattern must repeat
			g.sample = 2.3 * style.Size
		} else if e.Pen.Width > 0 {
			g.sample = max(g.sample, 1.5*style.Size)
		}
	}
	heights, pad := make([]vg.Length, rows), 0.4*style.Size
	for i, label := range g.labels {
		heights[i%rows] = max(heights[i%rows], l.text.height(label, style)+0.1*style.Size)
	}
	x := pad
	for column := range slices.Chunk(g.labels, rows) {
		for row, label := range column {
			g.places = append(g.places, vg.Point{X: x, Y: -pad/2 - sum(heights[:row]) - heights[row]/2})
			g.size.X = max(g.size.X, x+g.sample+l.text.width(label, style)+2*pad)
		}
		x = g.size.X + 1.5*pad
	}
	g.size.Y = sum(heights) + pad
	return g
}

// arrangeLegend sets a legend that stands outside the panels.
func (l *layout) arrangeLegend(width vg.Length) (g legend) {
	n, style := len(l.Legend), l.legendStyle()
	switch {
	case n == 0 || l.plan.legend == inside:
		return g
	case l.plan.legend == Right:
		g = l.tabulate(n, style, 0.3*width, 3)
		if l.Height > 0 && g.size.Y > l.size.Y-3*l.Type {
			g = l.tabulate((n+1)/2, style, 0.2*width, 3)
		}
	default: // the lowest table that fits, with whole labels or with narrow ones
		for _, labels := range []vg.Length{width - 3.5*style.Size, width/2 - 4*style.Size} {
			for rows := 1; rows <= n; rows++ {
				if table := l.tabulate(rows, style, labels, 2); table.size.X <= width || rows == n {
					if g.labels == nil || table.size.Y < g.size.Y && !l.abridges(table) {
						g = table
					}
					break
				}
			}
		}
	}
	l.abridged = l.abridged || l.abridges(g)
	return g
}

func (l *layout) abridges(g legend) bool {
	for i, e := range l.Legend {
		if cut(g.labels[i], e.Label) {
			return true
		}
	}
	return false
}

// hosts lists the panels in which to look for room: a few plots, but no field or diagram.
func (f *Figure) hosts() (indexes []int) {
	for i, p := range f.Panels {
		if p != nil && (p.Aspect == 0 || p.Grid) && !p.Frameless && len(indexes) < 4 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// findRoom puts the legend in a panel, if there is a place where it covers nothing.
func (l *layout) findRoom() bool {
	n, small := len(l.Legend), l.legendStyle()
	small.Size = min(small.Size, max(0.78*l.Type, 0.9*LegibleType))
	for _, i := range l.hosts() {
		area, taken := l.dataArea(i), l.frames[i].room(l.Painter)
		for _, style := range []Style{l.legendStyle(), small} {
			for columns := 1; columns <= min(n, 4); columns++ {
				g := l.tabulate((n+columns-1)/columns, style, 0.7*area.Size().X, 2)
				if low, found := taken.find(g.size, 0.3*l.Type); found && !l.abridges(g) {
					g.corner = area.Min.Add(low).Add(vg.Point{Y: g.size.Y})
					l.legend = g
					return true
				}
			}
		}
	}
	return false
}

func (l *layout) drawLegend(corner vg.Point) {
	g := &l.legend
	if l.plan.legend == inside { // a frame keeps its samples from being read as data
		outline := RoundedBox(g.box(), 0.25*l.Type)
		l.Fill(outline, White)
		l.Stroke(outline, l.hairline(Mix(Faint, Rule, 0.3)))
	}
	for i, e := range l.Legend {
		at := corner.Add(g.places[i])
		end := at.Add(vg.Point{X: g.sample})
		e.Pen.Width *= 1 - l.shrunk
		l.Segment(at, end, e.Pen)
		if e.Pen.Radius > 0 {
			e.Pen.Radius = 0.32 * g.style.Size
			l.Mark(at.Add(vg.Point{X: g.sample / 2}), e.Pen)
		}
		l.Write(g.labels[i], g.style, end.Add(vg.Point{X: 0.4 * g.style.Size}))
	}
}

func (g *legend) box() vg.Rectangle {
	return vg.Rectangle{Min: g.corner.Sub(vg.Point{Y: g.size.Y}), Max: g.corner.Add(vg.Point{X: g.size.X})}
}
