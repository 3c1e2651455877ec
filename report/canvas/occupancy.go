package canvas

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/raster"
)

// An occupancyGrid is a coarse picture of a panel, which says where there is room for a legend or a label.
// It takes points from the lower left corner of the data.
type occupancyGrid struct {
	*raster.Canvas
	size          vg.Point
	width, height int     // in pixels
	inkSums       []int32 // a summed-area table of the pixels that are not white; nil until it is needed
}

// newOccupancyGrid has pixels of about a quarter of an em, and at most 300 of them along a side.
func newOccupancyGrid(size vg.Point, em vg.Length) *occupancyGrid {
	dpi := max(1, int(min(4*vg.Inch/em, 300*vg.Inch/max(size.X, size.Y))))
	width := int(math.Ceil(size.X.Dots(float64(dpi))))
	height := int(math.Ceil(size.Y.Dots(float64(dpi))))
	return &occupancyGrid{Canvas: raster.New(width, height, dpi), size: size, width: width, height: height}
}

// Stroke draws any line thin, solid and dark, so that no pale or dashed one is missed.
func (g *occupancyGrid) Stroke(path vg.Path) {
	g.SetColor(Ink)
	g.SetLineWidth(vg.Length(0.1 / g.PixelsPerPoint()))
	g.SetLineDash(nil, 0)
	g.Canvas.Stroke(path)
}

// occupy marks a box as taken.
func (g *occupancyGrid) occupy(box vg.Rectangle) {
	g.SetColor(Ink)
	g.Fill(box.Path())
	g.inkSums = nil
}

// pixelAt returns the column and the row, from the top, that hold a point.
func (g *occupancyGrid) pixelAt(p vg.Point) (x, y int) {
	scale := g.PixelsPerPoint()
	return int(math.Floor(float64(p.X) * scale)), g.height - 1 - int(math.Floor(float64(p.Y)*scale))
}

// sumInk fills the summed-area table.
func (g *occupancyGrid) sumInk() {
	stride := g.width + 1
	g.inkSums = make([]int32, stride*(g.height+1))
	pixels := g.Image()
	for y := range g.height {
		row := pixels.Row(y)
		var inRow int32
		for x := range g.width {
			if [3]uint8(row[3*x:]) != [3]uint8{255, 255, 255} {
				inRow++
			}
			g.inkSums[(y+1)*stride+x+1] = g.inkSums[y*stride+x+1] + inRow
		}
	}
}

// countInk counts the pixels that are not white in a box, which it first widens by a margin.
func (g *occupancyGrid) countInk(box vg.Rectangle, margin vg.Length) int {
	if g.inkSums == nil {
		g.sumInk()
	}
	// before counts the ink above and to the left of a pixel.
	before := func(x, y int) int {
		x = min(max(x, 0), g.width)
		y = min(max(y, 0), g.height)
		return int(g.inkSums[y*(g.width+1)+x])
	}
	pad := vg.Point{X: margin, Y: margin}
	left, bottom := g.pixelAt(box.Min.Sub(pad))
	right, top := g.pixelAt(box.Max.Add(pad))
	return before(right+1, bottom+1) - before(left, bottom+1) - before(right+1, top) + before(left, top)
}

// findBlank returns the lower left corner of a blank place of some size, with a blank margin around it.
// It prefers one in a corner, the top right first, and then one along an edge.
func (g *occupancyGrid) findBlank(size vg.Point, margin vg.Length) (best vg.Point, found bool) {
	const steps = 24
	slack := g.size.Sub(size).Sub(vg.Point{X: 2 * margin, Y: 2 * margin})
	if !(slack.X >= 0 && slack.Y >= 0) {
		return best, false
	}
	lowestCost := math.Inf(1)
	for row := range steps + 1 {
		for column := range steps + 1 {
			u, v := float64(column)/steps, float64(row)/steps
			fromSide, fromTopOrBottom := min(u, 1-u), min(v, 1-v)
			cost := fromSide + fromTopOrBottom + 4*min(fromSide, fromTopOrBottom) - 0.02*u - 0.01*v
			corner := vg.Point{X: margin + vg.Length(u)*slack.X, Y: margin + vg.Length(v)*slack.Y}
			if cost < lowestCost && g.countInk(rectangleAt(corner, size), margin) == 0 {
				best = corner
				lowestCost = cost
				found = true
			}
		}
	}
	return best, found
}
