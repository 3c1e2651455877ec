package raster

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// PNG returns the canvas as a PNG file that states its resolution.
func (c *Canvas) PNG() []byte { return c.encodePNG(nil) }

// encodePNG also copies the pixels to an image, unless that is nil. Figures are flat colour,
// which compresses well without the search for row filters that makes image/png ten times slower.
func (c *Canvas) encodePNG(pixels *Image) []byte {
	var compressed bytes.Buffer // which takes every write
	w := compressors.Get().(*zlib.Writer)
	defer compressors.Put(w)
	w.Reset(&compressed)
	for top, rows := range c.strips {
		w.Write(rows)
		if pixels != nil {
			pixels.setRows(top, rows)
		}
	}
	w.Close()
	return slices.Concat(c.pngHeader(), pngChunk("IDAT", compressed.Bytes()), pngChunk("IEND", nil))
}

// pngHeader returns what comes before the pixels: the signature, the size and the resolution.
func (c *Canvas) pngHeader() []byte {
	const bitDepth, trueColor, inMetres = 8, 2, 1
	size := append(bigEndianPair(c.width, c.height), bitDepth, trueColor, 0, 0, 0)
	perMetre := int(math.Round(c.scale * 72 / 0.0254))
	resolution := append(bigEndianPair(perMetre, perMetre), inMetres)
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", size), pngChunk("pHYs", resolution))
}

func bigEndianPair(first, second int) []byte {
	pair := binary.BigEndian.AppendUint32(nil, uint32(first))
	return binary.BigEndian.AppendUint32(pair, uint32(second))
}

// pngChunk frames data with its length, its type and a CRC.
func pngChunk(chunkType string, data []byte) []byte {
	chunk := binary.BigEndian.AppendUint32(make([]byte, 0, 12+len(data)), uint32(len(data)))
	chunk = append(chunk, chunkType...)
	chunk = append(chunk, data...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

// compressors are reused, since each is large.
var compressors = sync.Pool{New: func() any {
	w, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // a valid level
	return w
}}
