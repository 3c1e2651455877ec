package figure

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas"
)

// A cell is one square of a matrix.
type cell struct {
	column, row int // from the bottom left
	fill        color.NRGBA
	text        string
	crossed     bool
	best        bool
}

// A cellEdge is where the cell of that index begins, along the horizontal (0) or the vertical (1).
type cellEdge func(direction, index int) float64

func evenEdges(_, index int) float64 { return float64(index) - 0.5 }

// box is the part of the cell that the axes hold, less a gap.
func (c cell) box(a *canvas.Area, edges cellEdge) vg.Rectangle {
	low, high := a.At(edges(0, c.column), edges(1, c.row)), a.At(edges(0, c.column+1), edges(1, c.row+1))
	low = vg.Point{X: max(low.X, a.Box.Min.X), Y: max(low.Y, a.Box.Min.Y)}
	high = vg.Point{X: min(high.X, a.Box.Max.X), Y: min(high.Y, a.Box.Max.Y)}
	gap := max(0, min(0.6, 0.04*min(high.X-low.X, high.Y-low.Y)))
	return vg.Rectangle{Min: low.Add(vg.Point{X: gap, Y: gap}), Max: high.Sub(vg.Point{X: gap, Y: gap})}
}

// drawCells paints a matrix, with each cell's text if all of them can be read.
func drawCells(a *canvas.Area, cells []cell, edges cellEdge) {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c cell) bool {
		size := c.box(a, edges).Size()
		return !(size.X > 0.01 && size.Y > 0.01)
	})
	style, legible := a.SmallStyle().Centred(), true
	if len(cells) > 0 { // large cells get large numbers
		size := cells[0].box(a, edges).Size()
		style.Size = min(max(style.Size, min(size.X, size.Y)/5), 1.25*a.FontSize)
	}
	for i := 0; legible && i < len(cells); i++ {
		size := cells[i].box(a, edges).Size()
		style = a.ShrinkToFit(style, vg.Point{X: 0.9 * size.X, Y: size.Y}, cells[i].text)
		legible = style.Size >= 0.5*a.FontSize
	}
	for _, c := range cells {
		box := c.box(a, edges)
		size, half := box.Size(), box.Size().Scale(0.5)
		centre := box.Min.Add(half)
		a.Fill(box.Path(), c.fill)
		style.Color, style.Bold = canvas.TextColorOn(c.fill), c.best
		if legible {
			a.DrawText(c.text, style, centre)
		}
		if c.crossed || c.best {
			cross := crossPen(a.Theme, canvas.Pen{Color: canvas.Ink})
			if c.best {
				cross = winnerPen(a.Theme)
				cross.Radius *= 1.4
			}
			cross.Radius = min(cross.Radius, 0.3*min(size.X, size.Y))
			if c.text != "" && legible {
				cross.Radius *= 0.6
				centre = centre.Add(half).Sub(vg.Point{X: 1.6 * cross.Radius, Y: 1.6 * cross.Radius})
			}
			a.DrawMarker(centre, cross)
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
