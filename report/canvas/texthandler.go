package canvas

import (
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas/typeset"
)

// A textHandler is the [text.Handler] through which gonum's axes measure and draw our text.
type textHandler struct{ painter *Painter }

// gonumStyle returns a style in gonum's form, with the painter as its handler.
func (p *Painter) gonumStyle(style Style) text.Style {
	return text.Style{
		Font:     font.Font{Size: style.Size},
		Rotation: style.Angle,
		XAlign:   text.XAlignment(-style.AlignX),
		YAlign:   text.YAlignment(-style.AlignY),
		Handler:  textHandler{painter: p},
	}
}

// Cache returns nil, since the fonts are the typesetter's.
func (textHandler) Cache() *font.Cache { return nil }

func (textHandler) Lines(s string) []string { return strings.Split(s, "\n") }

// Extents has no descent, so that gonum's boxes are the typesetter's.
func (textHandler) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: typeset.LineHeight * f.Size, Height: typeset.LineHeight * f.Size}
}

func (h textHandler) Box(s string, f font.Font) (width, height, depth vg.Length) {
	size := h.painter.TextSize(s, Style{Size: f.Size})
	return size.X, max(size.Y, typeset.LineHeight*f.Size), 0
}

func (h textHandler) Draw(_ vg.Canvas, s string, style text.Style, at vg.Point) {
	ours := Style{Size: style.Font.Size, Angle: style.Rotation}
	h.painter.DrawText(s, ours.Aligned(vg.Length(-style.XAlign), vg.Length(-style.YAlign)), at)
}
