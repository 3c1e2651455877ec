package canvas

import (
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

const slant = 0.6 // radians

func (l *layout) tickLength() vg.Length { return 0.3 * l.Type }

// setAxis gives one of gonum's axes our scale, ticks and text.
func (l *layout) setAxis(to *plot.Axis, a *Axis, ticks []plot.Tick, tickStyle Style, length vg.Length) {
	text, label := l.fit(a.Label, Style{Size: l.Type, AlignX: 0.5}, length, 2)
	to.Min, to.Max, to.Scale, to.Width, to.Padding = a.Min, a.Max, a, 0, 0
	to.Label.Text, to.Label.TextStyle, to.Label.Padding = text, l.textStyle(label), 0.1*l.Type
	to.Tick.Marker, to.Tick.Label = plot.ConstantTicks(ticks), l.textStyle(tickStyle)
	to.Tick.LineStyle, to.Tick.Length = l.hairline(Muted).line(), l.tickLength()
}

// silence leaves an axis that a neighbour shows its ticks, but no text.
func silence(a *plot.Axis) {
	a.Label.Text, a.Tick.Label.Font.Size, a.Label.TextStyle.Font.Size = "", 0, 0
}

// setHorizontal chooses as many ticks as there is room for, and slants their labels if it must.
func (l *layout) setHorizontal(to *plot.Axis, a *Axis, length vg.Length) {
	var ticks []plot.Tick
	slanted := false
	if a.Names == nil {
		for n := min(8, int(length/(3.2*l.Type))); ; n-- {
			ticks = a.Ticks(n)
			if n <= 2 || !l.crowded(a, ticks, length) {
				break
			}
		}
		if l.crowded(a, ticks, length) {
			ticks = []plot.Tick{ticks[0], ticks[len(ticks)-1]}
		}
		slanted = l.crowded(a, ticks, length)
	} else {
		ticks = a.Ticks(int(length / (2 * l.Type)))
		slot := length/vg.Length(max(1, len(ticks))) - 0.4*l.Type
		if slanted = l.text.width(longestWord(a.Names), l.Small()) > slot || l.widest(ticks) > 3*slot; slanted {
			l.wrapTicks(ticks, 12*l.Type, 1)
		} else {
			l.wrapTicks(ticks, slot, 4)
		}
	}
	style := l.Small().aligned(0.5, 1)
	if slanted {
		style = style.aligned(1, 0.8)
		style.Angle = slant
	}
	l.setAxis(to, a, ticks, style, length)
}

func (l *layout) setVertical(to *plot.Axis, a *Axis, length vg.Length) {
	ticks := a.Ticks(min(9, int(length/(2.2*l.Type))))
	if a.Names != nil {
		ticks = a.Ticks(int(length / (1.15 * l.Type)))
		l.wrapTicks(ticks, 12*l.Type, 1)
	}
	ticks = l.spaced(a, ticks, length)
	for _, shelf := range a.OffScale {
		ticks = append(ticks, plot.Tick{Value: a.OffScaleValue(shelf), Label: shelf})
	}
	l.setAxis(to, a, ticks, l.Small().aligned(1, 0.5), length+l.Type)
	to.Label.Padding = 0.3 * l.Type
}

// spaced drops the ticks of an upright axis whose labels would touch the one before.
func (l *layout) spaced(a *Axis, ticks []plot.Tick, length vg.Length) (kept []plot.Tick) {
	for _, tick := range ticks {
		if len(kept) == 0 || vg.Length(a.Position(tick.Value)-a.Position(kept[len(kept)-1].Value))*length >= l.Small().Size {
			kept = append(kept, tick)
		}
	}
	return kept
}

func (l *layout) widest(ticks []plot.Tick) (width vg.Length) {
	for _, tick := range ticks {
		width = max(width, l.text.width(tick.Label, l.Small()))
	}
	return width
}

func (l *layout) wrapTicks(ticks []plot.Tick, width vg.Length, lines int) {
	for i := range ticks {
		ticks[i].Label = l.text.wrap(ticks[i].Label, l.Small(), width, lines)
	}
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

func longestWord(texts []string) (longest string) {
	for _, text := range texts {
		for word := range strings.FieldsSeq(text) {
			if len(word) > len(longest) {
				longest = word
			}
		}
	}
	return longest
}
