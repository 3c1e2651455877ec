package canvas

import (
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// A handler is the [text.Handler] through which gonum's axes measure and set our text.
type handler struct{ *Painter }

func (s *Painter) textStyle(style Style) text.Style {
	return text.Style{Font: font.Font{Size: style.Size}, Rotation: style.Angle, Handler: handler{s},
		XAlign: text.XAlignment(-style.AlignX), YAlign: text.YAlignment(-style.AlignY)}
}

func (handler) Cache() *font.Cache      { return nil } // the fonts are the typesetter's
func (handler) Lines(s string) []string { return strings.Split(s, "\n") }

// Extents has no descent, so that gonum's boxes are those of [Painter.Measure].
func (handler) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: lineHeight * f.Size, Height: lineHeight * f.Size}
}

func (h handler) Box(s string, f font.Font) (width, height, depth vg.Length) {
	size := h.Measure(s, Style{Size: f.Size})
	return size.X, max(size.Y, lineHeight*f.Size), 0
}

func (h handler) Draw(_ vg.Canvas, s string, style text.Style, at vg.Point) {
	h.Write(s, Style{Size: style.Font.Size, Angle: style.Rotation, AlignX: vg.Length(-style.XAlign), AlignY: vg.Length(-style.YAlign)}, at)
}
