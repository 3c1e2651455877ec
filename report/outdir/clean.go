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

	"github.com/sweep/sweep/core/run"
)

// A Report is an experiment's folder, as cleaning sees it.
type Report struct {
	Folder   string
	Manifest string // the absolute path at which it should be; "" if the record cannot be read
	Doubt    string // why it stays, though its manifest is not there
	Orphaned bool   // its manifest is gone

	record  record
	written time.Time
}

// Reports lists the folders that have a record. madeFrom says whether a folder's report is known to
// have been written from that very path, which shows that the results have not been moved since.
func (d Dir) Reports(madeFrom func(folder, manifestPath string) bool) (reports []Report, err error) {
	entries, err := os.ReadDir(string(d))
	if err != nil {
		return nil, err
	}
	inhabited := map[string]bool{} // the folders in which some report's manifest is
	var missing []int
	for _, entry := range entries {
		if _, err := os.Stat(d.path(entry.Name())); err != nil && entry.Type() == fs.ModeSymlink {
			reports = append(reports, Report{Folder: entry.Name(), Doubt: "it is a link to something that cannot be reached"})
			continue
		}
		info, err := os.Stat(d.path(entry.Name(), recordName))
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
			continue
		}
		r := Report{Folder: entry.Name()}
		if err == nil {
			r.written = info.ModTime()
			r.record, err = d.readRecord(r.Folder)
		}
		if err != nil || r.record.Manifest == "" {
			r.Doubt = "its " + recordName + " cannot be read"
			reports = append(reports, r)
			continue
		}
		r.Manifest = d.owner(r.record)
		switch _, err := os.Lstat(r.Manifest); {
		case err == nil:
			inhabited[filepath.Dir(r.Manifest)] = true
		case !errors.Is(err, fs.ErrNotExist):
			r.Doubt = fmt.Sprintf("%s cannot be reached: %v", r.Manifest, cause(err))
		case !entry.IsDir():
			r.Doubt = "it is a link"
		case r.record.Folder != "" && !strings.EqualFold(r.record.Folder, r.Folder):
			r.Doubt = "it is your copy of " + r.record.Folder
		default:
			missing = append(missing, len(reports))
		}
		reports = append(reports, r)
	}
	for _, i := range missing {
		r := &reports[i]
		if !inhabited[filepath.Dir(r.Manifest)] {
			r.Doubt = r.doubtAbsence(madeFrom(r.Folder, r.Manifest))
		}
		r.Orphaned = r.Doubt == ""
	}
	return reports, nil
}

// doubtAbsence says why a manifest that is not found, with no other beside it, may yet exist.
func (r *Report) doubtAbsence(unmoved bool) string {
	home := filepath.Dir(r.Manifest)
	info, err := os.Stat(home)
	switch {
	case err != nil || info.ModTime().Before(r.written): // deleting a file dates its folder; unmounting does not
		return fmt.Sprintf("%s is not there, but its folder may have been moved, or be on a drive that is not mounted", r.Manifest)
	case !unmoved:
		return fmt.Sprintf("%s is not there, but the results may have been moved away from it", r.Manifest)
	}
	return ""
}

// ListedRuns reads the IDs in a report's runs.csv, as far as it can.
func (d Dir) ListedRuns(folder string) (ids []run.ID) {
	file, err := os.Open(d.path(folder, "runs.csv"))
	if err != nil {
		return nil
	}
	defer file.Close()
	rows := csv.NewReader(file)
	rows.ReuseRecord, rows.LazyQuotes = true, true
	for row, err := rows.Read(); err == nil; row, err = rows.Read() {
		if id, err := hex.DecodeString(row[0]); err == nil && len(id) == len(run.ID{}) {
			ids = append(ids, run.ID(id))
		}
	}
	return ids
}

// ErrTakenOver says that a report was written again while it was about to be removed.
var ErrTakenOver = errors.New("another call has just written it")

// Remove deletes the files of an orphaned report that are as sweep wrote them, and the folder if that
// leaves it empty. It follows no link. The page goes first, and the record last.
func (d Dir) Remove(r Report) (freed int64, err error) {
	defer d.takeTurn(r.Folder)()
	now, err := d.readRecord(r.Folder)
	if _, absent := os.Lstat(r.Manifest); err != nil || absent == nil || now.Manifest != r.record.Manifest {
		return 0, ErrTakenOver
	}
	names := slices.Concat([]string{indexName, NavName}, slices.Sorted(maps.Keys(now.Files)), []string{recordName})
	for _, name := range names {
		path := d.path(r.Folder, name)
		info, err := os.Lstat(path)
		if err != nil || !filepath.IsLocal(name) || Resolved(path) != Dir(Resolved(string(d))).path(r.Folder, name) || !untouched(path, name, now) {
			continue
		}
		if err := d.remove(r.Folder, name); err != nil {
			return freed, fmt.Errorf("cannot remove %s: %w", path, cause(err))
		}
		freed += info.Size()
	}
	syscall.Rmdir(d.path(r.Folder))
	return freed, nil
}

func untouched(path, name string, r record) bool {
	sum, plain := checksumOf(path)
	if plain && name == NavName {
		page, _ := os.ReadFile(path)
		return bytes.Contains(page, []byte(sealStart)) && !sealBroken(page)
	}
	return plain && (name == recordName || r.wrote(name, sum))
}
