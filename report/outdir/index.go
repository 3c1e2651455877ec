package outdir

import (
	"bytes"
	"os"
	"slices"
)

const indexName = "index.html"

// Signature stands in the index, to show that sweep may replace it.
const Signature = `<meta name="generator" content="sweep">`

// Page is the path of an experiment's page, or with "" of the index.
func (d Dir) Page(folder string) string { return d.path(folder, indexName) }

func (d Dir) cards() (cards []Card) {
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

// WriteIndex lists every experiment in the folder, from this call and from others.
func (d Dir) WriteIndex(render func([]Card) ([]byte, error)) error {
	if _, err := os.Lstat(d.Page("")); err == nil {
		if old, _ := os.ReadFile(d.Page("")); !bytes.Contains(old, []byte(Signature)) {
			return foreign(d.Page(""))
		}
	}
	draft, err := d.Begin("")
	if err != nil {
		return err
	}
	defer draft.Discard()
	// Another call may add an experiment meanwhile, and have its index replaced by this one.
	for cards := d.cards(); ; {
		page, err := render(cards)
		if err == nil {
			err = draft.Add(indexName, page)
		}
		if err == nil {
			err = draft.place(indexName, draft.staged[indexName])
		}
		written := cards
		if cards = d.cards(); err != nil || slices.Equal(cards, written) {
			return err
		}
	}
}
