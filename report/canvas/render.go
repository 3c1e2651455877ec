package canvas

import (
	"bytes"
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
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

// A Renderer draws figures in one theme. It serves one goroutine.
type Renderer struct {
	theme Theme
	text  *typesetter
}

// NewRenderer returns a renderer for a theme.
func NewRenderer(theme Theme) *Renderer { return &Renderer{theme, newTypesetter(theme.Fonts)} }

// AllowMath names the texts that are the manifest's own. Wherever one of them turns up in a figure, it is set as by [Math].
func (r *Renderer) AllowMath(texts ...string) {
	texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !strings.Contains(text, "$") })
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }) // the longest wins
	var pairs []string
	for _, text := range slices.Compact(texts) {
		pairs = append(pairs, text, Math(text))
	}
	if pairs != nil {
		r.text.authored = strings.NewReplacer(pairs...)
	}
}

// Missing lists the characters so far that no font has.
func (r *Renderer) Missing() []rune { return slices.Sorted(slices.Values(r.text.missing)) }

// A LaidOut is a figure that has been laid out, ready for any format.
type LaidOut struct{ layout *layout }

// LayOut lays a figure out.
func (r *Renderer) LayOut(f *Figure) LaidOut { return LaidOut{arrange(f, r.theme, r.text)} }

// LayOutLike lays out another frame of a film, with the plate's size and choices, so that nothing jumps.
func (p LaidOut) LayOutLike(f *Figure) LaidOut {
	f.Width, f.Height = p.Inches()
	f.Columns = p.layout.Columns
	return LaidOut{p.layout.plan.lay(f, p.layout.text)}
}

// Figure returns the figure that was laid out.
func (p LaidOut) Figure() *Figure { return p.layout.Figure }

// Draw draws the figure on a canvas of its size.
func (p LaidOut) Draw(surface vg.Canvas) { p.layout.draw(surface) }

// HasNote reports whether the figure's note is on the plate.
func (p LaidOut) HasNote() bool { return p.layout.plan.noted }

// Inches returns the plate's width and height.
func (p LaidOut) Inches() (width, height float64) {
	return float64(p.layout.size.X / vg.Inch), float64(p.layout.size.Y / vg.Inch)
}

func (p LaidOut) raster(dpi int) *raster {
	width, height := p.Inches()
	surface := newRaster(max(1, int(math.Round(width*float64(dpi)))), max(1, int(math.Round(height*float64(dpi)))), dpi)
	p.layout.draw(surface)
	return surface
}

// PNG draws the plate as a PNG file, on up to that many cores.
func (p LaidOut) PNG(dpi, workers int) []byte { return p.raster(dpi).png(workers, nil) }

// Vector draws the plate as "svg" or "pdf".
func (p LaidOut) Vector(format string) ([]byte, error) {
	size := p.layout.size
	var file vg.CanvasWriterTo
	switch format {
	case "svg":
		file = vgsvg.New(size.X, size.Y)
	case "pdf":
		file = straightAlpha{vgpdf.New(size.X, size.Y)}
	default:
		return nil, fmt.Errorf("unknown format %q", format)
	}
	file.SetColor(White)
	file.Fill(vg.Rectangle{Max: size}.Path())
	p.layout.draw(bluntCorners{file})
	var out bytes.Buffer
	_, err := file.WriteTo(&out)
	return out.Bytes(), err
}

// straightAlpha hands the PDF canvas colours that are not premultiplied. It would
// otherwise apply their alpha twice, and make translucent colours muddy.
type straightAlpha struct{ vg.CanvasWriterTo }

func (s straightAlpha) SetColor(c color.Color) {
	s.CanvasWriterTo.SetColor(color.RGBA(straight(c)))
}

// straight takes nil for black, as gonum does.
func straight(c color.Color) color.NRGBA {
	return color.NRGBAModel.Convert(cmp.Or[color.Color](c, color.Black)).(color.NRGBA)
}

// bluntCorners breaks a line at its sharp corners. SVG and PDF mitre them, and the
// spikes of a zigzag would reach far beyond its values.
type bluntCorners struct{ vg.Canvas }

func (b bluntCorners) Stroke(path vg.Path) {
	broken := make(vg.Path, 0, len(path))
	for i, step := range path {
		if i >= 2 && step.Type == vg.LineComp && path[i-1].Type == vg.LineComp {
			if corner := path[i-1].Pos; corner.Sub(path[i-2].Pos).Dot(step.Pos.Sub(corner)) < -1e-9 {
				broken.Move(corner)
			}
		}
		broken = append(broken, step)
	}
	b.Canvas.Stroke(broken)
}
