package canvas

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A layout is where everything in a figure goes. All panels get data areas of one size.
type layout struct {
	*Painter
	*Figure
	plan plan
	size vg.Point

	title, note string
	titleStyle  Style
	legend      legend
	bar         vg.Point // the room that it takes beside or below the grid
	abridged    bool     // some text ends in an ellipsis

	frames             []frame
	cell               vg.Point    // of a data area
	left, right        []vg.Length // margins of each column
	top, bottom        []vg.Length // and of each row
	above, below, side vg.Length   // taken by the title, by the legend and note, and by what stands on the right
}

// maxInches bounds a figure that sizes itself.
const maxInches = 40

func (p plan) lay(f *Figure, text *typesetter) *layout {
	l := &layout{Painter: &Painter{Theme: p.theme, text: text, shrunk: p.shrunk}, Figure: f, plan: p}
	l.size = vg.Point{X: vg.Length(f.Width) * vg.Inch, Y: vg.Length(f.Height) * vg.Inch}
	l.cell = vg.Point{X: 0.8 * l.size.X / vg.Length(f.Columns)}
	l.cell.Y = l.cell.X * vg.Length(f.Shape)
	for round := 0; ; round++ { // the ticks depend on the room, and the room on the ticks
		l.measure()
		before := l.cell
		l.divide()
		if round >= 2 { // where they take turns, the smaller is safe
			l.cell = vg.Point{X: min(l.cell.X, before.X), Y: min(l.cell.Y, before.Y)}
		}
		if moved := l.cell.Sub(before); moved.Dot(moved) < 0.1 || round == 8 {
			l.cell = before
			return l
		}
	}
}

func (l *layout) margin() vg.Length   { return 0.4 * l.Type }
func (l *layout) headingStyle() Style { return Style{Size: 1.05 * l.Type, Bold: true, AlignY: 1} }
func (l *layout) noteStyle() Style    { return Style{Size: 0.8 * l.Type, Color: Muted, AlignY: 1} }

// wrap is the typesetter's, and notes whether it left anything out.
func (l *layout) wrap(text string, s Style, width vg.Length, maxLines int) string {
	wrapped := l.text.wrap(text, s, width, maxLines)
	l.abridged = l.abridged || cut(wrapped, text)
	return wrapped
}

// fit wraps text to a width. It first shrinks it a little if that saves a break, and shrinks a wide formula as far as it must.
func (l *layout) fit(text string, s Style, width vg.Length, maxLines int) (string, Style) {
	if needed := l.text.width(text, s); needed > width && 0.86*needed < width {
		s.Size *= 0.999 * width / needed
	}
	text = l.wrap(text, s, width, maxLines)
	return text, l.Fitted(s, vg.Point{X: width, Y: math.MaxFloat32}, text)
}

// measure finds the room that the text needs around data areas of the current size.
func (l *layout) measure() {
	inner := l.size.X - 4*l.margin()
	l.abridged = false
	l.title, l.titleStyle = l.fit(l.Title, Style{Size: 1.2 * l.Type, Bold: true, AlignX: 0.5}, inner, 3)
	l.legend, l.bar = l.arrangeLegend(inner), l.measureBar()
	l.above, l.below, l.side = l.margin()+l.text.height(l.title, l.titleStyle), l.margin()+l.bar.Y, l.bar.X
	if l.plan.noted {
		l.note = l.text.wrap(l.Note, l.noteStyle(), inner, 8)
		l.below += l.text.height(l.note, l.noteStyle()) + 0.2*l.Type
	}
	if l.plan.legend == Right {
		l.side += l.legend.size.X
	} else {
		l.below += l.legend.size.Y
	}
	l.left, l.right = make([]vg.Length, l.Columns), make([]vg.Length, l.Columns)
	l.top, l.bottom = make([]vg.Length, l.rows()), make([]vg.Length, l.rows())
	l.frames = make([]frame, len(l.Panels))
	for i, p := range l.Panels {
		if row, column := i/l.Columns, i%l.Columns; p != nil {
			f := l.frame(row, column)
			l.frames[i] = f
			l.left[column], l.right[column] = max(l.left[column], f.left), max(l.right[column], f.right)
			l.top[row] = max(l.top[row], f.top)
			if overGap := row+1 < l.rows() && l.panel(row+1, column) == nil && !l.headed(row+1); !overGap {
				l.bottom[row] = max(l.bottom[row], f.bottom)
			}
		}
	}
	for row := range l.top {
		if l.headed(row) {
			l.top[row] += 1.5 * l.Type
		}
	}
}

func sum(lengths ...[]vg.Length) (total vg.Length) {
	for _, length := range slices.Concat(lengths...) {
		total += length
	}
	return total
}

