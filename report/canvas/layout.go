package canvas

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas/typeset"
)

// A layout is where everything in a figure goes. All panels get cells of one size for their data.
type layout struct {
	*Painter
	*Figure
	plan plan
	page vg.Point // its size

	title, note string // as wrapped
	titleStyle  Style
	legend      legendLayout
	barSpace    vg.Point // what the colour bar takes beside or below the grid
	truncated   bool     // some text ends in an ellipsis

	panelLayouts []panelLayout
	cell         vg.Point    // the size of the room for a panel's data
	left, right  []vg.Length // the margins of each column
	top, bottom  []vg.Length // the margins of each row

	// The space around the grid, for the title, the legend, the colour bar and the note.
	spaceAbove, spaceBelow, spaceRight vg.Length
}

// maxHeight bounds a figure that sizes itself.
const maxHeight = 40 * vg.Inch

// newLayout lays a figure out by a plan. The ticks depend on the size of the cells,
// and that on the ticks, so it repeats until the size settles.
func newLayout(f *Figure, p plan, typesetter *typeset.Typesetter) *layout {
	const maxRounds = 8
	l := &layout{
		Painter: &Painter{Theme: p.theme, typesetter: typesetter, penScale: 1 - p.shrunk},
		Figure:  f,
		plan:    p,
		page:    vg.Point{X: vg.Length(f.Width) * vg.Inch, Y: vg.Length(f.Height) * vg.Inch},
	}
	l.cell.X = 0.8 * l.page.X / vg.Length(f.Columns)
	l.cell.Y = l.cell.X * vg.Length(f.PanelAspect)
	for round := 0; ; round++ {
		l.truncated = false
		l.measureSurroundings()
		l.measurePanels()
		measured := l.cell
		l.sizeCells()
		if round >= 2 { // where two sizes alternate, the smaller is safe
			l.cell = vg.Point{X: min(l.cell.X, measured.X), Y: min(l.cell.Y, measured.Y)}
		}
		if change := l.cell.Sub(measured); change.Dot(change) < 0.1 || round == maxRounds {
			l.cell = measured
			return l
		}
	}
}

// margin is the blank space at the edges of the page.
func (l *layout) margin() vg.Length { return 0.4 * l.FontSize }

func (l *layout) headingStyle() Style { return Style{Size: 1.05 * l.FontSize, Bold: true, AlignY: 1} }
func (l *layout) noteStyle() Style    { return Style{Size: 0.8 * l.FontSize, Color: Muted, AlignY: 1} }

// wrap breaks text into lines, and notes whether that left anything out.
func (l *layout) wrap(text string, style Style, width vg.Length, maxLines int) string {
	wrapped := l.typesetter.Wrap(text, style, width, maxLines)
	if typeset.Truncated(wrapped, text) {
		l.truncated = true
	}
	return wrapped
}

// shrinkAndWrap fits text to a width. It shrinks the text a little if that saves a break,
// and shrinks a wide formula as far as it must.
func (l *layout) shrinkAndWrap(text string, style Style, width vg.Length, maxLines int) (string, Style) {
	if needed := l.typesetter.Width(text, style); needed > width && 0.86*needed < width {
		style.Size *= 0.999 * width / needed
	}
	text = l.wrap(text, style, width, maxLines)
	return text, l.ShrinkToFit(style, vg.Point{X: width, Y: math.MaxFloat32}, text)
}

// measureSurroundings finds the space that the title, legend, colour bar and note need around the grid.
func (l *layout) measureSurroundings() {
	width := l.page.X - 4*l.margin()
	l.title, l.titleStyle = l.shrinkAndWrap(l.Title, Style{Size: 1.2 * l.FontSize, Bold: true, AlignX: 0.5}, width, 3)
	l.legend = l.layOutLegendOutside(width)
	l.barSpace = l.measureBar()
	l.spaceAbove = l.margin() + l.typesetter.Height(l.title, l.titleStyle)
	l.spaceBelow = l.margin() + l.barSpace.Y
	l.spaceRight = l.barSpace.X
	if l.plan.showNote {
		l.note = l.typesetter.Wrap(l.Note, l.noteStyle(), width, 8)
		l.spaceBelow += l.typesetter.Height(l.note, l.noteStyle()) + 0.2*l.FontSize
	}
	if l.plan.legendAt == Right {
		l.spaceRight += l.legend.size.X
	} else {
		l.spaceBelow += l.legend.size.Y
	}
}

// measurePanels finds the margins that each row and column needs around cells of the current size.
func (l *layout) measurePanels() {
	rows := l.rowCount()
	l.left, l.right = make([]vg.Length, l.Columns), make([]vg.Length, l.Columns)
	l.top, l.bottom = make([]vg.Length, rows), make([]vg.Length, rows)
	l.panelLayouts = make([]panelLayout, len(l.Panels))
	for i, panel := range l.Panels {
		if panel == nil {
			continue
		}
		row, column := i/l.Columns, i%l.Columns
		p := l.layOutPanel(row, column)
		l.panelLayouts[i] = p
		l.left[column] = max(l.left[column], p.left)
		l.right[column] = max(l.right[column], p.right)
		l.top[row] = max(l.top[row], p.top)
		hasGapBelow := row+1 < rows && l.panelAt(row+1, column) == nil && !l.hasHeading(row+1)
		if !hasGapBelow { // a gap has room for the labels
			l.bottom[row] = max(l.bottom[row], p.bottom)
		}
	}
	for row := range rows {
		if l.hasHeading(row) {
			l.top[row] += 1.5 * l.FontSize
		}
	}
}

