package canvas

import "gonum.org/v1/plot/vg"

// LayoutMetrics lists the texts of a figure.
type LayoutMetrics struct {
	vg.Canvas
	Texts []TextBox
	Areas []vg.Rectangle
}

// A TextBox is a text of a figure.
type TextBox struct{ Text string }

// Measure lists the texts of a figure. Use canvastest.Record(p).AllTexts() instead.
func (p LaidOut) Measure() *LayoutMetrics {
	m := &LayoutMetrics{Canvas: newRaster(1, 1, 72)}
	p.Draw(m)
	for i, panel := range p.Figure().Panels {
		if panel != nil {
			m.Areas = append(m.Areas, p.layout.dataArea(i))
		}
	}
	return m
}

// RecordMarker does nothing.
func (m *LayoutMetrics) RecordMarker(vg.Point, Pen) {}

// RecordText notes a text.
func (m *LayoutMetrics) RecordText(text string, _ Style, _ vg.Point, _ vg.Path) {
	m.Texts = append(m.Texts, TextBox{Text: text})
}
