package infer

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/words"
)

// This file finds a gap code: a number such as -200 or 999 that a file has in place of a missing value.

const (
	minGapCodeRows = 3
	// minGapCodeDistance is how far a gap code lies from the other values, as a multiple of their range.
	minGapCodeDistance = 1.5
	// minOtherValues is the fewest different values that show a range.
	minOtherValues = 5
	// cellsToFindGapCode is about how many cells of the features are looked at, in rows at even steps.
	cellsToFindGapCode = 1 << 18
)

// A GapCodeError asks whether a number stands for a missing value.
type GapCodeError struct {
	Gaps     []string     // the value of the setting gaps if it does
	Evidence words.Phrase // completes "because"
	Err      *diag.Error
}

func (e *GapCodeError) Error() string { return e.Err.Error() }
func (e *GapCodeError) Unwrap() error { return e.Err }

// An extreme is the lowest or the highest number of a column.
type extreme struct {
	value   float64
	cells   int
	nearest float64 // of the other numbers
}

// add takes one more number. sign is 1 for the highest number, and −1 for the lowest.
func (e *extreme) add(x, sign float64) {
	switch {
	case x == e.value:
		e.cells++
	case sign*x > sign*e.value:
		*e = extreme{value: x, cells: 1, nearest: e.value}
	case sign*x > sign*e.nearest:
		e.nearest = x
	}
}

// findExtremes returns the lowest and the highest number of each of some columns, in every step-th row of the main file.
func findExtremes(t *tabular.Table, columns []int, step int) [][2]extreme {
	extremes := make([][2]extreme, len(columns))
	for k := range extremes {
		extremes[k] = [2]extreme{{value: math.Inf(1)}, {value: math.Inf(-1)}}
	}
	for row := 0; row < t.MainRows; row += step {
		values := t.Row(int32(row))
		for k, column := range columns { // a word is a NaN, which fails every comparison
			extremes[k][0].add(values[column], -1)
			extremes[k][1].add(values[column], 1)
		}
	}
	return extremes
}

// findGapCodes returns the numbers that repeat far from all the rest in at least some number of columns,
// each with those columns. That must be a quarter of the columns in which the number is an extreme, unlike
// the 255 of pixels. Zero is never one, since "none" is a real amount.
func findGapCodes(t *tabular.Table, columns []int, minColumns int) map[float64][]int {
	step := 1 + t.MainRows*len(columns)/cellsToFindGapCode
	farIn := map[float64][]int{}
	extremeIn := map[float64]int{}
	for k, pair := range findExtremes(t, columns, step) {
		for end, e := range pair {
			extremeIn[e.value]++
			rangeOfOthers := math.Abs(pair[1-end].value - e.nearest)
			isFar := math.Abs(e.value-e.nearest) > minGapCodeDistance*rangeOfOthers
			if isFar && e.cells >= minGapCodeRows && e.value != 0 && hasNumbers(t, columns[k], step, minOtherValues+1) {
				farIn[e.value] = append(farIn[e.value], columns[k])
			}
		}
	}
	maps.DeleteFunc(farIn, func(code float64, columns []int) bool {
		return len(columns) < minColumns || 4*len(columns) < extremeIn[code]
	})
	return farIn
}

// hasNumbers reports whether a column has at least n different numbers, in every step-th row of the main file.
func hasNumbers(t *tabular.Table, column, step, n int) bool {
	var distinct []float64
	for row := 0; row < t.MainRows && len(distinct) < n; row += step {
		if value := t.Value(int32(row), column); !tabular.IsWord(value) && !slices.Contains(distinct, value) {
			distinct = append(distinct, value)
		}
	}
	return len(distinct) == n
}

// checkGapCodes asks about the likely gap codes of the label, or of several features, unless the gaps are set.
func (s *Selection) checkGapCodes() error {
	t := s.table
	if t.Gaps.List() != nil {
		return nil
	}
	var columns []int
	for _, column := range append(s.candidates.Columns(), s.labelColumn) {
		if !s.holdsCodes(column) {
			columns = append(columns, column)
		}
	}
	columnsOf := findGapCodes(t, columns, 2)
	if slices.Contains(columns, s.labelColumn) && s.options.Task != Classify {
		ofLabel := findGapCodes(t, []int{s.labelColumn}, 1)
		maps.Copy(ofLabel, columnsOf)
		columnsOf = ofLabel
	}
	if len(columnsOf) == 0 {
		return nil
	}

	codes := slices.Sorted(maps.Keys(columnsOf))
	var gaps []string
	for _, code := range codes {
		gaps = append(gaps, strconv.FormatFloat(code, 'g', -1, 64))
	}
	evidence := words.Say("%s repeats far from all other values in %s",
		gaps[0], tabular.FirstFew(columnNames(t, columnsOf[codes[0]]), tabular.Quote))
	usual := usualGapsIn(t)
	gaps = append(gaps, usual...)
	err := diag.Newf("%s: %s, as a code for a missing value would", t.Path, evidence).
		Hint("set `gaps: %s` if it is one, or `gaps: %s` if it is a real value", GapsYAML(gaps), GapsYAML(usual))
	return tabular.Blame("gaps", &GapCodeError{Gaps: gaps, Evidence: evidence, Err: err})
}

// usualGapsIn lists the words that stand for a missing value in a table, which the setting gaps must list to keep.
func usualGapsIn(t *tabular.Table) []string {
	found := map[string]bool{}
	for i := range t.Columns {
		c := &t.Columns[i]
		allAreGaps := !slices.Contains(gapWords(c, numeric), false)
		for k, word := range c.Words {
			if word != "" && (allAreGaps || c.WordCell(k).IsGap()) {
				found[word] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// GapsYAML writes a value of the setting gaps, with no quotation marks around its numbers.
func GapsYAML(gaps []string) string {
	cells := make([]string, len(gaps))
	for i, gap := range gaps {
		cells[i] = gap
		if !tabular.IsNumber(gap) {
			cells[i] = strconv.Quote(gap)
		}
	}
	return "[" + strings.Join(cells, ", ") + "]"
}
