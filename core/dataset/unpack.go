package dataset

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sweep/sweep/core/diag"
)

// unpack turns a file of any format, which its first bytes tell, into delimited text in UTF-8.
// Where that settles the delimiter, it sets it.
func (in *intake) unpack(f *File, file io.Reader, limit int) (io.Reader, error) {
	raw := bufio.NewReaderSize(io.TeeReader(file, in), blockBytes)
	start, _ := raw.Peek(4) // a shorter file is text
	switch {
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		inflated, err := gzip.NewReader(raw)
		if err != nil {
			return nil, diag.Newf("%s: %v", f.Path, errDamaged)
		}
		raw = bufio.NewReaderSize(&inflation{inflated, in, limit, 0}, blockBytes)
	case string(start) == "PK\x03\x04":
		f.Delimiter = ","
		return in.openWorkbook(*f, raw)
	case string(start) == "\xd0\xcf\x11\xe0":
		return nil, diag.Newf("%s is an old .xls workbook, or one with a password", f.Path).
			Hint("open it in your spreadsheet program and save it as .xlsx or CSV")
	}
	var decoder transform.Transformer = transform.Nop
	if f.Encoding != "" {
		named, err := htmlindex.Get(f.Encoding)
		if err != nil {
			return nil, err
		}
		if named == simplifiedchinese.GBK { // as the Encoding Standard has it
			named = simplifiedchinese.GB18030
		}
		decoder = named.NewDecoder()
	}
	text := bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(decoder)), blockBytes)
	start, err := text.Peek(blockBytes)
	if err != nil && err != io.EOF {
		return nil, diag.Newf("%s: %v", f.Path, err)
	}
	if arffStart.Match(start) {
		f.Delimiter = ","
		return fromARFF(text), nil
	}
	return text, nil
}

var errDamaged = errors.New("the compressed data is damaged or cut short")

// An inflation holds what a gzip file unpacks to within a limit.
type inflation struct {
	io.Reader
	in           *intake
	limit, given int
}

func (z *inflation) Read(p []byte) (int, error) {
	n, err := z.Reader.Read(p)
	z.given += n
	// One that is well on course to pass the limit is refused without waiting for it.
	if z.given > z.limit || z.given > z.limit/128 && float64(z.given)*z.in.growth() > 1.5*float64(z.limit) {
		return n, errors.New(overLimit(z.limit))
	}
	if err != nil && err != io.EOF {
		err = errDamaged // an unexpected end must not pass for the end
	}
	return n, err
}

func overLimit(limit int) string {
	return "unpacked, it is over the limit of " + diag.Grouped(limit>>20) + " MiB"
}

// A converter reads as CSV the rows that a function returns, until that gives an error or io.EOF.
type converter struct {
	next   func() (cells []string, err error)
	text   bytes.Buffer
	writer *csv.Writer
	err    error
}

func newConverter(next func() ([]string, error)) *converter {
	c := &converter{next: next}
	c.writer = csv.NewWriter(&c.text)
	return c
}

func (c *converter) Read(p []byte) (int, error) {
	for c.text.Len() < len(p) && c.err == nil {
		var cells []string
		if cells, c.err = c.next(); c.err == nil {
			c.err = c.writer.Write(cells)
		}
	}
	c.writer.Flush()
	if c.text.Len() == 0 {
		return 0, c.err
	}
	return c.text.Read(p)
}
