package raster

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"sync"

	"github.com/klauspost/compress/flate"
)

// PNG returns the canvas as a PNG file that states its resolution. The bytes are the same for any number of workers.
func (c *Canvas) PNG(workers int) []byte { return c.encodePNG(workers, nil) }

// encodePNG also copies the pixels to an image, unless that is nil.
//
// Figures are flat colour, which compresses well without the search for row filters that makes image/png
// ten times slower. Each strip is compressed alone, by the worker that painted it.
func (c *Canvas) encodePNG(workers int, pixels *Image) []byte {
	chunks := make([][]byte, c.stripCount())
	checksums := make([]adlerSum, c.stripCount())
	c.paintStrips(workers, func(strip int, rows []byte) {
		chunks[strip] = pngChunk("IDAT", deflate(rows))
		checksums[strip] = adlerSumOf(rows)
		if pixels != nil {
			pixels.setStrip(strip, rows)
		}
	})
	checksum := adlerSum{bytes: 1}
	for _, next := range checksums {
		checksum = checksum.join(next)
	}

	const zlibHeader, lastDeflateBlock = "\x78\x01", "\x03\x00"
	zlibEnd := binary.BigEndian.AppendUint32([]byte(lastDeflateBlock), uint32(checksum.running<<16|checksum.bytes))
	parts := [][]byte{c.pngHeader(), pngChunk("IDAT", []byte(zlibHeader))}
	parts = append(parts, chunks...)
	parts = append(parts, pngChunk("IDAT", zlibEnd), pngChunk("IEND", nil))
	return bytes.Join(parts, nil)
}

// pngHeader returns what comes before the pixels: the signature, the size and the resolution.
func (c *Canvas) pngHeader() []byte {
	const bitDepth, trueColor, inMetres = 8, 2, 1
	size := append(bigEndianPair(c.width, c.height), bitDepth, trueColor, 0, 0, 0)
	perMetre := int(math.Round(c.scale * 72 / 0.0254))
	resolution := append(bigEndianPair(perMetre, perMetre), inMetres)
	return bytes.Join([][]byte{[]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", size), pngChunk("pHYs", resolution)}, nil)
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

var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // a valid level
	return w
}}

// deflate compresses rows to blocks that others may follow.
func deflate(rows []byte) []byte {
	var blocks bytes.Buffer // which takes every write
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.Reset(&blocks)
	w.Write(rows)
	w.Flush()
	return blocks.Bytes()
}

// An adlerSum is zlib's checksum of a piece of data: the sum of its bytes, and the sum of their running sums.
// hash/adler32 cannot join pieces.
type adlerSum struct{ length, bytes, running uint64 }

// join returns the checksum of one piece followed by another.
func (a adlerSum) join(b adlerSum) adlerSum {
	const modulus = 65521
	return adlerSum{
		length:  a.length + b.length,
		bytes:   (a.bytes + b.bytes) % modulus,
		running: (a.running + b.length*a.bytes + b.running) % modulus,
	}
}

// adlerSumOf takes eight bytes at a time: a product's top 16 bits are a weighted sum of four.
func adlerSumOf(piece []byte) adlerSum {
	const lanes = 0x00ff00ff00ff00ff
	length, sum, running := uint64(len(piece)), uint64(0), uint64(0)
	for ; len(piece) >= 8; piece = piece[8:] {
		word := binary.LittleEndian.Uint64(piece)
		even, odd := word&lanes, word>>8&lanes
		running += 8*sum + (even*0x0008000600040002+odd*0x0007000500030001)>>48
		sum += (even + odd) * 0x0001000100010001 >> 48
	}
	for _, b := range piece {
		sum += uint64(b)
		running += sum
	}
	return adlerSum{length: length, bytes: sum, running: running}
}
