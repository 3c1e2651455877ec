// Package canvas draws figures with gonum/plot. A panel is a [plot.Plot] with our
// ticks and text plugged in; around the panels go a grid that aligns them and a
// legend off the data.
//
// Everything is a filled or stroked path. With no images and no fonts in a file,
// there is nothing for a viewer to flip, blur or substitute.
package canvas

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

// A Figure is a grid of panels, with a title above and a note below.
type Figure struct {
	Title, Note string
	KeepNote    bool // even where it crowds the panels
	Columns     int
	Panels      []*Panel       // row by row; nil leaves a gap
	Headings    map[int]string // above a panel, by its index

	Legend      []Entry
	LegendAt    Placement
	LegendBelow bool // even where there is room beside the panels
	Bar         *ColorBar

	// Width and Height are in inches. A zero Height follows from Shape, the
	// height of a panel's data over its width.
	Width, Height, Shape float64

	tiled bool // any number of columns will do
}

// A Panel is one pair of axes.
type Panel struct {
	Title, Subtitle string
	RowTitle        string // on its right
	X, Y            Axis
	Aspect          float64 // height over width of the data, if it must be kept
	Grid, Frameless bool
	Draw            func(a *Area)
}

// A Pen is how a series is drawn. A zero Width draws no line, and a zero Radius no marker.
type Pen struct {
	Color  color.NRGBA
	Width  vg.Length
	Dash   int // 0 is solid
	Marker Marker
	Radius vg.Length
	Hollow bool
}

// An Entry is one item of a legend.
type Entry struct {
	Label string
	Pen   Pen
}

// A ColorBar shows equal bands of colour along an axis, lowest first.
type ColorBar struct {
	Axis  Axis
	Bands []color.NRGBA
}

func (f *Figure) rows() int { return (len(f.Panels) + f.Columns - 1) / f.Columns }

// headed reports whether a row has a heading.
func (f *Figure) headed(row int) bool {
	for column := range f.Columns {
		if f.Headings[row*f.Columns+column] != "" {
			return true
		}
	}
	return false
}

// panel returns nil outside the grid.
func (f *Figure) panel(row, column int) *Panel {
	if i := row*f.Columns + column; column >= 0 && column < f.Columns && i < len(f.Panels) {
		return f.Panels[i]
	}
	return nil
}

// Tile chooses the columns and width for n panels of about that many inches each, to suit a slide.
func (f *Figure) Tile(n int, inches float64) {
	f.Columns, f.tiled = n, true
	if n > 4 {
		rows := max(2, int(math.Round(math.Sqrt(float64(n)/1.9))))
		f.Columns = (n + rows - 1) / rows
	}
	f.Fit(inches)
}

// Fit sets the width for the figure's columns of about that many inches each.
func (f *Figure) Fit(inches float64) {
	columns := float64(f.Columns)
	f.Width = max(6, min(columns*inches+1, max(12, 1.8*columns)))
}

// Resize fixes the size. Tiled panels are then tiled anew, if they come out larger.
func (f *Figure) Resize(width, height float64) { f.Width, f.Height = width, height }
