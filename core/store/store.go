// Package store keeps finished runs, and drawn figures, on disk.
//
// Runs are gathered into packs. A pack is written under another name, renamed, and never changed, and
// each of its entries carries a checksum, so a run is either whole or ignored. No locks are needed: at
// worst a run is kept twice, or trained again. Choosing what to run is the job of package batch.
package store

import (
	"context"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/sweep/sweep/core/run"
)

// Folder is the cache's name within a results folder.
const Folder = ".cache"

// moment is how long a finished run waits for others to share its pack, and so the most that a kill can lose.
const moment = 500 * time.Millisecond

// A Store is the cache of one results folder. It is safe for concurrent use. It needs no closing,
// and remembers only the places of the runs that it has been given or asked for.
type Store struct {
	dir string

	mutex   sync.Mutex
	places  map[run.ID]place // the zero place is that of a run that has been lost
	waiting draft
	timer   *time.Timer // set while runs wait
	small   []pack      // those that this store wrote
	opened  map[pack]*packFile
	buffer  []byte // for reading those
	err     error  // of the first write that failed
}

// In returns the cache of a results folder, without touching the disk.
func In(results string) *Store {
	return &Store{dir: filepath.Join(results, Folder), places: map[run.ID]place{}}
}

// Save keeps a run's result, which is on disk after a moment, or after [Store.Flush]. The error may be that of an earlier run.
func (s *Store) Save(id run.ID, result *run.Result) error {
	if result.Bytes() >= loneBytes {
		return s.saveAlone(id, result)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.waiting.add(id, result)
	if s.waiting.full() {
		s.flush()
	} else if s.timer == nil {
		s.timer = time.AfterFunc(moment, func() {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.flush() // the next Save or Flush returns the error
		})
	}
	return s.err
}

func (s *Store) saveAlone(id run.ID, result *run.Result) error {
	var d draft
	d.add(id, result)
	p := pack(id.String() + loneEnding)
	if err := s.write(p, &d); err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.places[id] = place{p, d.entries[0].span}
	return nil
}

// Flush writes the runs that are waiting.
func (s *Store) Flush() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.flush()
	s.waiting = draft{} // frees its memory
	return s.err
}

func (s *Store) flush() {
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
	if len(s.waiting.entries) == 0 {
		return
	}
	p := s.waiting.name()
	if err := s.write(p, &s.waiting); err != nil {
		s.err = err
	} else {
		for _, e := range s.waiting.entries {
			s.places[e.id] = place{p, e.span}
		}
		if p.small() {
			s.small = s.merge(append(s.small, p))
		}
	}
	s.waiting.reset()
}

// Find calls found with the position and the result of each of the runs, which must differ, that has a sound entry.
// It looks at the disk anew each time, and so sees what other calls have written since. The error is the context's.
func (s *Store) Find(ctx context.Context, runs []*run.Run, found func(i int, result *run.Result)) error {
	if len(runs) == 0 {
		return nil
	}
	s.Flush() // whoever saved hears of a failure
	wanted := make(map[run.ID]int, len(runs))
	for i, r := range runs {
		wanted[r.ID] = i
	}
	for file, e := range s.entries(func(id run.ID) bool { _, is := wanted[id]; return is }) {
		if err := ctx.Err(); err != nil {
			return err
		}
		i := wanted[e.id]
		result := decode(file.payload(e), runs[i])
		if result == nil {
			continue
		}
		s.mutex.Lock()
		s.places[e.id] = place{file.pack, e.span}
		s.mutex.Unlock()
		found(i, result)
		if delete(wanted, e.id); len(wanted) == 0 {
			break
		}
	}
	return nil
}

// Load returns a run's result, or nil if there is no sound one. It is quick for a run that
// was saved or found here; for any other it searches the whole cache, as [Store.Find] does.
func (s *Store) Load(r *run.Run) *run.Result {
	result, lost := s.loadKnown(r)
	if result == nil && !lost {
		s.Find(context.Background(), []*run.Run{r}, func(_ int, found *run.Result) { result = found })
	}
	return result
}

func (s *Store) loadKnown(r *run.Run) (result *run.Result, lost bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for range 2 {
		at, known := s.places[r.ID]
		if at.pack == "" {
			return nil, known
		}
		file, err := s.reopen(at.pack)
		if err == nil {
			file.buffer = s.buffer
			result = decode(file.payload(entry{r.ID, at.span}), r)
			s.buffer, file.buffer, err = file.buffer, nil, file.err
		}
		if err == nil {
			break
		}
		s.relocate(at.pack)
	}
	return result, false
}

// maxOpen is well below any system's limit on open files.
const maxOpen = 64

// reopen leaves a pack open for a moment, since opening takes longer than reading a tiny run.
func (s *Store) reopen(p pack) (*packFile, error) {
	if file := s.opened[p]; file != nil {
		return file, nil
	}
	if len(s.opened) >= maxOpen {
		s.closeAll()
	}
	file, err := s.open(p)
	if err != nil {
		return nil, err
	}
	if s.opened == nil {
		s.opened = map[pack]*packFile{}
		time.AfterFunc(moment, func() {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.closeAll()
			s.opened, s.buffer = nil, nil
		})
	}
	s.opened[p] = file
	return file, nil
}

func (s *Store) closeAll() {
	for _, file := range s.opened {
		file.Close()
	}
	clear(s.opened)
}

// relocate finds, in one search, all the runs of a pack that has been merged or removed.
func (s *Store) relocate(gone pack) {
	for id, at := range s.places {
		if at.pack == gone {
			s.places[id] = place{}
		}
	}
	for file, e := range s.entries(func(id run.ID) bool { at, known := s.places[id]; return known && at.pack == "" }) {
		if file.pack != gone {
			s.places[e.id] = place{file.pack, e.span}
		}
	}
}

func cannotWrite(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write to the cache: %w", err)
	}
	return nil
}
