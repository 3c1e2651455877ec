package store

import (
	"crypto/rand"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/atomicfile"
)

// A pack's file has, with numbers as little-endian words:
//
//	for each run   its ID, its result, and a checksum of both
//	for each run   its ID, and where the above ends
//	               the number of runs, and the format
//
// The index needs no checksum, since an entry is believed only by its own.
const (
	// format changes with the layout, of a pack or of a result, which makes old files foreign.
	format       = "sweep cache 2\n"
	idBytes      = len(run.ID{})
	indexBytes   = idBytes + 8
	trailerBytes = 8 + len(format)

	fullBytes  = 8 << 20 // of a pack that takes no more
	smallBytes = 2 << 20 // under which one is merged with others
	loneBytes  = 1 << 20 // of a result that gets a pack to itself
)

// A pack is the name of a file of runs. Its ending says what kind it is, so that a listing is enough to tell.
type pack string

const (
	smallEnding = ".small"
	fullEnding  = ".full"
	loneEnding  = ".run" // named by the ID of its one run, and opened only for that
)

var packName = regexp.MustCompile(`^[0-9a-f]{24}\.(small|full|run)$`)

func (p pack) small() bool { return strings.HasSuffix(string(p), smallEnding) }

func (p pack) lone() (id run.ID, is bool) {
	digits, is := strings.CutSuffix(string(p), loneEnding)
	if !is {
		return id, false
	}
	_, err := hex.Decode(id[:], []byte(digits))
	return id, err == nil
}

type span struct{ start, end int64 }

// An entry is where a run lies in some pack.
type entry struct {
	id run.ID
	span
}

// A place is where a run lies in the cache.
type place struct {
	pack pack
	span
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// seal appends the checksum of out[start:].
func seal(out []byte, start int) []byte {
	return binary.LittleEndian.AppendUint32(out, crc32.Checksum(out[start:], castagnoli))
}

// unseal returns what lies between the key and the checksum, or nil unless both are right.
func unseal(sealed, key []byte) []byte {
	end := len(sealed) - crc32.Size
	if end < len(key) || string(sealed[:len(key)]) != string(key) || crc32.Checksum(sealed[:end], castagnoli) != binary.LittleEndian.Uint32(sealed[end:]) {
		return nil
	}
	return sealed[len(key):end]
}

// A draft is a pack that is still in memory.
type draft struct {
	bytes   []byte
	entries []entry
}

func (d *draft) add(id run.ID, result *run.Result) {
	d.reserve(result.Bytes())
	d.finish(id, encode(append(d.bytes, id[:]...), result))
}

func (d *draft) copy(id run.ID, payload []byte) {
	d.reserve(len(payload))
	d.finish(id, append(append(d.bytes, id[:]...), payload...))
}

// reserve doubles the room when it runs out, where append would copy a full pack five times over.
func (d *draft) reserve(bytes int) {
	if need := len(d.bytes) + bytes + 1024; need > cap(d.bytes) {
		d.bytes = slices.Grow(d.bytes, need)
	}
}

// finish takes the draft's bytes with one more run after them.
func (d *draft) finish(id run.ID, extended []byte) {
	start := len(d.bytes)
	d.bytes = seal(extended, start)
	d.entries = append(d.entries, entry{id, span{int64(start), int64(len(d.bytes))}})
}

func (d *draft) full() bool { return len(d.bytes) >= fullBytes }

func (d *draft) reset() { d.bytes, d.entries = d.bytes[:0], d.entries[:0] }

// name is one that no other pack has had. It starts with the time, so that packs sort by age.
func (d *draft) name() pack {
	ending := smallEnding
	if len(d.bytes) >= smallBytes {
		ending = fullEnding
	}
	var random [4]byte
	rand.Read(random[:])
	return pack(fmt.Sprintf("%016x%x%s", time.Now().UnixNano(), random, ending))
}

func (s *Store) packPath(p pack) string { return filepath.Join(s.dir, packsFolder, string(p)) }

func (s *Store) write(p pack, d *draft) error {
	out := d.bytes
	for _, e := range d.entries {
		out = binary.LittleEndian.AppendUint64(append(out, e.id[:]...), uint64(e.end))
	}
	out = append(binary.LittleEndian.AppendUint64(out, uint64(len(d.entries))), format...)
	d.bytes = out[:len(d.bytes)]
	return cannotWrite(atomicfile.WriteFile(s.packPath(p), out, 0o666))
}

// A packFile is a pack that is open for reading.
type packFile struct {
	*os.File
	pack   pack
	buffer []byte
	err    error // of the first read that failed, which is not the same as finding damage
}

func (s *Store) open(p pack) (*packFile, error) {
	file, err := os.Open(s.packPath(p))
	return &packFile{File: file, pack: p}, err
}

// read returns bytes that last until the next read, or nil.
func (f *packFile) read(at span) []byte {
	size := int(at.end - at.start)
	f.buffer = slices.Grow(f.buffer[:0], size)[:size]
	if _, err := f.ReadAt(f.buffer, at.start); err != nil {
		f.err = err
		return nil
	}
	return f.buffer
}

// payload returns an entry's result as it is stored, or nil if that is not sound.
func (f *packFile) payload(e entry) []byte { return unseal(f.read(e.span), e.id[:]) }

// index lists the entries whose runs are wanted. A file that is not a pack of this format has none.
func (f *packFile) index(wanted func(run.ID) bool) (entries []entry) {
	info, err := f.Stat()
	if err != nil {
		f.err = err
		return nil
	}
	end := info.Size() - int64(trailerBytes)
	if end < 0 {
		return nil
	}
	trailer := f.read(span{end, info.Size()})
	if trailer == nil || string(trailer[8:]) != format || binary.LittleEndian.Uint64(trailer) > uint64(end)/uint64(indexBytes) {
		return nil
	}
	start := end - int64(binary.LittleEndian.Uint64(trailer))*int64(indexBytes)
	var e entry
	for line := range slices.Chunk(f.read(span{start, end}), indexBytes) {
		e = entry{run.ID(line), span{e.end, int64(binary.LittleEndian.Uint64(line[idBytes:]))}}
		if 0 <= e.start && e.start < e.end && e.end <= start && wanted(e.id) {
			entries = append(entries, e)
		}
	}
	return entries
}
