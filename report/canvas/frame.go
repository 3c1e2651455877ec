package canvas

import (
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A frame is a panel as a [plot.Plot], set for a data area of some size, with the room that it needs around that.
type frame struct {
	*Panel
	plot                     *plot.Plot
	size                     vg.Point
	left, right, top, bottom vg.Length

	title, subtitle, rowTitle           string
	titleStyle, subtitleStyle, rowStyle Style
	titleWidth                          vg.Length // that they would need to stay unbroken

	taken  *room // nil until it is needed
	labels []label
}

func (l *layout) frame(row, column int) frame {
	p := l.panel(row, column)
	f := frame{Panel: p, plot: plot.New(), size: fitAspect(l.cell, p.Aspect)}
	gap := 0.4 * l.Type
	f.title, f.titleStyle = l.fit(p.Title, Style{Size: l.Type, Bold: true, AlignX: 0.5}, l.cell.X+gap, 3)
	f.subtitleStyle = Style{Size: l.Small().Size, Color: Muted, AlignX: 0.5}
	f.subtitleStyle.Size = max(0.85*f.subtitleStyle.Size, l.Fitted(f.subtitleStyle, vg.Point{X: l.cell.X + gap, Y: vg.Inch}, p.Subtitle).Size*0.999)
	f.titleWidth = max(l.text.width(p.Title, Style{Size: l.Type, Bold: true}), 0.86*l.text.width(p.Subtitle, l.Small()))
	lines := strings.Split(p.Subtitle, "\n")
	for i := range lines {
		lines[i] = l.wrap(lines[i], f.subtitleStyle, l.cell.X+gap, 2)
	}
	f.subtitle = strings.Join(lines, "\n")
	f.top = gap + l.text.height(f.title, f.titleStyle) + l.text.height(f.subtitle, f.subtitleStyle)

	x, y := &f.plot.X, &f.plot.Y
	l.setHorizontal(x, &p.X, f.size.X)
	l.setVertical(y, &p.Y, f.size.Y)
	if below := l.panel(row+1, column); below != nil && below.X.equal(&p.X) && !l.headed(row+1) {
		silence(x)
	}
	if before := l.panel(row, column-1); before != nil && before.Y.equal(&p.Y) {
		silence(y)
	}
	f.plot.BackgroundColor = nil
	if p.Grid {
		f.plot.Add(&plotter.Grid{Horizontal: l.hairline(Faint).line()})
	}
	f.plot.Add(marks{l.Painter, &p.X, &p.Y, p.drawFramed})

	outer := f.around(vg.Rectangle{Max: f.size})
	f.left, f.bottom, f.right = gap-outer.Min.X, gap/2-outer.Min.Y, gap
	if column == 0 { // the figure has a margin of its own
		f.left -= gap
	}
	for _, tick := range x.Tick.Marker.Ticks(x.Min, x.Max) { // a label at either end hangs over
		label, at := x.Tick.Label.Rectangle(tick.Label), vg.Length(x.Norm(tick.Value))*f.size.X
		f.left, f.right = max(f.left, gap/2-at-label.Min.X), max(f.right, at+label.Max.X-f.size.X+gap/2)
	}
	if p.RowTitle != "" {
		f.rowTitle, f.rowStyle = l.fit(p.RowTitle, Style{Size: l.Type, Bold: true, AlignX: 0.5}, f.size.Y+gap, 3)
		f.right = max(f.right, 3*gap+l.text.height(f.rowTitle, f.rowStyle))
		f.rowStyle.Angle = -math.Pi / 2
	}
	return f
}

// around returns the rectangle in which the plot puts its data on a box. The room that
// gonum leaves for labels depends on the rectangle, so this closes in on it.
func (f *frame) around(box vg.Rectangle) vg.Rectangle {
	outer := vg.Rectangle{Min: box.Min.Sub(vg.Point{X: vg.Inch, Y: vg.Inch}), Max: box.Max.Add(vg.Point{X: vg.Inch, Y: vg.Inch})}
	for range 20 {
		data := f.plot.DataCanvas(draw.Canvas{Rectangle: outer})
		low, high := box.Min.Sub(data.Min), box.Max.Sub(data.Max)
		if !(low.Dot(low)+high.Dot(high) > 1e-3) {
			break
		}
		outer = vg.Rectangle{Min: outer.Min.Add(low), Max: outer.Max.Add(high)}
	}
	return outer
}

// drawFramed draws the panel's marks, under its frame.
func (p *Panel) drawFramed(a *Area) {
	p.drawData(a)
	switch {
	case p.Grid:
		a.Stroke(openPath([]vg.Point{a.Place(0, 1), a.Box.Min, a.Place(1, 0)}), a.hairline(Muted))
	case !p.Frameless:
		a.Stroke(a.Box.Path(), a.hairline(Rule))
	}
}

// drawPanel sets the titles itself, since gonum would centre them over the labels too.
func (l *layout) drawPanel(f *frame, box vg.Rectangle) {
	f.plot.Draw(draw.Canvas{Canvas: l.surface, Rectangle: f.around(box)})
	l.drawLabels(f, box.Min)
	at := vg.Point{X: (box.Min.X + box.Max.X) / 2, Y: box.Max.Y + 0.2*l.Type}
	l.Write(f.rowTitle, f.rowStyle, vg.Point{X: box.Max.X + 0.4*l.Type, Y: (box.Min.Y + box.Max.Y) / 2})
	l.Write(f.subtitle, f.subtitleStyle, at)
	l.Write(f.title, f.titleStyle, at.Add(vg.Point{Y: l.text.height(f.subtitle, f.subtitleStyle)}))
}
