package canvas

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Painter is a surface to draw on, in points from its lower left corner.
type Painter struct {
	Theme
	surface vg.Canvas
	text    *typesetter
	reused  vg.Path   // room for long paths
	shrunk  vg.Length // as the type has had to, so do lines and dots
	rings   []ring    // of the panel that is being drawn
}

// A Recorder is a canvas that takes markers and text as such, where any other gets only their outlines.
type Recorder interface {
	vg.Canvas
	RecordMarker(at vg.Point, pen Pen)
	RecordText(text string, style Style, at vg.Point, outline vg.Path)
}

// Fill paints the inside of a path.
func (s *Painter) Fill(path vg.Path, c color.NRGBA) {
	if len(path) > 0 && c.A > 0 {
		s.surface.SetColor(c)
		s.surface.Fill(path)
	}
}

// Stroke draws along a path.
func (s *Painter) Stroke(path vg.Path, pen Pen) {
	if len(path) > 1 && pen.Width > 0 {
		(&draw.Canvas{Canvas: s.surface}).SetLineStyle(pen.line())
		s.surface.Stroke(path)
	}
}

// Segment draws a straight line.
func (s *Painter) Segment(from, to vg.Point, pen Pen) { s.Stroke(openPath([]vg.Point{from, to}), pen) }

// Mark draws the pen's marker, with a white rim that parts it from its neighbours.
func (s *Painter) Mark(at vg.Point, pen Pen) {
	if !(pen.Radius > 0) {
		return
	}
	if recorder, ok := s.surface.(Recorder); ok {
		recorder.RecordMarker(at, pen)
		return
	}
	mark := func(radius vg.Length, c color.NRGBA) { s.Fill(pen.Marker.path(at, radius), c) }
	if pixels, is := s.surface.(*raster); is {
		mark = func(radius vg.Length, c color.NRGBA) { pixels.mark(pen.Marker, at, radius, c) }
	}
	if pen.Color.A == 255 {
		mark(pen.Radius*1.22, White)
	}
	mark(pen.Radius, pen.Color)
	if pen.Hollow {
		mark(pen.Radius*0.6, White)
	}
}

// A glyph is a pen's marker as a [draw.GlyphDrawer].
type glyph struct {
	sheet *Painter
	pen   Pen
}

func (g glyph) DrawGlyph(_ *draw.Canvas, _ draw.GlyphStyle, at vg.Point) { g.sheet.Mark(at, g.pen) }

func (s *Painter) glyph(pen Pen) draw.GlyphStyle {
	return draw.GlyphStyle{Color: pen.Color, Radius: pen.Radius, Shape: glyph{s, pen}}
}

// Write sets text at a point.
func (s *Painter) Write(text string, style Style, at vg.Point) {
	if style.Color.A == 0 {
		style.Color = Ink
	}
	if text != "" && style.Size > 0 {
		s.reused = s.text.outline(s.reused[:0], text, style, at)
		if recorder, ok := s.surface.(Recorder); ok {
			recorder.RecordText(s.text.marked(text), style, at, s.reused)
			return
		}
		s.Fill(s.reused, style.Color)
	}
}

// Measure returns the size of text.
func (s *Painter) Measure(text string, style Style) vg.Point {
	return s.text.size(text, style)
}

// Fitted shrinks a style until all the texts fit in a box.
func (s *Painter) Fitted(style Style, box vg.Point, texts ...string) Style {
	for _, text := range texts {
		if size := s.Measure(text, style); size.X > 0 {
			style.Size *= min(1, box.X/size.X, box.Y/size.Y)
		}
	}
	return style
}

// Small is the style of tick labels and annotations.
func (s *Painter) Small() Style { return Style{Size: 0.88 * s.Type} }

func (s *Painter) hairline(c color.NRGBA) Pen { return Pen{Color: c, Width: 0.06 * s.Type} }

// Node draws the outlined box of a diagram.
func (s *Painter) Node(box vg.Rectangle, radius vg.Length, fill color.NRGBA) {
	path := RoundedBox(box, radius)
	s.Fill(path, fill)
	s.Stroke(path, Pen{Color: Ink, Width: 0.5 * s.Weight})
}

// Arrow draws a curve that passes level through each point, from left to right, and ends in a head.
func (s *Painter) Arrow(points []vg.Point, head vg.Length) {
	tip := points[len(points)-1]
	base := tip.Sub(vg.Point{X: head})
	var path vg.Path
	path.Move(points[0])
	for i, to := range append(points[1:len(points)-1:len(points)-1], base) {
		middle := (points[i].X + to.X) / 2
		path.CubeTo(vg.Point{X: middle, Y: points[i].Y}, vg.Point{X: middle, Y: to.Y}, to)
	}
	s.Stroke(path, Pen{Color: Muted, Width: 0.55 * s.Weight})
	s.Fill(closedPath([]vg.Point{tip, base.Add(vg.Point{Y: 0.45 * head}), base.Sub(vg.Point{Y: 0.45 * head})}), Muted)
}
