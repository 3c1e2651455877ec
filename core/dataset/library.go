package dataset

import "sync"

// libraryBytes bounds the datasets kept for reuse; a sweep over data_seed can ask for any number.
const libraryBytes = 256 << 20

// A Library reads each file once and shares datasets between runs. The zero
// value is ready, and safe for concurrent use.
type Library struct {
	mutex  sync.Mutex
	tables map[[2]string]func() (*Table, error)
	built  map[Spec]func() (*Data, error)
	bytes  int
}

// once returns the memoized function under key, starting it from compute if it is new.
func once[K comparable, V any](l *Library, memo *map[K]func() (V, error), key K, compute func() (V, error)) (V, error) {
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

// Table is [ReadTable], done once for each path and encoding.
func (l *Library) Table(path, encoding string) (*Table, error) {
	return once(l, &l.tables, [2]string{path, encoding}, func() (*Table, error) { return ReadTable(path, encoding) })
}

// Data is [Spec.Build], reusing a recent result.
func (l *Library) Data(s Spec) (*Data, error) {
	return once(l, &l.built, s, func() (*Data, error) {
		d, err := s.Build()
		if err == nil {
			l.account(s, d.Shape().Bytes())
		}
		return d, err
	})
}

// account forgets every dataset but the newest when the budget is spent.
func (l *Library) account(newest Spec, bytes int) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.bytes += bytes; l.bytes > libraryBytes {
		for s := range l.built {
			if s != newest {
				delete(l.built, s)
			}
		}
		l.bytes = bytes
	}
}
