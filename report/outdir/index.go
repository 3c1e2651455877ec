package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"reflect"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/sweep/sweep/internal/atomicfile"
)

const (
	indexName = "index.html"
	// NavName is the file with a page's previous and next links, which the page shows in a frame. The links depend
	// on the other experiments, so they are written with the index, and no call ever rewrites another's page.
	NavName = "nav.html"
)

// The index and the files of links are listed in no metadata. Two things in the HTML take its place.
const (
	// Signature is the tag that shows that sweep wrote the index or a nav.html, and so may replace it.
	Signature = `<meta name="generator" content="sweep">`
	// checksumPrefix starts the last line, which has a checksum of the lines above, so that an edit shows.
	checksumPrefix = "<!-- checksum "
)

// An IndexEntry is what the index shows of an experiment.
type IndexEntry struct {
	Folder       string   `json:"-"`
	Title        string   `json:"title"`
	Section      string   `json:"section,omitempty"`
	Language     string   `json:"language,omitempty"`
	Order        *float64 `json:"order,omitempty"`
	Runs         int      `json:"runs"`
	Claims       int      `json:"claims"`
	Held         int      `json:"held"`                    // how many of the claims hold
	FailedClaims []string `json:"failed_claims,omitempty"` // the texts of the first few claims that fail
	Trial        bool     `json:"trial"`
	Thumbnail    string   `json:"thumbnail"`
	Unlisted     bool     `json:"-"` // the index leaves the report out, as it does a class's marks
}

// PagePath returns the path of the HTML page in an experiment's folder, or for "" the path of the index.
func (d Dir) PagePath(folder string) string { return d.path(folder, indexName) }

// IndexEntries lists the experiments that have a page, in reading order.
func (d Dir) IndexEntries() []IndexEntry {
	var entries []IndexEntry
	folders, _ := os.ReadDir(string(d)) // writing the index will report an unreadable folder
	for _, folder := range folders {
		m, err := d.readMetadata(folder.Name())
		if err != nil || m.IndexEntry == nil {
			continue
		}
		if _, err := os.Stat(d.PagePath(folder.Name())); err == nil {
			m.IndexEntry.Folder = folder.Name()
			entries = append(entries, *m.IndexEntry)
		}
	}
	sortEntries(entries)
	return entries
}

// WriteIndex writes the index of all experiments in the folder, from this call and from others, and each
// experiment's nav.html. The warnings name the backups of files that the user had edited.
func (d Dir) WriteIndex(
	renderIndex func([]IndexEntry) ([]byte, error),
	renderNav func(Link) ([]byte, error),
) (warnings []string, err error) {
	write := func(path string, html []byte, renderErr error) {
		if renderErr != nil {
			err = errors.Join(err, renderErr)
			return
		}
		backup, writeErr := writeHTML(path, html)
		if backup != "" {
			warnings = append(warnings, backupWarning(path, backup, editedByUser))
		}
		err = errors.Join(err, writeErr)
	}
	entries := d.IndexEntries()
	for {
		for _, link := range Links(entries) {
			html, renderErr := renderNav(link)
			write(d.path(link.Folder, NavName), html, renderErr)
		}
		html, renderErr := renderIndex(entries)
		write(d.PagePath(""), html, renderErr)

		// Another call may have added an experiment meanwhile, and had its index replaced by this one.
		latest := d.IndexEntries()
		if err != nil || reflect.DeepEqual(latest, entries) {
			return warnings, err
		}
		entries = latest
	}
}

// writeHTML writes the index or a nav.html, with its checksum line. It refuses to replace a
// file without the [Signature]. One that the user has edited is first renamed to backup.
func writeHTML(path string, html []byte) (backup string, err error) {
	html = withChecksumLine(html)
	existed := exists(path)
	old, _ := robustio.ReadFile(path) // what cannot be read has no signature
	switch {
	case bytes.Equal(old, html):
		return "", nil
	case existed && !bytes.Contains(old, []byte(Signature)):
		return "", foreignFileError(path)
	case hasWrongChecksum(old):
		backup, _ = backupPath(path, editedByUser)
		if err := robustio.Rename(path, backup); err != nil {
			return "", writeError(path, err)
		}
	}
	if err := atomicfile.WriteFile(path, html, 0o666); err != nil {
		return backup, writeError(path, err)
	}
	return backup, nil
}

// withChecksumLine returns a copy of html that ends in a comment with its CRC-32.
func withChecksumLine(html []byte) []byte {
	return fmt.Appendf(slices.Clip(html), "%s%08x -->\n", checksumPrefix, crc32.ChecksumIEEE(html))
}

// hasWrongChecksum reports whether html has a checksum line that does not match it.
func hasWrongChecksum(html []byte) bool {
	start := bytes.LastIndex(html, []byte(checksumPrefix))
	return start >= 0 && !bytes.Equal(html, withChecksumLine(html[:start]))
}
