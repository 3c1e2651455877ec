package dataset

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"sweep/core/diag"
)

// Limits on a data file.
const (
	MaxFileBytes = 1 << 30
	MaxColumns   = 20_000
	MaxCells     = 150_000_000
)

// sampleBytes is how much of a file is examined to find its layout.
const sampleBytes = 512 << 10

// ReadTable reads a CSV or TSV file in one pass. An empty encoding means UTF-8;
// a byte-order mark overrides any.
func ReadTable(path, encoding string) (*Table, error) {
	file, err := diag.Open(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readTable(path, file, encoding)
}

// KnownEncoding reports whether [ReadTable] accepts the name.
func KnownEncoding(name string) bool {
	_, err := htmlindex.Get(name)
	return err == nil
}

func readTable(path string, file io.Reader, encoding string) (*Table, error) {
	var decoder transform.Transformer = transform.Nop
	if encoding != "" {
		named, err := htmlindex.Get(encoding)
		if err != nil {
			return nil, err
		}
		decoder = named.NewDecoder()
	}
	hash := sha256.New()
	raw := bufio.NewReaderSize(io.TeeReader(file, hash), 64<<10)
	if start, _ := raw.Peek(4); slices.Contains([]string{"PK\x03\x04", "\xd0\xcf\x11\xe0"}, string(start)) {
		return nil, diag.Newf("%s is a workbook or an archive, not a CSV file", path).
			Hint("open it in your spreadsheet program and save it as CSV")
	}
	buffered := bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(decoder)), sampleBytes)
	sample, _ := buffered.Peek(sampleBytes) // an error comes again when the rows are read
	text := io.Reader(buffered)
	if !bytes.Contains(sample, []byte("\n")) { // Excel for the Mac ends lines with a bare CR
		sample, text = bytes.ReplaceAll(sample, []byte("\r"), []byte("\n")), transform.NewReader(text, runes.Map(crToLF))
	}
	if bytes.ContainsRune(sample, 0) {
		return nil, notText(path)
	}
	t := &Table{Path: path}
	shape, err := findLayout(path, sample, len(sample) < sampleBytes)
	if err == nil {
		err = t.nameColumns(shape)
	}
	if err == nil {
		rows := newCSVReader(text, shape.delimiter)
		rows.TrimLeadingSpace = rows.TrimLeadingSpace && bytes.Contains(sample, []byte(` "`)) // slow, and needed only before a quote
		err = t.readRows(rows, shape)
	}
	if err != nil {
		return nil, err
	}
	hash.Sum(t.Digest[:0])
	return t, nil
}

func crToLF(r rune) rune {
	if r == '\r' {
		return '\n'
	}
	return r
}

func newCSVReader(text io.Reader, delimiter rune) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord, r.LazyQuotes = delimiter, -1, true
	r.TrimLeadingSpace = delimiter != '\t' // which would swallow an empty cell
	return r
}

func (t *Table) nameColumns(shape layout) error {
	if shape.width > MaxColumns {
		return diag.Newf("%s has more than %s", t.Path, diag.Count(MaxColumns, "column"))
	}
	t.hasHeader = shape.header != nil
	t.columns = make([]column, shape.width)
	t.chunkBits = max(0, 15-bits.Len(uint(shape.width)))
	taken := map[string]int{}
	for i := range t.columns {
		c := &t.columns[i]
		if i < len(shape.header) {
			c.name = strings.Join(strings.Fields(shape.header[i]), " ")
		}
		if c.unnamed = c.name == ""; c.unnamed {
			c.name = fmt.Sprint("x", i+1)
			if t.hasHeader {
				c.name = fmt.Sprint("column ", i+1)
			}
		}
		place := fmt.Sprintf("%s, row %d, column %d", t.Path, shape.headerLine, i+1)
		if !isText(c.name) {
			return notText(place)
		}
		if earlier, repeated := taken[c.name]; repeated {
			return diag.Newf("%s: column %d is named %q too", place, earlier+1, c.name).
				Hint("keep one header row, with a different name for each column")
		}
		taken[c.name] = i
	}
	return nil
}

func (t *Table) readRows(r *csv.Reader, shape layout) error {
	for row, err := range readAhead(r) {
		if err != nil {
			return diag.Newf("%s: %v", t.Path, err)
		}
		record, line := row.cells, row.line
		filled := filledWidth(record)
		if line < shape.firstLine || filled == 0 {
			continue
		}
		if last := record[filled-1]; strings.Contains(last, "\n") && strings.ContainsRune(last, shape.delimiter) &&
			(len(record) < shape.width || strings.HasSuffix(last, "\n") || strings.Count(last, string(shape.delimiter)) >= shape.width-1) {
			return diag.Newf("%s, row %d, column %d: a quotation mark opens here and is not closed", t.Path, line, filled).
				Hint("close it, or remove it")
		}
		if len(record) < shape.width || filled > shape.width {
			return diag.Newf("%s, row %d: %s where the table has %s", t.Path, line,
				diag.Count(len(record), "cell"), diag.Count(shape.width, "column")).
				Hint("give the row a cell for each column, quote any cell that holds %q, and remove notes below the table", shape.delimiter)
		}
		if err := t.addRow(record[:shape.width], line); err != nil {
			return err
		}
	}
	if t.rows() == 0 {
		return diag.Newf("%s has no rows of data", t.Path)
	}
	return nil
}

// filledWidth counts the cells up to the last that is not blank.
func filledWidth(record []string) int {
	n := len(record)
	for n > 0 && strings.TrimSpace(record[n-1]) == "" {
		n--
	}
	return n
}
