package outdir

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"time"

	"github.com/sweep/sweep/core/manifest"
)

// This file says which manifest a folder belongs to.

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

// patience is how long a call waits for its turn. The call before it puts its name on the
// record far sooner, unless it was killed.
const patience = 5 * time.Second

// takeTurn waits until no other call is changing whose a folder is. Making a folder succeeds
// for just one of those that try, on NFS too, where file locks cannot be relied on.
func (d Dir) takeTurn(folder string) (leave func()) {
	path := d.path(fmt.Sprintf("%sturn-%08x", stagingPrefix, crc32.ChecksumIEEE([]byte(manifest.FileKey(folder)))))
	for start := time.Now(); errors.Is(os.Mkdir(path, 0o777), fs.ErrExist) && time.Since(start) < patience; {
		time.Sleep(10 * time.Millisecond)
	}
	return func() { os.Remove(path) }
}

// claim repeats [Listing.Claim] for a draft that is about to be committed, since another manifest
// may have taken the folder meanwhile. No other can do so until leave is called.
func (d *Staging) claim(manifestPath string) (leave func(), err error) {
	if r, _ := d.dir.readRecord(d.folder); r.Manifest == d.dir.relative(manifestPath) { // the survey reports a bad record
		return func() {}, nil
	}
	leave = d.dir.takeTurn(d.folder)
	_, err = d.dir.List().Claim(d.folder, manifestPath)
	return leave, err
}
