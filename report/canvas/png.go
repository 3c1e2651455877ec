package canvas

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
)

// png writes the picture with its resolution, and copies the rows to keep, unless that is nil. Figures are flat colour,
// which compresses well without the search for row filters that makes image/png ten times slower.
// Each strip is compressed alone, so the bytes are the same for any number of workers.
func (r *raster) png(workers int, keep []byte) []byte {
	chunks, sums := make([][]byte, r.strips()), make([]adler, r.strips())
	r.paint(workers, func(strip int, rows []byte) {
		chunks[strip], sums[strip] = chunk("IDAT", deflate(rows)), adlerOf(rows)
		if keep != nil {
			copy(keep[strip*stripRows*r.stride():], rows)
		}
	})
	sum := adler{bytes: 1}
	for _, next := range sums {
		sum = sum.then(next)
	}
	pair := func(a, b int, rest ...byte) []byte {
		return append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(a)), uint32(b)), rest...)
	}
	const bitDepth, trueColor, metres = 8, 2, 1
	const signature, zlibHeader, lastBlock = "\x89PNG\r\n\x1a\n", "\x78\x01", "\x03\x00"
	perMetre := int(math.Round(r.scale * 72 / 0.0254))
	chunks = slices.Insert(chunks, 0, []byte(signature), chunk("IHDR", pair(r.width, r.height, bitDepth, trueColor, 0, 0, 0)),
		chunk("pHYs", pair(perMetre, perMetre, metres)), chunk("IDAT", []byte(zlibHeader)))
	end := binary.BigEndian.AppendUint32([]byte(lastBlock), uint32(sum.running<<16|sum.bytes))
	return bytes.Join(append(chunks, chunk("IDAT", end), chunk("IEND", nil)), nil)
}

func chunk(name string, data []byte) []byte {
	c := binary.BigEndian.AppendUint32(make([]byte, 0, 12+len(data)), uint32(len(data)))
	c = append(append(c, name...), data...)
	return binary.BigEndian.AppendUint32(c, crc32.ChecksumIEEE(c[4:]))
}

var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // a valid level
	return w
}}

// deflate returns blocks that others may follow.
func deflate(rows []byte) []byte {
	var blocks bytes.Buffer // which takes every write
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.Reset(&blocks)
	w.Write(rows)
	w.Flush()
	return blocks.Bytes()
}

// An adler is zlib's checksum of a piece: the sum of its bytes, and of their running sums. hash/adler32 cannot join pieces.
type adler struct{ length, bytes, running uint64 }

func (a adler) then(b adler) adler {
	const modulus = 65521
	return adler{a.length + b.length, (a.bytes + b.bytes) % modulus, (a.running + b.length*a.bytes + b.running) % modulus}
}

// adlerOf takes eight bytes at a time: a product's top 16 bits are a weighted sum of four.
func adlerOf(piece []byte) adler {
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
	return adler{length, sum, running}
}
