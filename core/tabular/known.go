package tabular

import (
	"slices"

	"github.com/sweep/sweep/internal/lists"
)

// This file finds the layout of a file whose columns are known, from a model or from the training file.
// No rule here takes a row that could be data for anything else, or moves a cell to another column.

// noDelimiter makes each line one cell, since no text holds it.
const noDelimiter = "\x00"

// findExpectedHeader finds the first row that has the most of some names, and the sample of
// the delimiter that shows them. The row is 0 if none has any.
func findExpectedHeader(start *scanner, delimiters, names []string) (best sample, row int) {
	const maxTitleRows = 30
	keys := map[string]bool{}
	for _, name := range names {
		keys[SpellingKey(name, true)] = true
	}
	delete(keys, SpellingKey(RowNamesColumn, true))
	mostMatches := 0
	for _, delimiter := range delimiters {
		found, _ := readSample(start, delimiter, 0) // reading the rows will meet any error again
		for _, r := range found.records[:min(len(found.records), maxTitleRows)] {
			matches := lists.Count(r.Cells, func(cell string) bool { return keys[SpellingKey(cell, true)] })
			// A lone match may be a value, where columns are named by numbers or like a category.
			if matches > mostMatches && (2*matches >= len(keys) || !slices.ContainsFunc(r.Cells, IsNumber)) {
				mostMatches = matches
				best, row = found, r.Row
			}
			if mostMatches == len(keys) {
				return best, row
			}
		}
	}
	return best, row
}

// isOneColumn reports whether a sample's delimiter splits what are whole cells, such as 1,5 or dark red:
// the header has one name, or there is none and the delimiter is a space that sets no number apart.
func (s sample) isOneColumn(headerRow int) bool {
	for _, r := range s.records {
		if r.Row == headerRow {
			return len(r.Cells) == 1 && !r.hadHash
		}
	}
	hasNumber := func(r Record) bool { return slices.ContainsFunc(r.Cells, IsNumber) }
	return headerRow == 0 && s.delimiter == whitespace && !slices.ContainsFunc(s.records, hasNumber)
}

// findUnnamedStart returns the index of the record where a table that has no expected name starts, and whether
// that is a header. Only rows without a number are titles, and only words over numbers are a header.
func (l *Layout) findUnnamedStart(records []Record) (top int, isHeader bool) {
	for i, r := range records {
		n := l.countCells(r)
		isTitle := n.filled == 1 && l.width > 1 && n.numbers == 0 && (len(r.Cells) < l.width || n.words > 0)
		if !isTitle {
			return i, n.numbers == 0 && n.words > 0
		}
	}
	return 0, false
}
