package store

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/sweep/sweep/core/run"
)

// The folders of the cache.
const (
	packsFolder   = "packs"
	figuresFolder = "figures"
	usesFolder    = "uses"
	holdsFolder   = "holds"
)

// PinDays is how long runs are held for a call that has not finished.
const PinDays = 30

// Refs are what one report needs of the cache.
type Refs struct {
	Runs    []run.ID
	figures []string // the names of their files
	source  string   // a hash of the manifest's path
}

// NewRefs lists a report's runs, and the slots of its figures. The manifest's path is absolute.
func NewRefs(manifestPath string, runs []run.ID, slots []string) Refs {
	u := Refs{Runs: runs, source: hashed(manifestPath)}
	for _, slot := range slots {
		u.figures = append(u.figures, hashed(slot))
	}
	return u
}

// MadeFrom reports whether the manifest had this path when the report was written.
func (u Refs) MadeFrom(manifestPath string) bool { return u.source == hashed(manifestPath) }

// SetRefs keeps what the report in a folder uses: the number of figures, the hashes, and the IDs.
func (s *Store) SetRefs(folder string, u Refs) error {
	contents := append(binary.LittleEndian.AppendUint64(nil, uint64(len(u.figures))), u.source...)
	for _, name := range u.figures {
		contents = append(contents, name...)
	}
	contents = appendIDs(contents, u.Runs)
	path := s.path(usesFolder, folder)
	if bytes.Equal(readSealed(path, nil), contents) {
		return nil
	}
	return writeSealed(path, nil, contents)
}

// Refs returns what [Store.SetRefs] last kept for a folder.
func (s *Store) Refs(folder string) (u Refs, found bool) {
	contents := readSealed(s.path(usesFolder, folder), nil)
	if len(contents) < 8 || binary.LittleEndian.Uint64(contents) >= uint64(len(contents)-8)/hashDigits {
		return u, false
	}
	end := 8 + hashDigits*(1+int(binary.LittleEndian.Uint64(contents)))
	u.source, u.Runs = string(contents[8:8+hashDigits]), parseIDs(contents[end:])
	for name := range slices.Chunk(contents[8+hashDigits:end], hashDigits) {
		u.figures = append(u.figures, string(name))
	}
	return u, true
}

// Pin keeps runs from being pruned before their report is written: until [Store.Unpin]
// is called with the same ones, in any process, or for [PinDays].
func (s *Store) Pin(runs []run.ID) error {
	contents, now := appendIDs(nil, runs), time.Now()
	path := s.path(holdsFolder, string(contents))
	if os.Chtimes(path, now, now) == nil { // another shard has been here
		return nil
	}
	return writeSealed(path, nil, contents)
}

// Unpin undoes [Store.Pin].
func (s *Store) Unpin(runs []run.ID) {
	os.Remove(s.path(holdsFolder, string(appendIDs(nil, runs)))) // failing that, it lapses
}

func (s *Store) path(folder, name string) string { return filepath.Join(s.dir, folder, hashed(name)) }

func appendIDs(out []byte, ids []run.ID) []byte {
	out = slices.Grow(out, len(ids)*idBytes)
	for _, id := range ids {
		out = append(out, id[:]...)
	}
	return out
}

func parseIDs(contents []byte) []run.ID {
	ids := make([]run.ID, len(contents)/idBytes)
	for i := range ids {
		ids[i] = run.ID(contents[i*idBytes:])
	}
	return ids
}
