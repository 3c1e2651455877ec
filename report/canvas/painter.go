package canvas

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/raster"
)

// A Style says how to set text.
type Style = typeset.Style

// A Painter draws shapes and text in a theme, in points from the lower left corner of the page.
type Painter struct {
	Theme
	surface    vg.Canvas
	typesetter *typeset.Typesetter
	penScale   vg.Length // the factor by which the layout has shrunk the text; lines and dots follow it
	rings      []ring    // of the panel that is being drawn
	pathBuffer vg.Path   // reused for long paths
}

// A Recorder is a canvas that takes markers and text as such, where any other gets only their outlines.
type Recorder interface {
	vg.Canvas
	RecordMarker(at vg.Point, pen Pen)
	RecordText(text string, style Style, at vg.Point, outline vg.Path)
}

// Fill paints the inside of a path.
func (p *Painter) Fill(path vg.Path, c color.NRGBA) {
	if len(path) > 0 && c.A > 0 {
		p.surface.SetColor(c)
		p.surface.Fill(path)
	}
}

// Stroke draws along a path.
func (p *Painter) Stroke(path vg.Path, pen Pen) {
	if len(path) > 1 && pen.Width > 0 {
		c := draw.Canvas{Canvas: p.surface}
		c.SetLineStyle(pen.lineStyle())
		c.Stroke(path)
	}
}

// Segment draws a straight line.
func (p *Painter) Segment(from, to vg.Point, pen Pen) { p.Stroke(openPath([]vg.Point{from, to}), pen) }

// DrawMarker draws the pen's marker. An opaque one gets a white rim, which parts it from its neighbours.
func (p *Painter) DrawMarker(at vg.Point, pen Pen) {
	if !(pen.Radius > 0) {
		return
	}
	if recorder, ok := p.surface.(Recorder); ok {
		recorder.RecordMarker(at, pen)
		return
	}
	if pen.Color.A == 255 {
		p.fillMarker(pen.Marker, at, pen.Radius*1.22, White)
	}
	p.fillMarker(pen.Marker, at, pen.Radius, pen.Color)
	if pen.Hollow {
		p.fillMarker(pen.Marker, at, pen.Radius*0.6, White)
	}
}

func (p *Painter) fillMarker(marker Marker, at vg.Point, radius vg.Length, c color.NRGBA) {
	if pixels, ok := p.surface.(*raster.Canvas); ok {
		pixels.FillShape(marker, at, radius, c)
	} else {
		p.Fill(marker.Path(at, radius), c)
	}
}

// A glyphDrawer is a pen's marker as a [draw.GlyphDrawer].
type glyphDrawer struct {
	painter *Painter
	pen     Pen
}

func (g glyphDrawer) DrawGlyph(_ *draw.Canvas, _ draw.GlyphStyle, at vg.Point) {
	g.painter.DrawMarker(at, g.pen)
}

// glyphStyle returns a pen's marker in gonum's form.
func (p *Painter) glyphStyle(pen Pen) draw.GlyphStyle {
	return draw.GlyphStyle{Color: pen.Color, Radius: pen.Radius, Shape: glyphDrawer{painter: p, pen: pen}}
}

// DrawText draws text that is anchored at a point.
func (p *Painter) DrawText(text string, style Style, at vg.Point) {
	if text == "" || !(style.Size > 0) {
		return
	}
	if style.Color.A == 0 {
		style.Color = Ink
	}
	p.pathBuffer = p.typesetter.AppendOutline(p.pathBuffer[:0], text, style, at)
	if recorder, ok := p.surface.(Recorder); ok {
		recorder.RecordText(p.typesetter.MarkAllowedMath(text), style, at, p.pathBuffer)
	} else {
		p.Fill(p.pathBuffer, style.Color)
	}
}

// TextSize returns the width and height of a text.
func (p *Painter) TextSize(text string, style Style) vg.Point { return p.typesetter.Size(text, style) }

// ShrinkToFit returns a style whose size is reduced, if need be, so that each of the texts fits in a box.
func (p *Painter) ShrinkToFit(style Style, box vg.Point, texts ...string) Style {
	for _, text := range texts {
		if size := p.TextSize(text, style); size.X > 0 {
			style.Size *= min(1, box.X/size.X, box.Y/size.Y)
		}
	}
	return style
}

// SmallStyle returns the style of tick labels and annotations.
func (p *Painter) SmallStyle() Style { return Style{Size: 0.88 * p.FontSize} }

// hairline returns the thin pen of frames, ticks and grid lines.
func (p *Painter) hairline(c color.NRGBA) Pen { return Pen{Color: c, Width: 0.06 * p.FontSize} }

// Node draws a diagram's node: an outlined box with round corners.
func (p *Painter) Node(box vg.Rectangle, radius vg.Length, fill color.NRGBA) {
	path := RoundedBox(box, radius)
	p.Fill(path, fill)
	p.Stroke(path, Pen{Color: Ink, Width: 0.5 * p.LineWidth})
}

// Arrow draws a curve that is horizontal at each point, from left to right, and ends in a head of some length.
func (p *Painter) Arrow(points []vg.Point, head vg.Length) {
	last := len(points) - 1
	tip := points[last]
	base := tip.Sub(vg.Point{X: head})
	shaft := slices.Clone(points)
	shaft[last] = base
	var path vg.Path
	path.Move(shaft[0])
	for i := range last {
		from, to := shaft[i], shaft[i+1]
		middle := (from.X + to.X) / 2
		path.CubeTo(vg.Point{X: middle, Y: from.Y}, vg.Point{X: middle, Y: to.Y}, to)
	}
	p.Stroke(path, Pen{Color: Muted, Width: 0.55 * p.LineWidth})
	halfWidth := vg.Point{Y: 0.45 * head}
	p.Fill(closedPath([]vg.Point{tip, base.Add(halfWidth), base.Sub(halfWidth)}), Muted)
}
