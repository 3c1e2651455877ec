package history

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

// drawLines draws all the ranges, then the lines, and then the markers. The first line ends on top.
func (c *chart) drawLines(a *canvas.Area, lines []*line) {
	for i, l := range slices.Backward(lines) {
		switch {
		case !l.hasBand:
		case c.rangeBars && l.repeats > 1:
			l.drawRangeBars(a, (float64(i)+0.5)/float64(len(lines)))
		default:
			a.Band(l.xs, l.bandLow, l.bandHigh, canvas.Translucent(l.pen.Color, 0.16))
		}
	}
	for _, draw := range []func(*line, *canvas.Area){(*line).drawMedian, (*line).drawMarkers, (*line).drawCrosses} {
		for _, l := range slices.Backward(lines) {
			draw(l, a)
		}
	}
	for _, l := range lines {
		scene.DrawExtrema(a, l.extrema, l.pen, 0)
	}
}

// drawRangeBars draws the band at a few records. A phase between 0 and 1 shifts them clear of other lines' bars.
func (l *line) drawRangeBars(a *canvas.Area, phase float64) {
	const bars = 4
	pen := canvas.Pen{Color: canvas.Translucent(l.pen.Color, 0.4), Width: 1.3 * l.pen.Width}
	for k := range bars {
		u, _ := l.positionAlong(a.X, a.Y, (float64(k)+0.3+0.6*phase)/bars)
		x := a.X.Value(u)
		low := a.Y.Value(l.heightAt(l.bandLow, a.X, a.Y, u))
		high := a.Y.Value(l.heightAt(l.bandHigh, a.X, a.Y, u))
		a.Line([]float64{x, x}, []float64{low, high}, pen)
	}
}

// drawMedian draws the line itself, over those of the repeats that diverged.
// Under other lines it is wider, and shows on both sides of them.
func (l *line) drawMedian(a *canvas.Area) {
	for _, end := range l.divergences {
		a.Line(end.xs, end.values, canvas.Pen{Color: l.pen.Color, Width: 0.4 * l.pen.Width, Dash: l.pen.Dash})
	}
	pen := l.pen
	if l.isNoisy() {
		pen.Width *= 0.6
	}
	a.Line(l.xs, l.medians, pen)
	if l.covers == 0 || a.Grey { // in grey the markers tell
		return
	}
	const margin = 0.6 / overlapSamples
	first, _ := slices.BinarySearch(l.xs, a.X.Value(l.covered.Min-margin))
	end, _ := slices.BinarySearch(l.xs, a.X.Value(l.covered.Max+margin))
	first = min(first, end) // a column on the axis need not rise steadily
	a.Line(l.xs[first:end], l.medians[first:end], paint.Widened(pen, l.covers))
}

// drawMarkers marks a line in grey, a lone record, a clipped cost, a kept record, and where the line leaves the axis.
func (l *line) drawMarkers(a *canvas.Area) {
	const dots = 6
	pen := l.pen
	pen.Radius = min(0.28*a.FontSize, max(a.Box.Size().X/90, 1.4*pen.Width))
	if a.Grey {
		phase := (float64(pen.Marker) + 0.7) / float64(canvas.SeriesMarkers+1)
		for k := range dots {
			paint.MarkInside(a, a.AtPosition(l.positionAlong(a.X, a.Y, (float64(k)+phase)/dots)), pen)
		}
	}
	if l.exit != nil {
		paint.MarkInside(a, a.AtPosition(*l.exit, 0.985), exitPen(a.Theme, pen.Color))
	}
	if n := len(l.xs); n == 1 || n == 2 && a.X.Log {
		pen.Radius *= 1 + 0.7*vg.Length(min(l.covers, 4)) // a ring around any dot above it
		a.Dot(l.xs[n-1], l.medians[n-1], pen)
	}
	for _, i := range experiment.EvenlySpaced(l.clipped, 12) {
		a.Dot(l.xs[i], l.medians[i], clippedPen(a.Theme, l.pen.Color))
	}
	diamond := keptPen(a.Theme, l.pen.Color)
	if len(l.kept) > 1 {
		diamond.Radius *= 0.65
	}
	for _, at := range l.kept {
		a.Dot(at.X, at.Y, diamond)
	}
}

func keptPen(theme canvas.Theme, c color.NRGBA) canvas.Pen {
	return canvas.Pen{Color: c, Marker: canvas.Diamond, Radius: 0.42 * theme.FontSize}
}

func exitPen(theme canvas.Theme, c color.NRGBA) canvas.Pen {
	return canvas.Pen{Color: c, Marker: canvas.Triangle, Radius: 0.34 * theme.FontSize}
}

func clippedPen(theme canvas.Theme, c color.NRGBA) canvas.Pen {
	return canvas.Pen{Color: c, Marker: canvas.Triangle, Hollow: true, Radius: 0.34 * theme.FontSize}
}

// drawCrosses marks where runs diverged, at the height of their last record.
func (l *line) drawCrosses(a *canvas.Area) {
	dotted := canvas.Pen{Color: l.pen.Color, Width: l.pen.Width / 2, Dash: 2}
	for _, end := range l.divergences {
		u := a.X.Position(end.x)
		if math.IsNaN(u) {
			u = 0
		}
		v := a.Y.Position(end.lastValue)
		if math.IsNaN(v) {
			v = 0.97
		}
		a.Line([]float64{end.lastX, end.x}, []float64{end.lastValue, end.lastValue}, dotted)
		paint.MarkInside(a, a.AtPosition(u, min(max(v, 0), 1)), paint.CrossPen(a.Theme, l.pen.Color))
	}
}

// drawCursor draws a vertical line at the time that a frame shows.
func drawCursor(a *canvas.Area, time float64) {
	paint.VerticalLine(a, time, canvas.Pen{Color: canvas.Ink, Width: 0.6 * a.LineWidth})
}
