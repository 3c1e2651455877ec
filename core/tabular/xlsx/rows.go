package xlsx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// A rowDecoder reads the rows of a worksheet's XML. It stands in for excelize's Rows, which
// takes an error in the XML for the sheet's end, and tells nothing of a cell's type, style or formula.
type rowDecoder struct {
	xml    *xml.Decoder
	number int // of the last row
}

// A storedRow is a row as the XML has it. Empty rows and cells may be left out.
type storedRow struct {
	number   int // from 1
	isHidden bool
	cells    []storedCell
}

type storedCell struct {
	column    int    // from 1
	kind      string // s for a shared string, str or inlineStr for text, b, e for an error, d for a date; else a number
	style     int
	value     string
	isFormula bool
}

var errDamaged = errors.New("the sheet is damaged: open the file in a spreadsheet program, check it and save it again")

func newRowDecoder(book *excelize.File, sheetXML []byte) *rowDecoder {
	d := &rowDecoder{xml: xml.NewDecoder(bytes.NewReader(sheetXML))}
	d.xml.CharsetReader = book.CharsetReader
	return d
}

// next returns the next row that is stored, or io.EOF.
func (d *rowDecoder) next() (row storedRow, err error) {
	for {
		token, err := d.xml.Token()
		if err == io.EOF { // within an element, it would be a syntax error
			return row, err
		} else if err != nil {
			return row, errDamaged
		}
		switch element := token.(type) {
		case xml.StartElement:
			switch element.Name.Local {
			case "row":
				row, err = d.startRow(element)
			case "c":
				err = d.addCell(&row, element)
			}
			if err != nil {
				return row, errDamaged
			}
		case xml.EndElement:
			if element.Name.Local == "row" && row.number > 0 {
				return row, nil
			}
		}
	}
}

func (d *rowDecoder) startRow(start xml.StartElement) (row storedRow, err error) {
	row.number = d.number + 1
	for _, attribute := range start.Attr {
		switch attribute.Name.Local {
		case "r":
			row.number, _ = strconv.Atoi(attribute.Value) // 0 is refused below
		case "hidden":
			row.isHidden, _ = strconv.ParseBool(attribute.Value)
		}
	}
	if row.number <= d.number || row.number > excelize.TotalRows {
		return row, errDamaged
	}
	d.number = row.number
	return row, nil
}

// addCell reads a cell's element to its end.
func (d *rowDecoder) addCell(row *storedRow, start xml.StartElement) (err error) {
	cell := storedCell{column: 1}
	if len(row.cells) > 0 {
		cell.column += row.cells[len(row.cells)-1].column
	}
	for _, attribute := range start.Attr {
		switch attribute.Name.Local {
		case "r":
			cell.column, _, err = excelize.CellNameToCoordinates(attribute.Value)
		case "t":
			cell.kind = attribute.Value
		case "s":
			cell.style, _ = strconv.Atoi(attribute.Value)
		}
	}
	inValue := false
	for err == nil {
		var token xml.Token
		token, err = d.xml.Token()
		switch element := token.(type) {
		case xml.StartElement:
			inValue = element.Name.Local == "v" || element.Name.Local == "t"
			cell.isFormula = cell.isFormula || element.Name.Local == "f"
			if element.Name.Local == "rPh" { // how the text is pronounced
				err = d.xml.Skip()
			}
		case xml.CharData:
			if inValue {
				cell.value += string(element)
			}
		case xml.EndElement:
			inValue = false
			if element.Name.Local == "c" {
				row.cells = append(row.cells, cell)
				return nil
			}
		}
	}
	return err
}
