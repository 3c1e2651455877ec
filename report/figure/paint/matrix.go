package paint

import (
	"image/color"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
)

// MaxMatrixSide is how many rows, and how many columns, of a large matrix are shown.
const MaxMatrixSide = 40

// A Cell is one rectangle of a matrix.
type Cell struct {
	Column, Row int // from the bottom left
	Fill        color.NRGBA
	Text        string
	Diverged    bool // it gets a cross
	Winner      bool // it gets a star, and bold text
}

// Edges are the values on the horizontal and the vertical axis at which cells begin and end.
type Edges struct{ X, Y []float64 }

// EvenEdges are those of that many cells on an axis of names, where cell i is centred on i.
func EvenEdges(cells int) []float64 {
	edges := make([]float64, cells+1)
	for i := range edges {
		edges[i] = float64(i) - 0.5
	}
	return edges
}

// box is the part of a cell that lies inside the axes, less a gap.
func (c Cell) box(a *canvas.Area, edges Edges) vg.Rectangle {
	low := a.At(edges.X[c.Column], edges.Y[c.Row])
	low = vg.Point{X: max(low.X, a.Box.Min.X), Y: max(low.Y, a.Box.Min.Y)}
	high := a.At(edges.X[c.Column+1], edges.Y[c.Row+1])
	high = vg.Point{X: min(high.X, a.Box.Max.X), Y: min(high.Y, a.Box.Max.Y)}
	gap := max(0, min(0.6, 0.04*min(high.X-low.X, high.Y-low.Y)))
	inset := vg.Point{X: gap, Y: gap}
	return vg.Rectangle{Min: low.Add(inset), Max: high.Sub(inset)}
}

// Matrix paints cells, with their texts if all of those can be read.
func Matrix(a *canvas.Area, cells []Cell, edges Edges) {
	visible := lists.Filter(cells, func(c Cell) bool {
		size := c.box(a, edges).Size()
		return size.X > 0.01 && size.Y > 0.01
	})
	if len(visible) == 0 {
		return
	}
	style, legible := fitTexts(a, visible, edges)
	for _, c := range visible {
		box := c.box(a, edges)
		a.Fill(box.Path(), c.Fill)
		if legible {
			style.Color = canvas.TextColorOn(c.Fill)
			style.Bold = c.Winner
			a.DrawText(c.Text, style, box.Min.Add(box.Size().Scale(0.5)))
		}
		hasText := legible && c.Text != ""
		switch {
		case c.Winner:
			star := WinnerPen(a.Theme)
			star.Radius *= 1.4
			markCell(a, box, star, hasText)
		case c.Diverged:
			markCell(a, box, CrossPen(a.Theme, canvas.Ink), hasText)
		}
	}
}

// fitTexts finds the largest type in which every cell's text fits, and reports whether that can be read.
func fitTexts(a *canvas.Area, cells []Cell, edges Edges) (style canvas.Style, legible bool) {
	style = a.SmallStyle().Centred()
	first := cells[0].box(a, edges).Size()
	style.Size = min(max(style.Size, min(first.X, first.Y)/5), 1.25*a.FontSize) // large cells get large numbers
	for _, c := range cells {
		size := c.box(a, edges).Size()
		style = a.ShrinkToFit(style, vg.Point{X: 0.9 * size.X, Y: size.Y}, c.Text)
		if style.Size < 0.5*a.FontSize {
			return style, false
		}
	}
	return style, true
}

// markCell puts a marker in the middle of a cell, or in its corner if it has a text.
func markCell(a *canvas.Area, box vg.Rectangle, pen canvas.Pen, hasText bool) {
	size := box.Size()
	pen.Radius = min(pen.Radius, 0.3*min(size.X, size.Y))
	at := box.Min.Add(size.Scale(0.5))
	if hasText {
		pen.Radius *= 0.6
		at = box.Max.Sub(vg.Point{X: 1.6 * pen.Radius, Y: 1.6 * pen.Radius})
	}
	a.DrawMarker(at, pen)
}
