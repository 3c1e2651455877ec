package outdir

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"slices"

	"sweep/internal/whole"
)

const indexName = "index.html"

// Signature stands in the index, to show that sweep may replace it.
const Signature = `<meta name="generator" content="sweep">`

// Page is the path of an experiment's page, or with "" of the index.
func (d Dir) Page(folder string) string { return d.path(folder, indexName) }

// Cards lists the experiments that have a page.
func (d Dir) Cards() (cards []Card) {
	entries, _ := os.ReadDir(string(d)) // writing the index will report an unreadable folder
	for _, entry := range entries {
		r, err := d.readRecord(entry.Name())
		if _, missing := os.Stat(d.Page(entry.Name())); err == nil && missing == nil && r.Card != nil {
			r.Card.Folder = entry.Name()
			cards = append(cards, *r.Card)
		}
	}
	return cards
}

// The index has no record, so its last line is a seal: a checksum of the lines above.
const sealStart = "<!-- checksum "

func sealed(page []byte) []byte {
	return fmt.Appendf(slices.Clip(page), "%s%08x -->\n", sealStart, crc32.ChecksumIEEE(page))
}

func sealBroken(index []byte) bool {
	at := bytes.LastIndex(index, []byte(sealStart))
	return at >= 0 && !bytes.Equal(index, sealed(index[:at]))
}

// WriteIndex lists every experiment in the folder, from this call and from others.
// The warnings say where an edited index was kept.
func (d Dir) WriteIndex(render func([]Card) ([]byte, error)) (warnings []string, err error) {
	path := d.Page("")
	_, absent := os.Lstat(path)
	old, _ := os.ReadFile(path) // what cannot be read has no signature
	if absent == nil && !bytes.Contains(old, []byte(Signature)) {
		return nil, foreign(path)
	}
	if sealBroken(old) {
		keptAs, err := setAside(path)
		if err != nil {
			return nil, cannotWrite(path, err)
		}
		warnings = append(warnings, keptWarning(path, keptAs))
	}
	// Another call may add an experiment meanwhile, and have its index replaced by this one.
	for cards := d.Cards(); ; {
		page, err := render(cards)
		if err != nil {
			return warnings, err
		}
		page = sealed(page)
		if inPlace, _ := os.ReadFile(path); !bytes.Equal(inPlace, page) {
			if err := whole.WriteFile(path, page, 0o666); err != nil {
				return warnings, cannotWrite(path, err)
			}
		}
		written := cards
		cards = d.Cards()
		if slices.Equal(cards, written) {
			return warnings, nil
		}
	}
}
