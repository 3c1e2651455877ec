package dataset

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
)

// MaxWorkbookBytes is the most that an .xlsx file may unpack to, since it is held in memory.
const MaxWorkbookBytes = 512 << 20

// A sheet gives its numbers as they are stored, whatever their format, and a formula's saved
// value. Dates and truth values are stored as numbers too, and it gives those as text.
type sheet struct {
	book          *excelize.File
	name          string
	stored, shown *excelize.Rows // shown is nil if nothing needs it
	lacksValues   bool           // some formula may have been saved without its value
	row, width    int
}

func (in *intake) openWorkbook(f File, file io.Reader) (io.Reader, error) {
	book, err := readWorkbook(f.Path, file)
	if err != nil {
		return nil, err
	}
	visible := slices.DeleteFunc(book.GetSheetList(), func(name string) bool { shown, _ := book.GetSheetVisible(name); return !shown })
	names := book.GetSheetList()
	i := indexOfName(names, cmp.Or(append([]string{f.Sheet}, visible...)...))
	if i < 0 {
		return nil, problem("sheet", diag.Newf("%s has no sheet %q", f.Path, f.Sheet).Suggest(f.Sheet, names))
	}
	if f.Sheet == "" && len(visible) > 1 {
		in.notes = append(in.notes, words.Say("Read the first sheet, %s; set `sheet` for another: %s.", spelt(names[i]), several(visible[1:], spelt)))
	}
	s := &sheet{book: book, name: names[i], lacksValues: mentions(book, "</f></c>", "</f><v></v>", "</f><v/>", "</f><v />")}
	s.stored, err = book.Rows(s.name)
	if hasDates := keepDateFormats(book); err == nil && (hasDates || mentions(book, `t="b"`)) {
		s.shown, err = book.Rows(s.name)
	}
	if err != nil {
		return nil, problem("sheet", diag.Newf("%s: %v", f.Path, err))
	}
	return newConverter(s.next), nil
}

func readWorkbook(path string, file io.Reader) (*excelize.File, error) {
	packed, err := io.ReadAll(io.LimitReader(file, MaxWorkbookBytes))
	if err != nil {
		return nil, err
	}
	notWorkbook := diag.Newf("%s is not an .xlsx workbook, or is damaged", path).Hint("unpack an archive; open a spreadsheet and save it as CSV or .xlsx")
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, notWorkbook
	}
	size := uint64(0)
	for _, part := range archive.File { // package zip holds each part to the size that it declares
		size += min(part.UncompressedSize64, MaxWorkbookBytes+1)
	}
	if size > MaxWorkbookBytes {
		return nil, diag.Newf("%s: %s", path, overLimit(MaxWorkbookBytes)).Hint("save the sheet as CSV")
	}
	// With equal limits nothing is unpacked to disk, and so nothing needs closing.
	book, err := excelize.OpenReader(bytes.NewReader(packed),
		excelize.Options{UnzipSizeLimit: MaxWorkbookBytes, UnzipXMLSizeLimit: MaxWorkbookBytes, ShortDatePattern: "yyyy-mm-dd hh:mm:ss"})
	if err != nil || len(book.GetSheetList()) == 0 {
		return nil, notWorkbook
	}
	return book, nil
}

// mentions reports whether any sheet's XML has one of some texts. It spares most workbooks a second, slower reading.
func mentions(book *excelize.File, texts ...string) (found bool) {
	for name, part := range book.Pkg.Range {
		if xml, _ := part.([]byte); strings.Contains(fmt.Sprint(name), "worksheets/") {
			found = found || slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(xml, []byte(text)) })
		}
	}
	return found
}

// keepDateFormats gives every style of a date or time one format, and takes the format from the rest.
func keepDateFormats(book *excelize.File) (found bool) {
	const general, shortDate = 0, 14
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return false
	}
	isDate := map[int]bool{}
	for _, span := range [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}} { // built in, by ECMA-376 §18.8.30
		for id := span[0]; id <= span[1]; id++ {
			isDate[id] = true
		}
	}
	if book.Styles.NumFmts != nil {
		for _, custom := range book.Styles.NumFmts.NumFmt {
			parser := nfp.NumberFormatParser()
			isDate[custom.NumFmtID] = slices.ContainsFunc(parser.Parse(custom.FormatCode), func(s nfp.Section) bool {
				return slices.ContainsFunc(s.Items, func(t nfp.Token) bool {
					return t.TType == nfp.TokenTypeDateTimes || t.TType == nfp.TokenTypeElapsedDateTimes
				})
			})
		}
		book.Styles.NumFmts = nil
	}
	for i := range book.Styles.CellXfs.Xf {
		style, id := &book.Styles.CellXfs.Xf[i], general
		if style.NumFmtID != nil && isDate[*style.NumFmtID] {
			id, found = shortDate, true
		}
		style.NumFmtID = &id
	}
	return found
}

func (s *sheet) next() ([]string, error) {
	if !s.stored.Next() {
		return nil, cmp.Or(s.stored.Error(), io.EOF)
	}
	s.row++
	cells, err := s.stored.Columns(excelize.Options{RawCellValue: true})
	if err == nil && s.shown != nil && s.shown.Next() {
		var shown []string
		shown, err = s.shown.Columns()
		for i, text := range shown[:min(len(shown), len(cells))] {
			if text != cells[i] && !isNumber(text) {
				cells[i] = strings.TrimSuffix(text, " 00:00:00")
			}
		}
	}
	for i, cell := range cells {
		if cell == "" && s.lacksValues && s.isUncomputed(i+1) {
			return nil, fmt.Errorf("row %d, column %d has a formula that was saved without its value: open the file in a spreadsheet program and save it again", s.row, i+1)
		}
	}
	s.width = max(s.width, len(cells)) // a sheet does not store the empty cells that end a row
	if len(cells) > 0 {
		cells = append(cells, make([]string, s.width-len(cells))...)
	}
	return cells, err
}

func (s *sheet) isUncomputed(column int) bool {
	cell, _ := excelize.CoordinatesToCellName(column, s.row) // the cell is there, so none of these fails
	formula, _ := s.book.GetCellFormula(s.name, cell)
	kind, _ := s.book.GetCellType(s.name, cell)
	return formula != "" && kind != excelize.CellTypeFormula // which is that of a result in text, perhaps empty
}
