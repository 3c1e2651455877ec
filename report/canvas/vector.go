//go:build !js

package canvas

import (
	"bytes"
	"fmt"
	"image/color"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

func init() {
	// With these a PDF is the same bytes every time.
	epoch := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	fpdf.SetDefaultCreationDate(epoch)
	fpdf.SetDefaultModificationDate(epoch)
	fpdf.SetDefaultCatalogSort(true)
}

// EncodeVector returns the figure as a file in the format "svg" or "pdf".
func (l LaidOut) EncodeVector(format string) ([]byte, error) {
	page := l.layout.page
	var file vg.CanvasWriterTo
	switch format {
	case "svg":
		file = vgsvg.New(page.X, page.Y)
	case "pdf":
		file = straightAlphaCanvas{CanvasWriterTo: vgpdf.New(page.X, page.Y)}
	default:
		return nil, fmt.Errorf("unknown format %q", format)
	}
	file.SetColor(White)
	file.Fill(vg.Rectangle{Max: page}.Path())
	l.Draw(bluntCornerCanvas{Canvas: file})
	var out bytes.Buffer
	_, err := file.WriteTo(&out)
	return out.Bytes(), err
}

// A straightAlphaCanvas hands the PDF canvas colours that are not premultiplied. It would
// otherwise apply their alpha twice, and make translucent colours muddy.
type straightAlphaCanvas struct{ vg.CanvasWriterTo }

func (s straightAlphaCanvas) SetColor(c color.Color) {
	if c == nil { // as in gonum
		c = color.Black
	}
	straight := color.NRGBAModel.Convert(c).(color.NRGBA)
	s.CanvasWriterTo.SetColor(color.RGBA(straight))
}

// A bluntCornerCanvas breaks a line at its sharp corners. SVG and PDF mitre them, and the
// spikes of a zigzag would reach far beyond its values.
type bluntCornerCanvas struct{ vg.Canvas }

func (b bluntCornerCanvas) Stroke(path vg.Path) {
	broken := make(vg.Path, 0, len(path))
	for i, step := range path {
		if i >= 2 && step.Type == vg.LineComp && path[i-1].Type == vg.LineComp {
			corner := path[i-1].Pos
			in, out := corner.Sub(path[i-2].Pos), step.Pos.Sub(corner)
			if in.Dot(out) < -1e-9 {
				broken.Move(corner)
			}
		}
		broken = append(broken, step)
	}
	b.Canvas.Stroke(broken)
}
