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

// A Film collects the frames of a GIF, all of one size.
type Film struct {
	movie    gif.GIF
	palette  color.Palette
	nearest  map[[3]uint8]uint8
	previous *image.RGBA
}

// unchanged is the transparent index, for pixels that the frame before has right.
const unchanged = 255

// NewFilm takes its palette from the commonest colours of a typical frame. One
// palette for all keeps flat colours from flickering.
func NewFilm(typical *image.RGBA, mustHave []color.NRGBA) *Film {
	counts := map[[3]uint8]int{}
	for i, run := 0, 1; i < len(typical.Pix); i, run = i+4, run+1 {
		if c := [3]uint8(typical.Pix[i:]); i+4 == len(typical.Pix) || c != [3]uint8(typical.Pix[i+4:]) {
			counts[c], run = counts[c]+run, 0
		}
	}
	for _, c := range mustHave {
		counts[[3]uint8{c.R, c.G, c.B}] += len(typical.Pix)
	}
	common := slices.SortedFunc(maps.Keys(counts), func(a, b [3]uint8) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), bytes.Compare(a[:], b[:]))
	})
	f := &Film{nearest: map[[3]uint8]uint8{}}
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

// Add appends a frame, shown for that many hundredths of a second.
func (f *Film) Add(frame *image.RGBA, delay int) {
	indexed := image.NewPaletted(frame.Rect, f.palette)
	for i := range indexed.Pix {
		c := [3]uint8(frame.Pix[4*i:])
		switch {
		case f.previous != nil && c == [3]uint8(f.previous.Pix[4*i:]):
			indexed.Pix[i] = unchanged
		case i > 0 && c == [3]uint8(frame.Pix[4*i-4:]) && indexed.Pix[i-1] != unchanged:
			indexed.Pix[i] = indexed.Pix[i-1]
		default:
			indexed.Pix[i] = f.index(c)
		}
	}
	f.previous = frame
	f.movie.Image, f.movie.Delay = append(f.movie.Image, indexed), append(f.movie.Delay, delay)
	f.movie.Disposal = append(f.movie.Disposal, gif.DisposalNone)
}

func (f *Film) index(c [3]uint8) uint8 {
	i, known := f.nearest[c]
	if !known {
		i = uint8(f.palette[:unchanged].Index(color.RGBA{c[0], c[1], c[2], 255}))
		f.nearest[c] = i
	}
	return i
}

// Encode returns the GIF, which loops.
func (f *Film) Encode() ([]byte, error) {
	var out bytes.Buffer
	err := gif.EncodeAll(&out, &f.movie)
	return out.Bytes(), err
}
