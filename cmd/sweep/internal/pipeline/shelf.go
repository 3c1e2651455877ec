package pipeline

import (
	"github.com/sweep/sweep/cmd/sweep/internal/watch"
	"github.com/sweep/sweep/core/dataset"
)

// A shelf keeps data loaded from one call to the next.
type shelf struct {
	library *dataset.Cache
	files   *watch.Files    // as they were before the library read them
	inUse   map[string]bool // for each of those, whether the latest call named it
}

// open returns the library for a new call. It starts an empty one if a file has
// changed, or if the last call left one unused, whose memory is better freed.
func (s *shelf) open() *dataset.Cache {
	stale, anyUsed, anyUnused := s.library == nil || s.files.Changed(), false, false
	for path, used := range s.inUse {
		anyUsed, anyUnused = anyUsed || used, anyUnused || !used
		s.inUse[path] = false
	}
	if stale || anyUsed && anyUnused { // a manifest with a slip in it names none
		*s = shelf{new(dataset.Cache), new(watch.Files), map[string]bool{}}
	}
	return s.library
}

func (s *shelf) note(path string) {
	s.files.Add(path)
	s.inUse[path] = true
}
