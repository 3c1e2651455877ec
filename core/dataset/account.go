package dataset

import (
	"crypto/sha256"
	"encoding/binary"
	"path/filepath"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
)

// A FileSummary says what was read from a file, and what was guessed. Rows are
// named by their number in a spreadsheet.
type FileSummary struct {
	Path, TestPath string
	Rows, Dropped  int // rows used, and rows with no label or, if gaps are not filled, any missing cell
	FirstDropped   words.Phrase
	RowsKey        RowsKey
	HeaderRow      int // 0 if there is none
	Skipped        []SkippedRow
	Broken         []int32        // rows in which a quoted cell has a line break
	Remarks        []words.Phrase // sentences on anything else that was guessed about the layout

	Label       string
	LabelReason words.Phrase // why it was guessed; nil if it was set
	TaskReason  words.Phrase // why the label was taken for a quantity, if it was
	OtherLabels []string     // other columns that look like classes, if it was guessed
	ClassCounts []int        // in all the sets together
	Merged      []Merger

	// Columns, by name. The last four are left out: on request, as row numbers, as free text, or as all but empty.
	Used, Categorical                    []string
	Unused, Counters, FreeText, Unfilled []string

	Filled []Tally        // the gaps in each column of numbers
	Unseen []string       // columns in which a held-out row has a category that no training row has
	Alike  []words.Phrase // categories that differ only in spelling
}

// A Tally counts some cells of a column.
type Tally struct {
	Column string
	Cells  int
}

func (t Tally) phrase() words.Phrase {
	return words.Say("%s (%s)", named(t.Column), words.Count(t.Cells, "cell"))
}

// A RowsKey is equal for two datasets exactly when they use the same rows of the same file.
type RowsKey [sha256.Size]byte

// A Merger is a class that was spelt in several ways.
type Merger struct {
	Class     string
	Spellings []words.Phrase // each quoted, with its number of rows
}

// summarize completes a selection's summary.
func (t *Table) summarize(s *selection) {
	f := &s.summary
	f.Path, f.TestPath, f.Label = t.Path, t.testPath, t.columns[s.labelColumn].name
	f.HeaderRow, f.Skipped, f.Broken, f.Remarks = t.layout.header.row, t.layout.skipped, t.broken, t.layout.remarks
	f.Rows, f.Dropped = len(s.rows), t.rows()-len(s.rows)

	// The rows are known by where each unbroken stretch of them starts and ends.
	key := slices.Clone(t.Digest[:])
	for j, row := range s.rows {
		if j == 0 || s.rows[j-1] != row-1 {
			key = binary.AppendVarint(key, int64(t.places[row]))
		}
		if j == len(s.rows)-1 || s.rows[j+1] != row+1 {
			key = binary.AppendVarint(key, int64(t.places[row]))
		}
	}
	f.RowsKey = sha256.Sum256(key)
	if f.Dropped > 0 {
		row := 0
		for row < len(s.rows) && int(s.rows[row]) == row {
			row++
		}
		f.FirstDropped = words.Say("row %d", t.places[row])
		if row >= t.ownRows {
			f.FirstDropped = words.Say("row %d of %s", t.places[row], filepath.Base(t.testPath))
		}
	}

	if sure := isLabelName(f.Label) && s.labelColumn == len(t.columns)-1; f.LabelReason != nil && !sure {
		for _, i := range t.likelyLabels(s.labelColumn) {
			if name := t.columns[i].name; !slices.Contains(s.features.List(), name) {
				f.OtherLabels = append(f.OtherLabels, name)
			}
		}
	}
}

// summarize adds to a selection's summary what the training rows decided.
func (d *Data) summarize(s *selection, roles cast) *FileSummary {
	t, f := d.spec.Table, s.summary
	f.Counters, f.FreeText, f.Unfilled = slices.Concat(f.Counters, roles.counters), roles.freeText, roles.unfilled
	numeric := roles.numeric.used()
	used := slices.Sorted(slices.Values(slices.Concat(numeric, roles.categorical)))
	explained := placesFromOne(slices.Concat(f.Counters, f.FreeText, f.Unfilled, []string{f.Label}))
	for i, c := range t.columns {
		if _, isUsed := slices.BinarySearch(used, i); isUsed {
			f.Used = append(f.Used, c.name)
		} else if !t.isBlank(i) && explained[c.name] == 0 {
			f.Unused = append(f.Unused, c.name)
		}
	}
	for _, i := range numeric {
		if t.columns[i].texts == 0 {
			continue
		}
		if gaps := count(s.rows, func(row int32) bool { return isWord(t.cell(row, i)) }); gaps > 0 {
			f.Filled = append(f.Filled, Tally{t.columns[i].name, gaps})
		}
	}
	for _, c := range d.binding.codings {
		name, spellings := t.columns[c.column].name, map[string]string{}
		f.Categorical = append(f.Categorical, name)
		if slices.ContainsFunc(s.rows, func(row int32) bool { return c.code(t.cell(row, c.column)) < 0 }) {
			f.Unseen = append(f.Unseen, name)
		}
		for _, category := range c.names {
			key := labelKey(category, true)
			if other, known := spellings[key]; known {
				f.Alike = append(f.Alike, words.Say("%s and %s in %s", spelt(other), spelt(category), named(name)))
			}
			spellings[key] = category
		}
	}
	return &f
}

