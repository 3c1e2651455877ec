package dataset

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
)

// A rowSource streams the rows of a file whose layout is known.
type rowSource struct {
	layout
	*intake
	scanner *scanner
	// keepsEmpty yields a row of empty cells too, unless only such rows follow it.
	keepsEmpty bool
}

// An intake hashes and counts a file's bytes as they are read.
type intake struct {
	path  string
	size  int
	hash  hash.Hash
	taken atomic.Int64
	close func() error
	notes []words.Phrase // on what unpacking it guessed
}

func (in *intake) Write(p []byte) (int, error) {
	in.taken.Add(int64(len(p)))
	return in.hash.Write(p)
}

// growth is how many times as much there is in all as has been read.
func (in *intake) growth() float64 { return float64(in.size) / float64(in.taken.Load()) }

// openFile finds the layout of a file of up to limit bytes; see [findLayout] for what is expected.
func openFile(f File, limit int, expected []string) (*rowSource, error) {
	file, err := diag.Open(f.Path, limit)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	var source *rowSource
	if err == nil {
		source, err = openRows(f, file, int(info.Size()), limit, expected)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	source.close = file.Close
	return source, nil
}

func openRows(f File, file io.Reader, size, limit int, expected []string) (*rowSource, error) {
	in := &intake{path: f.Path, size: size, hash: sha256.New()}
	text, err := in.unpack(&f, file, limit)
	if err != nil {
		return nil, err
	}
	s := &scanner{path: f.Path, source: text}
	// The layout is found from the start of the file: enough for long titles, and for several rows however long.
	const sampleBytes, sampleLines = 512 << 10, 20
	for !s.ended && (len(s.text) < sampleBytes || len(s.text) <= 2*MaxRowBytes && strings.Count(s.text, "\n") < sampleLines) {
		if err := s.fill(); err != nil {
			return nil, err
		}
	}
	if strings.ContainsRune(s.text, 0) {
		return nil, notText(f.Path)
	}
	found, err := findLayout(f, s, expected)
	if fault, asked := errors.AsType[*Problem](err); err != nil && in.notes != nil && (!asked || fault.Setting == "delimiter") {
		return nil, problem("sheet", diag.At(diag.Span{}, err).Hint("%s", in.notes[0])) // the table may be on another
	}
	found.remarks = append(in.notes, found.remarks...)
	s.delimiter, s.buffer = found.delimiter, nil
	return &rowSource{layout: found, intake: in, scanner: s}, err
}

// rows yields each row of data, with a cell for each column and valid until the next. It passes
// over empty rows and those that the layout accounts for; any other is yielded or is an error.
func (s *rowSource) rows() iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		empty := 0
		var misfit *diag.Error // once there is one, the rest is read only to find the others
		var others []string
		for r, err := range readAhead(s.scanner) {
			if misfit != nil {
				if err != nil || len(others) == mostMisfits {
					break
				} else if s.check(r) != nil {
					others = append(others, fmt.Sprint("row ", r.row))
				}
				continue
			}
			if err == nil {
				if misfit = s.check(r); misfit != nil {
					continue
				}
			}
			if err != nil {
				yield(record{}, err)
				return
			}
			if r.row < s.firstRow || filledWidth(r.cells) == 0 {
				if s.keepsEmpty && r.row >= s.firstRow && len(r.cells) >= s.width {
					empty++
				}
				continue
			}
			for ; empty > 0; empty-- {
				if !yield(record{row: r.row - empty, cells: make([]string, s.width)}, nil) {
					return
				}
			}
			r.cells = r.cells[:s.width]
			if !yield(r, nil) {
				return
			}
		}
		if others != nil {
			misfit.Message += "; see also " + diag.Several(others, 8)
		}
		if len(others) == mostMisfits {
			misfit.Message += " at least"
		}
		if misfit != nil {
			yield(record{}, misfit)
		}
	}
}

const mostMisfits = 1000

func (s *rowSource) check(r record) *diag.Error {
	filled := filledWidth(r.cells)
	misfit := r.row >= s.firstRow && filled > 0 && (len(r.cells) < s.width || filled > s.width)
	if r.lines != "" && (misfit || s.holdsRows(r.lines)) {
		column := slices.IndexFunc(r.cells, func(cell string) bool { return strings.Contains(cell, "\n") })
		return diag.Newf("%s, row %d, column %d: a quotation mark opens here and is not closed until a later row", s.path, r.row, column+1).
			Hint("close it, or remove it; if the cell is meant to have several lines, join them")
	}
	if misfit {
		between := strconv.Quote(s.delimiter)
		if s.delimiter == whitespace {
			between = "a space, write NA for an empty one"
		}
		return diag.Newf("%s, row %d: %s where the table has %s", s.path, r.row,
			diag.Count(len(r.cells), "cell"), diag.Count(s.width, "column")).
			Hint("give the row a cell for each column, quote any cell that holds %s, and remove notes below the table", between)
	}
	return nil
}

// filledWidth counts the cells up to the last that is not blank.
func filledWidth(cells []string) int {
	n := len(cells)
	for n > 0 && strings.TrimSpace(cells[n-1]) == "" {
		n--
	}
	return n
}
