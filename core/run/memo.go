package run

import "sync"

// A memo keeps what a million runs would otherwise each work out. It is safe for concurrent use.
type memo[K comparable, V any] struct {
	mutex sync.Mutex
	known map[K]V
}

// get does not keep an error.
func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if value, known := m.known[key]; known {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		if m.known == nil {
			m.known = map[K]V{}
		}
		m.known[key] = value
	}
	return value, err
}
