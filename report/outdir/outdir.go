// Package outdir makes every write to a results folder, apart from the cache.
//
// It replaces and removes only files that it wrote, which each experiment's
// folder lists in a record of its own. New files are all written aside before any
// is moved into place, and the moves can be undone, so neither a full disk nor a
// refused rename harms the previous report.
package outdir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sweep/sweep/core/manifest"
)

const (
	recordName = ".sweep.json"
	// recordFormat changes only with a migration: results must open in every later release.
	recordFormat = 1
)

// A Dir is a results folder.
type Dir string

// A record says whose an experiment's folder is, and what sweep wrote there.
type record struct {
	Format   int               `json:"format"`
	Manifest string            `json:"manifest"` // relative to the results folder, so that a project can move
	Card     *Card             `json:"card,omitempty"`
	Files    map[string]uint32 `json:"files"`            // with their checksums
	Coming   map[string]uint32 `json:"coming,omitempty"` // the next checksums, while files are being replaced
}

// A Card is what the index shows of an experiment.
type Card struct {
	Folder    string   `json:"-"`
	Title     string   `json:"title"`
	Section   string   `json:"section,omitempty"`
	Language  string   `json:"language,omitempty"`
	Order     *float64 `json:"order,omitempty"`
	Runs      int      `json:"runs"`
	Claims    int      `json:"claims"`
	Held      int      `json:"held"`
	Trial     bool     `json:"trial"`
	Thumbnail string   `json:"thumbnail"`
}

func (d Dir) path(names ...string) string {
	return filepath.Join(string(d), filepath.FromSlash(filepath.Join(names...)))
}

// readRecord returns an empty record for a folder that has none.
func (d Dir) readRecord(folder string) (record, error) {
	var r record
	path := d.path(folder, recordName)
	text, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return r, nil
	case err != nil:
		return r, err
	case json.Unmarshal(text, &r) != nil || r.Format == 0:
		return r, fmt.Errorf("%s is damaged, so sweep cannot tell its own files from yours; move or delete the folder", path)
	case r.Format > recordFormat:
		return r, fmt.Errorf("%s was written by a newer sweep; upgrade, or choose another --out", d.path(folder))
	}
	return r, nil
}

// A TakenError says that another manifest's results are in a folder.
type TakenError struct{ Folder, Manifest, Owner string }

func (e *TakenError) Error() string {
	return fmt.Sprintf("%s: %s holds the results of another manifest, %s\n  give one of them another `name:`, or choose another --out",
		e.Manifest, e.Folder, e.Owner)
}

// A Listing is the names in a results folder, read once for any number of manifests.
type Listing struct {
	dir   Dir
	names map[string][]string // by [manifest.FileKey]
}

// List reads the folder, which may not exist yet.
func (d Dir) List() Listing {
	l := Listing{d, map[string][]string{}}
	entries, _ := os.ReadDir(string(d))
	for _, entry := range entries {
		key := manifest.FileKey(entry.Name())
		l.names[key] = append(l.names[key], entry.Name())
	}
	return l
}

// Claim checks that a manifest may write to a folder. If the manifest that wrote
// there before is gone, as after a rename, it returns that one's path.
func (l Listing) Claim(folder, manifestPath string) (previous string, err error) {
	d := l.dir
	for _, name := range l.names[manifest.FileKey(folder)] {
		r, err := d.readRecord(name)
		if err != nil {
			return "", err
		}
		if r.Manifest == "" {
			continue
		}
		owner := d.owner(r)
		theirs, err := os.Stat(owner)
		if ours, _ := os.Stat(manifestPath); err == nil && !os.SameFile(theirs, ours) {
			return "", &TakenError{d.path(name), manifestPath, owner}
		} else if err != nil && owner != Resolved(manifestPath) {
			previous = owner
		}
	}
	return previous, nil
}

// Resolved makes a path absolute and, as far as it exists, free of links.
func Resolved(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	if real, err := filepath.EvalSymlinks(absolute); err == nil {
		return real
	}
	return absolute
}

func (d Dir) relative(manifestPath string) string {
	relative, err := filepath.Rel(Resolved(string(d)), Resolved(manifestPath))
	if err != nil { // on another drive
		return filepath.ToSlash(Resolved(manifestPath))
	}
	return filepath.ToSlash(relative)
}
