package canvas

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"math"
	"sync"

	"github.com/klauspost/compress/flate"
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

// stripPixels is how much of an image one goroutine compresses. It is fixed, so that the bytes are.
const stripPixels = 1 << 20

// compress returns the rows as one zlib stream. Its strips are compressed side by
// side, and join up because each but the last ends with a flush.
func compress(img *image.RGBA) []byte {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	strips := make([]strip, min(height, 1+width*height/stripPixels))
	var group sync.WaitGroup
	for i := range strips {
		group.Go(func() { strips[i].compress(img, i*height/len(strips), (i+1)*height/len(strips)) })
	}
	group.Wait()
	const modulus = 65521 // of Adler-32, whose sums can be carried from strip to strip
	stream, low, high := []byte{0x78, 0x01}, uint64(1), uint64(0)
	for _, s := range strips {
		stream = append(stream, s.deflated.Bytes()...)
		high = (high + uint64(s.adler>>16) + uint64(s.length)*(low+modulus-1)) % modulus
		low = (low + uint64(s.adler&0xffff) + modulus - 1) % modulus
	}
	return binary.BigEndian.AppendUint32(stream, uint32(high<<16|low))
}

type strip struct {
	deflated bytes.Buffer
	adler    uint32
	length   int
}

func (s *strip) compress(img *image.RGBA, top, bottom int) {
	compressor, _ := flate.NewWriter(&s.deflated, flate.BestSpeed) // a valid level, and a buffer takes every write
	checksum := adler32.New()
	row := make([]byte, 1+3*img.Rect.Dx()) // the first byte says: no filter
	for y := top; y < bottom; y++ {
		dropAlpha(row[1:], img.Pix[y*img.Stride:][:4*img.Rect.Dx()])
		compressor.Write(row)
		checksum.Write(row)
	}
	if s.adler, s.length = checksum.Sum32(), (bottom-top)*len(row); bottom == img.Rect.Dy() {
		compressor.Close()
	} else {
		compressor.Flush()
	}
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
