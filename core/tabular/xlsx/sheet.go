package xlsx

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/words"
)

// A sheet is the [tabular.Format] of one worksheet. It gives numbers as they are stored, and a
// formula's saved value. Dates and truth values are stored as numbers too, and it gives those as text.
type sheet struct {
	book     *excelize.File
	formats  []numberFormat // by style
	from1904 bool           // dates count from then, and not from 1900
	// recomputes is set if the workbook asks to be computed when it is opened, so that saved zeros may be stand-ins.
	recomputes bool
	merges     merges
	totals     []block

	rows  *rowDecoder
	ahead storedRow // the next that is stored
	row   int       // the last that Next gave, from 1
	width int       // of the widest row so far

	choice      []words.Phrase // on why this sheet is read
	hiddenRows  []int
	errorCells  []string
	hasFraction map[int]bool   // by column, whether any stored number has one
	firstHours  map[int]string // by column, the first cell with a time
	firstZero   map[int]int    // by column, the row of the first formula; or 0 once any is not saved as zero
}

func newSheet(book *excelize.File, index int) (*sheet, error) {
	part := worksheetPart(book, index)
	sheetXML := readPart(book, part)
	if sheetXML == nil {
		return nil, errors.New("the sheet has no cells")
	}
	// excelize decodes the shared strings when it is first asked for a row.
	rows, err := book.Rows(book.GetSheetName(index))
	if err == nil {
		_, err = rows.Columns()
	}
	if err != nil {
		return nil, errDamaged
	}
	workbook := book.WorkBook
	calculation := workbook.CalcPr
	return &sheet{
		book:        book,
		formats:     numberFormats(book),
		from1904:    workbook.WorkbookPr != nil && workbook.WorkbookPr.Date1904,
		recomputes:  calculation != nil && calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad,
		merges:      merges{waiting: mergedBlocks(sheetXML)},
		totals:      totalsRows(book, part),
		rows:        newRowDecoder(book, sheetXML),
		hasFraction: map[int]bool{},
		firstHours:  map[int]string{},
		firstZero:   map[int]int{},
	}, nil
}

// Declarations are none: a cell has a type, but a column does not.
func (s *sheet) Declarations() (int, []tabular.Declaration) { return 0, nil }

func (s *sheet) StoresDecimals(column int) bool { return s.hasFraction[column+1] }

func (s *sheet) Next() (cells []string, err error) {
	s.row++
	if s.ahead.number < s.row {
		s.ahead, err = s.rows.next()
		if err == io.EOF {
			return nil, cmp.Or(s.checkZeros(), io.EOF)
		} else if err != nil {
			return nil, fmt.Errorf("after row %d, %w", s.row-1, err)
		}
	}
	if s.ahead.number > s.row {
		return nil, nil
	}

	cells = make([]string, s.width) // a sheet does not store the empty cells that end a row
	isEmpty := true
	for _, stored := range s.ahead.cells {
		text, err := s.text(stored)
		if err != nil {
			return nil, err
		}
		if text == "" && stored.kind != "e" {
			continue
		}
		for len(cells) < stored.column {
			cells = append(cells, "")
		}
		cells[stored.column-1] = text
		isEmpty = false
	}
	if isEmpty {
		return nil, nil
	}
	s.width = len(cells)
	s.merges.fill(s.row, cells)
	if s.ahead.isHidden {
		s.hiddenRows = append(s.hiddenRows, s.row)
	}
	return cells, nil
}

// text returns the text of a cell of the current row. It is empty for an error, and in a totals row.
func (s *sheet) text(cell storedCell) (string, error) {
	for _, b := range s.totals {
		if s.row == b.top && cell.column >= b.left && cell.column <= b.right {
			return "", nil
		}
	}
	if cell.isFormula {
		if cell.value == "" && cell.kind != "str" { // a result in text may be empty
			return "", uncomputedError(s.row, cell.column)
		}
		if cell.value != "0" {
			s.firstZero[cell.column] = 0
		} else if _, seen := s.firstZero[cell.column]; !seen {
			s.firstZero[cell.column] = s.row
		}
	}
	switch {
	case cell.value == "":
		return "", nil
	case cell.kind == "s":
		index, err := strconv.Atoi(strings.TrimSpace(cell.value))
		if err != nil || index < 0 || index >= len(s.book.SharedStrings.SI) {
			return "", fmt.Errorf("in row %d, %w", s.row, errDamaged)
		}
		return s.book.SharedStrings.SI[index].String(), nil
	case cell.kind == "str" || cell.kind == "inlineStr":
		return strings.ReplaceAll(cell.value, "_x000D_", "\r"), nil
	case cell.kind == "b" && cell.value == "1":
		return "TRUE", nil
	case cell.kind == "b":
		return "FALSE", nil
	case cell.kind == "d":
		return dateText(strings.Replace(strings.TrimSuffix(cell.value, "Z"), "T", " ", 1)), nil
	case cell.kind == "e":
		s.errorCells = append(s.errorCells, s.cellName(cell)+" "+cell.value)
		return "", nil
	}
	return s.numberText(cell), nil
}

func (s *sheet) numberText(cell storedCell) string {
	var format numberFormat
	if cell.style >= 0 && cell.style < len(s.formats) {
		format = s.formats[cell.style]
	}
	text, isHours := format.text(cell.value, s.from1904)
	if isHours && s.firstHours[cell.column] == "" {
		s.firstHours[cell.column] = s.cellName(cell)
	}
	if strings.Contains(text, ".") {
		s.hasFraction[cell.column] = true
	}
	return text
}

func (s *sheet) cellName(cell storedCell) string {
	name, _ := excelize.CoordinatesToCellName(cell.column, s.row) // the cell is there, so this cannot fail
	return name
}

// checkZeros refuses a column whose formulas are all saved as 0, as programs that cannot compute them write them.
func (s *sheet) checkZeros() error {
	for _, column := range slices.Sorted(maps.Keys(s.firstZero)) {
		if row := s.firstZero[column]; row > 0 && s.recomputes {
			return uncomputedError(row, column)
		}
	}
	return nil
}

func uncomputedError(row, column int) error {
	return fmt.Errorf("row %d, column %d has a formula that was saved without its value: "+
		"open the file in a spreadsheet program, recalculate it and save it again", row, column)
}

func (s *sheet) Notes() []words.Phrase {
	notes := slices.Clone(s.choice)
	asIs := func(text string) words.Phrase { return func(words.Locale) string { return text } }
	for _, b := range s.totals {
		if b.top < s.row {
			notes = append(notes, words.Say("Left out row %d, which holds the totals of the rows above.", b.top))
		}
	}
	if s.hiddenRows != nil {
		rows := tabular.FirstFew(s.hiddenRows, func(row int) words.Phrase { return words.Say("row %d", row) })
		notes = append(notes, words.Say("Read, though the sheet hides them: %s.", rows))
	}
	if s.errorCells != nil {
		notes = append(notes, words.Say("Read as gaps, since they hold errors: %s.", tabular.FirstFew(s.errorCells, asIs)))
	}
	if len(s.firstHours) > 0 {
		cells := tabular.FirstFew(slices.Sorted(maps.Values(s.firstHours)), asIs)
		notes = append(notes, words.Say("Times and durations are read in hours, as in %s.", cells))
	}
	return notes
}
