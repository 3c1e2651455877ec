package tabular

import (
	"maps"
	"math"
	"regexp"
	"slices"

	"github.com/sweep/sweep/internal/lists"
)

var totalWord = regexp.MustCompile(`^(?i:(grand )?totals?|totale|sum|summe|gesamt|合计|总计|合計|總計)[:：]?$`)

// endsWithTotals reports whether the last row sums those from first on. If it is called a total, one
// sum shows that. Otherwise it takes two, and most of its first few numbers, which spares reading all columns.
func (t *Table) endsWithTotals(first int32) bool {
	last := int32(t.Rows() - 1)
	var columns []int // where it has a number other than 0
	isNamed := false
	for i, value := range t.Row(last) {
		if IsWord(value) {
			isNamed = isNamed || totalWord.MatchString(t.Cell(last, i).Word) && t.isFirstOfItsWord(last, i)
		} else if value != 0 {
			columns = append(columns, i)
		}
	}
	isSum := func(column int) bool { return t.isSumOfRowsAbove(first, last, column) }
	if isNamed {
		return slices.ContainsFunc(columns, isSum)
	}
	const firstFew = 5
	columns = columns[:min(len(columns), firstFew)]
	sums := lists.Count(columns, isSum)
	return sums >= 2 && 2*sums > len(columns)
}

// isSumOfRowsAbove reports whether a column's number in the row last is the sum of its numbers from the row first on.
func (t *Table) isSumOfRowsAbove(first, last int32, column int) bool {
	const minTerms = 3      // fewer may add up by chance
	const tolerance = 0.002 // for terms that were rounded after they were summed
	sum := 0.0
	terms := 0
	for row := first; row < last; row++ {
		if value := t.Value(row, column); !IsWord(value) && value != 0 {
			sum += value
			terms++
		}
	}
	total := t.Value(last, column)
	return terms >= minTerms && math.Abs(total-sum) < tolerance*math.Abs(total)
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
