package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/sweep/sweep/core/run"
)

// Pruned says what [Store.Prune] did.
type Pruned struct {
	Runs, Figures int
	Bytes         int64
	Held          int  // runs that stay only because of [Store.Pin]
	Lost          int  // reports that had been noted, and are no more
	Linked        bool // the cache is a link, perhaps to one that other folders share, and was left alone
}

// Only files with the names that sweep gives are ever removed.
var (
	hashName      = regexp.MustCompile(`^[0-9a-f]{24}$`)
	temporaryName = regexp.MustCompile(`^[0-9a-f]{24}\..*tmp$`)
)

// abandonedAfter is far longer than any file takes to write.
const abandonedAfter = 24 * time.Hour

// A pruning is one call of [Store.Prune].
type pruning struct {
	*Store
	Pruned
	failure error // the first
}

type file struct {
	path string
	fs.FileInfo
}

// Prune removes the runs and figures that are neither held nor used by a report, and all that is in another format.
// reports gives the uses of each, by its folder.
//
// Other calls may go on meanwhile. One holds its runs, saves them, notes them and then releases them. So the
// files are listed first, then the holds are read, and then the notes: whatever is in the list is in one of those.
func (s *Store) Prune(reports func() (map[string]Refs, error)) (Pruned, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if info, err := os.Lstat(s.dir); err == nil && !info.IsDir() {
		_, err := reports()
		return Pruned{Linked: true}, err
	}
	s.Refresh()
	p := pruning{Store: s}
	packs, figures, notes := p.files(packsFolder, packName), p.files(figuresFolder, hashName), p.files(usesFolder, hashName)
	wanted := p.held()
	if p.failure != nil {
		return p.Pruned, p.failure
	}
	uses, err := reports()
	if err != nil {
		return p.Pruned, err
	}
	usedFiles := map[string]bool{}
	for folder, u := range uses {
		usedFiles[s.path(usesFolder, folder)] = true
		for _, name := range u.figures {
			usedFiles[filepath.Join(s.dir, figuresFolder, name)] = true
		}
		for _, id := range u.Runs {
			wanted[id] = used
		}
	}
	p.Figures, p.Lost = p.removeAll(figures, usedFiles), p.removeAll(notes, usedFiles)
	p.removeLooseRuns()
	p.prunePacks(packs, wanted)
	return p.Pruned, p.failure
}

// A need is why a run stays.
type need uint8

const (
	unwanted need = iota
	held
	used
)

func (p *pruning) fail(err error) {
	if p.failure == nil && err != nil && !errors.Is(err, fs.ErrNotExist) { // another call may have removed it
		p.failure = fmt.Errorf("cannot clean the cache: %w", err)
	}
}

// files lists the plain files of one kind in a folder that is not a link, and removes what killed calls left there.
func (p *pruning) files(folder string, name *regexp.Regexp) (files []file) {
	folder = filepath.Join(p.dir, folder)
	if info, err := os.Lstat(folder); err != nil || !info.IsDir() {
		p.fail(err)
		return nil
	}
	entries, err := os.ReadDir(folder)
	p.fail(err)
	for _, entry := range entries {
		info, err := entry.Info()
		switch f := (file{filepath.Join(folder, entry.Name()), info}); {
		case err != nil || !info.Mode().IsRegular():
			p.fail(err)
		case name.MatchString(f.Name()):
			files = append(files, f)
		case temporaryName.MatchString(f.Name()) && time.Since(f.ModTime()) > abandonedAfter:
			p.remove(f)
		}
	}
	return files
}

func (p *pruning) remove(f file) bool {
	err := os.Remove(f.path)
	if err == nil {
		p.Bytes += f.Size()
	}
	p.fail(err)
	return err == nil
}

func (p *pruning) removeAll(files []file, except map[string]bool) (removed int) {
	for _, f := range files {
		if !except[f.path] && p.remove(f) {
			removed++
		}
	}
	return removed
}

// held reads the holds, and removes those that have lapsed.
func (p *pruning) held() map[run.ID]need {
	wanted := map[run.ID]need{}
	for _, f := range p.files(holdsFolder, hashName) {
		if time.Since(f.ModTime()) > PinDays*24*time.Hour {
			p.remove(f)
			continue
		}
		sealed, err := os.ReadFile(f.path)
		p.fail(err)
		for _, id := range parseIDs(unseal(sealed, []byte(format))) {
			wanted[id] = held
		}
	}
	return wanted
}

// removeLooseRuns removes format 1, which had a file for each run, in runs/00 to runs/ff.
func (p *pruning) removeLooseRuns() {
	top := filepath.Join(p.dir, "runs")
	if info, err := os.Lstat(top); err != nil || !info.IsDir() {
		return
	}
	for i := range 256 {
		folder := fmt.Sprintf("runs/%02x", i)
		if files := p.files(folder, hashName); files != nil {
			p.Runs += p.removeAll(files, nil)
			os.Remove(filepath.Join(p.dir, folder)) // if it is empty
		}
	}
	os.Remove(top)
}

// prunePacks first removes the packs with nothing to keep, so that a full disk has room for the others' rewriting.
func (p *pruning) prunePacks(files []file, wanted map[run.ID]need) {
	home, mixed := map[run.ID]int{}, make([]bool, len(files)) // a mixed pack has something to keep, and something to drop
	for i, f := range files {
		file, err := p.open(pack(f.Name()))
		if err != nil {
			p.fail(err)
			continue
		}
		entries, needed := file.index(func(run.ID) bool { return true }), 0
		file.Close()
		p.fail(file.err)
		for _, e := range entries {
			other, twice := home[e.id]
			home[e.id] = i
			switch {
			case wanted[e.id] != unwanted && twice:
				mixed[i], mixed[other] = true, true
			case wanted[e.id] == unwanted && !twice:
				p.Runs++
			case wanted[e.id] == held:
				p.Held++
			}
			if wanted[e.id] != unwanted {
				needed++
			}
		}
		if needed == 0 && file.err == nil {
			p.remove(f)
		}
		mixed[i] = mixed[i] || 0 < needed && needed < len(entries)
	}
	var old []pack
	for i, f := range files {
		if mixed[i] {
			old = append(old, pack(f.Name()))
			p.Bytes += f.Size()
		}
	}
	written, err := p.repack(newestFirst(old), func(id run.ID) bool { return wanted[id] != unwanted })
	p.fail(err)
	for _, left := range append(written, old...) {
		if info, err := os.Stat(p.packPath(left)); err == nil {
			p.Bytes -= info.Size()
		}
	}
}
