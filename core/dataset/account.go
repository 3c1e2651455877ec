package dataset

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"sweep/core/diag"
)

// A FileSummary says what was read from a file, and what was guessed. Rows are
// named by their number in a spreadsheet.
type FileSummary struct {
	Path          string
	Rows, Dropped int // rows used, and rows with a missing cell
	FirstDropped  int
	RowsKey       RowsKey
	HeaderRow     int // 0 if there is none
	Skipped       []SkippedRow
	Broken        []int32 // rows in which a quoted cell has a line break

	Label       string
	LabelReason string   // why it was guessed; empty if it was set
	TaskReason  string   // why the label was taken for a quantity, if it was
	OtherLabels []string // other columns that look like classes, if it was guessed
	ClassCounts []int    // in all the sets together
	Merged      []Merger

	Used, Unused []string // columns
	Counters     []string // columns left out because they number the rows
}

// A RowsKey is equal for two datasets exactly when they use the same rows of the same file.
type RowsKey [sha256.Size]byte

// A Merger is a class that was spelt in several ways.
type Merger struct {
	Class     string
	Spellings []string // each quoted, with its number of rows
}

// summarize completes a selection's summary.
func (t *Table) summarize(s *selection) {
	f := &s.summary
	f.Path, f.Label = t.Path, t.columns[s.labelColumn].name
	f.HeaderRow, f.Skipped, f.Broken = t.layout.header.row, t.layout.skipped, t.broken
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
		f.FirstDropped = int(t.places[row])
	}

	used := slices.Sorted(slices.Values(s.inputs.used()))
	for i, c := range t.columns {
		if _, isUsed := slices.BinarySearch(used, i); isUsed {
			f.Used = append(f.Used, c.name)
		} else if i != s.labelColumn && !t.isBlank(i) && !slices.Contains(f.Counters, c.name) {
			f.Unused = append(f.Unused, c.name)
		}
	}
	if f.LabelReason != "" {
		for _, i := range t.likelyLabels(s.labelColumn) {
			if name := t.columns[i].name; !slices.Contains(s.features.List(), name) {
				f.OtherLabels = append(f.OtherLabels, name)
			}
		}
	}
}

// Account says in sentences what is predicted, from what, and all that was guessed or
// left out. They hold the user's text, without control characters. It is nil for generated data.
func (d *Data) Account() (sentences []string) {
	f := d.File
	if f == nil {
		return nil
	}
	sayIf := func(holds bool, format string, arguments ...any) {
		if holds {
			sentences = append(sentences, diag.Printable(fmt.Sprintf(format, arguments...)))
		}
	}
	kind := "a quantity"
	if d.Classes != nil {
		kind = diag.Count(len(d.Classes), "class")
	}
	sayIf(true, "Predicting %s (%s) from %s of %s.", quoted(f.Label), kind,
		diag.Count(len(f.Used), "column"), diag.Count(f.Rows, "row"))
	sayIf(f.LabelReason != "" && f.OtherLabels == nil, "It was chosen because %s.", f.LabelReason)
	sayIf(f.OtherLabels != nil, "It was chosen because %s; set `label` to predict another, such as %s.", f.LabelReason, listed(f.OtherLabels, quoted))
	sayIf(f.TaskReason != "", "This is a regression because %s; for classes, set `task: classification`.", f.TaskReason)
	sayIf(f.HeaderRow == 0, "No row is a header, so the columns are x1, x2, … by position.")
	likeData := slices.ContainsFunc(f.Used, startsWithDigit) || slices.Contains(d.Classes, f.Label)
	sayIf(f.HeaderRow > 1 || f.HeaderRow == 1 && likeData, "Row %d names the columns.", f.HeaderRow)
	sayIf(f.Skipped != nil, "Skipped as not data: %s.", listed(f.Skipped, func(r SkippedRow) string { return fmt.Sprintf("row %d (%s)", r.Row, r.Text) }))
	sayIf(f.Broken != nil, "Read as one row, since a quoted cell has a line break: %s.", listed(f.Broken, func(row int32) string { return fmt.Sprint("row ", row) }))
	sayIf(f.Dropped > 0, "Dropped %s with a missing cell, starting at row %d.", diag.Count(f.Dropped, "row"), f.FirstDropped)
	sayIf(len(f.Counters) > 0, "Left out, since it only numbers the rows: %s. To keep it, list it under `features`.", listed(f.Counters, quoted))
	sayIf(f.Unused != nil, "Not among the features: %s.", listed(f.Unused, quoted))
	sayIf(f.Merged != nil, "Merged into one class: %s.", listed(f.Merged, func(m Merger) string { return strings.Join(m.Spellings, " with ") }))
	var lone []string
	for i, rows := range f.ClassCounts {
		if rows == 1 && f.Rows >= 20 {
			lone = append(lone, d.Classes[i])
		}
	}
	sayIf(lone != nil, "Only one row has the class %s, which may be a slip.", listed(lone, quoted))
	return sentences
}

func startsWithDigit(name string) bool { return name[0] >= '0' && name[0] <= '9' }

func quoted(name string) string { return `"` + diag.Shorten(name, 40) + `"` }

// listed writes the first few items, and counts the rest.
func listed[T any](items []T, write func(T) string) string {
	const shown = 5
	texts := make([]string, len(items))
	for i, item := range items[:min(len(items), shown)] {
		texts[i] = write(item)
	}
	return diag.Several(texts, shown)
}
