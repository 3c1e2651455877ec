package model

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/spreadsheet"
)

// An output writes the CSV of predictions, so that a spreadsheet opens it safely.
type output struct {
	buffer *bufio.Writer
	writer *csv.Writer // which keeps its first error
	row    []string
	suffix string // of the new columns' names, if the table has such names already
}

func newOutput(w io.Writer) *output {
	buffer := bufio.NewWriterSize(w, 64<<10)
	return &output{buffer: buffer, writer: csv.NewWriter(buffer)}
}

// writeHeader names the table's columns, and then the new ones.
func (o *output) writeHeader(e *encode.Encoder, columns []string, first *encode.Block) {
	added := []string{"prediction"}
	for _, class := range e.Label.Classes {
		added = append(added, "p_"+class)
	}
	isTaken := func(name string) bool { return slices.Contains(columns, name+o.suffix) }
	for n := 2; slices.ContainsFunc(added, isTaken); n++ {
		o.suffix = fmt.Sprint("_", n)
	}
	header := slices.Clone(columns)
	for _, name := range added {
		header = append(header, name+o.suffix)
	}

	// Excel needs a byte-order mark to read any but ASCII. A stream can judge only by what it has seen.
	categoriesAreASCII := lists.All(e.Columns, func(c encode.Column) bool { return isASCII(c.Categories) })
	if !isASCII(header) || !categoriesAreASCII || !lists.All(first.Cells, isASCII) {
		o.buffer.WriteString("\ufeff")
	}
	o.writeRow(header, nil)
}

func isASCII(texts []string) bool {
	return !strings.ContainsFunc(strings.Join(texts, ""), func(r rune) bool { return r > unicode.MaxASCII })
}

// writeRow writes the user's cells, escaped, and then some that are safe as they are.
func (o *output) writeRow(userCells, safeCells []string) {
	o.row = o.row[:0]
	for _, text := range userCells {
		o.row = append(o.row, spreadsheet.EscapeFormula(strings.Trim(text, " ")))
	}
	o.row = append(o.row, safeCells...)
	o.writer.Write(o.row)
}

// flush writes out the rows so far, and returns any error that writing has met.
func (o *output) flush() error {
	o.writer.Flush()
	return o.writer.Error()
}
