package canvas

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A layout is where everything in a figure goes. All panels get data areas of one size.
type layout struct {
	*Sheet
	*Figure
	size vg.Point

	title, note string
	legend      legend
	barWidth    vg.Length

	frames             []frame
	cell               vg.Point    // of a data area
	left, right        []vg.Length // margins of each column
	top, bottom        []vg.Length // and of each row
	above, below, side vg.Length   // taken by the title, by the legend and note, and by what stands on the right
}

// maxInches bounds a figure that sizes itself.
const maxInches = 40

// arrange shrinks the type until the panels have a fair share of the figure.
func arrange(f *Figure, theme Theme, text *typesetter) *layout {
	for attempt := 0; ; attempt++ {
		l := &layout{Sheet: &Sheet{Theme: theme, text: text}, Figure: f}
		l.size = vg.Point{X: vg.Length(f.Width) * vg.Inch, Y: vg.Length(f.Height) * vg.Inch}
		l.cell = vg.Point{X: 0.8 * l.size.X / vg.Length(f.Columns)}
		l.cell.Y = l.cell.X * vg.Length(f.Shape)
		for range 3 { // the ticks depend on the room, and the room on the ticks
			l.measure()
			l.divide()
		}
		l.measure()
		roomy := l.cell.X > 5*theme.Type && l.cell.Y > 3.5*theme.Type && l.cell.X*vg.Length(f.Columns) > 0.3*l.size.X
		if roomy || attempt == 12 {
			return l
		}
		theme.Type, theme.Weight = 0.85*theme.Type, 0.85*theme.Weight
	}
}

func (l *layout) margin() vg.Length   { return 0.9 * l.Type }
func (l *layout) titleStyle() Style   { return Style{Size: 1.25 * l.Type, Bold: true, AlignY: 1} }
func (l *layout) headingStyle() Style { return Style{Size: 1.05 * l.Type, Bold: true, AlignY: 1} }
func (l *layout) noteStyle() Style    { return Style{Size: 0.8 * l.Type, Color: Muted} }

// measure finds the room that the text needs around data areas of the current size.
func (l *layout) measure() {
	inner := l.size.X - 2*l.margin()
	l.title, l.note = l.text.wrap(l.Title, l.titleStyle(), inner, 3), l.text.wrap(l.Note, l.noteStyle(), inner, 5)
	l.legend = l.arrangeLegend(inner)
	l.barWidth = l.measureBar()
	l.above, l.below, l.side = l.margin(), l.margin(), l.barWidth
	if l.title != "" {
		l.above += l.text.height(l.title, l.titleStyle()) + 0.3*l.Type
	}
	if l.note != "" {
		l.below += l.text.height(l.note, l.noteStyle()) + 0.4*l.Type
	}
	if l.legend.beside {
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
			l.top[row] += 1.6 * l.Type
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
		l.cell = fitAspect(l.cell, l.Shape) // close up, leaving the slack around the grid
	}
}

func fitAspect(size vg.Point, aspect float64) vg.Point {
	if aspect == 0 {
		return size
	}
	width := min(size.X, size.Y/vg.Length(aspect))
	return vg.Point{X: width, Y: width * vg.Length(aspect)}
}

func (l *layout) draw(surface vg.Canvas) {
	l.surface = surface
	l.Write(l.title, l.titleStyle(), vg.Point{X: l.margin(), Y: l.size.Y - l.margin()})
	l.Write(l.note, l.noteStyle(), vg.Point{X: l.margin(), Y: l.margin()})
	grid := vg.Point{X: sum(l.left, l.right) + vg.Length(l.Columns)*l.cell.X, Y: sum(l.top, l.bottom) + vg.Length(l.rows())*l.cell.Y}
	corner := vg.Point{X: (l.size.X - l.side - grid.X) / 2, Y: (l.size.Y - l.above + l.below + grid.Y) / 2}
	y := corner.Y
	for row := range l.rows() {
		l.drawHeadings(row, vg.Point{X: corner.X + grid.X, Y: y - 0.3*l.Type})
		y -= l.top[row] + l.cell.Y
		x := corner.X
		for column := range l.Columns {
			if x += l.left[column]; l.panel(row, column) != nil {
				f := &l.frames[row*l.Columns+column]
				low := vg.Point{X: x, Y: y}.Add(l.cell.Sub(f.size).Scale(0.5))
				l.drawPanel(f, vg.Rectangle{Min: low, Max: low.Add(f.size)})
			}
			x += l.cell.X + l.right[column]
		}
		y -= l.bottom[row]
	}
	right, top, bottom := corner.X+grid.X, corner.Y-l.top[0], y+l.bottom[l.rows()-1]
	l.drawBar(right, bottom, top)
	if l.legend.beside {
		l.drawLegend(vg.Point{X: right + l.barWidth, Y: top})
	} else {
		l.drawLegend(vg.Point{X: max(l.margin(), corner.X+(grid.X-l.legend.size.X)/2), Y: y})
	}
}

// drawHeadings starts at the row's top right corner, since each heading may reach up to the next.
func (l *layout) drawHeadings(row int, at vg.Point) {
	end := at.X
	for column := l.Columns - 1; column >= 0; column-- {
		at.X -= l.left[column] + l.cell.X + l.right[column]
		if heading := l.Headings[row*l.Columns+column]; heading != "" {
			l.Write(l.text.wrap(heading, l.headingStyle(), end-at.X, 1), l.headingStyle(), at)
			end = at.X
		}
	}
}
