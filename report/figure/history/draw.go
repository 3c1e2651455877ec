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

// drawLines draws all the bands, then the lines, and then the markers. The first line in the legend ends on top.
func drawLines(a *canvas.Area, lines []*line) {
	layers := []func(*line, *canvas.Area){(*line).drawBand, (*line).drawMedian, (*line).drawMarkers, (*line).drawCrosses}
	for _, draw := range layers {
		for _, l := range slices.Backward(lines) {
			draw(l, a)
		}
	}
	for _, l := range lines {
		scene.DrawExtrema(a, l.extrema, l.pen, 0)
	}
}

func (l *line) drawBand(a *canvas.Area) {
	if l.hasBand {
		a.Band(l.xs, l.bandLow, l.bandHigh, canvas.Translucent(l.pen.Color, 0.18))
	}
}

// drawMedian draws the line itself, over those of the repeats that diverged.
func (l *line) drawMedian(a *canvas.Area) {
	for _, end := range l.divergences {
		a.Line(end.xs, end.values, canvas.Pen{Color: l.pen.Color, Width: 0.4 * l.pen.Width, Dash: l.pen.Dash})
	}
	pen := l.pen
	if l.turns() > timeBins/5 { // a dense zigzag would be a blot
		pen.Width *= 0.6
	}
	a.Line(l.xs, l.medians, pen)
}

// drawMarkers marks a line that could not be told apart otherwise, a lone record, a clipped cost, and a kept record.
func (l *line) drawMarkers(a *canvas.Area) {
	const dots = 6
	pen := l.pen
	pen.Radius = min(0.28*a.FontSize, max(a.Box.Size().X/90, 1.4*pen.Width))
	phase := l.dotPhase
	if a.Grey && phase == 0 {
		phase = (float64(pen.Marker) + 0.7) / float64(canvas.SeriesMarkers+1)
	}
	if phase > 0 {
		for k := range dots {
			paint.MarkInside(a, a.AtPosition(l.positionAlong(a.X, a.Y, (float64(k)+phase)/dots)), pen)
		}
	}
	if n := len(l.xs); n == 1 || n == 2 && a.X.Log {
		pen.Radius *= vg.Length(1 + 2*l.dotPhase) // a ring around any dot above it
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
