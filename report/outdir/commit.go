package outdir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/sweep/sweep/internal/atomicfile"
)

// A change is one file about to be put in place.
type change struct {
	name     string
	next     stagedFile
	previous stagedFile // a copy of the file that is there now, if there is a plain one
	occupied bool       // something is there now
	edited   bool       // it is the user's work, and must be kept
	keptAs   string     // where that has been moved
}

// Commit moves the draft into place, the page last, and then removes the files that it outdates.
// If a move is refused, those before it are undone. The warnings say where edited files were kept.
func (d *Staging) Commit(manifestPath string, card IndexEntry) (warnings []string, err error) {
	leave, err := d.claim(manifestPath)
	defer leave()
	if err != nil {
		return nil, err
	}
	changes, old, err := d.survey()
	if err != nil {
		return nil, err
	}
	current := record{Format: recordFormat, Manifest: d.dir.relative(manifestPath), Folder: d.folder, Card: &card, Files: map[string]uint32{}}
	for name, file := range d.staged {
		current.Files[name] = file.checksum
	}
	// Old and new files are all on record first, so that after a crash none looks foreign or edited.
	interim := current
	interim.Card, interim.Files, interim.Coming = old.Card, maps.Clone(current.Files), current.Files
	maps.Copy(interim.Files, old.Files)
	opening, err := d.prepare(recordName)
	if err != nil {
		return nil, err
	}
	var closing stagedFile
	if opening.next, err = d.stageRecord(interim); err == nil {
		closing, err = d.stageRecord(current)
	}
	if err != nil {
		return nil, d.failed(recordName, err)
	}
	if err := d.applyAll(append([]*change{opening}, changes...)); err != nil {
		return nil, err
	}
	for _, c := range changes {
		if c.keptAs != "" {
			warnings = append(warnings, keptWarning(d.dir.path(d.folder, c.name), c.keptAs))
		}
	}
	d.prune(old)
	if err := atomicfile.Move(closing.path, d.dir.path(d.folder, recordName)); err != nil {
		return warnings, d.failed(recordName, err)
	}
	return warnings, nil
}

func (d *Staging) stageRecord(r record) (stagedFile, error) {
	return d.stage(func(w io.Writer) error { return json.NewEncoder(w).Encode(r) })
}

// prepare copies aside the file that a name is about to replace.
func (d *Staging) prepare(name string) (*change, error) {
	target := d.dir.path(d.folder, name)
	info, err := os.Lstat(target)
	c := &change{name: name, next: d.staged[name], occupied: err == nil}
	if !c.occupied || !info.Mode().IsRegular() {
		return c, nil
	}
	if c.previous, err = d.stage(func(w io.Writer) error { return copyFile(w, target) }); err != nil {
		return nil, d.failed(name, err)
	}
	return c, nil
}

// applyAll makes all of the changes, or none.
func (d *Staging) applyAll(changes []*change) error {
	for i, c := range changes {
		err := d.apply(c)
		if err == nil {
			continue
		}
		err = d.failed(c.name, err)
		if c.occupied {
			err = fmt.Errorf("%w\n  if another program has it open, close it there and run sweep again", err)
		}
		for _, done := range slices.Backward(changes[:i+1]) {
			if undoErr := d.undo(done); undoErr != nil {
				err = errors.Join(err, fmt.Errorf("%s could not be put back as it was: %w", d.dir.path(d.folder, done.name), undoErr))
			}
		}
		return err
	}
	return nil
}

func (d *Staging) apply(c *change) (err error) {
	target := d.dir.path(d.folder, c.name)
	if c.edited {
		if c.keptAs, err = setAside(target); err != nil {
			return err
		}
	}
	return atomicfile.Move(c.next.path, target)
}

// undo takes back a change, which may have been made only in part.
func (d *Staging) undo(c *change) error {
	target := d.dir.path(d.folder, c.name)
	_, err := os.Lstat(c.next.path)
	switch moved := errors.Is(err, fs.ErrNotExist); {
	case c.keptAs != "":
		return os.Rename(c.keptAs, target)
	case !moved:
		return nil
	case c.occupied:
		return atomicfile.Move(c.previous.path, target)
	}
	return d.dir.remove(d.folder, c.name)
}

// prune removes the old files that the draft does not have, unless someone has changed them.
func (d *Staging) prune(old record) {
	for name := range old.Files {
		if _, kept := d.staged[name]; kept || !filepath.IsLocal(name) {
			continue
		}
		sum, ok := checksumOf(d.dir.path(d.folder, name))
		if ok && old.wrote(name, sum) && d.otherSpelling(name, maps.Keys(d.staged)) == "" {
			d.dir.remove(d.folder, name) // a stale figure that stays does no harm
		}
	}
}

// remove deletes a file, and the folders that this leaves empty.
func (d Dir) remove(folder, name string) error {
	err := os.Remove(d.path(folder, name))
	for inner := path.Dir(name); inner != "."; inner = path.Dir(inner) {
		syscall.Rmdir(d.path(folder, inner)) // only if it is empty, and not a link
	}
	return err
}
