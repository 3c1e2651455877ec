package tabular

import (
	"bufio"
	"errors"
	"hash"
	"io"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
)

// A hashingReader hashes and counts a file's bytes as they are read.
type hashingReader struct {
	source io.Reader
	size   int // of the whole file
	hash   hash.Hash
	read   atomic.Int64
}

func (h *hashingReader) Read(p []byte) (int, error) {
	n, err := h.source.Read(p)
	h.read.Add(int64(n))
	h.hash.Write(p[:n])
	return n, err
}

// sizeOverRead is the size of the file, divided by how much of it has been read.
func (h *hashingReader) sizeOverRead() float64 { return float64(h.size) / float64(h.read.Load()) }

var errDamagedGzip = errors.New("the compressed data is damaged or cut short")

// A gunzip reads the members of a gzip file. Unlike a [gzip.Reader] alone, and like
// the gzip program, it accepts the zeros with which some programs pad the file.
type gunzip struct {
	packed *bufio.Reader
	member *gzip.Reader
}

func newGunzip(packed *bufio.Reader) (*gunzip, error) {
	member, err := gzip.NewReader(packed)
	return &gunzip{packed: packed, member: member}, err
}

func (z *gunzip) Read(p []byte) (int, error) {
	for {
		z.member.Multistream(false)
		n, err := z.member.Read(p)
		if err != io.EOF {
			return n, err
		}
		if n > 0 {
			return n, nil
		}
		for next := byte(0); next == 0; {
			next, err = z.packed.ReadByte()
			if err != nil {
				return 0, err
			}
		}
		z.packed.UnreadByte() // which cannot fail after ReadByte
		if err := z.member.Reset(z.packed); err != nil {
			return 0, err
		}
	}
}

// A limitedGunzip reads what a gzip file unpacks to, and fails if that is over a limit.
type limitedGunzip struct {
	unpacked io.Reader
	packed   *hashingReader
	limit    int
	read     int // bytes of unpacked
}

func (z *limitedGunzip) Read(p []byte) (int, error) {
	n, err := z.unpacked.Read(p)
	z.read += n
	// A file that is well on course to pass the limit is refused without waiting for it.
	expected := float64(z.read) * z.packed.sizeOverRead()
	if z.read > z.limit || z.read > z.limit/128 && expected > 1.5*float64(z.limit) {
		return n, UnpackedTooLargeError(z.limit)
	}
	if err != nil && err != io.EOF {
		err = errDamagedGzip // an unexpected end must not pass for the end
	}
	return n, err
}
