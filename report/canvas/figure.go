// Package canvas lays out a figure and draws it with gonum/plot. A panel is a [plot.Plot] with our
// ticks and text plugged in; around the panels go a grid that aligns them and a legend off the data.
//
// Everything is a filled or stroked path. With no images and no fonts in a file,
// there is nothing for a viewer to flip, blur or substitute.
package canvas

import (
	"image/color"
	"math"
)

// A Figure is a grid of panels, with a title above and a note below.
type Figure struct {
	Title, Note string
	KeepNote    bool // even where it crowds the panels
	Columns     int
	Panels      []*Panel       // row by row; nil leaves a gap
	Headings    map[int]string // above a panel, by its index

	Legend      []LegendEntry
	LegendAt    Placement
	LegendBelow bool // even where there is room beside the panels
	Bar         *ColorBar

	Width       float64 // in inches
	Height      float64 // in inches; if it is 0, it follows from the panels' aspect
	PanelAspect float64 // the height of a panel's data over its width

	anyColumns bool // the layout may change the number of columns
}

// A Panel is one pair of axes.
type Panel struct {
	Title, Subtitle string
	RowTitle        string // on its right
	X, Y            Axis
	Aspect          float64 // height over width of the data, if it must be kept
	Grid            bool    // horizontal grid lines, and a frame on two sides only
	Frameless       bool
	Draw            func(a *Area) // may be called more than once
}

// A LegendEntry is one item of a legend.
type LegendEntry struct {
	Label string
	Pen   Pen
}

// A ColorBar shows equal bands of colour along an axis, lowest first.
type ColorBar struct {
	Axis  Axis
	Bands []color.NRGBA
}

func (f *Figure) rowCount() int { return (len(f.Panels) + f.Columns - 1) / f.Columns }

// hasHeading reports whether any panel of a row has a heading.
func (f *Figure) hasHeading(row int) bool {
	for column := range f.Columns {
		if f.Headings[row*f.Columns+column] != "" {
			return true
		}
	}
	return false
}

// panelAt returns nil for a gap, and outside the grid.
func (f *Figure) panelAt(row, column int) *Panel {
	i := row*f.Columns + column
	if column < 0 || column >= f.Columns || i >= len(f.Panels) {
		return nil
	}
	return f.Panels[i]
}

// Tile chooses the columns and width for n panels of about that many inches each, to suit a slide.
func (f *Figure) Tile(n int, inches float64) {
	f.anyColumns = true
	f.Columns = n
	if n > 4 {
		rows := max(2, int(math.Round(math.Sqrt(float64(n)/1.9))))
		f.Columns = (n + rows - 1) / rows
	}
	f.SetColumnWidth(inches)
}

// SetColumnWidth sets the figure's width so that each column gets about that many inches.
func (f *Figure) SetColumnWidth(inches float64) {
	columns := float64(f.Columns)
	widest := max(12, 1.8*columns)
	f.Width = max(6, min(columns*inches+1, widest))
}

// Resize fixes the size, in inches. Tiled panels are then tiled anew, if they come out larger.
func (f *Figure) Resize(width, height float64) { f.Width, f.Height = width, height }
