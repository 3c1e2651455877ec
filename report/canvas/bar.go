package canvas

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// In ems: the colour bar's thickness, and the room for it with its ticks.
const barThickness, barRoom = 0.7, 1.3

// barLies reports whether the colour bar is below the panels, and not upright beside them.
func (l *layout) barLies() bool { return l.LegendAt == Below }

func (l *layout) barLength() vg.Length {
	if l.barLies() {
		return min(vg.Length(l.Columns)*l.cell.X-2*l.Type, 24*l.Type)
	}
	return min(vg.Length(l.rows())*l.cell.Y, 24*l.Type)
}

// barText returns the ticks, the room that their labels need across the bar, and the bar's own label.
func (l *layout) barText() (ticks []plot.Tick, across vg.Length, label string, style Style) {
	label, style = l.fit(l.Bar.Axis.Label, l.legendStyle().aligned(0.5, 1), l.barLength()+l.Type, 3)
	if l.barLies() {
		return l.Bar.Axis.Ticks(min(6, int(l.barLength()/(4.5*l.Type)))), lineHeight * l.Small().Size, label, style
	}
	ticks = l.spaced(&l.Bar.Axis, l.Bar.Axis.Ticks(min(6, int(l.barLength()/(2.2*l.Type)))), l.barLength())
	return ticks, l.widest(ticks) + 0.2*l.Type, label, style
}

func (l *layout) measureBar() vg.Point {
	if l.Bar == nil {
		return vg.Point{}
	}
	_, across, label, style := l.barText()
	room := barRoom*l.Type + across + l.text.height(label, style)
	if l.barLies() {
		return vg.Point{Y: room}
	}
	return vg.Point{X: room}
}

// drawBar puts the colour bar next to the grid, centred on the data.
func (l *layout) drawBar(grid, data vg.Rectangle) {
	if l.Bar == nil {
		return
	}
	ticks, across, label, style := l.barText()
	middle, tickStyle := data.Min.Add(data.Max).Scale(0.5), l.Small().aligned(0.5, 1)
	if !l.barLies() {
		tickStyle, style.Angle = l.Small().aligned(0, 0.5), math.Pi/2
	}
	// at takes a position along the bar, and ems away from the grid.
	at := func(position float64, ems vg.Length) vg.Point {
		along := vg.Length(position-0.5) * l.barLength()
		if l.barLies() {
			return vg.Point{X: middle.X + along, Y: grid.Min.Y - ems*l.Type}
		}
		return vg.Point{X: grid.Max.X + ems*l.Type, Y: middle.Y + along}
	}
	const near, far = 0.15, 0.15 + barThickness
	from := func(position float64) vg.Path {
		return closedPath([]vg.Point{at(position, near), at(1, near), at(1, far), at(position, far)})
	}
	for i, c := range l.Bar.Bands { // each reaches the end, so that no seams show
		l.Fill(from(float64(i)/float64(len(l.Bar.Bands))), c)
	}
	l.Stroke(from(0), l.hairline(Rule))
	for _, tick := range ticks {
		position := l.Bar.Axis.Position(tick.Value)
		l.Segment(at(position, far), at(position, far+0.3), l.hairline(Muted))
		l.Write(tick.Label, tickStyle, at(position, barRoom))
	}
	l.Write(label, style, at(0.5, barRoom+across/l.Type))
}
