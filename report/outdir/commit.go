package outdir

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"sweep/core/manifest"
)

func checksumOf(path string) (sum uint32, ok bool) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, false
	}
	defer file.Close()
	checksum := crc32.NewIEEE()
	_, err = io.Copy(checksum, file)
	return checksum.Sum32(), err == nil
}

// Commit moves the draft into place, the page last, and then removes the files that it outdates.
func (d *Draft) Commit(manifestPath string, card Card) error {
	old, err := d.checkOwnership()
	if err != nil {
		return err
	}
	current := record{Format: recordFormat, Manifest: d.dir.relative(manifestPath), Card: &card, Files: map[string]uint32{}}
	for name, file := range d.staged {
		current.Files[name] = file.checksum
	}
	// Old and new files are all on record first, so that after a crash none looks foreign.
	interim := current
	interim.Card, interim.Files = old.Card, maps.Clone(current.Files)
	maps.Copy(interim.Files, old.Files)
	var records [2]stagedFile
	for i, r := range []record{interim, current} {
		if records[i], err = d.stage(func(w io.Writer) error { return json.NewEncoder(w).Encode(r) }); err != nil {
			return d.failed(recordName, err)
		}
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(d.staged)), func(name string) bool { return name == indexName })
	for _, name := range append(names, indexName) {
		if err := os.MkdirAll(d.dir.path(d.folder, path.Dir(name)), 0o777); err != nil {
			return d.failed(name, err)
		}
	}
	if err := d.place(recordName, records[0]); err != nil {
		return err
	}
	for _, name := range append(names, indexName) {
		if err := d.place(name, d.staged[name]); err != nil {
			return err
		}
	}
	d.prune(old)
	return d.place(recordName, records[1])
}

// checkOwnership returns the folder's record, unless the draft would replace a file that is not on it.
func (d *Draft) checkOwnership() (record, error) {
	var occupied []string
	for _, name := range slices.Sorted(maps.Keys(d.staged)) {
		if _, err := os.Lstat(d.dir.path(d.folder, name)); err == nil && d.staged[name].path != "" {
			occupied = append(occupied, name)
		}
	}
	// The record is read second: a call running beside this one writes it before its files.
	old, err := d.dir.readRecord(d.folder)
	for _, name := range occupied {
		if _, listed := old.Files[name]; err != nil || listed || d.sameFileAsAny(name, maps.Keys(old.Files)) {
			continue
		}
		target := d.dir.path(d.folder, name)
		if sum, ok := checksumOf(target); !ok || sum != d.staged[name].checksum {
			err = foreign(target)
		}
	}
	return old, err
}

// sameFileAsAny recognises a file under another letter case, where the file system ignores that.
func (d *Draft) sameFileAsAny(name string, others iter.Seq[string]) bool {
	info, _ := os.Lstat(d.dir.path(d.folder, name)) // nil is the same as nothing
	for other := range others {
		if manifest.FileKey(other) != manifest.FileKey(name) {
			continue
		}
		if otherInfo, _ := os.Lstat(d.dir.path(d.folder, other)); os.SameFile(info, otherInfo) {
			return true
		}
	}
	return false
}

func foreign(path string) error {
	return fmt.Errorf("%s was not written by sweep, so it is left as it is\n  move it away, or choose another --out", path)
}

func (d *Draft) place(name string, file stagedFile) error {
	target := d.dir.path(d.folder, name)
	if file.path == "" {
		return nil
	}
	err := os.Rename(file.path, target)
	if err == nil {
		return nil
	}
	if sum, ok := checksumOf(target); ok && sum == file.checksum { // Windows refuses to replace an open file
		return nil
	}
	return d.failed(name, err)
}

// prune removes the old files that the draft does not have, unless someone has changed them.
func (d *Draft) prune(old record) {
	for name, written := range old.Files {
		if _, kept := d.staged[name]; kept || !filepath.IsLocal(name) {
			continue
		}
		target := d.dir.path(d.folder, name)
		if sum, ok := checksumOf(target); !ok || sum != written || d.sameFileAsAny(name, maps.Keys(d.staged)) {
			continue
		}
		os.Remove(target)
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			syscall.Rmdir(d.dir.path(d.folder, folder)) // only if it is empty, and not a link
		}
	}
}
