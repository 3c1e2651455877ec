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
	Manifest string            `json:"manifest"`         // relative to the results folder, so that a project can move
	Folder   string            `json:"folder,omitempty"` // under any other name, it is a copy that the user made
	Card     *IndexEntry       `json:"card,omitempty"`
	Files    map[string]uint32 `json:"files"`            // with their checksums
	Coming   map[string]uint32 `json:"coming,omitempty"` // the next checksums, while files are being replaced
}

// A IndexEntry is what the index shows of an experiment.
type IndexEntry struct {
	Folder       string   `json:"-"`
	Title        string   `json:"title"`
	Section      string   `json:"section,omitempty"`
	Language     string   `json:"language,omitempty"`
	Order        *float64 `json:"order,omitempty"`
	Runs         int      `json:"runs"`
	Claims       int      `json:"claims"`
	Held         int      `json:"held"`
	Trial        bool     `json:"trial"`
	FailedClaims []string `json:"failed_claims,omitempty"` // the texts of the first few claims that fail
	Thumbnail    string   `json:"thumbnail"`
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
