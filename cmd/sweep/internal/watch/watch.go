// Package watch notices that files have changed, by looking at them again. Unlike the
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

// Files remembers how some files looked. The zero value is ready, and safe for concurrent use.
type Files struct {
	mutex sync.Mutex
	seen  map[string]sight
}

// A sight is what a look showed, and the way to take another.
type sight struct {
	state string
	look  func() string
}

// Add notes how a file looks now, unless it is already noted. It need not exist.
func (f *Files) Add(path string) { f.AddFunc(path, func() string { return State(path) }) }

// AddFunc is [Files.Add] for anything else that a text can sum up, such as a folder's listing.
func (f *Files) AddFunc(name string, look func() string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.seen == nil {
		f.seen = map[string]sight{}
	}
	if _, known := f.seen[name]; !known {
		f.seen[name] = sight{look(), look}
	}
}

// Changed reports whether anything looks different from when it was noted or last looked at.
func (f *Files) Changed() (changed bool) {
	f.mutex.Lock()
	seen := maps.Clone(f.seen)
	f.mutex.Unlock()
	for name, old := range seen {
		if state := old.look(); state != old.state {
			f.mutex.Lock()
			f.seen[name], changed = sight{state, old.look}, true
			f.mutex.Unlock()
		}
	}
	return changed
}

// summedBytes of a file are read at each look, since some disks keep its time only to two seconds.
const summedBytes = 64 << 10

// State sums a file up in a text that changes when it does.
func State(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return err.Error()
	}
	if !info.Mode().IsRegular() { // opening a pipe may never end
		return info.Mode().String()
	}
	file, err := os.Open(path) // which makes NFS ask its server
	if err != nil {
		return err.Error()
	}
	defer file.Close()
	if info, err = file.Stat(); err != nil {
		return err.Error()
	}
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, io.LimitReader(file, summedBytes))
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), sum.Sum32(), err)
}
