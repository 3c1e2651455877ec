package tabular

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// A Table is the contents of a file, before any column is chosen as label or feature.
// Its rows count from 0, and those of a test file follow the main file's.
type Table struct {
	Path     string
	TestPath string            // empty if there is no test file
	Digest   [sha256.Size]byte // of the files' bytes
	Layout                     // of the main file
	Gaps     Gaps
	Columns  []Column
	MainRows int // how many rows are the main file's
	// MultilineRows are the numbers, in the file, of the rows in which a cell has a line break.
	MultilineRows []int32

	file       File
	rowNumbers []int32     // of each row in its file
	chunks     [][]float64 // whole rows; chunks spare a large file the copying of one growing slice
	chunkBits  int         // a chunk has 2^chunkBits rows
	wordBytes  int         // about how much memory the columns' words take
}

// Rows is the number of rows.
func (t *Table) Rows() int { return len(t.rowNumbers) }

// Row returns a row's values, one for each column. They are read-only.
func (t *Table) Row(row int32) []float64 {
	width := len(t.Columns)
	inChunk := int(row & (1<<t.chunkBits - 1))
	return t.chunks[row>>t.chunkBits][inChunk*width:][:width]
}

// Value returns one packed cell; see [Column].
func (t *Table) Value(row int32, column int) float64 {
	inChunk := int(row & (1<<t.chunkBits - 1))
	return t.chunks[row>>t.chunkBits][inChunk*len(t.Columns)+column]
}

// Cell returns one cell, unpacked.
func (t *Table) Cell(row int32, column int) Cell { return t.Columns[column].Cell(t.Value(row, column)) }

// Bytes is about how much memory the table takes.
func (t *Table) Bytes() int { return t.Rows()*(8*len(t.Columns)+8) + t.wordBytes }

// IsTestRow reports whether a row comes from the test file.
func (t *Table) IsTestRow(row int32) bool { return int(row) >= t.MainRows }

// RowNumber is the number that a spreadsheet would show for a row, in its file.
func (t *Table) RowNumber(row int32) int { return int(t.rowNumbers[row]) }

// RowPlace names a row for a message, by its file and number.
func (t *Table) RowPlace(row int32) string {
	path := t.Path
	if t.IsTestRow(row) {
		path = t.TestPath
	}
	return fmt.Sprintf("%s, row %d", path, t.RowNumber(row))
}

// CellPlace names a cell for a message, by its file, row and column.
func (t *Table) CellPlace(row int32, column int) string {
	name := t.Columns[column].Name
	if t.IsTestRow(row) { // the test file's columns may be in another order
		return fmt.Sprintf("%s, column %s", t.RowPlace(row), Quote(name))
	}
	return fmt.Sprintf("%s, column %d (%s)", t.RowPlace(row), column+1, name)
}

// IsMargin reports whether a column has neither a name nor any filled cell, like a margin in a spreadsheet.
func (t *Table) IsMargin(column int) bool {
	c := &t.Columns[column]
	return c.Unnamed && c.WordCells == t.Rows() && slices.Equal(c.Words, []string{""})
}

// IsMostlyWords reports whether over half of a column's cells are words, gaps among them.
func (t *Table) IsMostlyWords(column int) bool { return 2*t.Columns[column].WordCells > t.Rows() }

// lastChunkIsFull reports whether another row needs another chunk.
func (t *Table) lastChunkIsFull() bool { return t.Rows()>>t.chunkBits == len(t.chunks) }