// division says how the rows were split, in words that hold for every fold and seed.
func (d *Data) division() words.Phrase {
	s, tested := d.spec, words.Count(d.Sets[Test].Len(), "row")
	var parts []words.Phrase
	switch {
	case d.File.TestPath != "":
		parts = append(parts, words.Say("the %s of %s for testing", tested, filepath.Base(d.File.TestPath)))
	case s.TestFraction > 0:
		parts = append(parts, words.Say("%s for testing", tested))
	}
	switch {
	case s.Folds > 0:
		parts = append(parts, words.Say("each of %s in turn for validation", words.Count(s.Folds, "fold")))
	case s.ValFraction > 0:
		parts = append(parts, words.Say("%s for validation", words.Count(d.Sets[Val].Len(), "row")))
	}
	if parts == nil {
		return words.Say("No rows are held out.")
	}
	if s.Stratify && d.Classes != nil {
		return words.Say("Held out, keeping the classes' shares: %s.", words.Join(", and ", parts...))
	}
	return words.Say("Held out: %s.", words.Join(", and ", parts...))
}

// LoadReport says in sentences what is predicted, from what, and all that was guessed or
// left out. They hold the user's text, without control characters. It is nil for generated data.
func (d *Data) LoadReport() []words.Phrase {
	f := d.File
	if f == nil {
		return nil
	}
	var said sentences
	kind := words.Say("a quantity")
	if d.Classes != nil {
		kind = words.Count(len(d.Classes), "class")
	}
	said.addIf(true, "Predicting %s (%s) from %s of %s.", named(f.Label), kind,
		words.Count(len(f.Used), "column"), words.Count(f.Rows, "row"))
	said.addIf(f.LabelReason != nil && f.OtherLabels == nil, "It was chosen because %s.", f.LabelReason)
	said.addIf(f.OtherLabels != nil, "It was chosen because %s; set `label` to predict another, such as %s.", f.LabelReason, several(f.OtherLabels, spelt))
	said.addIf(f.TaskReason != nil, "This is a regression because %s; for classes, set `task: classification`.", f.TaskReason)
	said.addIf(f.HeaderRow == 0, "No row is a header, so the columns are x1, x2, … by position.")
	likeData := slices.ContainsFunc(f.Used, startsWithDigit) || slices.Contains(d.Classes, f.Label)
	said.addIf(f.HeaderRow > 1 || f.HeaderRow == 1 && likeData, "Row %d names the columns.", f.HeaderRow)
	said.add(f.Remarks...)
	said.addIf(f.Skipped != nil, "Skipped as not data: %s.", several(f.Skipped, SkippedRow.phrase))
	said.addIf(f.Broken != nil, "Read as one row, since a quoted cell has a line break: %s.", several(f.Broken, func(row int32) words.Phrase { return words.Say("row %d", row) }))
	lack := words.Say("a missing cell")
	if d.spec.Missing == FillGaps {
		lack = words.Say("no label")
	}
	said.addIf(f.Dropped > 0, "Dropped %s with %s, starting at %s.", words.Count(f.Dropped, "row"), lack, f.FirstDropped)
	said.add(d.division())
	said.addIf(f.Categorical != nil, "As categories, with a 0/1 input for each value: %s.", several(f.Categorical, named))
	said.addIf(f.Unseen != nil, "A category that no training row has gives all zeros: some in %s.", several(f.Unseen, named))
	said.addIf(f.Alike != nil, "Kept apart, though spelt alike: %s.", words.List(f.Alike, 3, itself))
	said.addIf(f.Filled != nil, "Gaps filled with the training rows' median: %s.", several(f.Filled, Tally.phrase))
	said.addIf(f.FreeText != nil, "Left out as free text: %s.", several(f.FreeText, named))
	said.addIf(f.Unfilled != nil, "Left out as empty or nearly so: %s.", several(f.Unfilled, named))
	said.addIf(len(f.Counters) > 0, "Left out, since it only numbers the rows: %s. To keep it, list it under `features`.", several(f.Counters, spelt))
	said.addIf(f.Unused != nil, "Not among the features: %s.", several(f.Unused, named))
	said.addIf(f.Merged != nil, "Merged into one class: %s.", several(f.Merged, func(m Merger) words.Phrase { return words.Join(" with ", m.Spellings...) }))
	var lone []string
	for i, rows := range f.ClassCounts {
		if rows == 1 && f.Rows >= 20 {
			lone = append(lone, d.Classes[i])
		}
	}
	said.addIf(lone != nil, "Only one row has the class %s, which may be a slip.", several(lone, named))
	return said
}

type sentences []words.Phrase

func (s *sentences) add(texts ...words.Phrase) {
	for _, text := range texts {
		*s = append(*s, func(locale words.Locale) string { return diag.Printable(text.In(locale)) })
	}
}

func (s *sentences) addIf(holds bool, format words.English, arguments ...any) {
	if holds {
		s.add(words.Say(format, arguments...))
	}
}

func startsWithDigit(name string) bool { return name[0] >= '0' && name[0] <= '9' }

func quoted(name string) string { return `"` + diag.Shorten(name, 40) + `"` }

// spelt quotes a name as the file has it, and named as it is shown.
func spelt(name string) words.Phrase { return words.Say(`"%s"`, diag.Shorten(name, 40)) }

func named(name string) words.Phrase {
	return func(locale words.Locale) string { return spelt(locale.DisplayName(name)).In(locale) }
}

func itself(p words.Phrase) words.Phrase { return p }

// several writes the first few items, and counts the rest.
func several[T any](items []T, phrase func(T) words.Phrase) words.Phrase {
	return words.List(items, 5, phrase)
}
