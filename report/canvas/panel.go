package canvas

import (
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A panelLayout is a panel as a [plot.Plot], set up for a data area of some size, with the margins that it needs.
type panelLayout struct {
	*Panel
	plot                     *plot.Plot
	size                     vg.Point // of the data area
	left, right, top, bottom vg.Length

	title, subtitle, rowTitle                string // as wrapped
	titleStyle, subtitleStyle, rowTitleStyle Style
	titleWidth                               vg.Length // that the title and subtitle would need to stay unbroken

	occupied *occupancyGrid // nil until placeLabels has run
	labels   []label
}

// panelGap is the least space between one panel's text and the next panel's.
func (l *layout) panelGap() vg.Length { return 0.4 * l.FontSize }

func (l *layout) panelTitleStyle() Style { return Style{Size: l.FontSize, Bold: true, AlignX: 0.5} }

// layOutPanel lays out one panel, for cells of the current size.
func (l *layout) layOutPanel(row, column int) panelLayout {
	panel := l.panelAt(row, column)
	p := panelLayout{Panel: panel, plot: plot.New(), size: fitAspect(l.cell, panel.Aspect)}
	l.layOutTitles(&p)

	l.setUpXAxis(&p.plot.X, &p.X, p.size.X)
	l.setUpYAxis(&p.plot.Y, &p.Y, p.size.Y)
	if below := l.panelAt(row+1, column); below != nil && below.X.sameLabels(&p.X) && !l.hasHeading(row+1) {
		hideAxisText(&p.plot.X)
	}
	if left := l.panelAt(row, column-1); left != nil && left.Y.sameLabels(&p.Y) {
		hideAxisText(&p.plot.Y)
	}
	p.plot.BackgroundColor = nil
	if p.Grid {
		p.plot.Add(&plotter.Grid{Horizontal: l.hairline(Faint).lineStyle()})
	}
	p.plot.Add(panelPlotter{painter: l.Painter, panel: panel})

	l.measureAxisMargins(&p, column)
	if p.RowTitle != "" {
		p.rowTitle, p.rowTitleStyle = l.shrinkAndWrap(p.RowTitle, l.panelTitleStyle(), p.size.Y+l.panelGap(), 3)
		p.right = max(p.right, 3*l.panelGap()+l.typesetter.Height(p.rowTitle, p.rowTitleStyle))
		p.rowTitleStyle.Angle = -math.Pi / 2
	}
	return p
}

// layOutTitles wraps a panel's title and subtitle, and sets its top margin.
func (l *layout) layOutTitles(p *panelLayout) {
	width := l.cell.X + l.panelGap()
	p.title, p.titleStyle = l.shrinkAndWrap(p.Title, l.panelTitleStyle(), width, 3)

	style := Style{Size: l.SmallStyle().Size, Color: Muted, AlignX: 0.5}
	unbroken := l.ShrinkToFit(style, vg.Point{X: width, Y: vg.Inch}, p.Subtitle)
	style.Size = max(0.85*style.Size, unbroken.Size*0.999)
	lines := strings.Split(p.Subtitle, "\n")
	for i, line := range lines {
		lines[i] = l.wrap(line, style, width, 2)
	}
	p.subtitle = strings.Join(lines, "\n")
	p.subtitleStyle = style

	p.titleWidth = max(l.typesetter.Width(p.Title, l.panelTitleStyle()), 0.86*l.typesetter.Width(p.Subtitle, l.SmallStyle()))
	p.top = l.panelGap() + l.typesetter.Height(p.title, p.titleStyle) + l.typesetter.Height(p.subtitle, style)
}

// measureAxisMargins sets the left, right and bottom margins that a panel's axes need.
func (l *layout) measureAxisMargins(p *panelLayout, column int) {
	gap := l.panelGap()
	outer := p.plotBox(vg.Rectangle{Max: p.size})
	p.left = gap - outer.Min.X
	p.bottom = gap/2 - outer.Min.Y
	p.right = gap
	if column == 0 { // the page has a margin of its own
		p.left -= gap
	}
	x := &p.plot.X
	for _, tick := range x.Tick.Marker.Ticks(x.Min, x.Max) { // a label at either end hangs over
		box := x.Tick.Label.Rectangle(tick.Label)
		at := vg.Length(x.Norm(tick.Value)) * p.size.X
		p.left = max(p.left, gap/2-at-box.Min.X)
		p.right = max(p.right, at+box.Max.X-p.size.X+gap/2)
	}
}

// plotBox returns the rectangle in which gonum must draw the plot for its data to land on a box.
// The room that gonum leaves for labels depends on the rectangle, so this iterates.
func (p *panelLayout) plotBox(dataBox vg.Rectangle) vg.Rectangle {
	inch := vg.Point{X: vg.Inch, Y: vg.Inch}
	outer := vg.Rectangle{Min: dataBox.Min.Sub(inch), Max: dataBox.Max.Add(inch)}
	for round := range 20 {
		got := p.plot.DataCanvas(draw.Canvas{Rectangle: outer})
		minError, maxError := dataBox.Min.Sub(got.Min), dataBox.Max.Sub(got.Max)
		if !(minError.Dot(minError)+maxError.Dot(maxError) > 1e-3) {
			break
		}
		if round >= 3 { // where a label overhangs both ends of its axis, whole steps overshoot for ever
			minError = minError.Scale(2. / 3)
			maxError = maxError.Scale(2. / 3)
		}
		outer = vg.Rectangle{Min: outer.Min.Add(minError), Max: outer.Max.Add(maxError)}
	}
	return outer
}

// A panelPlotter is the [plot.Plotter] that draws a panel's data, and then its frame.
type panelPlotter struct {
	painter *Painter
	panel   *Panel
}

func (p panelPlotter) Plot(c draw.Canvas, plot *plot.Plot) {
	a := &Area{Painter: p.painter, Box: c.Rectangle, X: &p.panel.X, Y: &p.panel.Y, plot: plot}
	p.panel.drawData(a)
	switch {
	case p.panel.Grid:
		a.Stroke(openPath([]vg.Point{a.AtPosition(0, 1), a.Box.Min, a.AtPosition(1, 0)}), a.hairline(Muted))
	case !p.panel.Frameless:
		a.Stroke(a.Box.Path(), a.hairline(Rule))
	}
}

// drawData draws all that is inside a panel, but for the labels of its guides and rings.
func (p *Panel) drawData(a *Area) {
	if len(p.Y.OffScale) > 0 {
		bands := vg.Rectangle{Min: a.AtPosition(0, p.Y.scaleShare()), Max: a.Box.Max}
		a.Fill(bands.Path(), Mix(White, Faint, 0.55))
	}
	a.rings = nil
	p.Draw(a)
	a.drawGuides()
}

// drawPanel draws a panel with its data on a box. It draws the titles itself,
// since gonum would centre them over the axis labels too.
func (l *layout) drawPanel(p *panelLayout, box vg.Rectangle) {
	p.plot.Draw(draw.Canvas{Canvas: l.surface, Rectangle: p.plotBox(box)})
	l.drawLabels(p, box.Min)
	centre := centreOf(box)
	l.DrawText(p.rowTitle, p.rowTitleStyle, vg.Point{X: box.Max.X + 0.4*l.FontSize, Y: centre.Y})
	at := vg.Point{X: centre.X, Y: box.Max.Y + 0.2*l.FontSize}
	l.DrawText(p.subtitle, p.subtitleStyle, at)
	at.Y += l.typesetter.Height(p.subtitle, p.subtitleStyle)
	l.DrawText(p.title, p.titleStyle, at)
}
