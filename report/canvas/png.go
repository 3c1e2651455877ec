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
	pixels := compress(img)
	pair := func(a, b int, rest ...byte) []byte {
		return append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(a)), uint32(b)), rest...)
	}
	const bitDepth, trueColor, metres = 8, 2, 1
	perMetre := int(math.Round(float64(dpi) / 0.0254))
	file := append(make([]byte, 0, len(pixels)+100), "\x89PNG\r\n\x1a\n"...)
	file = appendChunk(file, "IHDR", pair(width, height, bitDepth, trueColor, 0, 0, 0))
	file = appendChunk(file, "pHYs", pair(perMetre, perMetre, metres))
	file = appendChunk(file, "IDAT", pixels)
	return appendChunk(file, "IEND", nil)
}

// compress returns the rows as one zlib stream.
func compress(img *image.RGBA) []byte {
	var stream bytes.Buffer
	compressor, _ := zlib.NewWriterLevel(&stream, zlib.BestSpeed) // a valid level, and a buffer takes every write
	row := make([]byte, 1+3*img.Rect.Dx())                        // the first byte says: no filter
	for y := range img.Rect.Dy() {
		dropAlpha(row[1:], img.Pix[y*img.Stride:][:4*img.Rect.Dx()])
		compressor.Write(row)
	}
	compressor.Close()
	return stream.Bytes()
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, name...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// dropAlpha copies RGBA pixels as RGB, four at a time while it can.
func dropAlpha(rgb, rgba []byte) {
	const first, second = 0xffffff, 0xffffff << 32
	for ; len(rgba) >= 16 && len(rgb) >= 14; rgb, rgba = rgb[12:], rgba[16:] {
		a, b := binary.LittleEndian.Uint64(rgba), binary.LittleEndian.Uint64(rgba[8:])
		binary.LittleEndian.PutUint64(rgb, a&first|a&second>>8)
		binary.LittleEndian.PutUint64(rgb[6:], b&first|b&second>>8)
	}
	for ; len(rgba) > 0; rgb, rgba = rgb[3:], rgba[4:] {
		copy(rgb, rgba[:3])
	}
}
