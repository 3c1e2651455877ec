package canvas

import (
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// A frame is a panel's axes and titles, set for a data area of some size.
type frame struct {
	*Panel
	size                     vg.Point
	left, right, top, bottom vg.Length

	title, subtitle string
	subtitleSize    vg.Length
	x, y            ruler
}

// A ruler is the text along one axis. An axis that a neighbour shows has ticks but no text.
type ruler struct {
	ticks   []plot.Tick
	label   string
	silent  bool
	slanted bool
	depth   vg.Length // from the axis to the far side of the tick labels
}

const slant = 0.6 // radians

func (l *layout) tickLength() vg.Length { return 0.3 * l.Type }
func (l *layout) labelStyle() Style     { return Style{Size: l.Type} }

func (l *layout) panelTitleStyle() Style {
	return Style{Size: l.Type, Bold: true, AlignX: 0.5}
}

func (l *layout) frame(row, column int) frame {
	p := l.panel(row, column)
	f := frame{Panel: p, size: fitAspect(l.cell, p.Aspect)}
	gap := 0.45 * l.Type
	f.title = l.text.wrap(p.Title, l.panelTitleStyle(), l.cell.X+gap, 3)
	subtitle := l.Small()
	subtitle.Size = max(0.8*subtitle.Size, l.Fitted(subtitle, vg.Point{X: l.cell.X + gap, Y: vg.Inch}, p.Subtitle).Size*0.999)
	lines := strings.Split(p.Subtitle, "\n")
	for i := range lines {
		lines[i] = l.text.wrap(lines[i], subtitle, l.cell.X+gap, 2)
	}
	f.subtitle, f.subtitleSize = strings.Join(lines, "\n"), subtitle.Size
	f.top = gap + textHeight(f.title, l.panelTitleStyle()) + textHeight(f.subtitle, subtitle)

	f.x, f.y = l.horizontalRuler(&p.X, f.size.X), l.verticalRuler(&p.Y, f.size.Y)
	if below := l.panel(row+1, column); below != nil && below.X.equal(&p.X) && l.Headings[row+1] == "" {
		f.x = ruler{ticks: f.x.ticks, silent: true}
	}
	if before := l.panel(row, column-1); before != nil && before.Y.equal(&p.Y) {
		f.y = ruler{ticks: f.y.ticks, silent: true}
	}
	f.bottom = gap + f.x.depth + textHeight(f.x.label, l.labelStyle())
	f.left, f.right = gap+f.y.depth+textHeight(f.y.label, l.labelStyle()), gap
	for _, tick := range f.x.ticks { // a label at either end hangs over
		width, at := l.text.width(tick.Label, l.Small()), vg.Length(p.X.Position(tick.Value))*f.size.X
		switch {
		case f.x.silent:
		case f.x.slanted:
			f.left = max(f.left, width*vg.Length(math.Cos(slant))-at)
		default:
			f.left, f.right = max(f.left, width/2-at+gap/2), max(f.right, at+width/2-f.size.X+gap/2)
		}
	}
	return f
}

func (l *layout) widest(ticks []plot.Tick) (width vg.Length) {
	for _, tick := range ticks {
		width = max(width, l.text.width(tick.Label, l.Small()))
	}
	return width
}

func (l *layout) wrapTicks(ticks []plot.Tick, width vg.Length, lines int) (height vg.Length) {
	for i := range ticks {
		ticks[i].Label = l.text.wrap(ticks[i].Label, l.Small(), width, lines)
		height = max(height, textHeight(ticks[i].Label, l.Small()))
	}
	return height
}

func (l *layout) horizontalRuler(a *Axis, length vg.Length) ruler {
	r := ruler{label: l.text.wrap(a.Label, l.labelStyle(), length, 2)}
	height := lineHeight * l.Small().Size
	switch {
	case a.Hidden:
		return r
	case a.Names == nil:
		for n := min(8, int(length/(3.2*l.Type))); ; n-- {
			if r.ticks = a.Ticks(n); n <= 2 || !l.crowded(a, r.ticks, length) {
				break
			}
		}
		if r.slanted = l.crowded(a, r.ticks, length); r.slanted {
			height += l.widest(r.ticks) * vg.Length(math.Sin(slant))
		}
	default:
		r.ticks = a.Ticks(int(length / (2 * l.Type)))
		slot := length/vg.Length(len(r.ticks)) - 0.4*l.Type
		r.slanted = l.text.width(longestWord(a.Names), l.Small()) > slot || l.widest(r.ticks) > 3*slot
		if r.slanted {
			l.wrapTicks(r.ticks, 12*l.Type, 1)
			height += l.widest(r.ticks) * vg.Length(math.Sin(slant))
		} else {
			height = l.wrapTicks(r.ticks, slot, 4)
		}
	}
	r.depth = l.tickLength() + 0.2*l.Type + height
	return r
}

func (l *layout) crowded(a *Axis, ticks []plot.Tick, length vg.Length) bool {
	for i := 1; i < len(ticks); i++ {
		distance := vg.Length(a.Position(ticks[i].Value)-a.Position(ticks[i-1].Value)) * length
		if distance < l.widest(ticks[i-1:i+1])+0.5*l.Type {
			return true
		}
	}
	return false
}

func (l *layout) verticalRuler(a *Axis, length vg.Length) ruler {
	r := ruler{label: l.text.wrap(a.Label, l.labelStyle(), length+l.Type, 2)}
	if a.Hidden {
		return r
	}
	if a.Names == nil {
		r.ticks = a.Ticks(min(8, int(length/(2.2*l.Type))))
	} else {
		r.ticks = a.Ticks(int(length / (1.15 * l.Type)))
		l.wrapTicks(r.ticks, 12*l.Type, 1)
	}
	width := l.widest(r.ticks)
	for _, shelf := range a.Shelves {
		width = max(width, l.text.width(shelf, l.Small()))
	}
	r.depth = l.tickLength() + 0.5*l.Type + width
	return r
}

func (l *layout) drawPanel(f *frame, box vg.Rectangle) {
	area := &Area{Sheet: l.Sheet, Box: box, X: &f.X, Y: &f.Y}
	if f.Grid {
		for _, tick := range f.y.ticks {
			v := f.Y.Position(tick.Value)
			l.Segment(area.Place(0, v), area.Place(1, v), l.hairline(Faint))
		}
	}
	if len(f.Y.Shelves) > 0 {
		l.Fill(vg.Rectangle{Min: area.Place(0, f.Y.dataShare()), Max: box.Max}.Path(), Mix(White, Faint, 0.55))
	}
	f.Draw(area)
	switch {
	case f.Grid:
		l.Stroke(openPath([]vg.Point{area.Place(0, 1), box.Min, area.Place(1, 0)}), l.hairline(Muted))
	case !f.Frameless:
		l.Stroke(box.Path(), l.hairline(Rule))
	}
	l.drawHorizontal(f, area)
	l.drawVertical(f, area)
	subtitle := Style{Size: f.subtitleSize, Color: Muted, AlignX: 0.5}
	at := area.Place(0.5, 1).Add(vg.Point{Y: 0.2 * l.Type})
	l.Write(f.subtitle, subtitle, at)
	l.Write(f.title, l.panelTitleStyle(), at.Add(vg.Point{Y: textHeight(f.subtitle, subtitle)}))
}

func (l *layout) drawHorizontal(f *frame, area *Area) {
	style := l.Small().aligned(0.5, 1)
	if f.x.slanted {
		style = style.aligned(1, 0.8)
		style.Angle = slant
	}
	for _, tick := range f.x.ticks {
		at := area.Place(f.X.Position(tick.Value), 0)
		l.Segment(at, at.Sub(vg.Point{Y: l.tickLength()}), l.hairline(Muted))
		if !f.x.silent {
			l.Write(tick.Label, style, at.Sub(vg.Point{Y: l.tickLength() + 0.1*l.Type}))
		}
	}
	l.Write(f.x.label, l.labelStyle().aligned(0.5, 1), area.Place(0.5, 0).Sub(vg.Point{Y: f.x.depth}))
}

func (l *layout) drawVertical(f *frame, area *Area) {
	mark := func(position float64, label string) {
		at := area.Place(0, position)
		l.Segment(at, at.Sub(vg.Point{X: l.tickLength()}), l.hairline(Muted))
		if !f.y.silent {
			l.Write(label, l.Small().aligned(1, 0.5), at.Sub(vg.Point{X: l.tickLength() + 0.2*l.Type}))
		}
	}
	for _, tick := range f.y.ticks {
		mark(f.Y.Position(tick.Value), tick.Label)
	}
	for _, shelf := range f.Y.Shelves {
		mark(f.Y.ShelfPosition(shelf), shelf)
	}
	style := l.labelStyle().aligned(0.5, 0)
	style.Angle = math.Pi / 2
	l.Write(f.y.label, style, area.Place(0, 0.5).Sub(vg.Point{X: f.y.depth}))
}
