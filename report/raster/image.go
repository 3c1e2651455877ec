package raster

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

// setRows copies whole rows into the image, from the row top.
func (m *Image) setRows(top int, rows []byte) { copy(m.data[top*rowBytes(m.Width):], rows) }

// Image paints the whole canvas.
func (c *Canvas) Image() *Image {
	whole := newImage(c.width, c.height)
	for top, rows := range c.strips {
		whole.setRows(top, rows)
	}
	return whole
}

// stripRows is few enough for a strip's pixels to stay in the CPU's cache until they are compressed.
const stripRows = 32

// strips paints the canvas from the top, and yields each strip's first row number and its rows.
func (c *Canvas) strips(yield func(top int, rows []byte) bool) {
	filler := newScanlineFiller(c)
	for top := 0; top < c.height; top += stripRows {
		if !yield(top, filler.paintStrip(top)) {
			return
		}
	}
}
