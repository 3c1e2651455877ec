package canvas

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
)

// A GIFEncoder collects the frames of a GIF, all of one size.
type GIFEncoder struct {
	dpi, workers     int
	movie            gif.GIF
	palette          color.Palette
	nearest          map[[3]uint8]uint8
	pixels, previous []byte
}

// unchanged is the transparent index, for pixels that the frame before has right.
const unchanged = 255

// NewGIFEncoder takes its palette from the commonest colours of a typical frame. One
// palette for all keeps flat colours from flickering.
func NewGIFEncoder(typical LaidOut, dpi, workers int, mustHave []color.NRGBA) *GIFEncoder {
	r, counts := typical.raster(dpi), map[[3]uint8]int{}
	pixels := r.pixels()
	for row := range slices.Chunk(pixels, r.stride()) {
		for i, run := 1, 1; i < len(row); i, run = i+3, run+1 {
			if c := [3]uint8(row[i:]); i+3 == len(row) || c != [3]uint8(row[i+3:]) {
				counts[c], run = counts[c]+run, 0
			}
		}
	}
	for _, c := range mustHave {
		counts[[3]uint8{c.R, c.G, c.B}] += len(pixels)
	}
	common := slices.SortedFunc(maps.Keys(counts), func(a, b [3]uint8) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), bytes.Compare(a[:], b[:]))
	})
	f := &GIFEncoder{dpi: dpi, workers: workers, nearest: map[[3]uint8]uint8{}, pixels: pixels, previous: make([]byte, len(pixels))}
	taken := map[[3]uint8]bool{} // near neighbours would use up the palette on one blend
	for rank, c := range common {
		if cell := [3]uint8{c[0] / 12, c[1] / 12, c[2] / 12}; len(f.palette) < unchanged && (rank < 64 || !taken[cell]) {
			f.palette, taken[cell] = append(f.palette, color.RGBA{c[0], c[1], c[2], 255}), true
		}
	}
	for len(f.palette) < unchanged {
		f.palette = append(f.palette, f.palette[0])
	}
	f.palette = append(f.palette, color.RGBA{})
	return f
}

// Add appends a frame, shown for that many hundredths of a second, and returns it as a PNG.
func (f *GIFEncoder) Add(frame LaidOut, delay int) []byte {
	r := frame.raster(f.dpi)
	png, first := r.png(f.workers, f.pixels), f.movie.Image == nil
	indexed := image.NewPaletted(image.Rect(0, 0, r.width, r.height), f.palette)
	for y := range r.height {
		indexes, row, before := indexed.Pix[y*r.width:][:r.width], f.pixels[y*r.stride()+1:], f.previous[y*r.stride()+1:]
		for x := 0; x < len(indexes); x++ {
			switch c := [3]uint8(row[3*x:]); {
			case !first && x+8 <= len(indexes) && [24]uint8(row[3*x:]) == [24]uint8(before[3*x:]):
				x += copy(indexes[x:], "\xff\xff\xff\xff\xff\xff\xff\xff") - 1 // eight unchanged at once
			case !first && c == [3]uint8(before[3*x:]):
				indexes[x] = unchanged
			case x > 0 && c == [3]uint8(row[3*x-3:]) && indexes[x-1] != unchanged:
				indexes[x] = indexes[x-1]
			default:
				indexes[x] = f.index(c)
			}
		}
	}
	f.pixels, f.previous = f.previous, f.pixels
	f.movie.Image, f.movie.Delay = append(f.movie.Image, indexed), append(f.movie.Delay, delay)
	f.movie.Disposal = append(f.movie.Disposal, gif.DisposalNone)
	return png
}

func (f *GIFEncoder) index(c [3]uint8) uint8 {
	i, known := f.nearest[c]
	if !known {
		i = uint8(f.palette[:unchanged].Index(color.RGBA{c[0], c[1], c[2], 255}))
		f.nearest[c] = i
	}
	return i
}

// Encode returns the GIF, which loops.
func (f *GIFEncoder) Encode() ([]byte, error) {
	var out bytes.Buffer
	err := gif.EncodeAll(&out, &f.movie)
	return out.Bytes(), err
}
