package tabular

import (
	"maps"
	"math"
	"regexp"
	"slices"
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
	if isNamed {
		return t.countSums(first, last, columns) > 0
	}
	const firstFew = 5
	columns = columns[:min(len(columns), firstFew)]
	sums := t.countSums(first, last, columns)
	return sums >= 2 && 2*sums > len(columns)
}

// countSums counts the columns whose number in the row last is the sum of their numbers from the row first on.
func (t *Table) countSums(first, last int32, columns []int) (count int) {
	const minTerms = 3      // fewer may add up by chance
	const tolerance = 0.002 // for terms that were rounded after they were summed
	sums := make([]float64, len(columns))
	terms := make([]int, len(columns))
	for row := first; row < last; row++ {
		values := t.Row(row)
		for k, column := range columns {
			if value := values[column]; !IsWord(value) && value != 0 {
				sums[k] += value
				terms[k]++
			}
		}
	}
	for k, column := range columns {
		total := t.Value(last, column)
		if terms[k] >= minTerms && math.Abs(total-sums[k]) < tolerance*math.Abs(total) {
			count++
		}
	}
	return count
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
