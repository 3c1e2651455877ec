package xlsx

import (
	"bytes"
	"encoding/xml"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// This file finds a sheet's merged cells and totals rows. excelize's GetMergeCells and
// GetTables would first decode every cell into memory, and the second leaves out totals rows.

// A relationship links one part of a workbook's archive to another.
type relationship struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// readPart returns the contents of a part, or nil.
func readPart(book *excelize.File, name string) []byte {
	stored, _ := book.Pkg.Load(name)
	contents, _ := stored.([]byte)
	return contents
}

// relatedParts lists the relationships of some type from a part, or from the archive for "", with whole names as targets.
func relatedParts(book *excelize.File, part, kind string) (related []relationship) {
	folder, name := path.Split(part)
	var list struct{ Relationship []relationship }
	if xml.Unmarshal(readPart(book, folder+"_rels/"+name+".rels"), &list) != nil {
		return nil
	}
	for _, r := range list.Relationship {
		target, isWhole := strings.CutPrefix(strings.ReplaceAll(r.Target, `\`, "/"), "/")
		if !isWhole {
			target = path.Join(folder, target)
		}
		if path.Base(r.Type) == kind {
			related = append(related, relationship{ID: r.ID, Type: r.Type, Target: target})
		}
	}
	return related
}

// worksheetPart returns the name of the part that holds a sheet, or "" for one that has no cells, such as a chart.
func worksheetPart(book *excelize.File, index int) string {
	for _, workbook := range relatedParts(book, "", "officeDocument") {
		for _, r := range relatedParts(book, workbook.Target, "worksheet") {
			if r.ID == book.WorkBook.Sheets.Sheet[index].ID {
				return r.Target
			}
		}
	}
	return ""
}

// A block is a rectangle of cells, counted from 1.
type block struct {
	top, bottom, left, right int
	value                    string // of merged cells, once their first row has been read
}

// parseBlock reads a range such as A2:C9.
func parseBlock(reference string) (b block, ok bool) {
	first, last, _ := strings.Cut(reference, ":")
	var firstErr, lastErr error
	b.left, b.top, firstErr = excelize.CellNameToCoordinates(first)
	b.right, b.bottom, lastErr = excelize.CellNameToCoordinates(last)
	return b, firstErr == nil && lastErr == nil
}

// mergedBlocks returns a sheet's merged cells, from the top. They are listed after the rows, which it skips.
func mergedBlocks(sheetXML []byte) (blocks []block) {
	_, afterRows, _ := bytes.Cut(sheetXML[max(0, bytes.LastIndex(sheetXML, []byte("sheetData>"))):], []byte(">"))
	decoder := xml.NewDecoder(bytes.NewReader(afterRows))
	for {
		token, err := decoder.RawToken()
		if err != nil { // the end; or damage, which reading the rows will meet again
			break
		}
		element, isStart := token.(xml.StartElement)
		if !isStart || element.Name.Local != "mergeCell" || len(element.Attr) == 0 {
			continue
		}
		if b, ok := parseBlock(element.Attr[0].Value); ok { // the range is its only attribute
			blocks = append(blocks, b)
		}
	}
	slices.SortFunc(blocks, func(a, b block) int { return a.top - b.top })
	return blocks
}

// totalsRows returns the totals row of each table on a sheet that has one.
func totalsRows(book *excelize.File, sheetPart string) (rows []block) {
	for _, r := range relatedParts(book, sheetPart, "table") {
		var table struct {
			Range      string `xml:"ref,attr"`
			TotalsRows int    `xml:"totalsRowCount,attr"`
		}
		err := xml.Unmarshal(readPart(book, r.Target), &table)
		if b, ok := parseBlock(table.Range); err == nil && ok && table.TotalsRows > 0 {
			b.top = b.bottom
			rows = append(rows, b)
		}
	}
	return rows
}
