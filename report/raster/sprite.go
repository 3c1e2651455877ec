package raster

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

// A Shape is a small outline that recurs, such as a marker. Its values must be comparable.
type Shape interface {
	// Path outlines the shape, within 1.5 radii of its centre.
	Path(centre vg.Point, radius vg.Length) vg.Path
}

// A sprite is a square of pixels that holds a shape's coverage. It is computed once, and used wherever the shape recurs.
type sprite struct {
	side     int
	coverage []uint8 // of each pixel, row by row
}

// A spriteKey has lengths in pixels. They are rounded, to less than the eye sees, so that they recur.
type spriteKey struct {
	shape  Shape
	radius float64
	x, y   float64 // of the centre, within its pixel
}

// FillShape is like filling a shape's path, and several times as fast. It places the shape to a quarter of a pixel.
func (c *Canvas) FillShape(shape Shape, at vg.Point, radius vg.Length, fill color.NRGBA) {
	centre := c.toPixels(at)
	x := math.Round(float64(centre.X)*4) / 4
	y := math.Round(float64(centre.Y)*4) / 4
	if !(math.Abs(x)+math.Abs(y) < maxDistance) {
		return
	}
	key := spriteKey{
		shape:  shape,
		radius: math.Round(float64(radius)*c.scale*32) / 32,
		x:      x - math.Floor(x),
		y:      y - math.Floor(y),
	}
	s := c.sprites[key]
	if s == nil {
		s = newSprite(key)
		c.sprites[key] = s
	}
	left := int32(math.Floor(x)) - int32(s.side/2)
	top := int32(math.Floor(y)) - int32(s.side/2)
	c.polygons = append(c.polygons, polygon{sprite: s, color: fill, left: left, top: top, bottom: top + int32(s.side)})
}

func newSprite(key spriteKey) *sprite {
	half := math.Ceil(1.5 * key.radius)
	s := &sprite{side: 2*int(half) + 1}
	c := New(s.side, s.side, 72)
	c.SetColor(color.Black)
	centre := vg.Point{X: vg.Length(half + key.x), Y: vg.Length(half + 1 - key.y)}
	c.Fill(key.shape.Path(centre, vg.Length(key.radius)))
	pixels := c.Image()
	for y := range s.side {
		for x := range s.side {
			s.coverage = append(s.coverage, 255-pixels.Row(y)[3*x])
		}
	}
	return s
}

// paintRow paints the sprite's row y into a row of pixels, from the column left, as far as it is in the picture.
func (s *sprite) paintRow(row []byte, left, y int, c color.NRGBA) {
	coverage := s.coverage[y*s.side:][:s.side]
	for x := max(0, -left); x < min(s.side, len(row)/3-left); x++ {
		pixel := (*[3]uint8)(row[3*(left+x):])
		if coverage[x] == 255 && c.A == 255 {
			*pixel = [3]uint8{c.R, c.G, c.B}
		} else if coverage[x] > 0 {
			blend(pixel, c, (uint32(coverage[x])*uint32(c.A)+127)/255)
		}
	}
}
