package outdir

import (
	"bytes"
	"encoding/csv"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/atomicfile"
)

// A Report is a folder that has metadata, as `sweep clean` sees it.
type Report struct {
	Folder   string
	Manifest string // the absolute path of its manifest
	// Orphaned says that no file is at that path. A link, or the user's copy of a report, is never orphaned.
	Orphaned bool
	// Err is why the metadata cannot be read, in which case only Folder is known.
	Err error
}

// Reports lists the reports in the results folder.
func (d Dir) Reports() ([]Report, error) {
	entries, err := os.ReadDir(string(d))
	if err != nil {
		return nil, err
	}
	var reports []Report
	for _, entry := range entries {
		folder := entry.Name()
		info, err := os.Stat(d.path(folder))
		if err != nil && entry.Type() == fs.ModeSymlink { // perhaps to a report on a drive that is not mounted
			reports = append(reports, Report{Folder: folder, Err: err})
		}
		if err != nil || !info.IsDir() {
			continue
		}
		m, err := d.readMetadata(folder)
		if err != nil {
			reports = append(reports, Report{Folder: folder, Err: err})
			continue
		}
		if m.Format == 0 { // it has no metadata
			continue
		}
		manifestPath := d.ownerPath(m)
		isCopy := m.Folder != "" && !strings.EqualFold(m.Folder, folder)
		orphaned := isGone(manifestPath) && entry.IsDir() && !isCopy
		reports = append(reports, Report{Folder: folder, Manifest: manifestPath, Orphaned: orphaned})
	}
	return reports, nil
}

// isGone reports whether nothing is at path. A path that cannot be reached, as for want of permission, is not gone.
func isGone(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// ReadRunIDs reads the IDs in a report's runs.csv, up to the first error.
func (d Dir) ReadRunIDs(folder string) []run.ID {
	file, err := atomicfile.Open(d.path(folder, "runs.csv"))
	if err != nil {
		return nil
	}
	defer file.Close()
	rows := csv.NewReader(file)
	rows.ReuseRecord = true
	rows.LazyQuotes = true
	var ids []run.ID
	for {
		row, err := rows.Read()
		if err != nil {
			return ids
		}
		if id, err := hex.DecodeString(row[0]); err == nil && len(id) == len(run.ID{}) {
			ids = append(ids, run.ID(id))
		}
	}
}

// ErrNotOrphaned says that a report has a manifest again, as when another call has just taken over its folder.
var ErrNotOrphaned = errors.New("the report is no longer orphaned")

// RemoveOrphan deletes the files of an orphaned report that are as sweep wrote
// them, and the folder if that leaves it empty. It follows no symbolic link.
func (d Dir) RemoveOrphan(r Report) (freedBytes int64, err error) {
	unlock := d.lock(r.Folder)
	defer unlock()
	m, err := d.readMetadata(r.Folder)
	if err != nil || d.ownerPath(m) != r.Manifest || !isGone(r.Manifest) {
		return 0, ErrNotOrphaned
	}
	// The page goes first, so that it never lacks a figure; the metadata last, so that a later call can finish.
	names := slices.Concat([]string{indexName, NavName}, slices.Sorted(maps.Keys(m.Files)), []string{metadataName})
	realDir := Dir(RealPath(string(d)))
	for _, name := range names {
		path := d.path(r.Folder, name)
		size, isRegular := regularSize(path)
		isInside := filepath.IsLocal(name) && RealPath(path) == realDir.path(r.Folder, name)
		if !isRegular || !isInside || !isUnedited(path, name, m) {
			continue
		}
		if err := d.removeFile(r.Folder, name); err != nil {
			return freedBytes, fmt.Errorf("cannot remove %s: %w", path, withoutPath(err))
		}
		freedBytes += size
	}
	syscall.Rmdir(d.path(r.Folder)) // fails unless it is empty
	return freedBytes, nil
}

// isUnedited reports whether the file at path, which has this name in a report, is as sweep wrote it.
func isUnedited(path, name string, m metadata) bool {
	switch name {
	case metadataName:
		return true
	case NavName:
		html, _ := robustio.ReadFile(path) // what cannot be read has no checksum
		return bytes.Contains(html, []byte(checksumPrefix)) && !hasWrongChecksum(html)
	}
	checksum, ok := fileChecksum(path)
	return ok && m.matches(name, checksum)
}

// abandonedAfter is how long a staging folder must be unchanged to count as left by a killed
// call. A running call changes its own with each file that it stages, so far more often.
const abandonedAfter = 24 * time.Hour

// RemoveAbandonedStaging removes the staging folders and locks that killed calls have left.
func (d Dir) RemoveAbandonedStaging() (removed int, freedBytes int64, err error) {
	entries, err := os.ReadDir(string(d))
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), stagingPrefix) {
			continue
		}
		info, infoErr := entry.Info()
		if infoErr != nil || time.Since(info.ModTime()) < abandonedAfter {
			continue
		}
		path := d.path(entry.Name())
		size := folderSize(path)
		if removeErr := robustio.RemoveAll(path); removeErr != nil {
			err = errors.Join(err, fmt.Errorf("cannot remove %s: %w", path, withoutPath(removeErr)))
			continue
		}
		removed++
		freedBytes += size
	}
	return removed, freedBytes, err
}

// folderSize adds up the sizes of the files directly in a folder.
func folderSize(path string) (total int64) {
	entries, _ := os.ReadDir(path) // removing the folder will report an error
	for _, entry := range entries {
		size, _ := regularSize(filepath.Join(path, entry.Name()))
		total += size
	}
	return total
}