// divide shares what the text leaves among the data areas.
func (l *layout) divide() {
	rows, taken := vg.Length(l.rows()), l.above+l.below+sum(l.top, l.bottom)
	l.cell.X = max(1, (l.size.X-2*l.margin()-l.side-sum(l.left, l.right))/vg.Length(l.Columns))
	if l.Height == 0 {
		l.size.Y = vg.Length(math.Ceil(float64(min(taken+rows*l.cell.X*vg.Length(l.Shape), maxInches*vg.Inch))))
	}
	l.cell.Y = max(1, (l.size.Y-taken)/rows)
	if !slices.ContainsFunc(l.Panels, func(p *Panel) bool { return p != nil && p.Aspect == 0 }) {
		// Close up as far as the titles allow, leaving the slack around the whole.
		room := l.cell.X
		l.cell = fitAspect(l.cell, l.Shape)
		for _, f := range l.frames {
			l.cell.X = max(l.cell.X, min(room, f.titleWidth))
		}
	}
}

func fitAspect(size vg.Point, aspect float64) vg.Point {
	if aspect == 0 {
		return size
	}
	width := min(size.X, size.Y/vg.Length(aspect))
	return vg.Point{X: width, Y: width * vg.Length(aspect)}
}

// grid is where the panels are, with their text. The title, legend and note keep close to it, and together they are centred.
func (l *layout) grid() vg.Rectangle {
	size := vg.Point{X: sum(l.left, l.right) + vg.Length(l.Columns)*l.cell.X, Y: sum(l.top, l.bottom) + vg.Length(l.rows())*l.cell.Y}
	low := vg.Point{X: (l.size.X - l.side - size.X) / 2, Y: (l.size.Y - l.above + l.below - size.Y) / 2}
	return vg.Rectangle{Min: low, Max: low.Add(size)}
}

// slot is the cell of the panel with an index.
func (l *layout) slot(i int) vg.Rectangle {
	row, column, grid := i/l.Columns, i%l.Columns, l.grid()
	low := vg.Point{
		X: grid.Min.X + sum(l.left[:column+1], l.right[:column]) + vg.Length(column)*l.cell.X,
		Y: grid.Max.Y - sum(l.top[:row+1], l.bottom[:row]) - vg.Length(row+1)*l.cell.Y,
	}
	return vg.Rectangle{Min: low, Max: low.Add(l.cell)}
}

// dataArea is at the top of its cell, so that titles line up, and headings have their panels close below.
func (l *layout) dataArea(i int) vg.Rectangle {
	slot, size := l.slot(i), l.frames[i].size
	low := vg.Point{X: slot.Min.X + (l.cell.X-size.X)/2, Y: slot.Max.Y - size.Y}
	return vg.Rectangle{Min: low, Max: low.Add(size)}
}

func (l *layout) draw(surface vg.Canvas) {
	l.surface = surface
	for i, p := range l.Panels {
		if i%l.Columns == 0 {
			l.drawHeadings(i / l.Columns)
		}
		if p != nil {
			l.drawPanel(&l.frames[i], l.dataArea(i))
		}
	}
	grid, first, last := l.grid(), l.slot(0), l.slot(l.rows()*l.Columns-1)
	data := vg.Rectangle{Min: vg.Point{X: first.Min.X, Y: last.Min.Y}, Max: vg.Point{X: last.Max.X, Y: first.Max.Y}}
	// centred is the left end of something under or over the data, as far as the page allows.
	centred := func(width vg.Length) vg.Length {
		return max(l.margin(), min((data.Min.X+data.Max.X-width)/2, l.size.X-2*l.margin()-width))
	}
	titleWidth := l.text.width(l.title, l.titleStyle)
	l.Write(l.title, l.titleStyle, vg.Point{X: centred(titleWidth) + titleWidth/2, Y: grid.Max.Y})
	l.drawBar(grid, data)
	y := grid.Min.Y - l.bar.Y
	switch l.plan.legend {
	case Right:
		l.drawLegend(vg.Point{X: grid.Max.X + l.bar.X, Y: min(grid.Max.Y, max(data.Max.Y, l.below+l.legend.size.Y))})
	case Below:
		l.drawLegend(vg.Point{X: centred(l.legend.size.X), Y: y})
		y -= l.legend.size.Y
	case inside:
		l.drawLegend(l.legend.corner)
	}
	l.Write(l.note, l.noteStyle(), vg.Point{X: min(grid.Min.X+l.margin(), centred(l.text.width(l.note, l.noteStyle()))), Y: y - 0.1*l.Type})
}

// drawHeadings starts at the row's top right corner, since each heading may reach up to the next.
func (l *layout) drawHeadings(row int) {
	at := vg.Point{X: l.grid().Max.X, Y: l.slot(row*l.Columns).Max.Y + l.top[row] - 0.25*l.Type}
	end := at.X
	for column := l.Columns - 1; column >= 0; column-- {
		at.X -= l.left[column] + l.cell.X + l.right[column]
		if heading := l.Headings[row*l.Columns+column]; heading != "" {
			text, style := l.fit(heading, l.headingStyle(), end-at.X-l.margin(), 1)
			l.Write(text, style, at.Add(vg.Point{X: l.margin()}))
			end = at.X
		}
	}
}
