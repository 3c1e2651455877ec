package outdir

import (
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/lists"
)

func TestASectionIsGatheredAtItsFirstEntry(t *testing.T) {
	t.Parallel()
	entries := []IndexEntry{
		{Folder: "a"},
		{Folder: "b", Section: "later", Order: new(3.0)},
		{Folder: "c", Section: "first", Order: new(4.0)},
		{Folder: "d", Order: new(2.0)},
		{Folder: "e", Section: "first", Order: new(1.0)},
		{Folder: "f", Section: "later"},
	}
	sortEntries(entries)
	folders := lists.Map(entries, func(e IndexEntry) string { return e.Folder })
	if got := strings.Join(folders, " "); got != "e c d b f a" {
		t.Errorf("the order is %s", got)
	}
}
