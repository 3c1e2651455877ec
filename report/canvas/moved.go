package canvas

import (
	"image/color"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/raster"
)

//go:fix inline
type Fonts = typeset.Fonts

//go:fix inline
func NewFonts(file []byte) (*typeset.Fonts, error) { return typeset.NewFonts(file) }

//go:fix inline
func CheckFont(file []byte) error { return typeset.CheckFont(file) }

//go:fix inline
func LoadFonts() { typeset.LoadFonts() }

//go:fix inline
func MissingMessage(missing []rune) string { return typeset.MissingMessage(missing) }

//go:fix inline
func Math(text string) string { return typeset.Math(text) }

//go:fix inline
func (l LaidOut) PNG(dpi, _ int) []byte { return l.EncodePNG(dpi) }

//go:fix inline
func NewGIFEncoder(typical LaidOut, dpi, _ int, required []color.NRGBA) *GIFEncoder {
	return typical.NewGIFEncoder(dpi, required)
}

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
	m := &LayoutMetrics{Canvas: raster.New(1, 1, 72)}
	p.Draw(m)
	for i, panel := range p.Figure().Panels {
		if panel != nil {
			m.Areas = append(m.Areas, p.layout.dataBox(i))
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
