package dataset

import (
	"sync"
	"sync/atomic"
)

// libraryBytes bounds the datasets kept for reuse; a sweep over data_seed can ask for any number.
const libraryBytes = 256 << 20

// A Cache reads each file once and shares datasets between runs. The zero
// value is ready, and safe for concurrent use.
type Cache struct {
	mutex  sync.Mutex
	tables map[File]func() (*Table, error)
	built  map[Spec]func() (*Data, error)
	bytes  int

	tableBytes atomic.Int64
}

// once returns the memoized function under key, starting it from compute if it is new.
func once[K comparable, V any](l *Cache, memo *map[K]func() (V, error), key K, compute func() (V, error)) (V, error) {
	l.mutex.Lock()
	if *memo == nil {
		*memo = map[K]func() (V, error){}
	}
	get, known := (*memo)[key]
	if !known {
		get = sync.OnceValues(compute)
		(*memo)[key] = get
	}
	l.mutex.Unlock()
	return get()
}

// Table is [ReadTable], done once for each file. Tables are kept, so together they get the memory.
func (l *Cache) Table(f File, memory int) (*Table, error) {
	return once(l, &l.tables, f, func() (*Table, error) {
		t, err := ReadTable(f, memory-int(l.tableBytes.Load()))
		if err == nil {
			l.tableBytes.Add(int64(t.bytes()))
		}
		return t, err
	})
}

// Data is [Spec.Build], reusing a recent result.
func (l *Cache) Data(s Spec) (*Data, error) {
	return once(l, &l.built, s, func() (*Data, error) {
		d, err := s.Build()
		if err == nil {
			l.account(s, d.Shape().Bytes())
		}
		return d, err
	})
}

// account forgets every dataset but the newest when the budget is spent.
func (l *Cache) account(newest Spec, bytes int) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.bytes += bytes
	if l.bytes > libraryBytes {
		for s := range l.built {
			if s != newest {
				delete(l.built, s)
			}
		}
		l.bytes = bytes
	}
}
