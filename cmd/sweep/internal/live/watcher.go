// Package live rebuilds a report when its files are saved, and serves it to a
// browser on the same computer that reloads when told.
package live

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle lets an editor finish a save that takes several steps.
const settle = 40 * time.Millisecond

// A Watcher notices saves. It watches folders, not files, because many editors
// save by renaming a new file over the old.
type Watcher struct {
	events *fsnotify.Watcher
	failed chan error

	mutex   sync.Mutex
	paths   map[string]bool
	folders map[string]func(name string) bool
}

// NewWatcher returns a watcher of nothing yet.
func NewWatcher() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	return &Watcher{events: events, failed: make(chan error, 1), paths: map[string]bool{}, folders: map[string]func(string) bool{}}, err
}

// Close stops watching.
func (w *Watcher) Close() error { return w.events.Close() }

// real names a path as its events will: absolute, with the links in its folder followed.
func real(path string) string {
	path, _ = filepath.Abs(path) // without a working folder nothing can be read either
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}

// WatchFile notices changes to a file, which need not exist yet. If it is a link, its target counts too.
func (w *Watcher) WatchFile(path string) {
	w.watchEntry(real(path))
	if target, err := filepath.EvalSymlinks(path); err == nil {
		w.watchEntry(real(target))
	}
}

func (w *Watcher) watchEntry(path string) {
	w.mutex.Lock()
	w.paths[path] = true
	w.mutex.Unlock()
	folder := filepath.Dir(path)
	err := w.events.Add(folder)
	if errors.Is(err, fs.ErrNotExist) && folder != path {
		w.watchEntry(real(folder)) // until it is made
	} else if err != nil {
		select {
		case w.failed <- fmt.Errorf("cannot watch %s: %w", folder, err):
		default:
		}
	}
}

// WatchFolder notices the files in a folder whose names are wanted, new ones too.
func (w *Watcher) WatchFolder(path string, wanted func(name string) bool) {
	inside := real(filepath.Join(path, "*"))
	w.mutex.Lock()
	w.folders[filepath.Dir(inside)] = wanted
	w.mutex.Unlock()
	w.watchEntry(inside)
}

func (w *Watcher) matters(event fsnotify.Event) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	wanted := w.folders[filepath.Dir(event.Name)]
	return event.Op != fsnotify.Chmod && (w.paths[event.Name] || wanted != nil && wanted(filepath.Base(event.Name)))
}

// Repeat calls build now and after every save, until ctx ends. A save cancels the
// build in progress, and the next starts once that has returned.
func (w *Watcher) Repeat(ctx context.Context, build func(ctx context.Context)) error {
	var building sync.WaitGroup
	defer building.Wait()
	for {
		current, cancel := context.WithCancel(ctx)
		building.Go(func() { build(current) })
		_, err := w.awaitSave(ctx, nil)
		cancel()
		for again := true; again && err == nil; {
			again, err = w.awaitSave(ctx, time.After(settle))
		}
		if err != nil {
			return err
		}
		building.Wait()
	}
}

func (w *Watcher) awaitSave(ctx context.Context, timeout <-chan time.Time) (saved bool, err error) {
	for {
		select {
		case event := <-w.events.Events:
			if w.matters(event) {
				return true, nil
			}
		case err := <-w.events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) { // a save may be among those lost
				return true, nil
			}
			return false, err
		case err := <-w.failed:
			return false, err
		case <-timeout:
			return false, nil
		case <-ctx.Done():
			return false, ctx.Err()
		}
	}
}
