package infer

import (
	"math"
	"regexp"
	"slices"

	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/tabular"
)

// This file finds the columns that only number the rows. In a file sorted by class, they would give the label away.

// minNumberedRows is the fewest rows in which values alone show row numbers: a few rows of 1, 2, 3 are a measurement.
const minNumberedRows = 20

var idName = regexp.MustCompile(
	`^(?i:(.*[ _.-])?id|index|idx|row|row[ _.]?names?|no\.?|nr\.?|#|unnamed: \d+|序号|编号|学号)$|[a-z]I[Dd]$`)

// yearName matches the name of a column of years, which step evenly too, but are a measurement.
var yearName = regexp.MustCompile(`(?i)(^|[ _.-])(years?|yr|jahr|année|año|ano|anno)($|[ _.-])|年`)

// dropRowNumbers takes out the candidates that number some rows, and returns their names too. It is asked
// about the training rows, and also about the whole file, in which a short run of numbers shows better.
func (s *Selection) dropRowNumbers(candidates encode.Features, rows []int32) (kept encode.Features, dropped []string) {
	if s.listsFeatures() {
		return candidates, nil
	}
	var lastByValues *encode.Feature
	for _, f := range candidates {
		switch {
		case s.isSetCategorical(f.Column):
			kept = append(kept, f)
		case isNamedID(s.table, f.Column, rows):
			dropped = append(dropped, f.Name)
		case !yearName.MatchString(f.Name) && looksLikeRowNumbers(s.table, f.Column, rows):
			dropped = append(dropped, f.Name)
			lastByValues = &f
		default:
			kept = append(kept, f)
		}
	}
	if kept == nil && lastByValues != nil { // the only feature may be a measurement made at even steps
		kept = encode.Features{*lastByValues}
		dropped = slices.DeleteFunc(dropped, func(name string) bool { return name == lastByValues.Name })
	}
	return kept, dropped
}

// isNamedID reports whether a column is named as an ID is, or is pandas' unnamed first one,
// and nine in ten of its values differ.
func isNamedID(t *tabular.Table, column int, rows []int32) bool {
	c := &t.Columns[column]
	isPandasIndex := t.HasHeader() && c.Unnamed && column == 0
	switch {
	case !idName.MatchString(c.Name) && !isPandasIndex:
		return false
	case c.Name == tabular.RowNamesColumn:
		return true
	case c.WordCells == t.Rows():
		return 10*countColumn(t, column, rows).distinctWords >= 9*min(len(rows), tabular.MaxWords)
	}
	values := wholeNumbers(t, column, rowsToShowRepeats(rows))
	return values != nil && 10*len(sortedDistinct(values)) >= 9*len(values)
}

// looksLikeRowNumbers judges a column by its values. Measurements repeat by chance: n whole numbers that lie
// a mean step apart do so about n / (2 step) times. Row numbers, in any order and with some skipped, do not.
func looksLikeRowNumbers(t *tabular.Table, column int, rows []int32) bool {
	const glance = 32 // rows in which most columns show fractions or many repeats, which spares wide tables the rest
	first := wholeNumbers(t, column, rows[:min(len(rows), glance)])
	if first == nil || 2*len(sortedDistinct(first)) < len(first) {
		return false
	}
	values := wholeNumbers(t, column, rowsToShowRepeats(rows))
	n := len(values)
	if n == 0 || 2*(slices.Max(values)-slices.Min(values)+1) < float64(n) {
		return false // most must repeat, as pixels do
	}
	rising := slices.IsSorted(values)
	distinct := sortedDistinct(values)
	repeats := n - len(distinct)
	if n < minNumberedRows { // only a first column that counts from 0 or 1, with no name to say what it measures
		start := distinct[0]
		counts := rising && repeats == 0 && (start == 0 || start == 1) && distinct[n-1]-start == float64(n-1)
		return n >= 5 && column == 0 && !t.HasHeader() && counts
	}
	if 2*repeats > n {
		return false
	}

	steps := make([]float64, len(distinct)-1)
	for j := range steps {
		steps[j] = distinct[j+1] - distinct[j]
	}
	slices.Sort(steps)
	steps = steps[:len(steps)-len(steps)/10] // numbers may come in blocks, one for each year
	span := 0.0
	for _, step := range steps {
		span += step
	}
	// Chance must give at least this many repeats for so few to be telling.
	needed := 8
	if rising {
		needed = 5
	}
	needed += max(repeats, 10*(repeats-1))
	return float64(n*len(steps)) >= 2*span*float64(needed)
}

// rowsToShowRepeats returns enough of the first rows for a measurement to repeat by chance.
func rowsToShowRepeats(rows []int32) []int32 {
	enough := max(1000, 32*int(math.Sqrt(float64(len(rows)))))
	return rows[:min(len(rows), enough)]
}

// wholeNumbers returns a column's numbers in some rows, or nil if any has a fraction or the column is mostly words.
func wholeNumbers(t *tabular.Table, column int, rows []int32) (numbers []float64) {
	if t.IsMostlyWords(column) {
		return nil
	}
	for _, row := range rows {
		value := t.Value(row, column)
		if hasFraction(value) {
			return nil
		}
		if !tabular.IsWord(value) {
			numbers = append(numbers, value)
		}
	}
	return numbers
}

func sortedDistinct(values []float64) []float64 {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return slices.Compact(sorted)
}
