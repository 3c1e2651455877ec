package infer

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// A wordSet marks some of a column's words, by their index.
type wordSet []bool

// has reports whether a value is one of the marked words.
func (w wordSet) has(value float64) bool { return tabular.IsWord(value) && w[tabular.WordIndex(value)] }

// gapWords marks the words that stand for a missing value, in a column of that role.
func gapWords(c *tabular.Column, r role) wordSet {
	gaps := make(wordSet, len(c.Words))
	for i := range c.Words {
		if r == numeric {
			gaps[i] = c.WordCell(i).IsGapAmongNumbers()
		} else {
			gaps[i] = c.WordCell(i).IsGap()
		}
	}
	return gaps
}

// completeRows lists the rows that have a label, a time if there is one and, unless gaps are filled, every cell that is used.
func (s *Selection) completeRows(isQuantity bool) ([]int32, error) {
	t := s.table
	rows := lists.UpTo[int32](t.Rows())
	needed := map[int]role{s.labelColumn: categorical} // the columns that may have no gap
	if isQuantity {
		needed[s.labelColumn] = numeric
	}
	for _, column := range s.candidates.Columns() {
		if s.options.Missing != FillGaps && t.Columns[column].WordCells > 0 {
			needed[column] = s.roleOf(column, rows[:t.MainRows])
		}
	}
	if by := s.SplitBy; by.IsTime() && !t.Columns[by.column].AbsentFromTest {
		needed[by.column] = numeric
	}

	var refusals []error
	for _, column := range slices.Sorted(maps.Keys(needed)) {
		if !needed[column].isInput() || t.Columns[column].WordCells == 0 {
			continue
		}
		gaps := gapWords(&t.Columns[column], needed[column])
		isGap := func(row int32) bool { return gaps.has(t.Value(row, column)) }
		if s.options.Missing != RefuseGaps {
			rows = slices.DeleteFunc(rows, isGap)
		} else if first := slices.IndexFunc(rows, isGap); first >= 0 {
			refusals = append(refusals, gapError(t, rows[first], column, lists.Count(rows, isGap)))
		}
	}

	switch {
	case len(rows) > 0 && !t.IsTestRow(rows[0]):
		return rows, errors.Join(refusals...)
	case s.options.Missing == DropGaps && len(needed) > 1:
		return nil, tabular.Blame("missing", diag.Newf("every row of %s has a missing cell", t.Path).
			Hint("set `missing: fill`"))
	}
	return nil, s.labelError("is empty in every row")
}

// gapError refuses the first of a column's gaps.
func gapError(t *tabular.Table, row int32, column, gaps int) error {
	what := "the cell is empty"
	if word := t.Cell(row, column).Word; word != "" {
		what = fmt.Sprintf("%q marks a missing value", word)
	}
	return tabular.Blame("missing", diag.Newf("%s: %s%s", t.CellPlace(row, column), what, andMore(gaps-1, "gap")).
		Hint("fill it in, or set `missing: fill` or `missing: drop`"))
}

// andMore ends a message about one cell with how many others like it the column has, if any.
func andMore(n int, noun string) string {
	if n == 0 {
		return ""
	}
	return "; the column has " + humanize.Count(n, "more "+noun)
}
