package run

import "sync"

// A cache keeps results that many runs share. The zero value is ready, and safe for concurrent use.
type cache[K comparable, V any] struct {
	mutex   sync.Mutex
	results map[K]V
}

// get returns the result for a key, and calls compute if it has none yet. Errors are not cached.
func (c *cache[K, V]) get(key K, compute func() (V, error)) (V, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if result, found := c.results[key]; found {
		return result, nil
	}
	result, err := compute()
	if err != nil {
		return result, err
	}
	if c.results == nil {
		c.results = map[K]V{}
	}
	c.results[key] = result
	return result, nil
}
