package outdir

import (
	"cmp"
	"math"
	"slices"
)

// arrange puts cards, given by folder name, in reading order: by their numbers, with each
// section gathered at its first member. Those without a number come last.
func arrange(cards []IndexEntry) {
	number := func(c IndexEntry) float64 {
		if c.Order == nil {
			return math.Inf(1)
		}
		return *c.Order
	}
	slices.SortStableFunc(cards, func(a, b IndexEntry) int { return cmp.Compare(number(a), number(b)) })
	place := map[string]int{} // of each folder
	starts := map[string]int{}
	for i, c := range cards {
		if _, begun := starts[c.Section]; !begun || c.Section == "" {
			starts[c.Section] = i
		}
		place[c.Folder] = starts[c.Section]
		if c.Section == "" && c.Order == nil {
			place[c.Folder] = len(cards)
		}
	}
	slices.SortStableFunc(cards, func(a, b IndexEntry) int { return place[a.Folder] - place[b.Folder] })
}

// A Link is an experiment between its neighbours, which are nil at the ends.
type Link struct {
	IndexEntry
	Previous, Next *IndexEntry
}

// Chain links the cards in their order. A trial is not in it.
func Chain(cards []IndexEntry) (links []Link) {
	cards = slices.DeleteFunc(slices.Clone(cards), func(c IndexEntry) bool { return c.Trial })
	for i, c := range cards {
		links = append(links, Link{IndexEntry: c})
		if i > 0 {
			links[i].Previous, links[i-1].Next = &cards[i-1], &cards[i]
		}
	}
	return links
}
