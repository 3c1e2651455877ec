package canvas

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// A legend stands beside a single column of panels, or else below them; never on the data.
type legend struct {
	beside bool
	size   vg.Point
	labels []string
	places []vg.Point // of each entry's left middle, from the top left corner
}

func (l *layout) legendStyle() Style { return Style{Size: 0.92 * l.Type, AlignY: 0.5} }

func (l *layout) sampleWidth(e Entry) vg.Length {
	if e.Pen.Width == 0 {
		return 0.9 * l.Type
	}
	return 2.1 * l.Type
}

func (l *layout) arrangeLegend(width vg.Length) legend {
	if len(l.Legend) == 0 {
		return legend{}
	}
	style, gap := l.legendStyle(), 0.45*l.Type
	if l.Columns == 1 && l.Bar == nil && !l.LegendBelow {
		g := legend{beside: true}
		for _, e := range l.Legend {
			label := l.text.wrap(e.Label, style, 0.27*width, 3)
			size := l.Measure(label, style)
			g.labels, g.places = append(g.labels, label), append(g.places, vg.Point{X: gap, Y: -g.size.Y - size.Y/2})
			g.size = vg.Point{X: max(g.size.X, 2*gap+2.1*l.Type+size.X), Y: g.size.Y + size.Y + 0.3*l.Type}
		}
		if g.size.Y <= vg.Length(l.rows())*l.cell.Y+2*l.Type {
			return g
		}
	}
	var g legend
	at := vg.Point{Y: -0.9 * l.Type}
	for _, e := range l.Legend {
		label := l.text.wrap(e.Label, style, width-3*l.Type, 1)
		length := l.sampleWidth(e) + gap + l.text.width(label, style)
		if at.X > 0 && at.X+length > width {
			at = vg.Point{Y: at.Y - 1.4*l.Type}
		}
		g.labels, g.places = append(g.labels, label), append(g.places, at)
		g.size = vg.Point{X: max(g.size.X, at.X+length), Y: 0.7*l.Type - at.Y}
		at.X += length + 1.3*l.Type
	}
	return g
}

func (l *layout) drawLegend(corner vg.Point) {
	for i, e := range l.Legend {
		at, width := corner.Add(l.legend.places[i]), l.sampleWidth(e)
		if l.legend.beside {
			width = 2.1 * l.Type
		}
		end := at.Add(vg.Point{X: width})
		l.Segment(at, end, e.Pen)
		if e.Pen.Radius > 0 {
			e.Pen.Radius = 0.3 * l.Type
			l.Mark(at.Add(vg.Point{X: width / 2}), e.Pen)
		}
		l.Write(l.legend.labels[i], l.legendStyle(), end.Add(vg.Point{X: 0.45 * l.Type}))
	}
}

func (l *layout) barHeight() vg.Length { return min(vg.Length(l.rows())*l.cell.Y, 24*l.Type) }

func (l *layout) barText() (ticks []plot.Tick, label string) {
	return l.Bar.Axis.Ticks(min(6, int(l.barHeight()/(2.2*l.Type)))), l.text.wrap(l.Bar.Axis.Label, l.legendStyle(), l.barHeight()+l.Type, 3)
}

func (l *layout) measureBar() vg.Length {
	if l.Bar == nil {
		return 0
	}
	ticks, label := l.barText()
	return 2.3*l.Type + l.widest(ticks) + l.text.height(label, l.legendStyle())
}

// drawBar centres the colour bar between bottom and top.
func (l *layout) drawBar(left, bottom, top vg.Length) {
	if l.Bar == nil {
		return
	}
	low := vg.Point{X: left + 0.5*l.Type, Y: (bottom + top - l.barHeight()) / 2}
	area := Area{Sheet: l.Sheet, Box: vg.Rectangle{Min: low, Max: low.Add(vg.Point{X: 0.9 * l.Type, Y: l.barHeight()})}}
	for i, c := range l.Bar.Bands { // each reaches the top, so that no seams show
		l.Fill(vg.Rectangle{Min: area.Place(0, float64(i)/float64(len(l.Bar.Bands))), Max: area.Box.Max}.Path(), c)
	}
	l.Stroke(area.Box.Path(), l.hairline(Rule))
	ticks, label := l.barText()
	for _, tick := range ticks {
		at := area.Place(1, l.Bar.Axis.Position(tick.Value))
		l.Segment(at, at.Add(vg.Point{X: l.tickLength()}), l.hairline(Muted))
		l.Write(tick.Label, l.Small().aligned(0, 0.5), at.Add(vg.Point{X: 0.5 * l.Type}))
	}
	style := l.legendStyle().aligned(0.5, 1)
	style.Angle = math.Pi / 2
	l.Write(label, style, area.Place(1, 0.5).Add(vg.Point{X: 0.9*l.Type + l.widest(ticks)}))
}
