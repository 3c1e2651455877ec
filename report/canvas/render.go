package canvas

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/raster"
)

// A Renderer lays out figures in one theme. It serves one goroutine.
type Renderer struct {
	theme      Theme
	typesetter *typeset.Typesetter
}

// NewRenderer returns a renderer for a theme.
func NewRenderer(theme Theme) *Renderer {
	return &Renderer{theme: theme, typesetter: typeset.New(theme.Fonts)}
}

// AllowMath names the texts that may hold formulas. Wherever one turns up in a figure, its $…$ is set as mathematics.
func (r *Renderer) AllowMath(texts ...string) { r.typesetter.AllowMath(texts...) }

// Missing lists the characters so far that no font has.
func (r *Renderer) Missing() []rune { return r.typesetter.Missing() }

// A LaidOut is a figure that has been laid out, ready for any format.
type LaidOut struct{ layout *layout }

// LayOut decides where everything in a figure goes.
func (r *Renderer) LayOut(f *Figure) LaidOut {
	return LaidOut{layout: chooseLayout(f, r.theme, r.typesetter)}
}

// LayOutLike lays out another frame of an animation, with this one's size and choices, so that nothing jumps.
func (l LaidOut) LayOutLike(f *Figure) LaidOut {
	f.Width, f.Height = l.Inches()
	f.Columns = l.layout.Columns
	return LaidOut{layout: newLayout(f, l.layout.plan, l.layout.typesetter)}
}

// Figure returns the figure that was laid out.
func (l LaidOut) Figure() *Figure { return l.layout.Figure }

// HasNote reports whether the layout found room for the figure's note.
func (l LaidOut) HasNote() bool { return l.layout.plan.showNote }

// Inches returns the figure's width and height.
func (l LaidOut) Inches() (width, height float64) {
	return float64(l.layout.page.X / vg.Inch), float64(l.layout.page.Y / vg.Inch)
}

// Draw draws the figure on a canvas of its size.
func (l LaidOut) Draw(surface vg.Canvas) { l.layout.draw(surface) }

// rasterize draws the figure on a new canvas of pixels.
func (l LaidOut) rasterize(dpi int) *raster.Canvas {
	pixels := func(inches float64) int { return max(1, int(math.Round(inches*float64(dpi)))) }
	width, height := l.Inches()
	surface := raster.New(pixels(width), pixels(height), dpi)
	l.Draw(surface)
	return surface
}

// EncodePNG returns the figure as a PNG file.
func (l LaidOut) EncodePNG(dpi int) []byte { return l.rasterize(dpi).PNG() }

// A GIFEncoder collects figures of one size as the frames of a GIF.
type GIFEncoder struct {
	frames *raster.GIFEncoder
	dpi    int
}

// NewGIFEncoder starts a GIF whose palette has the required colours, and this figure's commonest ones.
func (l LaidOut) NewGIFEncoder(dpi int, required []color.NRGBA) *GIFEncoder {
	return &GIFEncoder{frames: raster.NewGIFEncoder(l.rasterize(dpi), required), dpi: dpi}
}

// Add appends a frame, shown for that many hundredths of a second, and returns it as a PNG.
func (e *GIFEncoder) Add(frame LaidOut, delay int) []byte {
	return e.frames.Add(frame.rasterize(e.dpi), delay)
}

// Encode returns the GIF, which loops.
func (e *GIFEncoder) Encode() ([]byte, error) { return e.frames.Encode() }
