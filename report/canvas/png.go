package canvas

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"math"

	"github.com/klauspost/compress/zlib"
)

// EncodePNG writes an opaque image, with its resolution. Figures are flat colour,
// which compresses well without the search for row filters that makes image/png
// ten times slower.
func EncodePNG(img *image.RGBA, dpi int) []byte {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	var pixels bytes.Buffer
	compressor, _ := zlib.NewWriterLevel(&pixels, zlib.BestSpeed) // a valid level, and a buffer takes every write
	row := make([]byte, 1+3*width+1)                              // no filter, the pixels, and room for the last one's alpha
	for y := range height {
		source := img.Pix[y*img.Stride:][:4*width]
		for x := range width {
			*(*[4]byte)(row[1+3*x:]) = [4]byte(source[4*x:])
		}
		compressor.Write(row[:1+3*width])
	}
	compressor.Close()

	pair := func(a, b int, rest ...byte) []byte {
		return append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(a)), uint32(b)), rest...)
	}
	const bitDepth, trueColor, metres = 8, 2, 1
	perMetre := int(math.Round(float64(dpi) / 0.0254))
	file := append(make([]byte, 0, pixels.Len()+100), "\x89PNG\r\n\x1a\n"...)
	file = appendChunk(file, "IHDR", pair(width, height, bitDepth, trueColor, 0, 0, 0))
	file = appendChunk(file, "pHYs", pair(perMetre, perMetre, metres))
	file = appendChunk(file, "IDAT", pixels.Bytes())
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, name...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
