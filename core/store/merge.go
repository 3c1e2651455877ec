package store

import (
	"os"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// mergeThreshold is the number of small packs at which they are merged.
const mergeThreshold = 8

// Compact merges the small packs of all calls, once there are a few, so that searches stay quick. A store merges
// its own without this. Shards should not call it: ending together, each would make its own copy of the same packs.
func (s *Store) Compact() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.mergeIfMany(lists.Filter(s.listPacks(), packName.isSmall))
}

// mergeIfMany merges small packs if there are [mergeThreshold] of them, and returns the small packs
// that are left. If merging fails they stay as they are, which loses nothing. The caller holds the mutex.
func (s *Store) mergeIfMany(small []packName) []packName {
	if len(small) < mergeThreshold {
		return small
	}
	written, _ := s.repack(small, anyRun)
	return lists.Filter(written, packName.isSmall)
}

// repack replaces packs with new ones, which have the newest valid entry of each wanted run. The caller holds the mutex.
func (s *Store) repack(old []packName, wanted func(run.ID) bool) (written []packName, err error) {
	s.closeReaders() // Windows does not remove an open file
	r := repacker{store: s, copied: map[run.ID]bool{}}
	slices.Sort(old) // by age
	for _, name := range slices.Backward(old) {
		if err := r.copyPack(name, wanted); err != nil {
			return r.written, err
		}
	}
	err = r.flush()
	return r.written, err
}

// A repacker is the state of one call of [Store.repack].
type repacker struct {
	store    *Store
	builder  packBuilder
	copied   map[run.ID]bool
	obsolete []packName // old packs whose wanted runs are all in the builder, or written
	written  []packName
}

// copyPack adds a pack's wanted runs to the builder, and flushes that whenever it is full.
// It skips a pack that it cannot open, which as a rule another call has just merged.
func (r *repacker) copyPack(name packName, wanted func(run.ID) bool) error {
	reader, err := r.store.openPack(name)
	if err != nil {
		return nil
	}
	defer reader.Close()
	for _, e := range reader.readIndex(wanted) {
		if payload := reader.payload(e); payload != nil && !r.copied[e.id] {
			r.copied[e.id] = true
			r.builder.addPayload(e.id, payload)
		}
		if r.builder.isFull() {
			if err := r.flush(); err != nil {
				return err
			}
		}
	}
	if reader.err == nil {
		r.obsolete = append(r.obsolete, name)
	}
	return nil
}

// flush writes the builder's pack, and only then removes the packs that it replaces.
func (r *repacker) flush() error {
	s := r.store
	if len(r.builder.entries) > 0 {
		name := r.builder.newName()
		if err := r.builder.writeFile(s.packPath(name)); err != nil {
			return err
		}
		r.written = append(r.written, name)
		// Without a sync, a power cut could lose runs that had long been safe in the old packs.
		if err := syncFile(s.packPath(name)); err != nil {
			return writeError(err)
		}
		for _, e := range r.builder.entries {
			if _, known := s.locations[e.id]; known {
				s.locations[e.id] = location{pack: name, byteRange: e.byteRange}
			}
		}
		r.builder.reset()
	}
	for _, name := range r.obsolete {
		robustio.RemoveAll(s.packPath(name)) // one that stays is only a second copy
	}
	r.obsolete = nil
	return nil
}

// syncFile waits until a file's contents are on the disk.
func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Sync()
}
