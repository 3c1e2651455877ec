package xlsx

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/words"
)

// A sheet is the [tabular.Format] of one worksheet. It gives numbers as they are stored, whatever their
// format, and a formula's saved value. Dates and truth values are stored as numbers too, and it gives those as text.
type sheet struct {
	book  *excelize.File
	name  string
	notes []words.Phrase

	stored    *excelize.Rows
	formatted *excelize.Rows // the same rows as Excel shows them; nil if there is no date or truth value
	// mayLackValues is set if some formula may have been saved without its value.
	mayLackValues bool

	row     int           // the last that was read, from 1
	columns []columnTypes // as many as the widest row so far has
}

// columnTypes records the last row in which a column had a date, and any other filled cell.
type columnTypes struct{ lastDate, lastOther int }

func newSheet(book *excelize.File, name string) (s *sheet, err error) {
	s = &sheet{book: book, name: name}
	s.mayLackValues = xmlContains(book, "</f></c>", "</f><v></v>", "</f><v/>", "</f><v />")
	s.stored, err = book.Rows(name)
	if err != nil {
		return nil, err
	}
	hasDates := keepOnlyDateFormats(book)
	if hasDates || xmlContains(book, `t="b"`) {
		s.formatted, err = book.Rows(name)
	}
	return s, err
}

// xmlContains reports whether any sheet's XML has one of some texts. It spares most workbooks a second, slower reading.
func xmlContains(book *excelize.File, texts ...string) bool {
	for name, part := range book.Pkg.Range {
		if !strings.Contains(fmt.Sprint(name), "worksheets/") {
			continue
		}
		xml, _ := part.([]byte)
		if slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(xml, []byte(text)) }) {
			return true
		}
	}
	return false
}

func (s *sheet) Notes() []words.Phrase { return s.notes }

// Declaration knows columns of dates. excelize's Rows does not tell a stored number from a text of digits.
func (s *sheet) Declaration(column, firstRow int) tabular.Declaration {
	if column < len(s.columns) && s.columns[column].lastDate >= firstRow && s.columns[column].lastOther < firstRow {
		return tabular.Declaration{Type: tabular.Dates}
	}
	return tabular.Declaration{}
}

func (s *sheet) Next() ([]string, error) {
	if !s.stored.Next() {
		return nil, cmp.Or(s.stored.Error(), io.EOF)
	}
	s.row++
	cells, err := s.stored.Columns(excelize.Options{RawCellValue: true})
	var formatted []string
	if err == nil && s.formatted != nil && s.formatted.Next() {
		formatted, err = s.formatted.Columns()
	}
	if err != nil || len(cells) == 0 {
		return nil, err
	}
	for len(s.columns) < len(cells) {
		s.columns = append(s.columns, columnTypes{})
	}
	for i := range cells {
		isDate := false
		if i < len(formatted) && formatted[i] != cells[i] && !tabular.IsNumber(formatted[i]) {
			cells[i] = strings.TrimSuffix(formatted[i], " 00:00:00")
			isDate = cells[i] != "TRUE" && cells[i] != "FALSE"
		}
		switch {
		case cells[i] == "" && s.mayLackValues && s.isUncomputed(i+1):
			return nil, fmt.Errorf("row %d, column %d has a formula that was saved without its value: "+
				"open the file in a spreadsheet program and save it again", s.row, i+1)
		case cells[i] == "":
		case isDate:
			s.columns[i].lastDate = s.row
		default:
			s.columns[i].lastOther = s.row
		}
	}
	// A sheet does not store the empty cells that end a row.
	return append(cells, make([]string, len(s.columns)-len(cells))...), nil
}

// isUncomputed reports whether an empty cell of the current row, counted from 1, is a formula without a saved value.
func (s *sheet) isUncomputed(column int) bool {
	cell, _ := excelize.CoordinatesToCellName(column, s.row) // the cell is there, so none of these fails
	formula, _ := s.book.GetCellFormula(s.name, cell)
	kind, _ := s.book.GetCellType(s.name, cell)
	return formula != "" && kind != excelize.CellTypeFormula // which is that of a result in text, perhaps empty
}
