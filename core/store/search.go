package store

import (
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/atomicfile"
	"github.com/sweep/sweep/internal/lists"
)

// An NFS client trusts its listing of a folder, and its failed look-ups there, until it sees that the folder has
// changed, which it may not check for a minute. It does check when the folder is opened (close-to-open
// consistency, in nfs(5)), and it learns from the reply whenever it changes the folder itself.

// RefreshNFS makes an NFS client forget what it knew of the cache, even on a mount with `nocto`, where opening
// a folder checks nothing. It creates and removes a file in each folder on the way to the packs, where it may.
func (s *Store) RefreshNFS() {
	for _, folder := range []string{filepath.Dir(s.dir), s.dir, s.packPath("")} {
		if file, err := os.CreateTemp(folder, ".sweep-*"+atomicfile.TempSuffix); err == nil {
			file.Close()
			os.Remove(file.Name())
		}
	}
}

// listPacks returns the names of the packs, the newest first. A folder that cannot be read has none.
func (s *Store) listPacks() []packName {
	// Opening the folders above makes NFS forget that it once found the next one missing.
	for _, folder := range []string{filepath.Dir(s.dir), s.dir} {
		if file, err := os.Open(folder); err == nil {
			file.Close()
		}
	}
	var names []packName
	files, _ := os.ReadDir(s.packPath(""))
	for _, file := range slices.Backward(files) {
		if file.Type().IsRegular() && packNamePattern.MatchString(file.Name()) {
			names = append(names, packName(file.Name()))
		}
	}
	return names
}

// Count returns the number of different runs in the cache.
func (s *Store) Count() int {
	ids := map[run.ID]bool{}
	for _, e := range s.search(anyRun) {
		ids[e.id] = true
	}
	return len(ids)
}

// maxListings bounds how often a search lists the packs, since other calls may never stop writing new ones.
const maxListings = 5

// search yields every entry of a wanted run, with the reader of its pack. What is wanted may change as it goes.
//
// Another call may merge packs meanwhile. It writes the new pack before it
// removes the old ones, so a run that one listing misses is in the next.
func (s *Store) search(wanted func(run.ID) bool) iter.Seq2[*packReader, entry] {
	return func(yield func(*packReader, entry) bool) {
		var buffer []byte // passed from one reader to the next
		searchPack := func(name packName) (more bool) {
			if id, single := name.singleRunID(); single && !wanted(id) {
				return true
			}
			reader, err := s.openPack(name)
			if err != nil {
				return true
			}
			defer reader.Close()
			reader.buffer = buffer
			for _, e := range reader.readIndex(wanted) {
				if wanted(e.id) && !yield(reader, e) {
					return false
				}
			}
			buffer = reader.buffer
			return true
		}

		searched := map[packName]bool{}
		for range maxListings {
			unsearched := lists.Filter(s.listPacks(), func(name packName) bool { return !searched[name] })
			if len(unsearched) == 0 {
				return
			}
			for _, name := range unsearched {
				searched[name] = true
				if !searchPack(name) {
					return
				}
			}
		}
	}
}
