package dataset

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/sweep/sweep/core/diag"
)

// A record is a row of a file, as text.
type record struct {
	row    int // as a spreadsheet counts: empty rows too, and a row of several lines once
	cells  []string
	lines  string // the row as written, if a cell has a line break
	marked bool   // in a sample, a # was taken from before the cells
}

// whitespace is the delimiter that stands for any run of spaces and tabs.
const whitespace = "whitespace"

// A scanner splits text into records. It stands in for encoding/csv, which either refuses
// padding and stray quotation marks or lets them swallow rows, and holds a line of any length.
// Here a cell goes past the end of a line only if it is quoted by the letter of RFC 4180.
type scanner struct {
	path      string
	delimiter string
	source    io.Reader // nil to scan text alone
	text      string    // read and not yet split; each line ends with \n
	ended     bool      // text is all that is left
	afterCR   bool
	buffer    []byte
	row       int
}

const blockBytes = 64 << 10

// fill reads a block, or as much again as it holds if that is more.
func (s *scanner) fill() error {
	if size := max(blockBytes, len(s.text)); len(s.buffer) < size {
		s.buffer = make([]byte, size)
	}
	n, err := io.ReadFull(s.source, s.buffer)
	s.ended = err == io.EOF || err == io.ErrUnexpectedEOF
	if err != nil && !s.ended {
		return diag.Newf("%s: %v", s.path, err)
	}
	block := s.buffer[:n]
	if s.afterCR {
		block = bytes.TrimPrefix(block, []byte("\n"))
	}
	s.afterCR = bytes.HasSuffix(block, []byte("\r"))
	s.text += string(unifyLineEnds(block))
	if s.ended && s.text != "" && !strings.HasSuffix(s.text, "\n") {
		s.text += "\n"
	}
	return nil
}

// unifyLineEnds turns each CR LF and each lone CR into LF, in place.
func unifyLineEnds(block []byte) []byte {
	unified := block[:0]
	for {
		line, rest, found := bytes.Cut(block, []byte("\r"))
		unified = append(unified, line...)
		if !found {
			return unified
		}
		block = bytes.TrimPrefix(rest, []byte("\n"))
		unified = append(unified, '\n')
	}
}

var (
	errCutShort = errors.New("the text ends within a row")
	errUnclosed = errors.New("a quotation mark opens here and is not closed")
)

// next returns a record whose cells are appended to the given ones, or io.EOF.
func (s *scanner) next(cells []string) (record, error) {
	for {
		all, rest, err := s.split(cells)
		written, width := s.text[:len(s.text)-len(rest)], len(all)-len(cells)
		switch {
		case width > MaxColumns:
			return record{}, diag.Newf("%s, row %d: there are more than %s", s.path, s.row+1, diag.Count(MaxColumns, "column"))
		case len(written) > MaxRowBytes && err != errUnclosed:
			return record{}, diag.Newf("%s, row %d: the row is longer than %d MiB", s.path, s.row+1, MaxRowBytes>>20).
				Hint("end each row with a line break, and close any quotation mark that opens in this one")
		case err == nil:
			s.text, s.row = rest, s.row+1
			r := record{row: s.row, cells: all}
			if strings.IndexByte(written, '\n') < len(written)-1 {
				r.lines = written
			}
			return r, nil
		case err == errUnclosed || s.ended && s.text != "":
			return record{}, diag.Newf("%s, row %d, column %d: %v", s.path, s.row+1, width+1, errUnclosed).Hint("close it, or remove it")
		case s.ended || s.source == nil:
			return record{}, io.EOF
		}
		if err := s.fill(); err != nil {
			return record{}, err
		}
	}
}

// split appends the cells of the first row of the text, and returns what follows the row.
func (s *scanner) split(cells []string) (all []string, rest string, err error) {
	text, end, limit := s.text, strings.IndexByte(s.text, '\n'), len(cells)+MaxColumns
	if end < 0 {
		return cells, "", errCutShort
	}
	if line := text[:end]; len(s.delimiter) == 1 && strings.IndexByte(line, '"') < 0 { // most rows of most files
		for i := strings.IndexByte(line, s.delimiter[0]); i >= 0 && len(cells) <= limit; i = strings.IndexByte(line, s.delimiter[0]) {
			cells, line = append(cells, line[:i]), line[i+1:]
		}
		return append(cells, line), text[end+1:], nil
	}
	for len(cells) <= limit {
		if text[0] == '"' && len(s.delimiter) == 1 { // most quoted cells, as cell would take them but sooner
			end := 1
			for end < len(text)-1 && text[end] != '"' && text[end] != '\n' {
				end++
			}
			if text[end] == '"' && text[end+1] == s.delimiter[0] {
				cells, text = append(cells, text[1:end]), text[end+2:]
				continue
			}
		}
		var cell string
		if cell, text, err = s.cell(s.skipPadding(text)); err != nil {
			return cells, "", err
		}
		cells, text = append(cells, cell), s.skipPadding(text)
		if text[0] == '\n' {
			return cells, text[1:], nil
		}
		if s.delimiter != whitespace {
			text = text[len(s.delimiter):]
		}
	}
	return cells, text, nil
}

func (s *scanner) skipPadding(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t' && s.delimiter != "\t") {
		text = text[1:]
	}
	return text
}

// endsCell reports whether text, which is not empty, starts with a delimiter or the end of a line.
func (s *scanner) endsCell(text string) bool {
	if s.delimiter == whitespace {
		return text[0] == '\n' || text[0] == ' ' || text[0] == '\t'
	}
	return text[0] == '\n' || text[0] == s.delimiter[0] && strings.HasPrefix(text, s.delimiter)
}

// cell takes one cell from text, which has a line end. So has the rest.
func (s *scanner) cell(text string) (cell, rest string, err error) {
	if text[0] != '"' {
		end := 0
		for !s.endsCell(text[end:]) {
			end++
		}
		return text[:end], text[end:], nil
	}
	for rest = text[1:]; ; rest = rest[1:] {
		_, rest, _ = strings.Cut(rest, `"`)
		if strings.IndexByte(rest, '\n') < 0 {
			return "", "", errCutShort
		}
		if rest[0] != '"' {
			break
		}
	}
	if s.endsCell(rest) || s.endsCell(s.skipPadding(rest)) {
		return strings.ReplaceAll(text[1:len(text)-len(rest)-1], `""`, `"`), rest, nil
	}
	return s.typedCell(text)
}

// typedCell takes a cell such as "Big" Joe, whose quotation marks must pair up within the line.
func (s *scanner) typedCell(text string) (cell, rest string, err error) {
	end := 0
	for open := false; open || !s.endsCell(text[end:]); end++ {
		if text[end] == '\n' {
			return "", "", errUnclosed
		}
		open = open != (text[end] == '"')
	}
	return text[:end], text[end:], nil
}
