package canvas

import (
	"image"
	"image/color"
	"math"
	"math/bits"

	"git.sr.ht/~sbinet/gg"
	freetype "github.com/golang/freetype/raster"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// raster is gonum's image canvas with faster fills, which are most of
// a decision boundary. It uses the same rasteriser, but only within a path's
// bounds, and copies solid runs instead of blending them. No transform may be set.
type raster struct {
	*vgimg.Canvas
	image       *image.RGBA
	scale       float64 // pixels per point
	color       color.NRGBA
	rasterizers map[int]*freetype.Rasterizer // by the bits of their height
}

func newRaster(width, height, dpi int) *raster {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	context := gg.NewContextForRGBA(img)
	context.SetLineCapButt()
	context.InvertY()
	return &raster{
		Canvas: vgimg.NewWith(vgimg.UseImageWithContext(img, context), vgimg.UseDPI(dpi)),
		image:  img, scale: float64(dpi) / 72, rasterizers: map[int]*freetype.Rasterizer{},
	}
}

func (r *raster) SetColor(c color.Color) {
	r.color = straight(c)
	r.Canvas.SetColor(c)
}

// rasterizer returns a clear one of at least that height. Resizing one would throw its buffers away.
func (r *raster) rasterizer(height int) *freetype.Rasterizer {
	class := bits.Len(uint(height))
	if r.rasterizers[class] == nil {
		r.rasterizers[class] = freetype.NewRasterizer(r.image.Rect.Dx(), 1<<class)
		r.rasterizers[class].UseNonZeroWinding = true
	}
	r.rasterizers[class].Clear()
	return r.rasterizers[class]
}

func (r *raster) Fill(path vg.Path) {
	if len(path) == 0 {
		return
	}
	dst := r.image
	top := fixed.I(dst.Rect.Dy())
	pixel := func(p vg.Point) fixed.Point26_6 {
		return fixed.Point26_6{X: fixed.Int26_6(float64(p.X)*r.scale*64 + 0.5), Y: top - fixed.Int26_6(float64(p.Y)*r.scale*64+0.5)}
	}
	lowest, highest := vg.Length(math.Inf(1)), vg.Length(math.Inf(-1))
	for _, step := range path {
		if step.Type != vg.CloseComp {
			lowest, highest = min(lowest, step.Pos.Y), max(highest, step.Pos.Y)
		}
		for _, control := range step.Control {
			lowest, highest = min(lowest, control.Y), max(highest, control.Y)
		}
	}
	first, last := max(0, pixel(vg.Point{Y: highest}).Y.Floor()), min(dst.Rect.Dy(), pixel(vg.Point{Y: lowest}).Y.Ceil())
	z := r.rasterizer(max(0, last-first))
	z.Dy, top = first, top-fixed.I(first)
	start := pixel(path[0].Pos)
	z.Start(start)
	for _, step := range path[1:] {
		switch step.Type {
		case vg.MoveComp:
			z.Add1(start)
			start = pixel(step.Pos)
			z.Start(start)
		case vg.LineComp:
			z.Add1(pixel(step.Pos))
		case vg.CurveComp:
			z.Add3(pixel(step.Control[0]), pixel(step.Control[1]), pixel(step.Pos))
		}
	}
	z.Add1(start)
	z.Rasterize(freetype.PainterFunc(func(spans []freetype.Span, _ bool) { paint(dst, spans, r.color) }))
}

func paint(dst *image.RGBA, spans []freetype.Span, c color.NRGBA) {
	for _, s := range spans {
		if s.Y >= dst.Rect.Max.Y || s.X0 >= dst.Rect.Max.X {
			continue
		}
		run := dst.Pix[s.Y*dst.Stride:][4*s.X0 : 4*min(s.X1, dst.Rect.Max.X)]
		alpha := (s.Alpha >> 8 * uint32(c.A)) / 255
		if alpha == 255 {
			run[0], run[1], run[2], run[3] = c.R, c.G, c.B, 255
			for done := 4; done < len(run); done *= 2 {
				copy(run[done:], run[:done])
			}
			continue
		}
		source := [4]uint32{uint32(c.R) * alpha, uint32(c.G) * alpha, uint32(c.B) * alpha, 255 * alpha}
		for ; len(run) >= 4; run = run[4:] {
			blend((*[4]uint8)(run), source, 255-alpha)
		}
	}
}

// blend puts a premultiplied colour, scaled by 255, over a pixel of which it lets some through.
func blend(pixel *[4]uint8, source [4]uint32, through uint32) {
	pixel[0] = uint8((source[0] + uint32(pixel[0])*through + 127) / 255)
	pixel[1] = uint8((source[1] + uint32(pixel[1])*through + 127) / 255)
	pixel[2] = uint8((source[2] + uint32(pixel[2])*through + 127) / 255)
	pixel[3] = uint8((source[3] + uint32(pixel[3])*through + 127) / 255)
}
