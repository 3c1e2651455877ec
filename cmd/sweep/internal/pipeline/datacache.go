package pipeline

import (
	"github.com/sweep/sweep/cmd/sweep/internal/watch"
	"github.com/sweep/sweep/core/dataset"
)

// A dataCache keeps data files loaded from one call to the next, until one of them changes.
type dataCache struct {
	datasets *dataset.Cache
	files    *watch.Files    // as they were just before they were read
	used     map[string]bool // for each of those, whether the latest call named it
}

// forNewCall returns the datasets for a call that is starting. It empties the cache first if a file has
// changed, or if the last call moved on to other files, so that their memory is freed.
func (c *dataCache) forNewCall() *dataset.Cache {
	used := 0
	for path, wasUsed := range c.used {
		if wasUsed {
			used++
		}
		c.used[path] = false
	}
	movedOn := used > 0 && used < len(c.used) // a manifest with an error in it names no file at all
	if c.datasets == nil || c.files.Changed() || movedOn {
		*c = dataCache{datasets: new(dataset.Cache), files: new(watch.Files), used: map[string]bool{}}
	}
	return c.datasets
}

// recordRead notes that the current call is about to read a file.
func (c *dataCache) recordRead(path string) {
	c.files.Add(path)
	c.used[path] = true
}
