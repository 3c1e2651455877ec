// Package tabular turns the bytes of a file into rows of cells. It reads delimited text and ARFF,
// plain or gzipped, and workbooks through package xlsx.
//
// It finds where the table is in the file, and how each column writes its numbers and dates.
// What the columns mean is the job of package infer.
package tabular

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/sweep/sweep/core/diag"
)

// Limits on a data file.
const (
	MaxFileBytes = 1 << 30
	MaxRowBytes  = 8 << 20
	MaxColumns   = 20_000
	MaxCells     = 150_000_000
	// MaxWorkbookBytes is the most that an .xlsx file may unpack to, since it is held in memory.
	MaxWorkbookBytes = 512 << 20
)

// A File is a path, and the settings that say how to read it. Those left empty are guessed.
type File struct {
	Path      string
	TestPath  string // a second file, of test rows, or empty
	Encoding  string // empty for UTF-8; a byte-order mark overrides any
	Delimiter string // a character, "tab" or "whitespace"
	Sheet     string // of a workbook; empty for the first
	Header    string // a row's number, "true" or "false"
	Gaps      Gaps
}

// KnownEncoding reports whether a [File] may have that encoding.
func KnownEncoding(name string) bool {
	_, err := htmlindex.Get(name)
	return err == nil
}

// headerRow is the row that the header setting names, or 0 if it names none.
func (f File) headerRow() (int, error) {
	if f.Header == "" || f.Header == "true" || f.Header == "false" {
		return 0, nil
	}
	row, err := strconv.Atoi(f.Header)
	if err != nil || row < 1 {
		return 0, Blame("header", diag.Newf("header must be the number of a row, from 1, or false, not %q", f.Header))
	}
	return row, nil
}

// delimiters lists the delimiters that the file may have: the one that is set, or else the usual ones.
func (f File) delimiters() ([]string, error) {
	isCharacter := utf8.RuneCountInString(f.Delimiter) == 1 && !strings.ContainsAny(f.Delimiter, "\" \r\n")
	switch {
	case f.Delimiter == "":
		return usualDelimiters, nil
	case f.Delimiter == "tab" || f.Delimiter == `\t`:
		return []string{"\t"}, nil
	case f.Delimiter == whitespace || isCharacter:
		return []string{f.Delimiter}, nil
	}
	return nil, Blame("delimiter", diag.Newf("delimiter must be one character, tab or whitespace, not %q", f.Delimiter))
}
