// Package watch notices that files have changed, by polling them. Unlike the
// system's notifications, that works on network drives, under any spelling of a
// path, and when a folder or a link on the way is replaced.
package watch

import (
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"sync"
)

// Files is a set of watched files. The zero value is ready, and safe for concurrent use.
type Files struct {
	mutex   sync.Mutex
	entries map[string]entry
}

// An entry is one watched thing.
type entry struct {
	fingerprint func() string // returns another text once the thing has changed
	last        string        // what it returned at the last poll
}

// Add starts to watch a file, unless it is watched already. The file need not exist.
func (f *Files) Add(path string) { f.AddFunc(path, func() string { return State(path) }) }

// AddFunc is [Files.Add] for anything else that has a fingerprint, such as a folder's listing.
func (f *Files) AddFunc(name string, fingerprint func() string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.entries == nil {
		f.entries = map[string]entry{}
	}
	if _, known := f.entries[name]; !known {
		f.entries[name] = entry{fingerprint: fingerprint, last: fingerprint()}
	}
}

// Changed polls everything, and reports whether anything has changed since it was added or last polled.
func (f *Files) Changed() bool {
	f.mutex.Lock()
	entries := maps.Clone(f.entries) // so that a slow drive does not hold the lock
	f.mutex.Unlock()
	changed := false
	for name, e := range entries {
		now := e.fingerprint()
		if now == e.last {
			continue
		}
		changed = true
		e.last = now
		f.mutex.Lock()
		f.entries[name] = e
		f.mutex.Unlock()
	}
	return changed
}

// checksumBytes is how much of a file each poll reads, since some disks keep its time only to two seconds.
const checksumBytes = 64 << 10

// State returns a file's fingerprint: its size, its time and a checksum of its start, or why it cannot be read.
func State(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return err.Error()
	}
	if !info.Mode().IsRegular() { // opening a pipe may block for ever
		return info.Mode().String()
	}
	file, err := os.Open(path) // which makes NFS ask its server
	if err != nil {
		return err.Error()
	}
	defer file.Close()
	info, err = file.Stat()
	if err != nil {
		return err.Error()
	}
	checksum := crc32.NewIEEE()
	_, err = io.Copy(checksum, io.LimitReader(file, checksumBytes))
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), checksum.Sum32(), err)
}
