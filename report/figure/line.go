package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A line is a track as it is drawn.
type line struct {
	*track
	column *run.Column
	pen    canvas.Pen
	name   string
	peaks  []*peak
	// stagger, between 0 and 1, shifts the dots of a line that needs them; it is 0 for others.
	stagger float64
}

// hiddenBy reports whether the line runs under others for three quarters of its length.
func (l *line) hiddenBy(above []*line, x, y *canvas.Axis) bool {
	const samples, lineWidth = 40, 0.005 // of the plot's height
	covered := 0
	for i := range samples {
		u, v := l.along(x, y, (float64(i)+0.5)/samples)
		if slices.ContainsFunc(above, func(other *line) bool {
			return math.Abs(other.height(x, y, u)-v) < lineWidth || len(l.median) == 1 && slices.Equal(l.median, other.median)
		}) {
			covered++
		}
	}
	return 4*covered >= 3*samples
}

func drawLines(a *canvas.Area, lines []*line) {
	for _, draw := range []func(*line, *canvas.Area){(*line).drawBand, (*line).drawLine, (*line).drawDots, (*line).drawCrosses} {
		for _, l := range slices.Backward(lines) { // the first in the legend ends on top
			draw(l, a)
		}
	}
	for _, l := range lines {
		drawPeaks(a, l.peaks, l.pen, 0)
	}
}

func (l *line) drawBand(a *canvas.Area) {
	if l.banded {
		a.Band(l.steps, l.bandLow, l.bandHigh, canvas.Translucent(l.pen.Color, 0.18))
	}
}

func (l *line) drawLine(a *canvas.Area) {
	pen := l.pen
	if l.turns() > columnsAcross/5 { // a dense zigzag would be a blot
		pen.Width *= 0.6
	}
	for _, t := range l.diverged {
		a.Line(t.steps, t.median, canvas.Pen{Color: l.pen.Color, Width: 0.4 * l.pen.Width, Dash: l.pen.Dash})
	}
	a.Line(l.steps, l.median, pen)
}

// drawDots marks a line that would not be told apart otherwise, a lone record, where the cost was clipped, and what patience kept.
func (l *line) drawDots(a *canvas.Area) {
	const dots = 6
	pen, stagger := l.pen, l.stagger
	pen.Radius = min(0.28*a.FontSize, max(a.Box.Size().X/90, 1.4*pen.Width))
	if a.Grey && stagger == 0 {
		stagger = (float64(pen.Marker) + 0.7) / float64(canvas.SeriesMarkers+1)
	}
	for k := 0; k < dots && stagger > 0; k++ {
		if at := a.AtPosition(l.along(a.X, a.Y, (float64(k)+stagger)/dots)); a.Inside(at) {
			a.DrawMarker(at, pen)
		}
	}
	if n := len(l.steps); n == 1 || n == 2 && a.X.Log {
		pen.Radius *= vg.Length(1 + 2*l.stagger) // a ring around any dot above it
		a.Dot(l.steps[n-1], l.median[n-1], pen)
	}
	for _, i := range experiment.EvenlySpaced(l.clipped, 12) {
		a.Dot(l.steps[i], l.median[i], clippedPen(a.Theme, l.pen.Color))
	}
	for _, at := range l.kept {
		pen := keptPen(a.Theme, l.pen.Color)
		if len(l.kept) > 1 {
			pen.Radius *= 0.65
		}
		a.Dot(at.X, at.Y, pen)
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
	for _, cross := range l.crosses {
		u, v := a.X.Position(cross.step), a.Y.Position(cross.lastValue)
		if math.IsNaN(v) {
			v = 0.97
		}
		if math.IsNaN(u) {
			u = 0
		}
		a.Line([]float64{cross.lastStep, cross.step}, []float64{cross.lastValue, cross.lastValue}, canvas.Pen{Color: l.pen.Color, Width: l.pen.Width / 2, Dash: 2})
		if at := a.AtPosition(u, min(max(v, 0), 1)); a.Inside(at) {
			a.DrawMarker(at, crossPen(a.Theme, l.pen))
		}
	}
}
