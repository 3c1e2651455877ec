package encode

import (
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/lists"
)

// A NameIndex finds the class or the category that a cell names, in training and in predicting.
type NameIndex struct {
	bySpelling map[string]int
	// These are by tabular.SpellingKey, without and with folded case. A key that several names share has −1.
	byKey, byFoldedKey map[string]int
}

// newNameIndex indexes some classes or categories. Among categories, "" is that of gaps.
func newNameIndex(names []string) *NameIndex {
	return &NameIndex{
		bySpelling:  lists.Indexes(names),
		byKey:       indexByKey(names, false),
		byFoldedKey: indexByKey(names, true),
	}
}

func indexByKey(names []string, foldCase bool) map[string]int {
	index := map[string]int{}
	for i, name := range names {
		key := tabular.SpellingKey(name, foldCase)
		if _, shared := index[key]; shared || name == "" {
			i = -1
		}
		index[key] = i
	}
	return index
}

// Of returns the index of a cell's name, or −1. It takes any spelling that only one name has.
func (n *NameIndex) Of(cell tabular.Cell) int {
	if i, found := n.bySpelling[cell.Category()]; found {
		return i
	}
	if cell.IsGap() {
		return -1
	}
	spelling := cell.LabelSpelling()
	if i, found := n.bySpelling[spelling]; found {
		return i
	}
	if i, found := n.byKey[tabular.SpellingKey(spelling, false)]; found {
		return i
	}
	if i, found := n.byFoldedKey[tabular.SpellingKey(spelling, true)]; found {
		return i
	}
	return -1
}
