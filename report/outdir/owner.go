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

// A TakenError says that a manifest cannot write to a folder, because another manifest owns it.
type TakenError struct{ Folder, Manifest, Owner string }

func (e *TakenError) Error() string {
	return fmt.Sprintf("%s: %s holds the results of another manifest, %s\n"+
		"  give one of them another `name:`, or choose another --out", e.Manifest, e.Folder, e.Owner)
}

// A Listing is the names in a results folder, read once to check the owners of any number of folders.
type Listing struct {
	dir   Dir
	names map[string][]string // by [manifest.FileKey], so that names which differ only in case collide
}

// List reads the names in the results folder. One that does not exist yet has none.
func (d Dir) List() Listing {
	listing := Listing{dir: d, names: map[string][]string{}}
	entries, _ := os.ReadDir(string(d))
	for _, entry := range entries {
		key := manifest.FileKey(entry.Name())
		listing.names[key] = append(listing.names[key], entry.Name())
	}
	return listing
}

// CheckOwner returns a [TakenError] if another manifest owns the folder. If the owner's file is
// gone, as after a rename, the folder may be taken over, and formerOwner is that file's path.
func (l Listing) CheckOwner(folder, manifestPath string) (formerOwner string, err error) {
	for _, name := range l.names[manifest.FileKey(folder)] {
		m, err := l.dir.readMetadata(name)
		if err != nil {
			return "", err
		}
		if m.Manifest == "" {
			continue
		}
		owner := l.dir.ownerPath(m)
		theirs, err := os.Stat(owner)
		if err != nil {
			if owner != RealPath(manifestPath) {
				formerOwner = owner
			}
			continue
		}
		ours, _ := os.Stat(manifestPath) // nil is the same as no file
		if !os.SameFile(theirs, ours) {
			return "", &TakenError{Folder: l.dir.path(name), Manifest: manifestPath, Owner: owner}
		}
	}
	return formerOwner, nil
}

// lockTimeout is how long a call waits for a lock before it takes the holder to have been killed.
// A holder writes its name into the metadata far sooner.
const lockTimeout = 5 * time.Second

// lock takes the lock that guards a change of a folder's owner. The lock is a directory, because
// creating one succeeds for just one of those that try, even on NFS, where file locks are unreliable.
func (d Dir) lock(folder string) (unlock func()) {
	hash := crc32.ChecksumIEEE([]byte(manifest.FileKey(folder)))
	path := d.path(fmt.Sprintf("%sturn-%08x", stagingPrefix, hash))
	deadline := time.Now().Add(lockTimeout)
	for errors.Is(os.Mkdir(path, 0o777), fs.ErrExist) && time.Now().Before(deadline) {
		time.Sleep(10 * time.Millisecond)
	}
	return func() { os.Remove(path) }
}

// isOwner reports whether a folder's metadata can be read, and names this manifest.
func (d Dir) isOwner(folder, manifestPath string) bool {
	m, err := d.readMetadata(folder)
	return err == nil && m.Manifest == d.relativePath(manifestPath)
}
