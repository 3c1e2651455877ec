package infer

import (
	"slices"

	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// Report says in sentences what is predicted, from what, and all that was guessed or left out.
// heldOut is the sentence on how the rows were split. They hold the user's text, without control characters.
func (f *Summary) Report(heldOut words.Phrase) []words.Phrase {
	var r report
	f.reportLabel(&r)
	f.reportRows(&r)
	r.add(heldOut)
	f.reportSplitColumn(&r)
	f.reportColumns(&r)
	f.reportClasses(&r)
	return r
}

func (f *Summary) reportLabel(r *report) {
	kind := words.Say("a quantity")
	if classes := f.selection.Label.Classes; classes != nil {
		kind = words.Count(len(classes), "class")
	}
	r.say("Predicting %s (%s) from %s of %s.",
		tabular.QuoteRenamed(f.Label), kind, words.Count(len(f.Used), "column"), words.Count(f.Rows, "row"))
	if f.OtherLabels != nil {
		r.say("It was chosen because %s; set `label` to predict another, such as %s.",
			f.LabelReason, tabular.FirstFew(f.OtherLabels, tabular.Quote))
	} else if f.LabelReason != nil {
		r.say("It was chosen because %s.", f.LabelReason)
	}
	switch {
	case f.TaskReason == nil:
	case f.selection.Label.Classes == nil:
		r.say("This is a regression because %s; for classes, set `task: classification`.", f.TaskReason)
	default:
		r.say("These are classes because %s; for a quantity, set `task: regression`.", f.TaskReason)
	}
}

func (f *Summary) reportRows(r *report) {
	t := f.selection.table
	startsWithDigit := func(name string) bool { return name[0] >= '0' && name[0] <= '9' }
	headerLooksLikeData := slices.ContainsFunc(f.Used, startsWithDigit) || slices.Contains(f.selection.Label.Classes, f.Label)
	isDeclared := t.Columns[0].Declared.Type != tabular.Undeclared
	if !t.HasHeader() {
		r.say("No row is a header, so the columns are x1, x2, … by position.")
	} else if !isDeclared && (t.HeaderRow > 1 || headerLooksLikeData) {
		r.say("Row %d names the columns.", t.HeaderRow)
	}
	for _, note := range t.Notes {
		r.add(note)
	}
	if t.Skipped != nil {
		r.say("Skipped as not data: %s.", tabular.FirstFew(t.Skipped, tabular.SkippedRow.Phrase))
	}
	if t.MultilineRows != nil {
		rows := tabular.FirstFew(t.MultilineRows, func(row int32) words.Phrase { return words.Say("row %d", row) })
		r.say("Read as one row, since a quoted cell has a line break: %s.", rows)
	}
	if f.Dropped > 0 {
		f.reportDropped(r)
	}
}

func (f *Summary) reportDropped(r *report) {
	s := f.selection
	reason := words.Say("no label")
	switch {
	case s.options.Missing != FillGaps:
		reason = words.Say("a missing cell")
	case f.SplitBy.IsTime() && slices.Contains(f.SplitBy.Ranks, -1):
		reason = words.Say("no label or no time")
	}
	r.say("Dropped %s with %s, starting at %s.", words.Count(f.Dropped, "row"), reason, f.FirstDropped)

	label := &s.table.Columns[s.labelColumn]
	if s.Label.Classes == nil || s.table.Gaps.List() != nil || label.Declared.Type != tabular.Undeclared {
		return
	}
	for k, word := range label.Words {
		if word != "" && label.WordCell(k).IsGap() {
			others := lists.Filter(usualGapsIn(s.table), func(gap string) bool { return gap != word })
			r.say("The label %s counts as missing; if it is a class, set `gaps: %s`.", tabular.Quote(word), GapsYAML(others))
			return
		}
	}
}

func (f *Summary) reportSplitColumn(r *report) {
	by := f.SplitBy
	if by == nil {
		return
	}
	name := tabular.QuoteRenamed(by.Name)
	if by.IsTime() {
		r.say("Split by %s: held-out rows are later than the rows that train.", name)
		if by.WasFound {
			r.say("The file is sorted by those dates; to split at random, set `time: false`.")
		}
		return
	}
	r.say("Split by %s, which is not an input: rows that share its value stay in one set.", name)
	if by.WasFound {
		r.say("It is named like an identifier, and its values repeat; to split at random, set `group: false`.")
	}
	if ungrouped := lists.Count(f.selection.Rows, func(row int32) bool { return by.Ranks[row] < 0 }); ungrouped > 0 {
		r.say("A row with no group is a group by itself: %s.", words.Count(ungrouped, "row"))
	}
}

func (f *Summary) reportColumns(r *report) {
	r.sayNames("As categories, with a 0/1 input for each value: %s.", f.Categorical)
	f.reportCodes(r)
	for _, note := range f.amounts {
		r.add(note)
	}
	r.sayNames("A category that no training row has gives all zeros: some in %s.", f.Unseen)
	if f.Alike != nil {
		r.say("Kept apart, though spelt alike: %s.", words.List(f.Alike, 3, asIs))
	}
	if f.Filled != nil {
		r.say("Gaps filled with the training rows' median: %s.", tabular.FirstFew(f.Filled, encode.GapCount.Phrase))
	}
	r.sayNames("Left out as free text: %s.", f.FreeText)
	if f.SplitBy == nil && f.selection.options.Time == "" {
		r.sayNames("Left out as dates: %s. To test on the latest rows, name one as `time`.", f.Dates)
	} else {
		r.sayNames("Left out as dates: %s.", f.Dates)
	}
	r.sayNames("Left out as empty or nearly so: %s.", f.NearlyEmpty)
	if len(f.RowNumberColumns) > 0 {
		r.say("Left out, since it only numbers the rows: %s. To keep it, list it under `features`.",
			tabular.FirstFew(f.RowNumberColumns, tabular.Quote))
	}
	r.sayNames("Not among the features: %s.", f.Unused)
}

// reportCodes says what was made of the inputs that have numbers such as 02134, or numbers declared as categories.
func (f *Summary) reportCodes(r *report) {
	s := f.selection
	var byLeadingZeros, asNumbers []string
	for i := range s.table.Columns {
		c := &s.table.Columns[i]
		switch {
		case !s.holdsCodes(i) || s.isSetCategorical(i) || !slices.Contains(f.Used, c.Name):
		case !slices.Contains(f.Categorical, c.Name):
			asNumbers = append(asNumbers, c.Name)
		case c.Declared.Type == tabular.Undeclared:
			byLeadingZeros = append(byLeadingZeros, c.Name)
		}
	}
	r.sayNames("Taken for codes, since they have leading zeros: %s.", byLeadingZeros)
	r.sayNames("Read as numbers, since too many differ for them to be categories: %s.", asNumbers)
}

func (f *Summary) reportClasses(r *report) {
	if f.Merged != nil {
		r.say("Merged into one class: %s.", tabular.FirstFew(f.Merged, asIs))
	}
	const minRows = 20 // in fewer, a class of one row is no surprise
	var withOneRow []string
	for class, rows := range f.ClassCounts {
		if rows == 1 && f.Rows >= minRows {
			withOneRow = append(withOneRow, f.selection.Label.Classes[class])
		}
	}
	r.sayNames("Only one row has the class %s, which may be a slip.", withOneRow)
}

// A report collects sentences, and makes each safe to print.
type report []words.Phrase

func (r *report) add(sentence words.Phrase) {
	*r = append(*r, func(locale words.Locale) string { return humanize.Printable(sentence.In(locale)) })
}

func (r *report) say(format words.English, arguments ...any) { r.add(words.Say(format, arguments...)) }

// sayNames adds a sentence that lists some columns or classes, if there are any.
func (r *report) sayNames(format words.English, names []string) {
	if len(names) > 0 {
		r.say(format, tabular.FirstFew(names, tabular.QuoteRenamed))
	}
}

func asIs(p words.Phrase) words.Phrase { return p }
