package tabular

import (
	"errors"
	"hash"
	"io"
	"sync/atomic"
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
