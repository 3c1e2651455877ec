package dataset

import (
	"math"
	"regexp"
	"slices"
)

var indexName = regexp.MustCompile(`^(?i:(.*[ _.-])?id|index|idx|row|row[ _.]?names?|no\.?|nr\.?|#|unnamed: \d+|序号|编号|学号)$|[a-z]I[Dd]$`)

// withoutCounters takes out the columns that number some rows, which in a file sorted by class would give the label
// away. It is asked about the training rows, and also about the whole file, in which a short run of numbers shows better.
func (t *Table) withoutCounters(s *selection, candidates featureList, rows []int32) (kept featureList, counters []string) {
	if s.features != "" {
		return candidates, nil
	}
	var spare featureList // by its values alone, the only feature may be a measurement made at even steps
	for _, f := range candidates {
		switch {
		case slices.Contains(s.forced, f.column):
			kept = append(kept, f)
		case t.isNamedIndex(f.column, rows):
			counters = append(counters, f.name)
		case t.numbersRows(f.column, rows):
			counters, spare = append(counters, f.name), featureList{f}
		default:
			kept = append(kept, f)
		}
	}
	if kept == nil && spare != nil {
		return spare, slices.DeleteFunc(counters, func(name string) bool { return name == spare[0].name })
	}
	return kept, counters
}

// isNamedIndex reports whether a column is named as an index is, or is pandas' unnamed first one, and nearly all its values differ.
func (t *Table) isNamedIndex(i int, rows []int32) bool {
	c := &t.columns[i]
	if !indexName.MatchString(c.name) && !(t.layout.header.row > 0 && c.unnamed && i == 0) {
		return false
	}
	if c.name == rowNames {
		return true
	}
	if c.texts == t.rows() {
		return 10*t.census(i, rows).distinctWords >= 9*min(len(rows), maxWords)
	}
	values := t.leadingWholeNumbers(i, rows)
	slices.Sort(values)
	return values != nil && 10*len(slices.Compact(values)) >= 9*len(values)
}

// numbersRows judges a column by its values. Measurements repeat by chance: n whole numbers that lie
// a mean gap apart do so about n / (2 gap) times. Row numbers, in any order and with gaps, do not.
func (t *Table) numbersRows(i int, rows []int32) bool {
	const glance = 32 // rows in which most columns show fractions or many repeats, which spares wide tables the rest
	first := t.wholeNumbers(i, rows, glance)
	slices.Sort(first)
	if first == nil || 2*len(slices.Compact(first)) < len(first) {
		return false
	}
	values := t.leadingWholeNumbers(i, rows)
	if values == nil || 2*(slices.Max(values)-slices.Min(values)+1) < float64(len(values)) {
		return false // most must repeat, as pixels do
	}
	n, rising := len(values), slices.IsSorted(values)
	slices.Sort(values)
	values = slices.Compact(values)
	repeats := n - len(values)
	if n < MinNumberedRows { // only a first column that counts from 0 or 1, with no name to say what it measures
		return n >= 5 && i == 0 && t.layout.header.row == 0 && rising && repeats == 0 && values[0] >= 0 && values[0] <= 1 && values[n-1]-values[0] == float64(n-1)
	}
	if 2*repeats > n {
		return false
	}
	gaps := make([]float64, len(values)-1)
	for j := range gaps {
		gaps[j] = values[j+1] - values[j]
	}
	slices.Sort(gaps)
	gaps = gaps[:len(gaps)-len(gaps)/10] // numbers may come in blocks, one for each year
	span := 0.0
	for _, gap := range gaps {
		span += gap
	}
	needed := 8
	if rising {
		needed = 5
	}
	return float64(n*len(gaps)) >= 2*span*float64(needed+max(repeats, 10*(repeats-1)))
}

// leadingWholeNumbers returns enough of a column's first numbers for repeats to show, or nil if any has a fraction.
func (t *Table) leadingWholeNumbers(i int, rows []int32) []float64 {
	return t.wholeNumbers(i, rows, max(1000, 32*int(math.Sqrt(float64(len(rows))))))
}

func (t *Table) wholeNumbers(i int, rows []int32, most int) []float64 {
	if 2*t.columns[i].texts > t.rows() {
		return nil
	}
	var values []float64
	for _, row := range rows[:min(len(rows), most)] {
		switch x := t.cell(row, i); {
		case isWord(x):
		case x != math.Trunc(x):
			return nil
		default:
			values = append(values, x)
		}
	}
	return values
}
