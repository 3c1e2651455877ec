package canvas

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas/typeset"
)

// Distances from the grid, in ems: to the two sides of the colour bar, the ends of its ticks, and their labels.
const (
	barNearSide   = 0.15
	barFarSide    = 0.85
	barTickEnd    = 1.15
	barTickLabels = 1.3
)

// barIsHorizontal reports whether the colour bar is below the panels, and not beside them.
func (l *layout) barIsHorizontal() bool { return l.LegendAt == Below }

func (l *layout) barLength() vg.Length {
	if l.barIsHorizontal() {
		return min(vg.Length(l.Columns)*l.cell.X-2*l.FontSize, 24*l.FontSize)
	}
	return min(vg.Length(l.rowCount())*l.cell.Y, 24*l.FontSize)
}

// barTicks returns the colour bar's ticks, and the space that their labels need at right angles to it.
func (l *layout) barTicks() (ticks []plot.Tick, space vg.Length) {
	axis := &l.Bar.Axis
	length := l.barLength()
	if l.barIsHorizontal() {
		return axis.Ticks(min(6, int(length/(4.5*l.FontSize)))), typeset.LineHeight * l.SmallStyle().Size
	}
	ticks = l.dropCloseTicks(axis, axis.Ticks(min(6, int(length/(2.2*l.FontSize)))), length)
	return ticks, l.widestLabel(ticks) + 0.2*l.FontSize
}

// barLabel returns the colour bar's own label, wrapped to its length.
func (l *layout) barLabel() (string, Style) {
	return l.shrinkAndWrap(l.Bar.Axis.Label, l.legendStyle().Aligned(0.5, 1), l.barLength()+l.FontSize, 3)
}

// measureBar returns the space that the colour bar takes: a width beside the grid, or a height below it.
func (l *layout) measureBar() vg.Point {
	if l.Bar == nil {
		return vg.Point{}
	}
	_, tickSpace := l.barTicks()
	space := barTickLabels*l.FontSize + tickSpace + l.typesetter.Height(l.barLabel())
	if l.barIsHorizontal() {
		return vg.Point{Y: space}
	}
	return vg.Point{X: space}
}

// drawBar draws the colour bar next to the grid, with its middle in line with a point.
func (l *layout) drawBar(grid vg.Rectangle, middle vg.Point) {
	if l.Bar == nil {
		return
	}
	// at takes a position along the bar, and a distance from the grid in ems.
	at := func(position float64, ems vg.Length) vg.Point {
		along := vg.Length(position-0.5) * l.barLength()
		if l.barIsHorizontal() {
			return vg.Point{X: middle.X + along, Y: grid.Min.Y - ems*l.FontSize}
		}
		return vg.Point{X: grid.Max.X + ems*l.FontSize, Y: middle.Y + along}
	}
	barFrom := func(start float64) vg.Path {
		return closedPath([]vg.Point{at(start, barNearSide), at(1, barNearSide), at(1, barFarSide), at(start, barFarSide)})
	}
	for i, c := range l.Bar.Bands { // each reaches the end, so that no seams show
		l.Fill(barFrom(float64(i)/float64(len(l.Bar.Bands))), c)
	}
	l.Stroke(barFrom(0), l.hairline(Rule))

	ticks, tickSpace := l.barTicks()
	tickStyle := l.SmallStyle().Aligned(0.5, 1)
	label, labelStyle := l.barLabel()
	if !l.barIsHorizontal() {
		tickStyle = l.SmallStyle().Aligned(0, 0.5)
		labelStyle.Angle = math.Pi / 2
	}
	for _, tick := range ticks {
		position := l.Bar.Axis.Position(tick.Value)
		l.Segment(at(position, barFarSide), at(position, barTickEnd), l.hairline(Muted))
		l.DrawText(tick.Label, tickStyle, at(position, barTickLabels))
	}
	l.DrawText(label, labelStyle, at(0.5, barTickLabels+tickSpace/l.FontSize))
}
