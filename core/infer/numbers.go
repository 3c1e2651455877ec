package infer

import (
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/lists"
)

// checkStrayWords refuses each numeric column that has a word in it. Its advice mends them all at once.
func (s *Selection) checkStrayWords(columns []int) (faults []error) {
	t := s.table
	errorOf := map[int]*diag.Error{}
	var withWords, likeCategories []int
	for _, column := range columns {
		errorOf[column] = findStrayWord(t, column, s.Rows, "a feature")
		if errorOf[column] == nil {
			continue
		}
		withWords = append(withWords, column)
		distinct := countColumn(t, column, s.Rows).distinct()
		if distinct <= maxLikelyClasses && !mostDiffer(distinct, len(s.Rows)) {
			likeCategories = append(likeCategories, column)
		}
	}
	for _, column := range withWords {
		advice := "correct the cell, or empty it"
		if slices.Contains(likeCategories, column) {
			setting := adviseList(t, "categorical", s.options.Categorical, likeCategories...)
			advice += "; or if these are categories, set `" + setting + "`"
		} else if len(withWords) < len(s.candidates) {
			advice += "; or do without the column: `" + adviseList(t, "ignore", s.options.Ignore, withWords...) + "`"
		}
		if first := t.Cell(0, column); !first.IsNumber() && !first.IsGapAmongNumbers() {
			advice += ". If the first row is not data, remove it or give the row of the names as `header`"
		}
		faults = append(faults, tabular.Blame("dataset", errorOf[column].Hint("%s", advice)))
	}
	return faults
}

// findStrayWord returns an error for the first cell of some rows that is neither a number nor a gap, or nil.
// The message says that the number is needed by something, such as "the label".
func findStrayWord(t *tabular.Table, column int, rows []int32, neededBy string) *diag.Error {
	gaps := gapWords(&t.Columns[column], numeric)
	if !slices.Contains(gaps, false) { // every word is a gap
		return nil
	}
	isStray := func(row int32) bool {
		value := t.Value(row, column)
		return tabular.IsWord(value) && !gaps.has(value)
	}
	first := slices.IndexFunc(rows, isStray)
	if first < 0 {
		return nil
	}
	message := tabular.NotNumberMessage(t.Cell(rows[first], column).Word, neededBy)
	return diag.Newf("%s: %s%s", t.CellPlace(rows[first], column), message, andMore(lists.Count(rows, isStray)-1, "such cell"))
}

// checkSeparators refuses a number such as 1,234, in a numeric feature or label, unless the file settles its meaning.
func (s *Selection) checkSeparators(columns []int) (faults []error) {
	if s.Label.Classes == nil && s.labelErr == nil {
		columns = slices.Concat(columns, []int{s.labelColumn})
	}
	for _, column := range columns {
		if err := s.table.AmbiguousNumber(column); err != nil {
			faults = append(faults, tabular.Blame("dataset", err))
		}
	}
	return faults
}
