// Package outdir makes every write to a results folder, apart from the cache.
//
// Each experiment's report has a folder, with a metadata file that lists the files that sweep wrote there.
// Only those are ever replaced or removed. New files are all staged before any is moved into place, and
// the moves can be undone, so neither a full disk nor a refused rename harms the previous report.
package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sweep/sweep/internal/atomicfile"
)

// A Dir is the path of a results folder.
type Dir string

// path joins names, which may contain slashes, to the results folder's path.
func (d Dir) path(names ...string) string {
	return filepath.Join(string(d), filepath.FromSlash(filepath.Join(names...)))
}

// Prepare creates the results folder, checks that it can be written, and removes abandoned staging folders.
func (d Dir) Prepare() error {
	staging, err := d.NewStaging("")
	if err != nil {
		return err
	}
	staging.Discard()
	d.RemoveAbandonedStaging() // one that stays does no harm
	return nil
}

// WriteJobFile writes a file that a Slurm job needs, as an executable, unless it exists.
// Its name must contain a hash of its contents, so that an existing file is already right.
func (d Dir) WriteJobFile(path string, contents []byte) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := atomicfile.WriteFile(path, contents, 0o777); err != nil {
		return writeError(path, err)
	}
	return nil
}

// RealPath makes a path absolute and, if it exists, resolves its symbolic links.
func RealPath(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	return absolute
}

func writeError(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w", path, withoutPath(err))
}

// withoutPath strips the path from an error. It is often that of a temporary file, which means nothing to a user.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
