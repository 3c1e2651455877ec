package dataset

import (
	"bufio"
	"crypto/sha256"
	"io"
	"iter"
	"math/bits"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sweep/core/diag"
)

// Reading is the version of how files are read, guessed about and encoded, and a part of
// the ID of each run that reads one. It is the digest of what a fixed set of awkward files
// gives: when a change alters that, a test fails and gives the new value.
const Reading = "5aac5815df4b81c0"

// Limits on a data file.
const (
	MaxFileBytes = 1 << 30
	MaxRowBytes  = 8 << 20
	MaxColumns   = 20_000
	MaxCells     = 150_000_000
)

// A File is a path, and the settings that say how to read it. Those left empty are guessed.
type File struct {
	Path      string
	Encoding  string // empty for UTF-8; a byte-order mark overrides any
	Delimiter string // a character, "tab" or "whitespace"
	Header    string // a row's number, "true" or "false"
}

// KnownEncoding reports whether a [File] may have that encoding.
func KnownEncoding(name string) bool {
	_, err := htmlindex.Get(name)
	return err == nil
}

// ReadTable reads a file in one pass. It refuses one whose rows would take more than memory bytes.
func ReadTable(f File, memory int) (*Table, error) {
	file, err := diag.Open(f.Path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return readTable(f, file, int(info.Size()), memory)
}

// A meter counts the bytes written to it.
type meter struct{ atomic.Int64 }

func (m *meter) Write(p []byte) (int, error) {
	m.Add(int64(len(p)))
	return len(p), nil
}

func readTable(f File, file io.Reader, size, memory int) (*Table, error) {
	hash, read := sha256.New(), new(meter)
	source, err := openRows(f, io.TeeReader(file, io.MultiWriter(hash, read)))
	if err != nil {
		return nil, err
	}
	t := &Table{Path: f.Path, layout: source.layout, chunkBits: max(0, 15-bits.Len(uint(source.width)))}
	for i, name := range source.names {
		t.columns = append(t.columns, column{name: name, unnamed: source.givenName(i) == ""})
	}
	for r, err := range source.rows() {
		if err == nil {
			err = t.addRow(r)
		}
		if err == nil && t.rows()&(1<<t.chunkBits-1) == 0 {
			err = t.checkSize(float64(size)/float64(read.Load()), memory)
		}
		if err != nil {
			return nil, err
		}
	}
	if t.rows() == 0 {
		return nil, diag.Newf("%s has no rows of data", t.Path)
	}
	hash.Sum(t.Digest[:0])
	return t, nil
}

// checkSize refuses a table that is too large or, being read in part, is on course to grow that many times and be so.
func (t *Table) checkSize(growth float64, memory int) error {
	const trusted = 8 // less than an eighth of the limit says too little about the rest
	growth = min(max(growth, 1), trusted)
	switch {
	case t.rows()*len(t.columns) > MaxCells:
		return diag.Newf("%s has more than %s", t.Path, diag.Count(MaxCells, "cell")).Hint("use a sample of its rows")
	case float64(t.bytes())*growth > float64(memory):
		return diag.Newf("%s would need more than the %s MiB of memory that are to be had for it, at 8 bytes a cell",
			t.Path, diag.Grouped(max(memory, 0)>>20)).Hint("use a sample of its rows")
	}
	return nil
}

// A rowSource streams the rows of a file whose layout is known.
type rowSource struct {
	layout
	scanner *scanner
}

func openRows(f File, file io.Reader) (*rowSource, error) {
	var decoder transform.Transformer = transform.Nop
	if f.Encoding != "" {
		named, err := htmlindex.Get(f.Encoding)
		if err != nil {
			return nil, err
		}
		decoder = named.NewDecoder()
	}
	raw := bufio.NewReaderSize(file, blockBytes)
	if start, _ := raw.Peek(4); slices.Contains([]string{"PK\x03\x04", "\xd0\xcf\x11\xe0"}, string(start)) {
		return nil, diag.Newf("%s is a workbook or an archive, not a CSV file", f.Path).
			Hint("open it in your spreadsheet program and save it as CSV")
	}
	s := &scanner{path: f.Path, source: transform.NewReader(raw, unicode.BOMOverride(decoder))}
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
	found, err := findLayout(f, s)
	s.delimiter, s.buffer = found.delimiter, nil
	return &rowSource{found, s}, err
}

// rows yields each row of data, with a cell for each column and valid until the next. It passes
// over empty rows and those that the layout accounts for; any other is yielded or is an error.
func (s *rowSource) rows() iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		for r, err := range readAhead(s.scanner) {
			if err == nil {
				err = s.check(r)
			}
			if err != nil {
				yield(record{}, err)
				return
			}
			if r.row < s.firstRow || filledWidth(r.cells) == 0 {
				continue
			}
			r.cells = r.cells[:s.width]
			if !yield(r, nil) {
				return
			}
		}
	}
}

func (s *rowSource) check(r record) error {
	filled := filledWidth(r.cells)
	misfit := r.row >= s.firstRow && filled > 0 && (len(r.cells) < s.width || filled > s.width)
	if r.lines != "" && (misfit || s.holdsRows(r.lines)) {
		column := slices.IndexFunc(r.cells, func(cell string) bool { return strings.Contains(cell, "\n") })
		return diag.Newf("%s, row %d, column %d: a quotation mark opens here and is not closed until a later row", s.scanner.path, r.row, column+1).
			Hint("close it, or remove it; if the cell is meant to have several lines, join them")
	}
	if misfit {
		return diag.Newf("%s, row %d: %s where the table has %s", s.scanner.path, r.row,
			diag.Count(len(r.cells), "cell"), diag.Count(s.width, "column")).
			Hint("give the row a cell for each column, quote any cell that holds %q, and remove notes below the table", s.delimiter)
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
