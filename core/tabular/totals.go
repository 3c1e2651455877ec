package tabular

import (
	"maps"
	"math"
	"regexp"
	"slices"
)

var totalWord = regexp.MustCompile(`^(?i:(grand )?totals?|totale|sum|summe|gesamt|合计|总计|合計|總計)[:：]?$`)

// endsWithTotals reports whether the last row sums those from first on: in a
// column if it is called a total, or else in two and in most of its numbers.
func (t *Table) endsWithTotals(first int32) bool {
	last := int32(t.Rows() - 1)
	sums := make([]float64, len(t.Columns))
	terms := make([]int, len(t.Columns))
	for row := first; row < last; row++ {
		for i, value := range t.Row(row) {
			if math.Abs(value) > 0 { // false for a word
				sums[i] += value
				terms[i]++
			}
		}
	}

	const minTerms = 3      // fewer may add up by chance
	const tolerance = 0.002 // for terms that were rounded after they were summed
	numbers, totals := 0, 0
	isNamed := false
	for i, value := range t.Row(last) {
		if IsWord(value) {
			isNamed = isNamed || totalWord.MatchString(t.Cell(last, i).Word) && t.isFirstOfItsWord(last, i)
			continue
		}
		numbers++
		if terms[i] >= minTerms && math.Abs(value-sums[i]) < tolerance*math.Abs(value) {
			totals++
		}
	}
	return isNamed && totals > 0 || totals >= 2 && 2*totals > numbers
}

// isFirstOfItsWord reports whether no earlier row has the word that a row has in a column.
func (t *Table) isFirstOfItsWord(row int32, column int) bool {
	index := WordIndex(t.Value(row, column))
	for earlier := range row {
		if value := t.Value(earlier, column); IsWord(value) && WordIndex(value) == index {
			return false
		}
	}
	return true
}

// dropLastRow removes the last row, and the words that only it has.
func (t *Table) dropLastRow() {
	last := int32(t.Rows() - 1)
	isLast := func(row int32) bool { return row == last }
	for i, value := range t.Row(last) {
		c := &t.Columns[i]
		if IsWord(value) {
			c.WordCells--
		}
		if index := len(c.Words) - 1; IsWord(value) && WordIndex(value) == index && t.isFirstOfItsWord(last, i) {
			delete(c.wordIndex, c.Words[index])
			c.Words = c.Words[:index]
			c.wordGaps = c.wordGaps[:index]
		}
		c.dates = c.dates[:min(len(c.dates), int(last))]
		for separator, rows := range c.ambiguousRows {
			c.ambiguousRows[separator] = slices.DeleteFunc(rows, isLast)
		}
		maps.DeleteFunc(c.longCodes, func(_ string, rows []int32) bool { return isLast(rows[0]) })
	}
	t.rowNumbers = t.rowNumbers[:last]
	t.chunks = t.chunks[:(last-1)>>t.chunkBits+1]
}
