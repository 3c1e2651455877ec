package raster

import (
	"image/color"
	"math/bits"
)

// A scanlineFiller paints strips of a canvas. Each edge of a polygon adds to deltas: the change in coverage
// from one pixel to the next. A running sum along a row then gives the exact area that is covered in each pixel.
type scanlineFiller struct {
	canvas *Canvas
	strip  *Image
	deltas [stripRows][]float32
	dirty  [stripRows][]uint64 // a bit for each delta that is set, so that the runs between them are filled at once
}

func newScanlineFiller(c *Canvas) *scanlineFiller {
	f := &scanlineFiller{canvas: c, strip: newImage(c.width, stripRows)}
	for y := range stripRows {
		f.deltas[y] = make([]float32, c.width+2)
		f.dirty[y] = make([]uint64, (c.width+2)/64+1)
	}
	return f
}

// paintStrip returns the strip that starts at a row, in the form of an [Image]. The next call overwrites it.
func (f *scanlineFiller) paintStrip(top int) []byte {
	height := min(stripRows, f.canvas.height-top)
	for y := range height {
		fillRun(f.strip.Row(y), color.NRGBA{R: 255, G: 255, B: 255})
	}
	for i := range f.canvas.polygons {
		p := &f.canvas.polygons[i]
		first := max(int(p.top)-top, 0)
		end := min(int(p.bottom)-top, height)
		if first >= end {
			continue
		}
		left, right := f.addEdges(p.edges, float32(top), float32(height))
		for y := first; y < end; y++ {
			if p.sprite != nil {
				p.sprite.paintRow(f.strip.Row(y), int(p.left), top+y-int(p.top), p.color)
			} else {
				f.paintRow(y, left/64, right/64, p.color)
			}
		}
	}
	return f.strip.data[:height*rowBytes(f.strip.Width)]
}

// clamp limits x to [0, high]. It is faster than min and max, which must look out for NaN.
func clamp(x, high float32) float32 {
	if x < 0 {
		return 0
	}
	if x > high {
		return high
	}
	return x
}

// addEdges adds the deltas that edges cause in a strip, and returns the first and the last column that has any.
func (f *scanlineFiller) addEdges(edges []edge, top, height float32) (left, right int) {
	left = f.canvas.width
	width := float32(f.canvas.width)
	for _, e := range edges {
		sign := float32(1)
		if e.y0 > e.y1 {
			sign = -1
			e = edge{x0: e.x1, y0: e.y1, x1: e.x0, y1: e.y0}
		}
		if e.y1 <= top || e.y0 >= top+height {
			continue
		}
		slope := (e.x1 - e.x0) / (e.y1 - e.y0)
		y, endY := clamp(e.y0-top, height), clamp(e.y1-top, height)
		x := e.x0 + slope*(y-(e.y0-top))
		for row := int(y); y < endY; row++ {
			nextY := clamp(endY, float32(row+1))
			nextX := x + slope*(nextY-y)
			low, high := clamp(x, width), clamp(nextX, width)
			if low > high {
				low, high = high, low
			}
			left = min(left, int(low))
			right = max(right, int(high)+1)
			f.addSegment(row, low, high, sign*(nextY-y))
			x, y = nextX, nextY
		}
	}
	return left, right
}

// addSegment adds the deltas of the part of an edge that lies in one row, from x = low to high, with a signed height.
// Its piece in each pixel covers what is to its right in that pixel, and all of the later pixels.
func (f *scanlineFiller) addSegment(row int, low, high, rise float32) {
	deltas, dirty := f.deltas[row], f.dirty[row]
	column, last := int(low), int(high)
	for ; column <= last; column++ {
		pieceRise := rise
		pieceEnd := high
		if column < last {
			pieceEnd = float32(column + 1)
			pieceRise *= (pieceEnd - low) / (high - low)
		}
		uncovered := pieceRise * ((low+pieceEnd)/2 - float32(column))
		deltas[column] += pieceRise - uncovered
		deltas[column+1] += uncovered
		dirty[column>>6] |= 1 << (column & 63)
		low = pieceEnd
		rise -= pieceRise
	}
	dirty[column>>6] |= 1 << (column & 63)
}

// paintRow paints a row by the running sum of its deltas, within some words of the dirty bits, and clears both.
func (f *scanlineFiller) paintRow(y, firstWord, lastWord int, c color.NRGBA) {
	row := f.strip.Row(y)
	deltas, dirty := f.deltas[y], f.dirty[y]
	opacity := float32(c.A)
	var coverage float32 // negative where the polygon winds the other way
	var alpha uint32     // of the current run of pixels
	runStart := 0        // in bytes
	for word := firstWord; word <= lastWord; word++ {
		for set := dirty[word]; set != 0; set &= set - 1 {
			x := word<<6 + bits.TrailingZeros64(set)
			runEnd := min(3*x, len(row))
			if alpha == 255 && runEnd-runStart > 24 {
				fillRun(row[runStart:runEnd], c)
			} else if alpha > 0 {
				for run := row[runStart:runEnd]; len(run) >= 3; run = run[3:] {
					blend((*[3]uint8)(run), c, alpha)
				}
			}
			coverage += deltas[x]
			deltas[x] = 0
			doubled := int32(coverage * opacity * 2) // so that halving rounds it
			alpha = min(uint32(max(doubled, -doubled)+1)/2, uint32(c.A))
			runStart = runEnd
		}
		dirty[word] = 0
	}
}

// blend lays a colour over a pixel, with an alpha out of 255.
func blend(pixel *[3]uint8, c color.NRGBA, alpha uint32) {
	rest := 255 - alpha
	pixel[0] = uint8((uint32(c.R)*alpha + uint32(pixel[0])*rest + 127) / 255)
	pixel[1] = uint8((uint32(c.G)*alpha + uint32(pixel[1])*rest + 127) / 255)
	pixel[2] = uint8((uint32(c.B)*alpha + uint32(pixel[2])*rest + 127) / 255)
}

// fillRun sets a run of pixels to a colour, by copying what is already done.
func fillRun(run []byte, c color.NRGBA) {
	done := copy(run, []byte{c.R, c.G, c.B, c.R, c.G, c.B, c.R, c.G, c.B, c.R, c.G, c.B})
	for ; done < len(run); done *= 2 {
		copy(run[done:], run[:done])
	}
}
