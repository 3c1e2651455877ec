// Package canvastest records what a figure draws, so that tests can read it as a person would. Only tests import it.
package canvastest

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas"
)

// A Recording is all that a figure draws.
type Recording struct {
	Figure   *canvas.Figure
	Page     vg.Point
	FontSize vg.Length // of ordinary text
	Panels   []*Panel  // row by row, without the gaps
	Marks              // what is not a panel's data: axes, titles, guides and the legend, in points on the page
}

// A Panel is one panel of a figure, with its marks in the units of its axes.
type Panel struct {
	*canvas.Panel
	Box vg.Rectangle // of the data, on the page
	Marks
}

// Marks holds what was drawn, each list from the bottom up.
type Marks struct {
	Lines []Line
	Fills []Fill
	Dots  []Dot
	Texts []Text
}

// A Point is a place in a panel or on the page.
type Point struct{ X, Y float64 }

// A Line is an unbroken stroke. Of a curved piece it holds only the ends.
type Line struct {
	Points []Point
	Color  color.NRGBA
	Width  vg.Length
	Dashed bool
	Curved bool
}

// A Fill is the inside of some closed loops.
type Fill struct {
	Loops [][]Point
	Color color.NRGBA
}

// A Dot is a marker.
type Dot struct {
	At Point
	canvas.Pen
}

// A Text is a label, with the point that it is anchored at.
type Text struct {
	Text    string
	At      Point
	Style   canvas.Style
	Corners [4]vg.Point // of its ink on the page, anticlockwise from the lower left
}

// Record draws a figure, and returns what it drew.
func Record(laidOut canvas.LaidOut) *Recording {
	width, height := laidOut.Inches()
	recording := &Recording{
		Figure: laidOut.Figure(),
		Page:   vg.Point{X: vg.Length(width) * vg.Inch, Y: vg.Length(height) * vg.Inch},
	}
	r := &recorder{page: &recording.Marks}
	for _, original := range recording.Figure.Panels {
		if original == nil {
			continue
		}
		panel := &Panel{Panel: original}
		recording.Panels = append(recording.Panels, panel)
		draw := original.Draw
		original.Draw = func(a *canvas.Area) {
			original.Draw = draw // a second call only looks for room for labels
			recording.FontSize = a.FontSize
			panel.Box = a.Box
			r.panel = panel
			draw(a)
			r.panel = nil
		}
	}
	laidOut.Draw(r)
	return recording
}

// A recorder is the [canvas.Recorder] behind [Record].
type recorder struct {
	vg.Canvas // nil: figures use no transform, font or image of gonum's
	page      *Marks
	panel     *Panel // the one whose data is being drawn, or nil

	color  color.NRGBA
	width  vg.Length
	dashed bool
}

func (r *recorder) SetColor(c color.Color) {
	if c == nil { // gonum's word for black
		c = color.Black
	}
	r.color = color.NRGBAModel.Convert(c).(color.NRGBA)
}

func (r *recorder) SetLineWidth(width vg.Length) { r.width = width }

func (r *recorder) SetLineDash(pattern []vg.Length, _ vg.Length) { r.dashed = len(pattern) > 0 }

// marks returns the lists that are being added to.
func (r *recorder) marks() *Marks {
	if r.panel == nil {
		return r.page
	}
	return &r.panel.Marks
}

// convert gives a point of the page the units of the panel that is being drawn, if there is one.
func (r *recorder) convert(p vg.Point) Point {
	if r.panel == nil {
		return Point{X: float64(p.X), Y: float64(p.Y)}
	}
	return r.panel.DataPoint(p)
}

// subpaths splits a path wherever the pen is lifted.
func (r *recorder) subpaths(path vg.Path) (lines []Line) {
	for _, step := range path {
		if step.Type == vg.CloseComp {
			continue
		}
		if step.Type == vg.MoveComp {
			lines = append(lines, Line{Color: r.color, Width: r.width, Dashed: r.dashed})
		}
		line := &lines[len(lines)-1]
		line.Points = append(line.Points, r.convert(step.Pos))
		line.Curved = line.Curved || step.Type == vg.CurveComp
	}
	return lines
}

func (r *recorder) Stroke(path vg.Path) {
	if r.width > 0 {
		r.marks().Lines = append(r.marks().Lines, r.subpaths(path)...)
	}
}

func (r *recorder) Fill(path vg.Path) {
	fill := Fill{Color: r.color}
	for _, loop := range r.subpaths(path) {
		fill.Loops = append(fill.Loops, loop.Points)
	}
	if fill.Loops != nil {
		r.marks().Fills = append(r.marks().Fills, fill)
	}
}

func (r *recorder) RecordMarker(at vg.Point, pen canvas.Pen) {
	r.marks().Dots = append(r.marks().Dots, Dot{At: r.convert(at), Pen: pen})
}

func (r *recorder) RecordText(text string, style canvas.Style, at vg.Point, outline vg.Path) {
	var upright []Point
	for _, step := range outline {
		p := rotate(step.Pos, -style.Angle)
		if step.Type != vg.CloseComp {
			upright = append(upright, Point{X: float64(p.X), Y: float64(p.Y)})
		}
	}
	if upright == nil { // only spaces
		return
	}
	low, high := Bounds(upright)
	recorded := Text{Text: text, At: r.convert(at), Style: style}
	for i, corner := range []Point{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}} {
		recorded.Corners[i] = rotate(vg.Point{X: vg.Length(corner.X), Y: vg.Length(corner.Y)}, style.Angle)
	}
	r.marks().Texts = append(r.marks().Texts, recorded)
}

// rotate turns a point anticlockwise about the origin.
func rotate(p vg.Point, angle float64) vg.Point {
	sin, cos := math.Sincos(angle)
	return vg.Point{X: p.X*vg.Length(cos) - p.Y*vg.Length(sin), Y: p.X*vg.Length(sin) + p.Y*vg.Length(cos)}
}
