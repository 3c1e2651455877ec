// Package store keeps finished runs, and drawn figures, on disk.
//
// An entry is written under another name and then renamed, and it carries a
// checksum, so it is either whole or ignored. No locks are needed: processes that
// race to write one entry write the same bytes. Choosing what to run is the job
// of package batch.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/whole"
)

// Folder is the cache's name within a results folder.
const Folder = ".cache"

// format starts every entry. A change of layout changes it, which makes old entries foreign.
const format = "sweep cache 1\n"

// A Store is the cache of one results folder. It is safe for concurrent use.
type Store struct{ dir string }

// In returns the cache of a results folder, without touching the disk.
func In(results string) *Store { return &Store{filepath.Join(results, Folder)} }

func (s *Store) runPath(id run.ID) string {
	name := id.String()
	return filepath.Join(s.dir, "runs", name[:2], name)
}

// Load returns a run's result, or nil if there is no sound one.
func (s *Store) Load(r *run.Run) *run.Result {
	return decode(read(s.runPath(r.ID), r.ID[:]), r)
}

// Save keeps a run's result.
func (s *Store) Save(id run.ID, result *run.Result) error {
	return write(s.runPath(id), id[:], encode(result))
}

func (s *Store) slotPath(slot string) string {
	digest := sha256.Sum256([]byte(slot))
	return filepath.Join(s.dir, "figures", hex.EncodeToString(digest[:12]))
}

// Recall returns what was last kept in a slot, if it was kept with this key.
func (s *Store) Recall(slot string, key []byte) []byte { return read(s.slotPath(slot), key) }

// Keep replaces the contents of a slot, so that redrawing a figure does not grow the cache.
func (s *Store) Keep(slot string, key, contents []byte) error {
	return write(s.slotPath(slot), key, contents)
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// An entry is the format, the key, the payload, and a checksum of all three.
func read(path string, key []byte) (payload []byte) {
	entry, err := os.ReadFile(path)
	end := len(entry) - crc32.Size
	if err != nil || end < 0 || crc32.Checksum(entry[:end], castagnoli) != binary.LittleEndian.Uint32(entry[end:]) {
		return nil
	}
	if payload, ours := bytes.CutPrefix(entry[:end], append([]byte(format), key...)); ours {
		return payload
	}
	return nil
}

func write(path string, key, payload []byte) error {
	entry := make([]byte, 0, len(format)+len(key)+len(payload)+crc32.Size)
	entry = append(append(append(entry, format...), key...), payload...)
	entry = binary.LittleEndian.AppendUint32(entry, crc32.Checksum(entry, castagnoli))
	if err := whole.WriteFile(path, entry, 0o666); err != nil {
		return fmt.Errorf("cannot write to the cache: %w", err)
	}
	return nil
}
