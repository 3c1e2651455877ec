package canvastest

import (
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas"
)

// AllTexts lists the texts inside the panels and around them.
func (r *Recording) AllTexts() []Text {
	texts := slices.Clone(r.Texts)
	for _, p := range r.Panels {
		texts = append(texts, p.Texts...)
	}
	return texts
}

// Text returns all the figure's texts, one after another on lines of their own.
func (r *Recording) Text() string {
	var all strings.Builder
	for _, text := range r.AllTexts() {
		all.WriteString(text.Text + "\n")
	}
	return all.String()
}

// LegendFrame returns the corners of a legend that lies inside a panel. No other line outside the data is curved.
func (r *Recording) LegendFrame() (low, high Point, found bool) {
	for _, line := range r.Lines {
		if line.Curved {
			low, high = Bounds(line.Points)
			return low, high, true
		}
	}
	return low, high, false
}

// DataPoint converts a point on the page to the units of the panel's axes.
func (p *Panel) DataPoint(onPage vg.Point) Point {
	value := func(axis *canvas.Axis, share vg.Length) float64 {
		return axis.Value(float64(share) / axis.Position(axis.Max)) // an off-scale band takes some of the length
	}
	offset := onPage.Sub(p.Box.Min)
	size := p.Box.Size()
	return Point{X: value(&p.X, offset.X/size.X), Y: value(&p.Y, offset.Y/size.Y)}
}

// ColorAt returns the colour of the topmost fill at a point, or white.
func (m *Marks) ColorAt(p Point) color.NRGBA {
	for _, fill := range slices.Backward(m.Fills) {
		if fill.Contains(p) {
			return fill.Color
		}
	}
	return canvas.White
}

// Contains reports whether the fill's loops wind around a point.
func (f Fill) Contains(p Point) bool {
	winding := 0
	for _, loop := range f.Loops {
		for i, from := range loop {
			to := loop[(i+1)%len(loop)]
			crosses := (from.Y > p.Y) != (to.Y > p.Y)
			if !crosses || from.X+(to.X-from.X)*(p.Y-from.Y)/(to.Y-from.Y) < p.X {
				continue
			}
			if to.Y > from.Y {
				winding++
			} else {
				winding--
			}
		}
	}
	return winding != 0
}

// Bounds returns the lower left and upper right corners of the box around some points.
func Bounds(points []Point) (low, high Point) {
	low, high = points[0], points[0]
	for _, p := range points {
		low = Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
		high = Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	return low, high
}

// Centre returns the middle of the box around some points.
func Centre(points []Point) Point {
	low, high := Bounds(points)
	return Point{X: (low.X + high.X) / 2, Y: (low.Y + high.Y) / 2}
}
