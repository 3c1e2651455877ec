package store

import (
	"crypto/rand"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/atomicfile"
)

// A pack has three parts, with numbers as little-endian words:
//
//	entries   for each run: its ID, its encoded result (the payload), and a checksum of both
//	index     for each run: its ID, and the offset at which its entry ends
//	trailer   the number of runs, and the format tag
//
// The index needs no checksum, since an entry is believed only by its own.
const (
	idBytes       = len(run.ID{})
	indexRowBytes = idBytes + wordBytes
	trailerBytes  = wordBytes + len(formatTag)
)

const (
	fullPackBytes  = 8 << 20 // a pack of this size takes no more runs
	smallPackBytes = 2 << 20 // a pack under this size is merged with others
	singleRunBytes = 1 << 20 // a result of this size gets a pack to itself
)

// A packName is a pack's file name. Its suffix says what kind of pack it is, so that a listing is enough to tell.
type packName string

const (
	smallSuffix     = ".small"
	fullSuffix      = ".full"
	singleRunSuffix = ".run" // named by the ID of its one run, and opened only for that
)

var packNamePattern = regexp.MustCompile(`^[0-9a-f]{24}\.(small|full|run)$`)

func (n packName) isSmall() bool { return strings.HasSuffix(string(n), smallSuffix) }

// singleRunID returns the ID in the name of a pack that one large run has to itself. For other packs ok is false.
func (n packName) singleRunID() (id run.ID, ok bool) {
	digits, ok := strings.CutSuffix(string(n), singleRunSuffix)
	if !ok {
		return id, false
	}
	_, err := hex.Decode(id[:], []byte(digits))
	return id, err == nil
}

// A byteRange is the bytes of a file from start up to, but not including, end.
type byteRange struct{ start, end int64 }

// An entry is a run's ID, and where its bytes lie in a pack.
type entry struct {
	id run.ID
	byteRange
}

// A packBuilder collects the entries of a pack in memory.
type packBuilder struct {
	data    []byte
	entries []entry
}

// addResult encodes a result, and adds it as an entry.
func (b *packBuilder) addResult(id run.ID, result *run.Result) {
	start := b.beginEntry(id, result.Bytes())
	b.data = appendResult(b.data, result)
	b.endEntry(id, start)
}

// addPayload adds a result that is already encoded as an entry.
func (b *packBuilder) addPayload(id run.ID, payload []byte) {
	start := b.beginEntry(id, len(payload))
	b.data = append(b.data, payload...)
	b.endEntry(id, start)
}

// beginEntry makes room for an entry, appends its ID, and returns the offset at which it starts.
func (b *packBuilder) beginEntry(id run.ID, payloadBytes int) (start int) {
	start = len(b.data)
	const spareBytes = 1024 // for the ID, the checksum and the payload's header
	if needed := start + payloadBytes + spareBytes; needed > cap(b.data) {
		b.data = slices.Grow(b.data, needed) // doubles, where append would copy a full pack five times over
	}
	b.data = append(b.data, id[:]...)
	return start
}

// endEntry appends the checksum of the entry that begins at start, and lists the entry.
func (b *packBuilder) endEntry(id run.ID, start int) {
	b.data = appendChecksum(b.data, start)
	b.entries = append(b.entries, entry{id: id, byteRange: byteRange{start: int64(start), end: int64(len(b.data))}})
}

func (b *packBuilder) isFull() bool { return len(b.data) >= fullPackBytes }

// reset empties the builder, and keeps its memory.
func (b *packBuilder) reset() {
	b.data = b.data[:0]
	b.entries = b.entries[:0]
}

// newName returns a name that no other pack has had. It starts with the time, so that packs sort by age.
func (b *packBuilder) newName() packName {
	suffix := smallSuffix
	if len(b.data) >= smallPackBytes {
		suffix = fullSuffix
	}
	var random [4]byte
	rand.Read(random[:])
	return packName(fmt.Sprintf("%016x%x%s", time.Now().UnixNano(), random, suffix))
}

// writeFile writes the pack: its entries, index and trailer.
func (b *packBuilder) writeFile(path string) error {
	out := b.data
	for _, e := range b.entries {
		out = append(out, e.id[:]...)
		out = binary.LittleEndian.AppendUint64(out, uint64(e.end))
	}
	out = binary.LittleEndian.AppendUint64(out, uint64(len(b.entries)))
	out = append(out, formatTag...)
	b.data = out[:len(b.data)] // keeps the larger buffer, if append made one
	return writeError(atomicfile.WriteFile(path, out, 0o666))
}

// A packReader is a pack that is open for reading.
type packReader struct {
	*os.File
	name   packName
	buffer []byte
	err    error // set if a read has failed, which is not the same as finding damage
}

func (s *Store) openPack(name packName) (*packReader, error) {
	file, err := atomicfile.Open(s.packPath(name))
	if err != nil {
		return nil, err
	}
	return &packReader{File: file, name: name}, nil
}

// readRange returns bytes that stay valid until the next read. If the read fails, it returns nil.
func (r *packReader) readRange(at byteRange) []byte {
	size := int(at.end - at.start)
	r.buffer = slices.Grow(r.buffer[:0], size)[:size]
	if _, err := r.ReadAt(r.buffer, at.start); err != nil {
		r.err = err
		return nil
	}
	return r.buffer
}

// payload returns an entry's encoded result, or nil if its ID or checksum is wrong.
func (r *packReader) payload(e entry) []byte { return verify(r.readRange(e.byteRange), e.id[:]) }

// anyRun is the filter that accepts every run.
func anyRun(run.ID) bool { return true }

// readIndex lists the entries of the wanted runs. A file that is not a pack of this format has none.
func (r *packReader) readIndex(wanted func(run.ID) bool) []entry {
	index, ok := r.locateIndex()
	if !ok {
		return nil
	}
	var entries []entry
	var start int64
	for row := range slices.Chunk(r.readRange(index), indexRowBytes) {
		id := run.ID(row)
		end := int64(binary.LittleEndian.Uint64(row[idBytes:]))
		if 0 <= start && start < end && end <= index.start && wanted(id) {
			entries = append(entries, entry{id: id, byteRange: byteRange{start: start, end: end}})
		}
		start = end
	}
	return entries
}

// locateIndex reads the trailer, and returns where the index lies. If the trailer is not valid, ok is false.
func (r *packReader) locateIndex() (index byteRange, ok bool) {
	info, err := r.Stat()
	if err != nil {
		r.err = err
		return byteRange{}, false
	}
	end := info.Size() - int64(trailerBytes)
	if end < 0 {
		return byteRange{}, false
	}
	trailer := r.readRange(byteRange{start: end, end: info.Size()})
	if trailer == nil || string(trailer[wordBytes:]) != formatTag {
		return byteRange{}, false
	}
	runs := binary.LittleEndian.Uint64(trailer)
	if runs > uint64(end)/uint64(indexRowBytes) {
		return byteRange{}, false
	}
	return byteRange{start: end - int64(runs)*int64(indexRowBytes), end: end}, true
}
