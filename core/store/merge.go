package store

import (
	"os"
	"slices"

	"github.com/sweep/sweep/core/run"
)

// crowd is how many small packs are worth merging.
const crowd = 8

// Compact merges the small packs of all calls, once there are a few, so that searches stay quick. A store merges
// its own unasked. Shards should not call it: ending together, each would make its own copy of the same packs.
func (s *Store) Compact() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.merge(slices.DeleteFunc(s.list(), func(p pack) bool { return !p.small() }))
}

// merge takes small packs, and returns those that are left. If it fails they stay as they are, which loses nothing.
func (s *Store) merge(small []pack) []pack {
	if len(small) < crowd {
		return small
	}
	written, _ := s.repack(newestFirst(small), func(run.ID) bool { return true })
	return slices.DeleteFunc(written, func(p pack) bool { return !p.small() })
}

func newestFirst(packs []pack) []pack {
	slices.Sort(packs)
	slices.Reverse(packs)
	return packs
}

// repack replaces packs with new ones, which have the first sound entry of each wanted run. The caller holds the mutex.
func (s *Store) repack(old []pack, wanted func(run.ID) bool) (written []pack, err error) {
	r := repacking{Store: s, copied: map[run.ID]bool{}}
	for _, p := range old {
		if err := r.take(p, wanted); err != nil {
			return r.written, err
		}
	}
	err = r.commit()
	return r.written, err
}

type repacking struct {
	*Store
	next    draft
	copied  map[run.ID]bool
	emptied []pack // those with nothing to keep that is not in next, or written
	written []pack
}

// take leaves a pack that it cannot read, which as a rule another call has just merged.
func (r *repacking) take(p pack, wanted func(run.ID) bool) error {
	file, err := r.open(p)
	if err != nil {
		return nil
	}
	defer file.Close()
	for _, e := range file.index(wanted) {
		if payload := file.payload(e); payload != nil && !r.copied[e.id] {
			r.copied[e.id] = true
			r.next.copy(e.id, payload)
		}
		if r.next.full() {
			if err := r.commit(); err != nil {
				return err
			}
		}
	}
	if file.err == nil {
		r.emptied = append(r.emptied, p)
	}
	return nil
}

// commit writes the next pack, and only then removes those that it replaces.
func (r *repacking) commit() error {
	if len(r.next.entries) > 0 {
		p := r.next.name()
		if err := r.write(p, &r.next); err != nil {
			return err
		}
		r.written = append(r.written, p)
		if err := syncFile(r.packPath(p)); err != nil { // or a power cut could take runs that had long been safe
			return cannotWrite(err)
		}
		for _, e := range r.next.entries {
			if _, known := r.places[e.id]; known {
				r.places[e.id] = place{p, e.span}
			}
		}
		r.next.reset()
	}
	for _, p := range r.emptied {
		os.Remove(r.packPath(p)) // one that stays is only a second copy
	}
	r.emptied = nil
	return nil
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Sync()
}
