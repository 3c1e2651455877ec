package tabular

import (
	"crypto/sha256"
	"math"
	"math/bits"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
)

// Load reads a file, and its test file if it has one, in one pass.
// It refuses a table that would take more than memory bytes.
func Load(f File, memory int) (*Table, error) {
	reader, err := Open(f, MaxFileBytes, nil)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return load(reader, memory)
}

// load is [Load] for a file that is open.
func load(reader *Reader, memory int) (*Table, error) {
	const chunkCellBits = 15
	t := &Table{
		Path:      reader.Path,
		Layout:    reader.Layout,
		Gaps:      reader.settings.Gaps,
		MainRows:  math.MaxInt, // until they are counted
		file:      reader.settings,
		chunkBits: max(0, chunkCellBits-bits.Len(uint(reader.width))),
	}
	t.Sample = nil // it would keep the start of the file in memory
	for i := range reader.Names {
		t.Columns = append(t.Columns, newColumn(reader, i))
	}
	if err := t.addRows(reader, nil, memory); err != nil {
		return nil, err
	}
	t.Notes = reader.Notes
	t.MainRows = t.Rows()
	if t.file.TestPath != "" {
		if err := t.addTestFile(memory); err != nil {
			return nil, Blame("test_dataset", err)
		}
	}
	for i := range t.Columns {
		t.Columns[i].settleDateOrder()
		t.keepLongCodesApart(i)
	}
	return t, nil
}

// addTestFile appends a second file's rows. It matches columns by name, or by position if either file has no header.
func (t *Table) addTestFile(memory int) error {
	f := t.file
	f.Path = f.TestPath
	var expected []string
	if t.HasHeader() {
		expected = t.Names
	}
	reader, err := Open(f, MaxFileBytes, expected)
	if err != nil {
		return err
	}
	defer reader.Close()
	t.TestPath = f.Path

	var order []int
	if t.HasHeader() && reader.HasHeader() {
		order = MatchNames(t.Names, reader.Names)
	} else if reader.width != len(t.Columns) {
		return diag.Newf("%s has %s and %s has %d", f.Path, humanize.Count(reader.width, "column"), t.Path, len(t.Columns)).
			Hint("give both files a header, or the same columns in the same order")
	}
	for i, position := range order {
		t.Columns[i].AbsentFromTest = position < 0
	}
	if reader.Skipped != nil {
		skipped := FirstFew(reader.Skipped, SkippedRow.Phrase)
		t.Notes = append(t.Notes, words.Say("Skipped in the test file: %s.", skipped))
	}
	if err := t.addRows(reader, order, memory); err != nil {
		return err
	}
	for _, note := range reader.Notes {
		t.Notes = append(t.Notes, words.Say("In the test file: %s", note))
	}
	return nil
}

// addRows reads a file to its end. If order is not nil, column i takes the file's cell order[i], or "" for −1.
func (t *Table) addRows(reader *Reader, order []int, memory int) error {
	rowsBefore := t.Rows()
	reordered := make([]string, len(order))
	for record, err := range reader.Rows() {
		if err != nil {
			return err
		}
		if order != nil {
			for i, position := range order {
				if position >= 0 {
					reordered[i] = record.Cells[position]
				}
			}
			record.Cells = reordered
		}
		if err := t.addRow(record); err != nil {
			return err
		}
		if t.lastChunkIsFull() {
			shareOfThisFile := float64(t.Rows()-rowsBefore) / float64(t.Rows())
			if err := t.checkSize(1+(reader.raw.sizeOverRead()-1)*shareOfThisFile, memory); err != nil {
				return err
			}
		}
	}
	if t.Rows() == rowsBefore {
		return diag.Newf("%s has no rows of data", reader.Path)
	}
	for i := range t.Columns {
		position := i
		if order != nil {
			position = order[i]
		}
		if reader.format != nil && reader.format.StoresDecimals(position) {
			t.Columns[i].storesDecimals = true
			t.Columns[i].ambiguousRows[AmbiguousPoint] = nil
		}
	}
	t.settleSeparators()
	if t.endsWithTotals(int32(rowsBefore)) {
		last := t.RowNumber(int32(t.Rows() - 1))
		reader.Notes = append(reader.Notes, words.Say("Left out row %d, which holds the totals of the rows above.", last))
		t.dropLastRow()
	}
	t.Digest = sha256.Sum256(reader.raw.hash.Sum(t.Digest[:]))
	return nil
}

// checkSize refuses a table that is too large, or will be once the rest of its file has made it growth times as large.
func (t *Table) checkSize(growth float64, memory int) error {
	const maxGrowth = 8 // less than an eighth of the limit says too little about the rest
	growth = min(max(growth, 1), maxGrowth)
	switch {
	case t.Rows()*len(t.Columns) > MaxCells:
		return diag.Newf("%s has more than %s", t.Path, humanize.Count(MaxCells, "cell")).Hint("use a sample of its rows")
	case float64(t.Bytes())*growth > float64(memory):
		return diag.Newf("%s would need more than the %s MiB of memory that are to be had for it, at 8 bytes a cell",
			t.Path, humanize.Int(max(memory, 0)>>20)).Hint("use a sample of its rows")
	}
	return nil
}