// sizeCells divides what the text leaves among the cells. It also sets the page's height, if the figure has none.
func (l *layout) sizeCells() {
	rows := vg.Length(l.rowCount())
	textHeight := l.spaceAbove + l.spaceBelow + sum(l.top, l.bottom)
	l.cell.X = max(1, (l.page.X-2*l.margin()-l.spaceRight-sum(l.left, l.right))/vg.Length(l.Columns))
	if l.Height == 0 {
		height := min(textHeight+rows*l.cell.X*vg.Length(l.PanelAspect), maxHeight)
		l.page.Y = vg.Length(math.Ceil(float64(height)))
	}
	l.cell.Y = max(1, (l.page.Y-textHeight)/rows)
	if slices.ContainsFunc(l.Panels, func(p *Panel) bool { return p != nil && p.Aspect == 0 }) {
		return
	}
	// Panels that keep their aspect close up as far as their titles allow, leaving the slack around the whole.
	available := l.cell.X
	l.cell = fitAspect(l.cell, l.PanelAspect)
	for _, p := range l.panelLayouts {
		l.cell.X = max(l.cell.X, min(available, p.titleWidth))
	}
}

// gridBox is where the panels are, with their text.
// The title, legend and note keep close to it, and together they are centred.
func (l *layout) gridBox() vg.Rectangle {
	size := vg.Point{
		X: sum(l.left, l.right) + vg.Length(l.Columns)*l.cell.X,
		Y: sum(l.top, l.bottom) + vg.Length(l.rowCount())*l.cell.Y,
	}
	corner := vg.Point{
		X: (l.page.X - l.spaceRight - size.X) / 2,
		Y: (l.page.Y - l.spaceAbove + l.spaceBelow - size.Y) / 2,
	}
	return rectangleAt(corner, size)
}

// cellBox is where the cell of the panel with an index is.
func (l *layout) cellBox(i int) vg.Rectangle {
	row, column := i/l.Columns, i%l.Columns
	grid := l.gridBox()
	corner := vg.Point{
		X: grid.Min.X + sum(l.left[:column+1], l.right[:column]) + vg.Length(column)*l.cell.X,
		Y: grid.Max.Y - sum(l.top[:row+1], l.bottom[:row]) - vg.Length(row+1)*l.cell.Y,
	}
	return rectangleAt(corner, l.cell)
}

// dataBox is where a panel's data is: at the top of its cell, so that titles line up.
func (l *layout) dataBox(i int) vg.Rectangle {
	cell := l.cellBox(i)
	size := l.panelLayouts[i].size
	return rectangleAt(vg.Point{X: cell.Min.X + (l.cell.X-size.X)/2, Y: cell.Max.Y - size.Y}, size)
}

// draw draws the whole figure.
func (l *layout) draw(surface vg.Canvas) {
	l.surface = surface
	for i, p := range l.Panels {
		if i%l.Columns == 0 {
			l.drawHeadings(i / l.Columns)
		}
		if p != nil {
			l.drawPanel(&l.panelLayouts[i], l.dataBox(i))
		}
	}
	l.drawSurroundings()
}

// drawSurroundings draws the title, colour bar, legend and note.
func (l *layout) drawSurroundings() {
	grid := l.gridBox()
	first, last := l.cellBox(0), l.cellBox(l.rowCount()*l.Columns-1)
	cells := vg.Rectangle{Min: vg.Point{X: first.Min.X, Y: last.Min.Y}, Max: vg.Point{X: last.Max.X, Y: first.Max.Y}}
	// centredLeft is the left end of something that is centred on the cells, as far as the page allows.
	centredLeft := func(width vg.Length) vg.Length {
		return max(l.margin(), min((cells.Min.X+cells.Max.X-width)/2, l.page.X-2*l.margin()-width))
	}
	titleWidth := l.typesetter.Width(l.title, l.titleStyle)
	l.DrawText(l.title, l.titleStyle, vg.Point{X: centredLeft(titleWidth) + titleWidth/2, Y: grid.Max.Y})
	l.drawBar(grid, centreOf(cells))

	y := grid.Min.Y - l.barSpace.Y
	switch l.plan.legendAt {
	case Right:
		top := min(grid.Max.Y, max(cells.Max.Y, l.spaceBelow+l.legend.size.Y))
		l.drawLegend(vg.Point{X: grid.Max.X + l.barSpace.X, Y: top})
	case Below:
		l.drawLegend(vg.Point{X: centredLeft(l.legend.size.X), Y: y})
		y -= l.legend.size.Y
	case insidePanel:
		l.drawLegendFrame()
		l.drawLegend(l.legend.topLeft)
	}
	noteLeft := min(grid.Min.X+l.margin(), centredLeft(l.typesetter.Width(l.note, l.noteStyle())))
	l.DrawText(l.note, l.noteStyle(), vg.Point{X: noteLeft, Y: y - 0.1*l.FontSize})
}

// drawHeadings draws those of a row from right to left, since each may reach up to the next.
func (l *layout) drawHeadings(row int) {
	at := vg.Point{X: l.gridBox().Max.X, Y: l.cellBox(row*l.Columns).Max.Y + l.top[row] - 0.25*l.FontSize}
	end := at.X
	for column := l.Columns - 1; column >= 0; column-- {
		at.X -= l.left[column] + l.cell.X + l.right[column]
		if heading := l.Headings[row*l.Columns+column]; heading != "" {
			text, style := l.shrinkAndWrap(heading, l.headingStyle(), end-at.X-l.margin(), 1)
			l.DrawText(text, style, at.Add(vg.Point{X: l.margin()}))
			end = at.X
		}
	}
}
