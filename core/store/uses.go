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

// HoldDays is how long runs are held for a call that has not finished.
const HoldDays = 30

// Uses are what one report needs of the cache.
type Uses struct {
	Runs    []run.ID
	figures []string // the names of their files
	source  string   // a hash of the manifest's path
}

// NewUses lists a report's runs, and the slots of its figures. The manifest's path is absolute.
func NewUses(manifestPath string, runs []run.ID, slots []string) Uses {
	u := Uses{Runs: runs, source: hashed(manifestPath)}
	for _, slot := range slots {
		u.figures = append(u.figures, hashed(slot))
	}
	return u
}

// MadeFrom reports whether the manifest had this path when the report was written.
func (u Uses) MadeFrom(manifestPath string) bool { return u.source == hashed(manifestPath) }

// Note keeps what the report in a folder uses: the number of figures, the hashes, and the IDs.
func (s *Store) Note(folder string, u Uses) error {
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

// Noted returns what [Store.Note] last kept for a folder.
func (s *Store) Noted(folder string) (u Uses, found bool) {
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

// Hold keeps runs from being pruned before their report is written: until [Store.Release]
// is called with the same ones, in any process, or for [HoldDays].
func (s *Store) Hold(runs []run.ID) error {
	contents, now := appendIDs(nil, runs), time.Now()
	path := s.path(holdsFolder, string(contents))
	if os.Chtimes(path, now, now) == nil { // another shard has been here
		return nil
	}
	return writeSealed(path, nil, contents)
}

// Release undoes [Store.Hold].
func (s *Store) Release(runs []run.ID) {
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
