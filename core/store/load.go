package store

import (
	"context"
	"time"

	"github.com/sweep/sweep/core/run"
)

// A location is where a run's entry lies in the cache.
type location struct {
	pack packName
	byteRange
}

// Find searches the cache for runs, which must all differ. For each that has a valid entry, it calls found with the
// run's index and result. It reads the disk anew, and so sees what other calls have written. The error is the context's.
func (s *Store) Find(ctx context.Context, runs []*run.Run, found func(i int, result *run.Result)) error {
	if len(runs) == 0 {
		return nil
	}
	s.Flush() // a failure is reported to the caller of Save
	missing := make(map[run.ID]int, len(runs))
	for i, r := range runs {
		missing[r.ID] = i
	}
	isMissing := func(id run.ID) bool {
		_, ok := missing[id]
		return ok
	}
	for reader, e := range s.search(isMissing) {
		if err := ctx.Err(); err != nil {
			return err
		}
		i := missing[e.id]
		result := decodeResult(reader.payload(e), runs[i])
		if result == nil {
			continue
		}
		s.mutex.Lock()
		s.locations[e.id] = location{pack: reader.name, byteRange: e.byteRange}
		s.mutex.Unlock()
		found(i, result)
		delete(missing, e.id)
		if len(missing) == 0 {
			break
		}
	}
	return nil
}

// Load returns a run's result, or nil if the cache has no valid one. It is quick for a run that
// this store has saved or found; for any other it searches the whole cache, as [Store.Find] does.
func (s *Store) Load(r *run.Run) *run.Result {
	result, vanished := s.loadFromKnownLocation(r)
	if result == nil && !vanished {
		s.Find(context.Background(), []*run.Run{r}, func(_ int, found *run.Result) { result = found })
	}
	return result
}

// loadFromKnownLocation reads a run whose location the store remembers, and otherwise
// returns nil. vanished says that the run's pack is gone, and a search has found it in no other.
func (s *Store) loadFromKnownLocation(r *run.Run) (result *run.Result, vanished bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for range 2 { // once more, if the pack has been merged into another
		at, known := s.locations[r.ID]
		if at.pack == "" {
			return nil, known
		}
		result, err := s.readResult(r, at)
		if err == nil {
			return result, false
		}
		s.relocate(at.pack)
	}
	return nil, false
}

// readResult reads the result at a location, or nil if the entry is damaged. The caller holds the mutex.
func (s *Store) readResult(r *run.Run, at location) (*run.Result, error) {
	reader, err := s.cachedReader(at.pack)
	if err != nil {
		return nil, err
	}
	reader.buffer = s.readBuffer
	result := decodeResult(reader.payload(entry{id: r.ID, byteRange: at.byteRange}), r)
	s.readBuffer = reader.buffer
	reader.buffer = nil
	return result, reader.err
}

const (
	// maxReaders is how many packs are kept open. It is well below any system's limit on open files.
	maxReaders = 64
	// readerLifetime is how long they are kept open.
	readerLifetime = 500 * time.Millisecond
)

// cachedReader returns a reader for a pack, and keeps it open for a short while,
// since opening takes longer than reading a tiny run. The caller holds the mutex.
func (s *Store) cachedReader(name packName) (*packReader, error) {
	if reader := s.readers[name]; reader != nil {
		return reader, nil
	}
	if len(s.readers) >= maxReaders {
		s.closeReaders()
	}
	reader, err := s.openPack(name)
	if err != nil {
		return nil, err
	}
	if s.readers == nil {
		s.readers = map[packName]*packReader{}
		time.AfterFunc(readerLifetime, func() {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.closeReaders()
			s.readers = nil
			s.readBuffer = nil
		})
	}
	s.readers[name] = reader
	return reader, nil
}

// closeReaders closes the packs that [Store.cachedReader] keeps open. The caller holds the mutex.
func (s *Store) closeReaders() {
	for _, reader := range s.readers {
		reader.Close()
	}
	clear(s.readers)
}

// relocate finds, in one search, the new locations of all runs whose pack
// has been merged or removed. The caller holds the mutex.
func (s *Store) relocate(gone packName) {
	for id, at := range s.locations {
		if at.pack == gone {
			s.locations[id] = location{}
		}
	}
	hasVanished := func(id run.ID) bool {
		at, known := s.locations[id]
		return known && at.pack == ""
	}
	for reader, e := range s.search(hasVanished) {
		if reader.name != gone {
			s.locations[e.id] = location{pack: reader.name, byteRange: e.byteRange}
		}
	}
}
