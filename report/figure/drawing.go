package figure

import (
	"sweep/core/run"
	"sweep/report/canvas"
)

// A drawing is what a kind makes of a figure.
type drawing struct {
	canvas.Figure
	description string // for readers who cannot see it

	header []string // of the numbers drawn
	rows   []rowSource
	table  [][]string // a few of them for the page, the header first

	frames []frame
}

// A frame is one picture of an animation.
type frame struct {
	step   int
	figure func() *canvas.Figure
}

// A rowSource makes rows of the CSV as they are written, since a history can be long.
type rowSource struct {
	count int
	fill  func(i int, row []run.Value) []run.Value
}

func (d *drawing) addRows(count int, fill func(i int, row []run.Value) []run.Value) {
	d.rows = append(d.rows, rowSource{count, fill})
}

func (d *drawing) addRow(values ...run.Value) {
	d.addRows(1, func(int, []run.Value) []run.Value { return values })
}

func (d *drawing) allRows(yield func([]run.Value) bool) {
	buffer := make([]run.Value, 0, len(d.header))
	for _, source := range d.rows {
		for i := range source.count {
			if !yield(source.fill(i, buffer)) {
				return
			}
		}
	}
}

// setAxes gives every panel the same axes.
func (d *drawing) setAxes(x, y canvas.Axis) {
	for _, p := range d.Panels {
		if p != nil {
			p.X, p.Y = x, y
		}
	}
}
