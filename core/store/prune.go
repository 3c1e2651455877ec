package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/atomicfile"
)

// A PruneSummary says what [Store.Prune] removed, and what it left.
type PruneSummary struct {
	Runs, Figures int   // how many were removed
	UnknownFiles  int   // removed files that are none of the cache's, such as those of an older format
	StaleRefs     int   // removed references, whose report no longer exists
	Bytes         int64 // freed in all

	PinnedRuns int      // runs that stay only because of [Store.Pin]
	IsLink     bool     // the cache is a symbolic link, perhaps to one that others share, and was left alone
	Foreign    []string // the paths of what was left because it lies outside the cache's own folders
}

var hashNamePattern = regexp.MustCompile(`^[0-9a-f]{24}$`)

// ownFolders are the folders that sweep has made in a cache, each with the names of the files that belong there.
// Pruning looks nowhere else, since other programs use the name .cache too: with `--out ~` it is the user's own.
var ownFolders = map[string]*regexp.Regexp{
	packsFolder:   packNamePattern,
	figuresFolder: hashNamePattern,
	refsFolder:    hashNamePattern,
	pinsFolder:    hashNamePattern,
	"runs":        nil, // of format 1; no file belongs there now
}

// abandonedAfter is the age at which a temporary file counts as left by a killed call.
const abandonedAfter = 24 * time.Hour

// Prune removes the runs and figures that are neither pinned nor used by a report, and every unknown
// file in the cache's own folders. readRefs returns the references of each report, by its folder.
//
// Other calls may go on meanwhile. One pins its runs, saves them, sets its references and then unpins them. So Prune
// lists the files first, then reads the pins, and then the references: a listed run that is needed is in one of those.
func (s *Store) Prune(readRefs func() (map[string]Refs, error)) (PruneSummary, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if info, err := os.Lstat(s.dir); err == nil && !info.IsDir() {
		_, err := readRefs()
		return PruneSummary{IsLink: true}, err
	}
	s.RefreshNFS()
	s.closeReaders() // Windows does not remove an open file
	p := pruner{store: s, needs: map[run.ID]need{}}
	files := p.scan()
	p.readPins()
	if p.err != nil {
		return p.summary, p.err
	}
	refsByFolder, err := readRefs()
	if err != nil {
		return p.summary, err
	}

	usedPaths := map[string]bool{}
	for folder, refs := range refsByFolder {
		usedPaths[s.hashedPath(refsFolder, folder)] = true
		for _, name := range refs.figureFiles {
			usedPaths[filepath.Join(s.dir, figuresFolder, name)] = true
		}
		for _, id := range refs.Runs {
			p.needs[id] = referenced
		}
	}
	p.summary.Figures = p.removeUnused(files[figuresFolder], usedPaths)
	p.summary.StaleRefs = p.removeUnused(files[refsFolder], usedPaths)
	p.prunePacks(files[packsFolder])
	return p.summary, p.err
}

// A pruner is the state of one call of [Store.Prune].
type pruner struct {
	store   *Store
	needs   map[run.ID]need
	summary PruneSummary
	err     error // the first
}

// A need says whether a run must be kept, and why.
type need uint8

const (
	unneeded need = iota
	pinned
	referenced // by a report
)

func (p *pruner) isNeeded(id run.ID) bool { return p.needs[id] != unneeded }

// A cacheFile is a file that was found in the cache.
type cacheFile struct {
	path string
	fs.FileInfo
}

// noteError keeps the first error. A missing file is none, since another call may have removed it.
func (p *pruner) noteError(err error) {
	if p.err == nil && err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.err = fmt.Errorf("cannot clean the cache: %w", err)
	}
}

// scan runs [pruner.scanFolder] on the cache's own folders, and returns the files by folder. It notes what else is there.
func (p *pruner) scan() map[string][]cacheFile {
	files := map[string][]cacheFile{}
	entries, err := os.ReadDir(p.store.dir)
	p.noteError(err)
	for _, entry := range entries {
		name := entry.Name()
		if _, own := ownFolders[name]; own {
			files[name] = p.scanFolder(name)
		} else if !strings.HasPrefix(name, ".") { // such as .DS_Store, which is not worth a word
			p.summary.Foreign = append(p.summary.Foreign, filepath.Join(p.store.dir, name))
		}
	}
	return files
}

