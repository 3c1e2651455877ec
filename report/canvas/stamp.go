package canvas

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

// A stamp is a marker that is painted once, and then printed wherever it recurs.
type stamp struct {
	side    int
	covered []uint8 // of each pixel, row by row
}

// A stampKey has lengths in pixels. They are rounded, to less than the eye sees, so that they recur.
type stampKey struct {
	marker       Marker
	radius, x, y float64 // x and y within a pixel
}

// mark is like filling the marker's path, and several times as fast.
func (r *raster) mark(m Marker, at vg.Point, radius vg.Length, c color.NRGBA) {
	centre := r.pixel(at)
	x, y := math.Round(float64(centre.X)*4)/4, math.Round(float64(centre.Y)*4)/4
	if !(math.Abs(x)+math.Abs(y) < far) {
		return
	}
	key := stampKey{m, math.Round(float64(radius)*r.scale*32) / 32, x - math.Floor(x), y - math.Floor(y)}
	s := r.stamps[key]
	if s == nil {
		s = key.cut()
		r.stamps[key] = s
	}
	top := int32(math.Floor(y)) - int32(s.side/2)
	r.polygons = append(r.polygons, polygon{stamp: s, color: c, left: int32(math.Floor(x)) - int32(s.side/2), top: top, bottom: top + int32(s.side)})
}

func (k stampKey) cut() *stamp {
	reach := math.Ceil(1.5 * k.radius) // of a star's points
	s := &stamp{side: 2*int(reach) + 1}
	r := newRaster(s.side, s.side, 72)
	r.SetColor(color.Black)
	r.Fill(k.marker.path(vg.Point{X: vg.Length(reach + k.x), Y: vg.Length(reach + 1 - k.y)}, vg.Length(k.radius)))
	pixels := r.pixels()
	for i := range s.side * s.side {
		s.covered = append(s.covered, 255-pixels[i/s.side+1+3*i])
	}
	return s
}

// print paints one row of a stamp, as far as it is in the picture.
func (s *stamp) print(row []byte, left, y int, c color.NRGBA) {
	covered := s.covered[y*s.side:][:s.side]
	for x := max(0, -left); x < min(s.side, len(row)/3-left); x++ {
		if pixel := (*[3]uint8)(row[3*(left+x):]); covered[x]&c.A == 255 {
			*pixel = [3]uint8{c.R, c.G, c.B}
		} else if covered[x] > 0 {
			blend(pixel, c, (uint32(covered[x])*uint32(c.A)+127)/255)
		}
	}
}
