package raster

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
	animation         gif.GIF
	palette           color.Palette
	nearest           map[rgb]uint8 // a cache of each colour's index in the palette
	current, previous *Image
}

// An rgb is the three bytes of a pixel.
type rgb [3]uint8

func (c rgb) opaque() color.RGBA { return color.RGBA{R: c[0], G: c[1], B: c[2], A: 255} }

// transparent is the palette's last index. It stands for a pixel that is as in the frame before.
const transparent = 255

// NewGIFEncoder takes its palette from the required colours and the commonest ones of a typical frame.
// One palette for all frames keeps flat colours from flickering.
func NewGIFEncoder(typical *Canvas, required []color.NRGBA) *GIFEncoder {
	pixels := typical.Image()
	counts := countColors(pixels)
	for _, c := range required {
		counts[rgb{c.R, c.G, c.B}] += len(pixels.data)
	}
	return &GIFEncoder{
		palette:  choosePalette(counts),
		nearest:  map[rgb]uint8{},
		current:  pixels,
		previous: newImage(pixels.Width, pixels.Height),
	}
}

// countColors counts the pixels of each colour, a run at a time.
func countColors(pixels *Image) map[rgb]int {
	counts := map[rgb]int{}
	for y := range pixels.Height {
		row := pixels.Row(y)
		run := 0
		for i := 0; i < len(row); i += 3 {
			c := rgb(row[i:])
			run++
			if i+3 == len(row) || c != rgb(row[i+3:]) {
				counts[c] += run
				run = 0
			}
		}
	}
	return counts
}

// choosePalette takes the commonest colours. Past the first 64 it skips those that are close to one that it has,
// since they would use up the palette on one blend.
func choosePalette(counts map[rgb]int) (palette color.Palette) {
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b rgb) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), bytes.Compare(a[:], b[:]))
	})
	taken := map[rgb]bool{}
	for rank, c := range commonest {
		coarse := rgb{c[0] / 12, c[1] / 12, c[2] / 12}
		if len(palette) < transparent && (rank < 64 || !taken[coarse]) {
			palette = append(palette, c.opaque())
			taken[coarse] = true
		}
	}
	for len(palette) < transparent {
		palette = append(palette, palette[0])
	}
	return append(palette, color.RGBA{})
}

// Add appends a frame, shown for that many hundredths of a second, and returns it as a PNG.
func (e *GIFEncoder) Add(frame *Canvas, delay int) []byte {
	png := frame.encodePNG(e.current)
	indexed := image.NewPaletted(image.Rect(0, 0, frame.width, frame.height), e.palette)
	for y := range frame.height {
		e.indexRow(indexed.Pix[y*frame.width:][:frame.width], e.current.Row(y), e.previous.Row(y))
	}
	e.current, e.previous = e.previous, e.current
	e.animation.Image = append(e.animation.Image, indexed)
	e.animation.Delay = append(e.animation.Delay, delay)
	e.animation.Disposal = append(e.animation.Disposal, gif.DisposalNone)
	return png
}

// indexRow sets the palette index of each pixel in a row, given that row of the frame before.
func (e *GIFEncoder) indexRow(indexes, row, before []byte) {
	const eightTransparent = "\xff\xff\xff\xff\xff\xff\xff\xff"
	hasBefore := e.animation.Image != nil
	for x := 0; x < len(indexes); x++ {
		c := rgb(row[3*x:])
		switch {
		case hasBefore && x+8 <= len(indexes) && [24]uint8(row[3*x:]) == [24]uint8(before[3*x:]):
			copy(indexes[x:], eightTransparent)
			x += 7
		case hasBefore && c == rgb(before[3*x:]):
			indexes[x] = transparent
		case x > 0 && c == rgb(row[3*x-3:]) && indexes[x-1] != transparent:
			indexes[x] = indexes[x-1]
		default:
			indexes[x] = e.nearestIndex(c)
		}
	}
}

// nearestIndex returns the index of the palette's closest colour.
func (e *GIFEncoder) nearestIndex(c rgb) uint8 {
	i, known := e.nearest[c]
	if !known {
		i = uint8(e.palette[:transparent].Index(c.opaque()))
		e.nearest[c] = i
	}
	return i
}

// Encode returns the GIF, which loops.
func (e *GIFEncoder) Encode() ([]byte, error) {
	var out bytes.Buffer
	err := gif.EncodeAll(&out, &e.animation)
	return out.Bytes(), err
}
