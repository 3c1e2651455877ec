package encode

import (
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/lists"
)

// A Label is what is predicted: one of some classes, or else a quantity, which is output × scale + mean.
type Label struct {
	Name      string            `json:"name"`
	Position  int               `json:"position"`
	Classes   []string          `json:"classes,omitempty"`
	Spellings map[string]string `json:"spellings,omitempty"` // the class of each other spelling that was merged
	*Scaling
	DecimalComma bool `json:"decimal_comma,omitempty"`
}

// A ClassIndex finds the class of a cell, in training and in predicting.
type ClassIndex struct {
	bySpelling map[string]int
	// These are by tabular.SpellingKey, without and with folded case. A key that several classes share has −1.
	byKey, byFoldedKey map[string]int
}

// ClassIndex indexes the label's classes and their spellings.
func (l *Label) ClassIndex() *ClassIndex {
	bySpelling := lists.Indexes(l.Classes)
	for spelling, name := range l.Spellings {
		_, isClass := bySpelling[spelling]
		if class, found := bySpelling[name]; found && !isClass {
			bySpelling[spelling] = class
		}
	}
	return &ClassIndex{bySpelling: bySpelling, byKey: indexByKey(l.Classes, false), byFoldedKey: indexByKey(l.Classes, true)}
}

func indexByKey(classes []string, foldCase bool) map[string]int {
	index := map[string]int{}
	for class, name := range classes {
		key := tabular.SpellingKey(name, foldCase)
		if _, shared := index[key]; shared {
			class = -1
		}
		index[key] = class
	}
	return index
}

// Of returns a cell's class, counted from 0, or −1. It takes any spelling that only one class has.
func (c *ClassIndex) Of(cell tabular.Cell) int {
	if cell.IsGap() {
		return -1
	}
	spelling := cell.LabelSpelling()
	if class, found := c.bySpelling[spelling]; found {
		return class
	}
	if class, found := c.byKey[tabular.SpellingKey(spelling, false)]; found {
		return class
	}
	if class, found := c.byFoldedKey[tabular.SpellingKey(spelling, true)]; found {
		return class
	}
	return -1
}
