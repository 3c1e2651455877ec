package encode

import (
	"fmt"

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

// Notes says in sentences what was skipped, filled or not known in the rows so far.
// Only the terminal shows them, so they are in English.
func (s *Stream) Notes() []string {
	notes := words.All(words.Locale{}, s.file.Notes)
	say := func(format string, arguments ...any) { notes = append(notes, fmt.Sprintf(format, arguments...)) }
	if s.byPosition {
		say("The columns were matched by position, since the training file or this one does not name them.")
	}
	if s.file.Skipped != nil {
		say("Skipped as not data: %s.", tabular.FirstFew(s.file.Skipped, tabular.SkippedRow.Phrase))
	}

	var filled []GapCount
	var unknown []string
	for _, d := range s.inputs {
		if d.gaps > 0 {
			filled = append(filled, GapCount{Column: d.name, Cells: d.gaps})
		}
		if d.unknown > 0 {
			unknown = append(unknown, fmt.Sprintf("%s (%s, such as %s)",
				tabular.Quote(d.name), humanize.Count(d.unknown, "cell"), tabular.Quote(d.firstUnknown)))
		}
	}
	if filled != nil {
		say("Gaps filled with the training rows' median: %s.", tabular.FirstFew(filled, GapCount.Phrase))
	}
	if unknown != nil {
		say("A category that no training row had gives all zeros: %s.", humanize.List(unknown, 5))
	}

	if s.label != nil && s.label.gaps > 0 {
		say("Not scored, for want of a label: %s.", humanize.Count(s.label.gaps, "row"))
	}
	if s.label != nil && s.label.unknown > 0 {
		say("Not scored, since the model knows no such label: %s, such as %s.",
			humanize.Count(s.label.unknown, "row"), tabular.Quote(s.label.firstUnknown))
	}
	return lists.Map(notes, humanize.Printable)
}
