package canvas

import (
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// slantAngle is that of tick labels that have no room to lie flat, in radians.
const slantAngle = 0.6

// setUpAxis gives one of gonum's axes our scale, ticks and text.
func (l *layout) setUpAxis(dst *plot.Axis, a *Axis, ticks []plot.Tick, tickStyle Style, length vg.Length) {
	dst.Min, dst.Max = a.Min, a.Max
	dst.Scale = a
	dst.Width = 0 // the panel draws its own frame
	dst.Padding = 0

	label, labelStyle := l.shrinkAndWrap(a.Label, Style{Size: l.FontSize, AlignX: 0.5}, length, 2)
	dst.Label.Text = label
	dst.Label.TextStyle = l.gonumStyle(labelStyle)
	dst.Label.Padding = 0.1 * l.FontSize

	dst.Tick.Marker = plot.ConstantTicks(ticks)
	dst.Tick.Label = l.gonumStyle(tickStyle)
	dst.Tick.LineStyle = l.hairline(Muted).lineStyle()
	dst.Tick.Length = 0.3 * l.FontSize
}

// hideAxisText leaves an axis only its tick marks, for where a neighbouring panel shows the same text.
func hideAxisText(a *plot.Axis) {
	a.Label.Text = ""
	a.Label.TextStyle.Font.Size = 0
	a.Tick.Label.Font.Size = 0
}

// setUpXAxis chooses as many ticks as there is room for, and slants their labels if it must.
func (l *layout) setUpXAxis(dst *plot.Axis, a *Axis, length vg.Length) {
	chooseTicks := l.numberTicksAcross
	if a.Names != nil {
		chooseTicks = l.nameTicksAcross
	}
	ticks, slanted := chooseTicks(a, length)
	style := l.SmallStyle().Aligned(0.5, 1)
	if slanted {
		style = style.Aligned(1, 0.8)
		style.Angle = slantAngle
	}
	l.setUpAxis(dst, a, ticks, style, length)
}

// numberTicksAcross takes fewer ticks until their labels fit side by side, down to the first and last alone.
func (l *layout) numberTicksAcross(a *Axis, length vg.Length) (ticks []plot.Tick, slanted bool) {
	for n := min(8, int(length/(3.2*l.FontSize))); ; n-- {
		ticks = a.Ticks(n)
		if !l.labelsCollide(a, ticks, length) {
			return ticks, false
		}
		if n <= 2 {
			break
		}
	}
	ticks = []plot.Tick{ticks[0], ticks[len(ticks)-1]}
	return ticks, l.labelsCollide(a, ticks, length)
}

// nameTicksAcross wraps each name to its slot, unless one is too long for that.
func (l *layout) nameTicksAcross(a *Axis, length vg.Length) (ticks []plot.Tick, slanted bool) {
	ticks = a.Ticks(int(length / (2 * l.FontSize)))
	slot := length/vg.Length(max(1, len(ticks))) - 0.4*l.FontSize
	slanted = l.typesetter.Width(longestWord(a.Names), l.SmallStyle()) > slot || l.widestLabel(ticks) > 3*slot
	if slanted {
		l.wrapLabels(ticks, 12*l.FontSize, 1)
	} else {
		l.wrapLabels(ticks, slot, 4)
	}
	return ticks, slanted
}

// setUpYAxis chooses as many ticks as there is room for, and adds one for each off-scale band.
func (l *layout) setUpYAxis(dst *plot.Axis, a *Axis, length vg.Length) {
	var ticks []plot.Tick
	if a.Names == nil {
		ticks = a.Ticks(min(9, int(length/(2.2*l.FontSize))))
	} else {
		ticks = a.Ticks(int(length / (1.15 * l.FontSize)))
		l.wrapLabels(ticks, 12*l.FontSize, 1)
	}
	ticks = l.dropCloseTicks(a, ticks, length)
	for _, band := range a.OffScale {
		ticks = append(ticks, plot.Tick{Value: a.OffScaleValue(band), Label: band})
	}
	l.setUpAxis(dst, a, ticks, l.SmallStyle().Aligned(1, 0.5), length+l.FontSize)
	dst.Label.Padding = 0.3 * l.FontSize
}

// tickDistance is how far apart two ticks are on an axis of some length.
func tickDistance(a *Axis, from, to plot.Tick, length vg.Length) vg.Length {
	return vg.Length(a.Position(to.Value)-a.Position(from.Value)) * length
}

// dropCloseTicks leaves out the ticks of a vertical axis whose labels would touch the one before.
func (l *layout) dropCloseTicks(a *Axis, ticks []plot.Tick, length vg.Length) (kept []plot.Tick) {
	for _, tick := range ticks {
		if len(kept) == 0 || tickDistance(a, kept[len(kept)-1], tick, length) >= l.SmallStyle().Size {
			kept = append(kept, tick)
		}
	}
	return kept
}

// labelsCollide reports whether any two neighbours on a horizontal axis are too close for their labels.
func (l *layout) labelsCollide(a *Axis, ticks []plot.Tick, length vg.Length) bool {
	for i := 1; i < len(ticks); i++ {
		if tickDistance(a, ticks[i-1], ticks[i], length) < l.widestLabel(ticks[i-1:i+1])+0.5*l.FontSize {
			return true
		}
	}
	return false
}

// widestLabel returns the greatest width of the ticks' labels.
func (l *layout) widestLabel(ticks []plot.Tick) (width vg.Length) {
	for _, tick := range ticks {
		width = max(width, l.typesetter.Width(tick.Label, l.SmallStyle()))
	}
	return width
}

// wrapLabels wraps the ticks' labels, in place.
func (l *layout) wrapLabels(ticks []plot.Tick, width vg.Length, maxLines int) {
	for i := range ticks {
		ticks[i].Label = l.typesetter.Wrap(ticks[i].Label, l.SmallStyle(), width, maxLines)
	}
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
