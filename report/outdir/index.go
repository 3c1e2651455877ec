package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"reflect"
	"slices"

	"github.com/sweep/sweep/internal/atomicfile"
)

const (
	indexName = "index.html"
	// NavName is the frame in which a page shows its previous and next links. They depend on the other
	// experiments, so they are written with the index, and no call ever rewrites another's page.
	NavName = "nav.html"
)

// Signature stands in the index and the frames of links, to show that sweep may replace them.
const Signature = `<meta name="generator" content="sweep">`

// Page is the path of an experiment's page, or with "" of the index.
func (d Dir) Page(folder string) string { return d.path(folder, indexName) }

// IndexEntries lists the experiments that have a page.
func (d Dir) IndexEntries() (cards []IndexEntry) {
	entries, _ := os.ReadDir(string(d)) // writing the index will report an unreadable folder
	for _, entry := range entries {
		r, err := d.readRecord(entry.Name())
		if _, missing := os.Stat(d.Page(entry.Name())); err == nil && missing == nil && r.Card != nil {
			r.Card.Folder = entry.Name()
			cards = append(cards, *r.Card)
		}
	}
	arrange(cards)
	return cards
}

// These pages are on no record, so the last line is a seal: a checksum of the lines above.
const sealStart = "<!-- checksum "

func sealed(page []byte) []byte {
	return fmt.Appendf(slices.Clip(page), "%s%08x -->\n", sealStart, crc32.ChecksumIEEE(page))
}

func sealBroken(index []byte) bool {
	at := bytes.LastIndex(index, []byte(sealStart))
	return at >= 0 && !bytes.Equal(index, sealed(index[:at]))
}

// WriteIndex lists every experiment in the folder, from this call and from others, and links each
// to its neighbours. The warnings say where edited files were kept.
func (d Dir) WriteIndex(index func([]IndexEntry) ([]byte, error), nav func(Link) ([]byte, error)) (warnings []string, err error) {
	write := func(path string, page []byte, failure error) {
		keptAs := ""
		if failure == nil {
			keptAs, failure = writeSealed(path, page)
		}
		if keptAs != "" {
			warnings = append(warnings, keptWarning(path, keptAs))
		}
		err = errors.Join(err, failure)
	}
	// Another call may add an experiment meanwhile, and have its pages replaced by these.
	for cards := d.IndexEntries(); ; {
		for _, link := range Chain(cards) {
			page, failure := nav(link)
			write(d.path(link.Folder, NavName), page, failure)
		}
		page, failure := index(cards)
		write(d.Page(""), page, failure)
		written := cards
		cards = d.IndexEntries()
		if err != nil || reflect.DeepEqual(cards, written) {
			return warnings, err
		}
	}
}

// writeSealed replaces a page that sweep wrote. If that was edited, it says where it was kept.
func writeSealed(path string, page []byte) (keptAs string, err error) {
	page = sealed(page)
	_, absent := os.Lstat(path)
	old, _ := os.ReadFile(path) // what cannot be read has no signature
	switch {
	case bytes.Equal(old, page):
		return "", nil
	case absent == nil && !bytes.Contains(old, []byte(Signature)):
		return "", foreign(path)
	case sealBroken(old):
		keptAs, err = setAside(path)
	}
	if err == nil {
		err = atomicfile.WriteFile(path, page, 0o666)
	}
	if err != nil {
		return keptAs, cannotWrite(path, err)
	}
	return keptAs, nil
}
