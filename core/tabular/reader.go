package tabular

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/userfile"
)

// A Reader streams the rows of a file whose layout it has found.
type Reader struct {
	Path string
	Layout
	// KeepEmptyRows makes Rows yield a row of empty cells too, unless only such rows follow it.
	KeepEmptyRows bool

	settings File
	file     io.Closer
	raw      *hashingReader
	format   Format // nil for delimited text
	scanner  *scanner
}

// Open opens a file of up to limit bytes, and finds its layout. Its Notes are complete once the rows have been read.
//
// If some names of columns are expected, the row that has them is the header and gives the table's width,
// which may be one. No row that could be data is then skipped, and R's row names are looked for only if
// [RowNamesColumn] is among the names.
func Open(f File, limit int, expected []string) (reader *Reader, err error) {
	file, err := userfile.Open(f.Path, limit)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			file.Close()
		}
	}()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return newReader(f, file, int(info.Size()), limit, expected)
}

// newReader is [Open] for a file of size bytes that is open already.
func newReader(f File, file io.ReadCloser, size, limit int, expected []string) (*Reader, error) {
	raw := &hashingReader{source: file, size: size, hash: sha256.New()}
	text, format, err := openText(f, raw, limit)
	if err != nil {
		return nil, err
	}
	var notes []words.Phrase
	if format != nil {
		text = newCSVText(format)
		notes = format.Notes()
	}
	s := &scanner{path: f.Path, source: text}
	if err := s.fillForSample(); err != nil {
		return nil, err
	}
	layout, err := findLayout(f, s, format, expected)
	if err != nil {
		blamed, isBlamed := errors.AsType[*SettingError](err)
		if notes != nil && (!isBlamed || blamed.Setting == "delimiter") { // the table may be on another sheet
			return nil, Blame("sheet", diag.At(diag.Span{}, err).Hint("%s", notes[0]))
		}
		return nil, err
	}
	s.delimiter = layout.delimiter
	s.buffer = nil // the sample may have made it larger than a block
	return &Reader{Path: f.Path, Layout: layout, settings: f, file: file, raw: raw, format: format, scanner: s}, nil
}

// Parser returns the parser for the cells of a column, from 0.
func (r *Reader) Parser(column int) Parser {
	p := r.settings.Gaps.Parser()
	declared := r.declaration(column)
	p.allAreWords = declared.needsWords()
	if declared.Type != Undeclared {
		p.gapWords = append(p.gapWords, "?") // ARFF's own
	}
	if declared.Type == Categories || declared.Type == Text {
		p.gapsAreListed = true // so NA is a category
	}
	return p
}

// Close closes the file.
func (r *Reader) Close() error { return r.file.Close() }

// Rows yields each row of data, with a cell for each column and valid until the next. It passes
// over empty rows and those above the data; any other is yielded or is an error.
func (r *Reader) Rows() iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		var bad badRows
		emptyRows := 0 // kept back until a filled row follows
		for record, err := range readAhead(r.scanner) {
			if bad.first != nil && (err != nil || len(bad.others) == maxBadRows) {
				break
			}
			if err != nil {
				yield(Record{}, err)
				return
			}
			if r.format != nil {
				record.multiline = "" // its cells' bounds are certain
			}
			if fault := r.checkRow(record); fault != nil {
				bad.add(record.Row, fault)
			}
			if bad.first != nil || record.Row < r.firstRow { // after a bad row, the rest is read only to find others
				continue
			}
			if filledWidth(record.Cells) == 0 {
				if r.KeepEmptyRows && len(record.Cells) >= r.width {
					emptyRows++
				}
				continue
			}
			for ; emptyRows > 0; emptyRows-- {
				if !yield(Record{Row: record.Row - emptyRows, Cells: make([]string, r.width)}, nil) {
					return
				}
			}
			record.Cells = record.Cells[:r.width]
			if !yield(record, nil) {
				return
			}
		}
		if bad.first != nil {
			yield(Record{}, bad.err())
		} else if r.format != nil {
			r.Notes = slices.Concat(r.format.Notes(), r.Notes)
		}
	}
}

// checkRow refuses a row with the wrong number of cells, or with quotation marks that enclose other rows.
func (r *Reader) checkRow(record Record) *diag.Error {
	filled := filledWidth(record.Cells)
	isData := record.Row >= r.firstRow && filled > 0
	wrongWidth := isData && (len(record.Cells) < r.width || filled > r.width)
	if record.multiline != "" && (wrongWidth || r.looksLikeTwoRows(record.multiline)) {
		column := slices.IndexFunc(record.Cells, func(cell string) bool { return strings.Contains(cell, "\n") })
		return diag.Newf("%s, row %d, column %d: a quotation mark opens here and is not closed until a later row",
			r.Path, record.Row, column+1).
			Hint("close it, or remove it; if the cell is meant to have several lines, join them")
	}
	if wrongWidth {
		delimiter := strconv.Quote(r.delimiter)
		if r.delimiter == whitespace {
			delimiter = "a space, write NA for an empty one"
		}
		return diag.Newf("%s, row %d: %s where the table has %s",
			r.Path, record.Row, humanize.Count(len(record.Cells), "cell"), humanize.Count(r.width, "column")).
			Hint("give the row a cell for each column, quote any cell that holds %s, and remove notes below the table",
				delimiter)
	}
	return nil
}

// looksLikeTwoRows reports whether two lines of one record would each be a row of the table. Then
// its quotation marks are strays that happen to pair up, as ditto marks do.
func (r *Reader) looksLikeTwoRows(lines string) bool {
	s := scanner{delimiter: r.delimiter, text: strings.ReplaceAll(lines, `"`, "")}
	numericColumns := lists.Count(r.numeric, func(isNumeric bool) bool { return isNumeric })
	for rows := 0; rows < 2; {
		line, err := s.next(nil)
		if err != nil {
			return false
		}
		numbers := lists.Count(line.Cells, func(cell string) bool { return ParseCell(cell).IsNumber() })
		if len(line.Cells) >= r.width && numbers >= max(1, numericColumns) {
			rows++
		}
	}
	return true
}

// badRows collects the rows that do not fit the table into one error.
type badRows struct {
	first  *diag.Error
	others []string
}

// maxBadRows is how many more bad rows are looked for after the first.
const maxBadRows = 1000

func (b *badRows) add(row int, fault *diag.Error) {
	if b.first == nil {
		b.first = fault
	} else {
		b.others = append(b.others, fmt.Sprint("row ", row))
	}
}

// err is the first row's error, with the numbers of the others.
func (b *badRows) err() error {
	if b.others != nil {
		b.first.Message += "; see also " + humanize.List(b.others, 8)
	}
	if len(b.others) == maxBadRows {
		b.first.Message += " at least"
	}
	return b.first
}
