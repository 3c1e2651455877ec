package store

import (
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/sweep/sweep/core/run"
)

// An NFS client trusts its listing of a folder, and its failed look-ups there, until it sees that the folder has
// changed, which it may not check for a minute. It does check when the folder is opened (close-to-open
// consistency, in nfs(5)), and it learns from the reply whenever it changes the folder itself.

// wayDown is the folders that lead to the packs, outermost first.
func (s *Store) wayDown() []string {
	return []string{filepath.Dir(s.dir), s.dir, s.packPath("")}
}

// Refresh makes an NFS client forget what it knew of the cache, even on a mount with `nocto`, where
// opening a folder checks nothing. It makes and removes a file in each folder, as far as it may.
func (s *Store) Refresh() {
	for _, folder := range s.wayDown() {
		if file, err := os.CreateTemp(folder, ".sweep-*.tmp"); err == nil {
			file.Close()
			os.Remove(file.Name())
		}
	}
}

// list returns the packs, the newest first. A folder that cannot be read has none.
func (s *Store) list() (packs []pack) {
	for _, folder := range s.wayDown()[:2] {
		if file, err := os.Open(folder); err == nil { // so that NFS does not recall that the next one was missing
			file.Close()
		}
	}
	files, _ := os.ReadDir(s.packPath(""))
	for _, file := range slices.Backward(files) {
		if file.Type().IsRegular() && packName.MatchString(file.Name()) {
			packs = append(packs, pack(file.Name()))
		}
	}
	return packs
}

// Count is the number of different runs in the cache.
func (s *Store) Count() int {
	ids := map[run.ID]bool{}
	for _, e := range s.entries(func(run.ID) bool { return true }) {
		ids[e.id] = true
	}
	return len(ids)
}

// entries yields every entry of a wanted run, with its file.
//
// Another call may merge packs meanwhile. It writes the new one before it removes the old, so what slips
// through one listing is in the next. Their number is bounded, since others may never stop writing.
func (s *Store) entries(wanted func(run.ID) bool) iter.Seq2[*packFile, entry] {
	return func(yield func(*packFile, entry) bool) {
		seen := map[pack]bool{}
		var buffer []byte
		search := func(p pack) bool {
			file, err := s.open(p)
			if err != nil {
				return true
			}
			defer file.Close()
			file.buffer = buffer
			for _, e := range file.index(wanted) {
				if wanted(e.id) && !yield(file, e) {
					return false
				}
			}
			buffer = file.buffer
			return true
		}
		for range 5 {
			unseen := slices.DeleteFunc(s.list(), func(p pack) bool { return seen[p] })
			if len(unseen) == 0 {
				return
			}
			for _, p := range unseen {
				seen[p] = true
				if id, lone := p.lone(); (!lone || wanted(id)) && !search(p) {
					return
				}
			}
		}
	}
}
