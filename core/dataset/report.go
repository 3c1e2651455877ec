package dataset

import (
	"fmt"
	"path/filepath"

	"github.com/sweep/sweep/core/words"
)

// LoadReport says in sentences what is predicted, from what, and all that was guessed or
// left out. They hold the user's text, without control characters. It is nil for generated data.
func (d *Data) LoadReport() []words.Phrase {
	if d.File == nil {
		return nil
	}
	return d.File.Report(d.describeSplit())
}

// describeSplit says which of a table's rows are held out, in words that hold for every fold and seed.
func (d *Data) describeSplit() words.Phrase {
	s := d.spec
	testRows := words.Count(d.Sets[Test].Len(), "row")
	var parts []words.Phrase
	switch {
	case s.Table.TestPath != "":
		parts = append(parts, words.Say("the %s of %s for testing", testRows, filepath.Base(s.Table.TestPath)))
	case s.TestFraction > 0 && d.raw.splitBy.IsGroup():
		parts = append(parts, words.Say("%s of the groups for testing", percent(s.TestFraction)))
	case s.TestFraction > 0:
		parts = append(parts, words.Say("%s for testing", testRows))
	}
	switch {
	case s.Folds > 0:
		parts = append(parts, words.Say("each of %s in turn for validation", words.Count(s.Folds, "fold")))
	case s.ValFraction > 0 && d.raw.splitBy.IsGroup():
		parts = append(parts, words.Say("%s of the remaining groups for validation", percent(s.ValFraction)))
	case s.ValFraction > 0:
		parts = append(parts, words.Say("%s for validation", words.Count(d.Sets[Val].Len(), "row")))
	}
	if parts == nil {
		return words.Say("No rows are held out.")
	}
	if s.Stratify && d.Classes != nil && d.raw.splitBy == nil {
		return words.Say("Held out, keeping the classes' shares: %s.", words.Join(", and ", parts...))
	}
	return words.Say("Held out: %s.", words.Join(", and ", parts...))
}

func percent(fraction float64) string { return fmt.Sprintf("%.3g%%", 100*fraction) }
