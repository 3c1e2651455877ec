package canvas

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas/typeset"
)

// A Placement is where a legend goes.
type Placement int

// The placements.
const (
	Auto    Placement = iota // in a panel where it covers nothing, or else Outside
	Outside                  // to the right or below, whichever leaves the data more room
	Right
	Below
	insidePanel
)

// A legendLayout is a legend's entries as a table, filled column by column.
type legendLayout struct {
	size        vg.Point
	style       Style
	sampleWidth vg.Length  // of the line or marker before a label
	labels      []string   // as wrapped
	truncated   bool       // one of the labels ends in an ellipsis
	offsets     []vg.Point // of each entry's left middle, from the top left corner
	topLeft     vg.Point   // on the page, if the legend is inside a panel
}

func (l *layout) legendStyle() Style { return Style{Size: 0.9 * l.FontSize, AlignY: 0.5} }

// legendTable arranges the entries in some rows, with labels of up to a width and a number of lines.
func (l *layout) legendTable(rows int, style Style, labelWidth vg.Length, maxLines int) legendLayout {
	table := legendLayout{style: style, sampleWidth: 0.8 * style.Size}
	heights := make([]vg.Length, rows)
	for i, entry := range l.Legend {
		label := l.typesetter.Wrap(entry.Label, style, labelWidth, maxLines)
		table.labels = append(table.labels, label)
		table.truncated = table.truncated || typeset.Truncated(label, entry.Label)
		heights[i%rows] = max(heights[i%rows], l.typesetter.Height(label, style)+0.1*style.Size)
		if entry.Pen.Width > 0 && entry.Pen.Dash > 0 { // long enough for the pattern to repeat
			table.sampleWidth = 2.3 * style.Size
		} else if entry.Pen.Width > 0 {
			table.sampleWidth = max(table.sampleWidth, 1.5*style.Size)
		}
	}
	pad := 0.4 * style.Size
	x := pad
	for column := range slices.Chunk(table.labels, rows) {
		for row, label := range column {
			table.offsets = append(table.offsets, vg.Point{X: x, Y: -pad/2 - sum(heights[:row]) - heights[row]/2})
			table.size.X = max(table.size.X, x+table.sampleWidth+l.typesetter.Width(label, style)+2*pad)
		}
		x = table.size.X + 1.5*pad
	}
	table.size.Y = sum(heights) + pad
	return table
}

// layOutLegendOutside lays out a legend that the plan puts beside or below the panels, on a page of some width.
func (l *layout) layOutLegendOutside(width vg.Length) (table legendLayout) {
	switch {
	case len(l.Legend) == 0 || l.plan.legendAt == insidePanel:
	case l.plan.legendAt == Right:
		table = l.legendAtRight(width)
	default:
		table = l.legendBelow(width)
	}
	l.truncated = l.truncated || table.truncated
	return table
}

// legendAtRight returns a table of one column, or of two if one is too tall for the page.
func (l *layout) legendAtRight(width vg.Length) legendLayout {
	table := l.legendTable(len(l.Legend), l.legendStyle(), 0.3*width, 3)
	if l.Height > 0 && table.size.Y > l.page.Y-3*l.FontSize {
		return l.legendTable((len(l.Legend)+1)/2, l.legendStyle(), 0.2*width, 3)
	}
	return table
}

// legendBelow returns the lowest table that fits a width: with wide labels, or with narrow ones that lose nothing.
func (l *layout) legendBelow(width vg.Length) legendLayout {
	style := l.legendStyle()
	withFewestRows := func(labelWidth vg.Length) legendLayout {
		for rows := 1; ; rows++ {
			table := l.legendTable(rows, style, labelWidth, 2)
			if table.size.X <= width || rows == len(l.Legend) {
				return table
			}
		}
	}
	wide, narrow := withFewestRows(width-3.5*style.Size), withFewestRows(width/2-4*style.Size)
	if narrow.size.Y < wide.size.Y && !narrow.truncated {
		return narrow
	}
	return wide
}

// panelsForLegend lists the panels in which to look for room: the first few plots, but no field or diagram.
func (f *Figure) panelsForLegend() (indexes []int) {
	for i, p := range f.Panels {
		if p != nil && (p.Aspect == 0 || p.Grid) && !p.Frameless && len(indexes) < 4 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// placeLegendInside puts the legend in a panel, and reports whether there was a place where it covers nothing.
func (l *layout) placeLegendInside() bool {
	entries := len(l.Legend)
	small := l.legendStyle()
	small.Size = min(small.Size, max(0.78*l.FontSize, 0.9*MinFontSize))
	for _, i := range l.panelsForLegend() {
		box := l.dataBox(i)
		p := &l.panelLayouts[i]
		p.placeLabels(l.Painter)
		for _, style := range []Style{l.legendStyle(), small} {
			for columns := 1; columns <= min(entries, 4); columns++ {
				table := l.legendTable((entries+columns-1)/columns, style, 0.7*box.Size().X, 2)
				corner, found := p.occupied.findBlank(table.size, 0.3*l.FontSize)
				if found && !table.truncated {
					table.topLeft = box.Min.Add(corner).Add(vg.Point{Y: table.size.Y})
					l.legend = table
					return true
				}
			}
		}
	}
	return false
}

// drawLegendFrame draws the box of a legend inside a panel, which keeps its samples from being read as data.
func (l *layout) drawLegendFrame() {
	topLeft, size := l.legend.topLeft, l.legend.size
	box := vg.Rectangle{Min: topLeft.Sub(vg.Point{Y: size.Y}), Max: topLeft.Add(vg.Point{X: size.X})}
	outline := RoundedBox(box, 0.25*l.FontSize)
	l.Fill(outline, White)
	l.Stroke(outline, l.hairline(Mix(Faint, Rule, 0.3)))
}

// drawLegend draws each entry's sample and label.
func (l *layout) drawLegend(topLeft vg.Point) {
	table := &l.legend
	for i, entry := range l.Legend {
		start := topLeft.Add(table.offsets[i])
		end := start.Add(vg.Point{X: table.sampleWidth})
		pen := entry.Pen
		pen.Width *= l.penScale
		l.Segment(start, end, pen)
		if pen.Radius > 0 {
			pen.Radius = 0.32 * table.style.Size
			l.DrawMarker(start.Add(vg.Point{X: table.sampleWidth / 2}), pen)
		}
		l.DrawText(table.labels[i], table.style, end.Add(vg.Point{X: 0.4 * table.style.Size}))
	}
}
