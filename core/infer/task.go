package infer

import (
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
)

const (
	// MaxClasses is the most classes that a dataset may have.
	MaxClasses = 1000
	// maxLikelyClasses is the most values that a column may have and look like classes.
	maxLikelyClasses = 20
	// minRowsPerClass is the fewest rows that many whole numbers must average to be classes.
	minRowsPerClass = 10
)

// mostDiffer reports whether a column has too many distinct values for its rows to be classes or categories.
func mostDiffer(distinct, rows int) bool {
	return distinct > 2 && (distinct == rows || rows >= 10 && 2*distinct > rows)
}

// whyQuantity says why a label is a quantity, to complete "because". It returns nil for classes.
func whyQuantity(t *tabular.Table, label int) words.Phrase {
	gaps := gapWords(&t.Columns[label], numeric)
	distinct := map[float64]bool{}
	numbers, texts := 0, 0
	anyFraction := false
	for row := int32(0); int(row) < t.Rows() && len(distinct) <= MaxClasses; row++ {
		switch value := t.Value(row, label); {
		case !tabular.IsWord(value):
			distinct[value] = true
			numbers++
			anyFraction = anyFraction || hasFraction(value)
		case !gaps.has(value):
			texts++
		}
	}
	switch values := len(distinct); {
	case texts >= numbers:
	case values > MaxClasses:
		return words.Say("it has over %s", words.Count(MaxClasses, "value"))
	case mostDiffer(values, numbers):
		return words.Say("most of its values differ")
	case values > maxLikelyClasses && anyFraction:
		return words.Say("it has %s, with fractions", words.Count(values, "value"))
	case values > maxLikelyClasses && numbers < minRowsPerClass*values:
		return words.Say("it has %s, with few rows each", words.Count(values, "value"))
	}
	return nil
}

// checkQuantity refuses a regression's label unless it is all numbers, and they vary.
func (s *Selection) checkQuantity() error {
	t, label := s.table, s.labelColumn
	if err := findStrayWord(t, label, s.Rows, "the label"); err != nil {
		if t.IsMostlyWords(label) {
			return tabular.Blame("task", err.Hint("set `task: classification`, or another `label`"))
		}
		return tabular.Blame("dataset", err.Hint("correct the cell, or empty it to drop the row"))
	}
	first := t.Value(s.Rows[0], label)
	if lists.All(s.Rows, func(row int32) bool { return t.Value(row, label) == first }) {
		return s.labelError("has one value only")
	}
	return nil
}
