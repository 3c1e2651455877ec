package tryit

import (
	"sync"

	"github.com/sweep/sweep/core/run"
)

// The limits of a [tryCache].
const (
	minCachedTries = 2 // a try and the one that it is compared with, whatever their size
	maxCachedTries = 12
	maxCachedBytes = 128 << 20
)

// A tryCache keeps the most recently used tries in memory. It is safe for concurrent use.
type tryCache struct {
	mutex sync.Mutex
	tries []*try // the latest first
}

// get returns the try with a run ID, or nil.
func (c *tryCache) get(id string) *try {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, t := range c.tries {
		if t.run().ID.String() == id {
			return t
		}
	}
	return nil
}

// firstOf returns the first cached try of some run IDs, other than except, or nil.
func (c *tryCache) firstOf(ids []string, except run.ID) *try {
	for _, id := range ids {
		t := c.get(id)
		if t != nil && t.run().ID != except {
			return t
		}
	}
	return nil
}

// put makes a try the latest, and drops the oldest ones that exceed the limits.
func (c *tryCache) put(latest *try) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	kept := []*try{latest}
	bytes := latest.bytes()
	for _, t := range c.tries {
		if t.run().ID == latest.run().ID {
			continue
		}
		bytes += t.bytes()
		if len(kept) == maxCachedTries || len(kept) >= minCachedTries && bytes > maxCachedBytes {
			break
		}
		kept = append(kept, t)
	}
	c.tries = kept
}
