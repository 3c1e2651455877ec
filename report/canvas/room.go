package canvas

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// A room knows which parts of a panel have ink on them. It is a coarse
// picture of the panel, in points from the lower left corner of the data.
type room struct {
	*raster
	size vg.Point
	sums []int32 // of the inked pixels above and to the left; nil after any drawing
}

// newRoom has pixels of about a quarter of an em.
func newRoom(size vg.Point, em vg.Length) *room {
	dpi := max(1, int(min(4*vg.Inch/em, 300*vg.Inch/max(size.X, size.Y))))
	pixels := func(length vg.Length) int { return int(math.Ceil(length.Dots(float64(dpi)))) }
	return &room{raster: newRaster(pixels(size.X), pixels(size.Y), dpi), size: size}
}

// Stroke draws any line thin, solid and black, so that no pale or dashed one is missed.
func (r *room) Stroke(path vg.Path) {
	r.color, r.lineWidth, r.dashes = Ink, 0.1, nil
	r.raster.Stroke(path)
}

func (r *room) cell(p vg.Point) (x, y int) {
	return int(math.Floor(float64(p.X) * r.scale)), r.height - 1 - int(math.Floor(float64(p.Y)*r.scale))
}

// ink counts the inked pixels in a rectangle, or within a distance of it.
func (r *room) ink(box vg.Rectangle, distance vg.Length) int {
	width, height := r.width, r.height
	if r.sums == nil {
		r.sums = make([]int32, (width+1)*(height+1))
		pixels := r.pixels()
		for y := range height {
			var inRow int32
			for x := range width {
				if p := pixels[y*r.stride()+1+3*x:]; p[0]&p[1]&p[2] != 255 {
					inRow++
				}
				r.sums[(y+1)*(width+1)+x+1] = r.sums[y*(width+1)+x+1] + inRow
			}
		}
	}
	around := vg.Point{X: distance, Y: distance}
	left, bottom := r.cell(box.Min.Sub(around))
	right, top := r.cell(box.Max.Add(around))
	at := func(x, y int) int { return int(r.sums[min(max(y, 0), height)*(width+1)+min(max(x, 0), width)]) }
	return at(right+1, bottom+1) - at(left, bottom+1) - at(right+1, top) + at(left, top)
}

// find returns the lower left corner of a clear place of some size. It prefers one in a corner, the top right first, and then one along an edge.
func (r *room) find(size vg.Point, clearance vg.Length) (best vg.Point, found bool) {
	const steps = 24
	slack, lowest := r.size.Sub(size).Sub(vg.Point{X: 2 * clearance, Y: 2 * clearance}), math.Inf(1)
	for i := 0; i < (steps+1)*(steps+1) && slack.X >= 0 && slack.Y >= 0; i++ {
		u, v := float64(i%(steps+1))/steps, float64(i/(steps+1))/steps
		across, up := min(u, 1-u), min(v, 1-v)
		low := vg.Point{X: clearance + vg.Length(u)*slack.X, Y: clearance + vg.Length(v)*slack.Y}
		if cost := across + up + 4*min(across, up) - 0.02*u - 0.01*v; cost < lowest && r.ink(vg.Rectangle{Min: low, Max: low.Add(size)}, clearance) == 0 {
			best, lowest, found = low, cost, true
		}
	}
	return best, found
}
