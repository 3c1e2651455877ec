package canvas

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// A LayoutMetrics is the measurements by which a layout is judged.
type LayoutMetrics struct {
	Page    vg.Point
	Type    vg.Length
	Share   float64 // of the page, that the data areas take
	Ceiling float64 // the share that they would have without any text
	Areas   []vg.Rectangle
	Legend  vg.Rectangle // if it is inside a panel
	Texts   []TextBox
}

// TextBox is a text as it is drawn.
type TextBox struct {
	Text    string
	Size    vg.Length
	Corners [4]vg.Point // of its ink
}

// Measure draws the plate, and measures it.
func (p LaidOut) Measure() LayoutMetrics {
	l := p.layout
	s := LayoutMetrics{Page: l.size, Type: l.Type, Share: l.share(), Ceiling: l.ceiling()}
	for i, panel := range l.Panels {
		if panel != nil {
			s.Areas = append(s.Areas, l.dataArea(i))
		}
	}
	if l.plan.legend == inside {
		s.Legend = l.legend.box()
	}
	l.onWrite = func(text string, style Style, at vg.Point) {
		sin, cos := math.Sincos(style.Angle)
		style.Angle = 0
		ink, one := bounds(l.text.outline(nil, text, style, vg.Point{})), TextBox{Text: l.text.marked(text), Size: style.Size}
		for i, c := range []vg.Point{ink.Min, {X: ink.Max.X, Y: ink.Min.Y}, ink.Max, {X: ink.Min.X, Y: ink.Max.Y}} {
			one.Corners[i] = at.Add(vg.Point{X: c.X*vg.Length(cos) - c.Y*vg.Length(sin), Y: c.X*vg.Length(sin) + c.Y*vg.Length(cos)})
		}
		s.Texts = append(s.Texts, one)
	}
	p.raster(10)
	l.onWrite = nil
	return s
}