// scanFolder returns the files that belong in one of the cache's own folders, and removes
// all else that is there, unless it may be in use. It leaves alone a folder that is a link.
func (p *pruner) scanFolder(folder string) []cacheFile {
	pattern := ownFolders[folder]
	dir := filepath.Join(p.store.dir, folder)
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
		p.noteError(err)
		return nil
	}
	if pattern == nil {
		p.removeUnknown(dir)
		return nil
	}
	entries, err := os.ReadDir(dir)
	p.noteError(err)
	var files []cacheFile
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		info, err := entry.Info()
		switch {
		case err != nil:
			p.noteError(err)
		case info.Mode().IsRegular() && pattern.MatchString(info.Name()):
			files = append(files, cacheFile{path: path, FileInfo: info})
		case !mayBeInUse(info):
			p.removeUnknown(path)
		}
	}
	return files
}

// mayBeInUse reports whether a file may be one that a running call is writing, or
// one that NFS keeps, under a name of its own, because it was removed while open.
func mayBeInUse(file fs.FileInfo) bool {
	if strings.HasPrefix(file.Name(), ".nfs") {
		return true
	}
	return strings.HasSuffix(file.Name(), atomicfile.TempSuffix) && time.Since(file.ModTime()) < abandonedAfter
}

// removeUnknown removes a file, or a folder with all that it holds, and counts the files. It follows no link.
func (p *pruner) removeUnknown(path string) {
	var files int
	var size int64
	filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			files++
			size += info.Size()
		}
		return nil // the removal will report an error
	})
	if err := robustio.RemoveAll(path); err != nil {
		p.noteError(err)
		return
	}
	p.summary.UnknownFiles += files
	p.summary.Bytes += size
}

// remove deletes a file and counts its bytes. It reports whether it succeeded.
func (p *pruner) remove(file cacheFile) bool {
	if err := robustio.RemoveAll(file.path); err != nil {
		p.noteError(err)
		return false
	}
	p.summary.Bytes += file.Size()
	return true
}

// removeUnused deletes the files whose paths are not among the used ones, and returns how many.
func (p *pruner) removeUnused(files []cacheFile, usedPaths map[string]bool) (removed int) {
	for _, file := range files {
		if !usedPaths[file.path] && p.remove(file) {
			removed++
		}
	}
	return removed
}

// readPins notes which runs are pinned, and removes the pins that have expired. It lists
// them itself, since they must be listed after the packs.
func (p *pruner) readPins() {
	for _, file := range p.scanFolder(pinsFolder) {
		if time.Since(file.ModTime()) > PinDays*24*time.Hour {
			p.remove(file)
			continue
		}
		contents, err := readVerified(file.path, nil)
		p.noteError(err)
		for _, id := range parseIDs(contents) {
			p.needs[id] = pinned
		}
	}
}

// prunePacks removes the packs that have no needed run, and rewrites those that have an unneeded
// run or a duplicate. The removals come first, so that a full disk has room for the rewriting.
func (p *pruner) prunePacks(files []cacheFile) {
	seenIn := map[run.ID]packName{}
	sizes := map[packName]int64{}
	toRewrite := map[packName]bool{}
	for _, file := range files {
		name := packName(file.Name())
		sizes[name] = file.Size()
		entries, err := p.store.readPackIndex(name)
		if err != nil {
			p.noteError(err)
			continue
		}
		needed := 0
		for _, e := range entries {
			other, isDuplicate := seenIn[e.id]
			seenIn[e.id] = name
			if p.isNeeded(e.id) {
				needed++
			}
			switch {
			case isDuplicate && p.isNeeded(e.id):
				toRewrite[name] = true
				toRewrite[other] = true
			case !isDuplicate && p.needs[e.id] == unneeded:
				p.summary.Runs++
			case !isDuplicate && p.needs[e.id] == pinned:
				p.summary.PinnedRuns++
			}
		}
		if needed == 0 {
			p.remove(file)
		} else if needed < len(entries) {
			toRewrite[name] = true
		}
	}

	old := slices.Collect(maps.Keys(toRewrite))
	written, err := p.store.repack(old, p.isNeeded)
	p.noteError(err)
	for _, name := range old {
		p.summary.Bytes += sizes[name]
	}
	for _, name := range slices.Concat(written, old) { // an old pack may have stayed
		if info, err := os.Stat(p.store.packPath(name)); err == nil {
			p.summary.Bytes -= info.Size()
		}
	}
}

// readPackIndex lists all the entries of a pack.
func (s *Store) readPackIndex(name packName) ([]entry, error) {
	reader, err := s.openPack(name)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	entries := reader.readIndex(anyRun)
	return entries, reader.err
}
