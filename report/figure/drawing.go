package figure

import "github.com/sweep/sweep/report/canvas"

// A drawing is what a kind makes of a figure.
type drawing struct {
	canvas.Figure
	description string // for readers who cannot see it

	table [][]string // a few of the numbers for the page, the header first

	frames []frame
}

// A frame is one picture of an animation.
type frame struct {
	step   int
	figure func() *canvas.Figure
}

// setAxes gives every panel the same axes.
func (d *drawing) setAxes(x, y canvas.Axis) {
	for _, p := range d.Panels {
		if p != nil {
			p.X, p.Y = x, y
		}
	}
}
