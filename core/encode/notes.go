package encode

import (
	"fmt"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// A GapCount is how many gaps were filled in a column.
type GapCount struct {
	Column string
	Cells  int
}

// Phrase names the column and the count in a sentence.
func (g GapCount) Phrase() words.Phrase {
	return words.Say("%s (%s)", tabular.QuoteRenamed(g.Column), words.Count(g.Cells, "cell"))
}

// Notes says in sentences what was skipped, filled, not known or far out of range in the rows so far.
// Only the terminal shows them, so they are in English.
func (s *Stream) Notes() []string {
	notes := words.Texts(words.Locale{}, s.file.Notes)
	say := func(format string, arguments ...any) { notes = append(notes, fmt.Sprintf(format, arguments...)) }
	sayList := func(format string, items []string) {
		if items != nil {
			say(format, humanize.List(items, 5))
		}
	}
	if s.byPosition {
		say("The columns were matched by position, since the training file or this one does not name them.")
	}
	if s.file.Skipped != nil {
		say("Skipped as not data: %s.", tabular.FirstFew(s.file.Skipped, tabular.SkippedRow.Phrase))
	}

	var filled, respelled, unknown, nearMisses []string
	for _, c := range s.inputs {
		if c.numbers != nil {
			if c.numbers.gaps > 0 {
				filled = append(filled, GapCount{Column: c.name, Cells: c.numbers.gaps}.Phrase().String())
			}
			continue
		}
		d, name := c.categories, tabular.Quote(c.name)
		if text := d.respelledExample; text != "" {
			category := d.names[d.match(text).index]
			respelled = append(respelled, fmt.Sprintf("%s (such as %s for %s)", name, tabular.Quote(text), tabular.Quote(category)))
		}
		if cells := d.unknown + d.gaps; cells > 0 {
			example := gapName
			if d.unknown > 0 {
				example = d.unknownExamples[0]
			}
			unknown = append(unknown, fmt.Sprintf("%s (%s, such as %s)", name, humanize.Count(cells, "cell"), tabular.Quote(example)))
		}
		nearMisses = append(nearMisses, d.nearMisses(c.name)...)
	}
	sayList("Gaps filled with the training rows' median: %s.", filled)
	sayList("Categories matched in another spelling: %s.", respelled)
	sayList("A category that no training row had gives all zeros: %s.", unknown)

	if s.label != nil {
		gaps, unknown, example := s.unscoredLabels()
		if gaps > 0 {
			say("Not scored, for want of a label: %s.", humanize.Count(gaps, "row"))
		}
		if unknown > 0 {
			say("Not scored, since the model knows no such label: %s, such as %s.",
				humanize.Count(unknown, "row"), tabular.Quote(example))
		}
		if s.label.categories != nil {
			nearMisses = append(nearMisses, s.label.categories.nearMisses(s.label.name)...)
		}
	}
	sayList("Did you mean %s?", nearMisses)
	if s.outliers.rows > 0 {
		say("Far outside the range of the training rows: %s.", s.outliers.list())
	}
	return lists.Map(notes, humanize.Printable)
}

// unscoredLabels counts the rows whose label is a gap, and those whose label is not known, with the first of those.
func (s *Stream) unscoredLabels() (gaps, unknown int, example string) {
	d := s.label.categories
	if d == nil {
		return s.label.numbers.gaps, s.badQuantities, s.firstBadQuantity
	}
	if d.unknown > 0 {
		example = d.unknownExamples[0]
	}
	return d.gaps, d.unknown, example
}

// nearMisses pairs each unknown example that looks like a misspelling with the name that may be meant.
func (d *categoryDecoder) nearMisses(column string) (pairs []string) {
	for _, text := range d.unknownExamples {
		if nearest, found := diag.Nearest(text, d.names); found {
			pairs = append(pairs, fmt.Sprintf("%s for %s in %s", tabular.Quote(nearest), tabular.Quote(text), tabular.Quote(column)))
		}
	}
	return pairs
}
