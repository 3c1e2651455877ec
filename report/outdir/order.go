package outdir

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/internal/lists"
)

// sortEntries puts entries, which come sorted by folder name, in reading order: by Order, with each
// section gathered at its first entry. Those with neither an Order nor a section come last.
func sortEntries(entries []IndexEntry) {
	order := func(e IndexEntry) float64 {
		if e.Order == nil {
			return math.Inf(1)
		}
		return *e.Order
	}
	slices.SortStableFunc(entries, func(a, b IndexEntry) int { return cmp.Compare(order(a), order(b)) })

	rank := map[string]int{} // by folder
	sectionStart := map[string]int{}
	for i, e := range entries {
		switch {
		case e.Section != "":
			if _, seen := sectionStart[e.Section]; !seen {
				sectionStart[e.Section] = i
			}
			rank[e.Folder] = sectionStart[e.Section]
		case e.Order != nil:
			rank[e.Folder] = i
		default:
			rank[e.Folder] = len(entries)
		}
	}
	slices.SortStableFunc(entries, func(a, b IndexEntry) int { return cmp.Compare(rank[a.Folder], rank[b.Folder]) })
}

// A Link is an experiment with the one before it and the one after it, which are nil at the ends.
type Link struct {
	IndexEntry
	Previous, Next *IndexEntry
}

// Links pairs each entry with its neighbours in the list. It leaves out trials.
func Links(entries []IndexEntry) []Link {
	entries = lists.Filter(entries, func(e IndexEntry) bool { return !e.Trial })
	links := make([]Link, len(entries))
	for i, entry := range entries {
		links[i].IndexEntry = entry
		if i > 0 {
			links[i].Previous = &entries[i-1]
		}
		if i+1 < len(entries) {
			links[i].Next = &entries[i+1]
		}
	}
	return links
}
