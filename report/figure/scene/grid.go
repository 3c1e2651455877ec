package scene

import (
	"slices"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/report/canvas"
)

// A Cell is one place in a figure's grid. It holds any number of panels, under a heading.
type Cell struct {
	Row, Column int
	Heading     string
	Panels      []*canvas.Panel
}

// Arrange puts cells, which come row by row, into a figure, with panels of about that many inches across.
// A cell's panels wrap after width of them. Cells that have the same place go one under another.
func Arrange(f *canvas.Figure, cells []Cell, width int, inches float64) {
	columns, longest := 1, 1
	for _, c := range cells {
		columns = max(columns, c.Column+1)
		longest = max(longest, len(c.Panels))
	}
	if columns > 1 {
		width = max(2, MaxPerSide/columns/2*2) // even, to keep pairs of panels together
	}
	width = min(width, longest)

	f.Columns = columns * width
	f.Panels = nil
	f.Headings = map[int]string{}
	nextLine := make([]int, columns) // the first free line of panels, in each column of cells
	for i, c := range cells {
		if i > 0 && c.Row != cells[i-1].Row {
			nextLine = slices.Repeat([]int{slices.Max(nextLine)}, columns)
		}
		first := nextLine[c.Column]*f.Columns + c.Column*width
		nextLine[c.Column] += (len(c.Panels) + width - 1) / width
		for len(f.Panels) < slices.Max(nextLine)*f.Columns {
			f.Panels = append(f.Panels, nil)
		}
		f.Headings[first] = c.Heading
		for k, p := range c.Panels {
			f.Panels[first+k/width*f.Columns+k%width] = p
		}
	}
	f.SetColumnWidth(inches)
}

// EvenWidth is how many panels to put on a line, so that count of them fill lines of up to limit evenly.
func EvenWidth(count, limit int) int {
	lines := (count + limit - 1) / limit
	return (count + lines - 1) / lines
}

// ShapeAsPlots sizes a figure of ordinary plots: one fills a slide's width, and several share it.
func (d *Drawing) ShapeAsPlots() {
	switch {
	case len(d.Panels) == 1:
		d.Width = 7
		d.PanelAspect = 0.68
	case d.Columns == 1:
		d.Width = 8
		d.PanelAspect = 0.4
	default:
		d.PanelAspect = 0.8
	}
}

// ShapeByAspect gives the panels of a figure room for the tallest of their fixed aspects.
func (d *Drawing) ShapeByAspect() {
	d.PanelAspect = 0
	for _, p := range d.Panels {
		if p != nil {
			d.PanelAspect = max(d.PanelAspect, p.Aspect)
		}
	}
}

// SquareAspect is for a panel that looks best square but shows no distances, and so may fill a given `size`.
func (s *Scene) SquareAspect() float64 {
	if s.Spec.Has(manifest.Size) {
		return 0
	}
	return 1
}
