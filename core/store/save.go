package store

import (
	"time"

	"github.com/sweep/sweep/core/run"
)

// flushDelay is how long a saved run waits for others to share its pack, and so the most that a kill can lose.
const flushDelay = 500 * time.Millisecond

// Save adds a run's result to the cache. It is on disk within half a second, or
// after [Store.Flush]. The error may come from writing an earlier run.
func (s *Store) Save(id run.ID, result *run.Result) error {
	if result.Bytes() >= singleRunBytes {
		return s.saveInOwnPack(id, result)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.pending.addResult(id, result)
	if s.pending.isFull() {
		s.flushLocked()
	} else if s.flushTimer == nil {
		s.flushTimer = time.AfterFunc(flushDelay, func() {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.flushLocked() // the next Save or Flush returns the error
		})
	}
	return s.writeErr
}

// saveInOwnPack writes a large result at once, as a pack of one run.
func (s *Store) saveInOwnPack(id run.ID, result *run.Result) error {
	var builder packBuilder
	builder.addResult(id, result)
	name := packName(id.String() + singleRunSuffix)
	if err := builder.writeFile(s.packPath(name)); err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.locations[id] = location{pack: name, byteRange: builder.entries[0].byteRange}
	return nil
}

// Flush writes the saved runs that are not yet on disk.
func (s *Store) Flush() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.flushLocked()
	s.pending = packBuilder{} // frees its memory
	return s.writeErr
}

// flushLocked writes the pending runs as a pack, and leaves any error in writeErr. The caller holds the mutex.
func (s *Store) flushLocked() {
	if s.flushTimer != nil {
		s.flushTimer.Stop()
		s.flushTimer = nil
	}
	if len(s.pending.entries) == 0 {
		return
	}
	defer s.pending.reset()
	name := s.pending.newName()
	if err := s.pending.writeFile(s.packPath(name)); err != nil {
		s.writeErr = err
		return
	}
	for _, e := range s.pending.entries {
		s.locations[e.id] = location{pack: name, byteRange: e.byteRange}
	}
	if name.isSmall() {
		s.smallPacks = s.mergeIfMany(append(s.smallPacks, name))
	}
}
