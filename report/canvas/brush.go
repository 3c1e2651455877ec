package canvas

import (
	"image/color"
	"math/bits"

	"github.com/sweep/sweep/core/parallel"
)

// stripRows is few enough for a strip's pixels to stay in the CPU's cache until they are compressed.
const stripRows = 32

// stride is the length of a row as a PNG has it: a byte of 0, and then red, green and blue for each pixel.
func (r *raster) stride() int { return 1 + 3*r.width }

func (r *raster) strips() int { return (r.height + stripRows - 1) / stripRows }

// paint hands on the rows of each strip, from several goroutines and in any order.
func (r *raster) paint(workers int, use func(strip int, rows []byte)) {
	crew := parallel.NewCores(min(workers, 8)).Acquire() // more would only wait for memory
	defer crew.Release()
	brushes := make([]*brush, crew.Limit())
	crew.Each(r.strips(), func(member, strip int) {
		if brushes[member] == nil {
			brushes[member] = newBrush(r)
		}
		use(strip, brushes[member].paint(strip*stripRows))
	})
}

// pixels paints all the rows.
func (r *raster) pixels() []byte {
	all := make([]byte, r.height*r.stride())
	r.paint(1, func(strip int, rows []byte) { copy(all[strip*stripRows*r.stride():], rows) })
	return all
}

// A brush paints strips. Each edge of a polygon notes how it changes the covered share from
// one pixel to the next, so that a running sum along a row gives the exact area in each.
type brush struct {
	*raster
	rows    []byte
	changes [stripRows][]float32
	changed [stripRows][]uint64 // a bit for each change, so that the runs between them are filled at once
}

func newBrush(r *raster) *brush {
	b := &brush{raster: r, rows: make([]byte, stripRows*r.stride())}
	for y := range stripRows {
		b.changes[y], b.changed[y] = make([]float32, r.width+2), make([]uint64, (r.width+2)/64+1)
	}
	return b
}

func (b *brush) row(y int) []byte { return b.rows[y*b.stride()+1:][:3*b.width] }

// paint returns the strip that starts at a row.
func (b *brush) paint(top int) []byte {
	height := min(stripRows, b.height-top)
	for y := range height {
		fill(b.row(y), White)
	}
	for i := range b.polygons {
		p := &b.polygons[i]
		first, end := max(int(p.top)-top, 0), min(int(p.bottom)-top, height)
		if first >= end {
			continue
		}
		left, right := b.trace(p.edges, float32(top), float32(height))
		for y := first; y < end; y++ {
			if p.stamp != nil {
				p.stamp.print(b.row(y), int(p.left), top+y-int(p.top), p.color)
			} else {
				b.sum(y, left/64, right/64, p.color)
			}
		}
	}
	return b.rows[:height*b.stride()]
}

// clamp is faster than min and max, which must look out for NaN.
func clamp(x, high float32) float32 {
	if x < 0 {
		return 0
	} else if x > high {
		return high
	}
	return x
}

// trace notes the changes that edges make in a strip, and returns the first and the last column that has any.
func (b *brush) trace(edges []edge, top, height float32) (left, right int) {
	left, width := b.width, float32(b.width)
	for _, e := range edges {
		sign := float32(1)
		if e.y0 > e.y1 {
			sign, e = -1, edge{e.x1, e.y1, e.x0, e.y0}
		}
		if e.y1 <= top || e.y0 >= top+height {
			continue
		}
		slope, from, end := (e.x1-e.x0)/(e.y1-e.y0), clamp(e.y0-top, height), clamp(e.y1-top, height)
		x := e.x0 + slope*(from-(e.y0-top))
		for y := int(from); from < end; y++ {
			to := clamp(end, float32(y+1))
			next := x + slope*(to-from)
			low, high, rise := clamp(x, width), clamp(next, width), sign*(to-from)
			if low > high {
				low, high = high, low
			}
			changes, changed, column, last := b.changes[y], b.changed[y], int(low), int(high)
			left, right = min(left, column), max(right, last+1)
			for ; column <= last; column++ { // the piece in each pixel covers what is to its right there, and all of the later pixels
				part, until := rise, high
				if column < last {
					until = float32(column + 1)
					part *= (until - low) / (high - low)
				}
				missed := part * ((low+until)/2 - float32(column))
				changes[column] += part - missed
				changes[column+1] += missed
				changed[column>>6] |= 1 << (column & 63)
				low, rise = until, rise-part
			}
			changed[column>>6] |= 1 << (column & 63)
			x, from = next, to
		}
	}
	return left, right
}

// sum paints a row from its changes in some words of bits, and clears them.
func (b *brush) sum(y, firstWord, lastWord int, c color.NRGBA) {
	row, changes, changed := b.row(y), b.changes[y], b.changed[y]
	var covered float32
	opacity, alpha, from := float32(c.A), uint32(0), 0
	for word := firstWord; word <= lastWord; word++ {
		for set := changed[word]; set != 0; set &= set - 1 {
			x := word<<6 + bits.TrailingZeros64(set)
			to := min(3*x, len(row))
			if alpha == 255 && to-from > 24 {
				fill(row[from:to], c)
			} else if alpha > 0 {
				for run := row[from:to]; len(run) >= 3; run = run[3:] {
					blend((*[3]uint8)(run), c, alpha)
				}
			}
			covered += changes[x]
			signed := int32(covered * opacity * 2)
			alpha, from, changes[x] = min(uint32(max(signed, -signed)+1)/2, uint32(c.A)), to, 0
		}
		changed[word] = 0
	}
}

func blend(pixel *[3]uint8, c color.NRGBA, alpha uint32) {
	through := 255 - alpha
	pixel[0] = uint8((uint32(c.R)*alpha + uint32(pixel[0])*through + 127) / 255)
	pixel[1] = uint8((uint32(c.G)*alpha + uint32(pixel[1])*through + 127) / 255)
	pixel[2] = uint8((uint32(c.B)*alpha + uint32(pixel[2])*through + 127) / 255)
}

func fill(run []byte, c color.NRGBA) {
	for done := copy(run, []byte{c.R, c.G, c.B, c.R, c.G, c.B, c.R, c.G, c.B, c.R, c.G, c.B}); done < len(run); done *= 2 {
		copy(run[done:], run[:done])
	}
}
