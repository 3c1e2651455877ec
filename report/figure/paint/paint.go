// Package paint draws what several kinds of figure have inside their panels: matrices, images and markers.
package paint

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
)

// BlankPanel is a panel without axes, on which positions go from 0 to 1.
func BlankPanel(draw func(a *canvas.Area)) *canvas.Panel {
	hidden := canvas.Axis{Max: 1, Hidden: true}
	return &canvas.Panel{X: hidden, Y: hidden, Frameless: true, Draw: draw}
}

// ImagePanel shows pixels, row by row from the top, inside a border.
func ImagePanel(rows, columns int, pixel func(i int) color.NRGBA, border canvas.Pen) *canvas.Panel {
	p := BlankPanel(func(a *canvas.Area) {
		for i := range rows * columns {
			left := float64(i % columns)
			top := float64(rows - i/columns)
			// Each pixel reaches under the next ones, or else a white seam would show between them.
			box := vg.Rectangle{
				Min: a.AtPosition(left/float64(columns), max(0, top-1.5)/float64(rows)),
				Max: a.AtPosition(min(1, (left+1.5)/float64(columns)), top/float64(rows)),
			}
			a.Fill(box.Path(), pixel(i))
		}
		a.Stroke(a.Box.Path(), border)
	})
	p.Aspect = float64(rows) / float64(columns)
	return p
}

// ThinPen is for the border of an image, and for contour lines.
func ThinPen(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: canvas.Rule, Width: 0.3 * theme.LineWidth}
}

// CrossPen marks a run that diverged.
func CrossPen(theme canvas.Theme, c color.NRGBA) canvas.Pen {
	return canvas.Pen{Color: c, Marker: canvas.Cross, Radius: 0.4 * theme.FontSize}
}

// WinnerPen marks the winner with a star.
func WinnerPen(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: theme.ClassPen(0, 2).Color, Marker: canvas.Star, Radius: 0.5 * theme.FontSize}
}

// Widened is the pen of a line that lies under some others, and is to show on both sides of them.
func Widened(pen canvas.Pen, covers int) canvas.Pen {
	pen.Width *= 1 + 1.6*vg.Length(min(covers, 3))
	return pen
}

// MarkInside draws a marker, unless its place is outside the axes.
func MarkInside(a *canvas.Area, at vg.Point, pen canvas.Pen) {
	if a.Inside(at) {
		a.DrawMarker(at, pen)
	}
}

// InUnitSquare reports whether positions on two axes lie inside them.
func InUnitSquare(u, v float64) bool { return u >= 0 && u <= 1 && v >= 0 && v <= 1 }

// VerticalLine draws a line from the bottom of a panel to its top.
func VerticalLine(a *canvas.Area, x float64, pen canvas.Pen) {
	a.Line([]float64{x, x}, []float64{a.Y.Min, a.Y.Max}, pen)
}

// DotRadius is smaller the more dots share a panel, and in a small panel, where they would hide what is under them.
func DotRadius(a *canvas.Area, dots int) vg.Length {
	width := a.Box.Size().X
	byCount := max(0.19*width/vg.Length(math.Sqrt(float64(dots))), 1.1)
	byWidth := max(width/70, 1.1)
	return min(byCount, byWidth, 3.4)
}

// Bands samples a colour scale at the middles of that many equal bands from 0 to 1.
func Bands(count int, scale func(position float64) color.NRGBA) []color.NRGBA {
	colors := make([]color.NRGBA, count)
	for i := range colors {
		colors[i] = scale((float64(i) + 0.5) / float64(count))
	}
	return colors
}

// SampleAxis returns evenly placed values from one end of an axis to the other, without their rounding errors.
func SampleAxis(axis canvas.Axis, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = run.Round(axis.Value(float64(i)/float64(count-1)), 12)
	}
	return values
}
