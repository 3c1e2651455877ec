package raster

import "github.com/sweep/sweep/core/parallel"

// An Image holds pixels as a PNG does. Each row is a byte of 0, which means "no filter",
// and then red, green and blue for each pixel.
type Image struct {
	Width, Height int
	data          []byte
}

func newImage(width, height int) *Image {
	return &Image{Width: width, Height: height, data: make([]byte, height*rowBytes(width))}
}

// rowBytes is the length of an image's row, with its filter byte.
func rowBytes(width int) int { return 1 + 3*width }

// Row returns the red, green and blue of each pixel in a row. Row 0 is at the top.
func (m *Image) Row(y int) []byte { return m.data[y*rowBytes(m.Width)+1:][:3*m.Width] }

// setStrip copies the rows of a strip into the image.
func (m *Image) setStrip(strip int, rows []byte) {
	copy(m.data[strip*stripRows*rowBytes(m.Width):], rows)
}

// Image paints the whole canvas.
func (c *Canvas) Image() *Image {
	whole := newImage(c.width, c.height)
	c.paintStrips(1, whole.setStrip)
	return whole
}

// stripRows is few enough for a strip's pixels to stay in the CPU's cache until they are compressed.
const stripRows = 32

func (c *Canvas) stripCount() int { return (c.height + stripRows - 1) / stripRows }

// paintStrips calls use with the rows of each strip, from several goroutines and in any order.
func (c *Canvas) paintStrips(workers int, use func(strip int, rows []byte)) {
	pool := parallel.NewCores(min(workers, 8)).Acquire() // more would only wait for memory
	defer pool.Release()
	fillers := make([]*scanlineFiller, pool.Limit())
	pool.Each(c.stripCount(), func(worker, strip int) {
		if fillers[worker] == nil {
			fillers[worker] = newScanlineFiller(c)
		}
		use(strip, fillers[worker].paintStrip(strip*stripRows))
	})
}
