package figure

import (
	"image/color"

	"gonum.org/v1/plot/vg"

	"sweep/report/canvas"
)

// A cell is one square of a matrix.
type cell struct {
	column, row int // from the bottom left
	fill        color.NRGBA
	text        string
	crossed     bool
}

// drawCells paints a matrix, with each cell's text if all of them can be read.
func drawCells(a *canvas.Area, cells []cell) {
	size := a.At(1, 1).Sub(a.At(0, 0))
	style := a.Small().Centred()
	gap := min(0.6, 0.04*min(size.X, size.Y))
	for _, c := range cells {
		style = a.Fitted(style, vg.Point{X: 0.86 * size.X, Y: 0.95 * size.Y}, c.text)
		if style.Size < 0.5*a.Type {
			break
		}
	}
	legible := style.Size >= 0.5*a.Type
	for _, c := range cells {
		centre, half := a.At(float64(c.column), float64(c.row)), size.Scale(0.5).Sub(vg.Point{X: gap, Y: gap})
		a.Fill(vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}.Path(), c.fill)
		if style.Color = canvas.Readable(c.fill); legible {
			a.Write(c.text, style, centre)
		}
		if c.crossed {
			cross := crossPen(a.Theme, canvas.Pen{Color: canvas.Ink})
			cross.Radius = min(cross.Radius, 0.3*min(size.X, size.Y))
			if c.text != "" && legible {
				cross.Radius *= 0.6
				centre = centre.Add(half).Sub(vg.Point{X: 1.6 * cross.Radius, Y: 1.6 * cross.Radius})
			}
			a.Mark(centre, cross)
		}
	}
}

// ramp samples a colour scale for a colour bar.
func ramp(bands int, scale func(position float64) color.NRGBA) []color.NRGBA {
	colors := make([]color.NRGBA, bands)
	for i := range colors {
		colors[i] = scale((float64(i) + 0.5) / float64(bands))
	}
	return colors
}
