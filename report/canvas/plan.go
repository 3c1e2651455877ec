package canvas

import (
	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas/typeset"
)

// MinFontSize is the least font size of ordinary text, in points. Text is smaller only where panels would vanish.
const MinFontSize = 7

// A plan is the choices that a layout follows.
type plan struct {
	theme    Theme
	legendAt Placement // Right, Below or insidePanel
	showNote bool
	shrunk   vg.Length // the share of its size that the text has lost
}

// chooseLayout tries plans until the data has its share of the page. It keeps the legend off the margins
// if it can, then gives up the note, and then shrinks the text, for as long as that stays legible.
func chooseLayout(f *Figure, theme Theme, typesetter *typeset.Typesetter) *layout {
	const maxAttempts = 20
	fixedSize := f.Height > 0
	leastFontSize := 0.85 * theme.FontSize
	if fixedSize {
		leastFontSize = max(MinFontSize, 0.65*theme.FontSize)
		chooseColumns(f, theme.withFontSize(min(leastFontSize, theme.FontSize)), typesetter)
	}
	p := plan{theme: theme, showNote: f.Note != ""}
	for attempt := 0; ; attempt++ {
		fontSize := p.theme.FontSize
		smallest := fontSize <= leastFontSize
		p.shrunk = 1 - fontSize/theme.FontSize
		l := layOutWithBestLegend(f, p, typesetter, smallest)
		roomy := l.fitsPage() && l.dataShare() >= l.targetShare()
		noteIsInTheWay := typeset.Truncated(l.note, f.Note) || fixedSize && !roomy
		switch {
		case p.showNote && !f.KeepNote && noteIsInTheWay:
			p.showNote = false
		case roomy && !l.truncated, smallest && l.fitsPage(), attempt == maxAttempts:
			return l
		case smallest:
			p.theme = p.theme.withFontSize(0.88 * fontSize)
		default:
			p.theme = p.theme.withFontSize(max(leastFontSize, 0.92*fontSize))
		}
	}
}

// layOutWithBestLegend lays a figure out with its legend where that costs the data least.
// smallest says that no plan with smaller text is to follow.
func layOutWithBestLegend(f *Figure, p plan, typesetter *typeset.Typesetter, smallest bool) *layout {
	withLegend := func(at Placement) *layout {
		p.legendAt = at
		return newLayout(f, p, typesetter)
	}
	switch {
	case f.LegendAt != Auto && f.LegendAt != Outside:
		return withLegend(f.LegendAt)
	case len(f.Legend) == 0:
		return withLegend(Right)
	case f.LegendAt == Auto && !f.LegendBelow && len(f.panelsForLegend()) > 0:
		l := withLegend(insidePanel)
		// Looking for room means drawing the panels, which is wasted on a plan that is too tight anyway.
		tooTight := !smallest && l.dataShare() < l.targetShare()
		if tooTight || l.placeLegendInside() {
			return l
		}
	}
	if f.Height == 0 {
		if f.Columns == 1 && f.Bar == nil && !f.LegendBelow {
			if l := withLegend(Right); l.fitsPage() {
				return l
			}
		}
		return withLegend(Below)
	}
	right, below := withLegend(Right), withLegend(Below)
	rightIsAsGood := right.dataShare() >= below.dataShare() && (!right.truncated || below.truncated)
	if right.fitsPage() && (rightIsAsGood || !below.fitsPage()) {
		return right
	}
	return below
}

// dataShare is how much of the page the data areas take.
func (l *layout) dataShare() (share float64) {
	for _, p := range l.panelLayouts {
		share += float64(p.size.X * p.size.Y / (l.page.X * l.page.Y))
	}
	return share
}

// targetShare is how much of the page the data should get: half, or less where the grid has gaps
// or the panels keep their aspect.
func (l *layout) targetShare() float64 {
	cell := vg.Point{X: l.page.X / vg.Length(l.Columns), Y: l.page.Y / vg.Length(l.rowCount())}
	withoutText := 0.0
	for _, p := range l.Panels {
		if p != nil {
			size := fitAspect(cell, p.Aspect)
			withoutText += float64(size.X * size.Y / (l.page.X * l.page.Y))
		}
	}
	return min(0.5, 0.58*withoutText)
}

// fitsPage reports whether the legend is on the page, and the panels are large enough to read.
func (l *layout) fitsPage() bool {
	if l.plan.legendAt == Right && l.legend.size.Y > l.page.Y-l.spaceAbove-l.spaceBelow {
		return false
	}
	return l.legend.size.X <= l.page.X-2*l.margin() && l.cell.X > 3*l.FontSize && l.cell.Y > 2*l.FontSize
}

// chooseColumns gives a tiled figure of fixed size the number of columns that makes its panels largest.
func chooseColumns(f *Figure, theme Theme, typesetter *typeset.Typesetter) {
	if !f.anyColumns {
		return
	}
	best := f.Columns
	var widest vg.Length
	for rows := 1; rows <= len(f.Panels); rows++ {
		columns := (len(f.Panels) + rows - 1) / rows
		if rows > 1 && columns == f.Columns { // just tried
			continue
		}
		f.Columns = columns
		for _, legendAt := range []Placement{Below, Right} {
			l := newLayout(f, plan{theme: theme, legendAt: legendAt}, typesetter)
			if width := fitAspect(l.cell, f.PanelAspect).X; width > 1.03*widest {
				best = columns
				widest = width
			}
		}
	}
	f.Columns = best
}
