package tabular

import (
	"maps"
	"slices"
	"strings"
)

// This file stores cells in a table, and records what their spelling shows about each column.

// newColumn prepares a column by the file's declaration and its first rows.
func newColumn(reader *Reader, index int) Column {
	c := Column{
		Name:      reader.Names[index],
		Unnamed:   reader.nameInHeader(index) == "",
		Declared:  reader.declaration(index),
		parser:    reader.Parser(index),
		longCodes: map[string][]int32{},
	}
	cells := parseColumn(reader.Sample, index, c.parser)
	if holdsDates(cells) {
		c.DateOrder = UnsettledOrder
	}
	c.takesAmounts = holdsNumbers(cells)
	if c.takesAmounts {
		c.Unit = commonestUnit(cells)
	}
	return c
}

// addRow stores one record, which has a cell for each column.
func (t *Table) addRow(r Record) (err error) {
	if t.lastChunkIsFull() {
		t.chunks = append(t.chunks, make([]float64, len(t.Columns)<<t.chunkBits))
	}
	row := int32(t.Rows())
	t.rowNumbers = append(t.rowNumbers, int32(r.Row))
	if r.multiline != "" {
		t.MultilineRows = append(t.MultilineRows, int32(r.Row))
	}
	values := t.Row(row)
	gapNumbers := t.Columns[0].parser.gapNumbers // which all columns share
	for i, text := range r.Cells {
		c := &t.Columns[i]
		x, separator, ok := parsePlainNumber(text)
		mayBeCode := separator == NoSeparator && c.mayBeCode(text)
		if ok && c.isRoutine[separator] && !mayBeCode && !slices.Contains(gapNumbers, x) {
			values[i] = x // most cells, as packCell would take them but sooner
			continue
		}
		values[i], err = t.packCell(row, i, strings.TrimSpace(text))
		if err != nil {
			return err
		}
	}
	return nil
}

// packCell returns the value of a cell, and records in its column what is new about it.
func (t *Table) packCell(row int32, column int, text string) (float64, error) {
	c := &t.Columns[column]
	if c.DateOrder != NotDates {
		d := parseDate(text)
		c.dates = append(c.dates, d)
		if d.order != NotDates { // it is no number, and trying it as one is slow
			return t.packWord(c, text, c.parser.gapKindOf(text)), nil
		}
	}
	if index, known := c.wordIndex[text]; known {
		c.WordCells++
		return wordValue(index), nil
	}
	cell := c.parser.Parse(text)
	if cell.IsNumber() && c.accepts(cell, row) {
		c.noteNumber(cell, text, row)
		return cell.Number, nil
	}
	if !IsText(text) {
		return 0, EncodingError(t.CellPlace(row, column))
	}
	return t.packWord(c, text, cell.gap), nil
}

func (t *Table) packWord(c *Column, word string, gap gapKind) float64 {
	c.WordCells++
	value, added := c.addWord(word, gap)
	if added {
		const overhead = 64 // of a string and its entry in the map
		t.wordBytes += len(word) + overhead
	}
	return value
}

// accepts reports whether a number is on the scale of the column's others: 0.3 beside 20% is not, nor is €5 beside $5.
func (c *Column) accepts(cell Cell, row int32) bool {
	isFirstNumber := c.WordCells == int(row)
	switch {
	case cell.isAmount && !c.takesAmounts:
		return false
	case cell.Unit == c.Unit || isFirstNumber && c.Unit == 0:
		return true
	case cell.Unit == '%' || c.Unit == '%':
		return cell.Unit == 0 && cell.Number == 0
	}
	return cell.Unit == 0 || c.Unit == 0
}

// noteNumber records what the spelling of a number shows.
func (c *Column) noteNumber(cell Cell, text string, row int32) {
	separator := cell.Separator
	if cell.Unit != 0 {
		c.Unit = cell.Unit
	}
	if !c.Has(separator) {
		c.firstWith[separator] = example{row: row, text: strings.Clone(text)}
	}
	if cell.isAmount && (c.firstAmount.text == "" || cell.Number < 0 && !c.hasNegativeAmount) {
		c.firstAmount = example{row: row, text: strings.Clone(text)}
		c.hasNegativeAmount = cell.Number < 0
	}
	mayPartThousands := separator == AmbiguousPoint && !c.Has(DecimalPoint) ||
		separator == AmbiguousComma && !c.Has(DecimalComma)
	if mayPartThousands {
		c.ambiguousRows[separator] = append(c.ambiguousRows[separator], row)
	}
	if separator == NoSeparator && !cell.isAmount {
		c.noteWholeNumber(cell.Number, text, row)
	}
	c.isRoutine[separator] = !mayPartThousands && c.Unit != '%' && c.DateOrder == NotDates
}

// mayBeCode reports whether noteWholeNumber has to see a whole number.
func (c *Column) mayBeCode(text string) bool {
	const exactDigits = 15 // a float64 keeps so many
	return len(text) > exactDigits && c.longCodes != nil || len(text) > 1 && text[0] == '0' && c.LeadingZero == ""
}

// noteWholeNumber records a leading zero, and the digits of a number that a float64 may not hold exactly.
func (c *Column) noteWholeNumber(x float64, text string, row int32) {
	if !c.mayBeCode(text) || strings.Trim(text, "0123456789") != "" {
		return
	}
	if text[0] == '0' && c.LeadingZero == "" {
		c.LeadingZero = strings.Clone(text)
	}
	if x >= 1<<53 && c.longCodes != nil {
		c.longCodes[strings.Clone(text)] = append(c.longCodes[text], row)
	}
	if len(c.longCodes) > MaxWords { // so many are measurements, such as nanoseconds
		c.longCodes = nil
	}
}

// keepLongCodesApart turns a column's long whole numbers into words, if two of them would be one float64.
func (t *Table) keepLongCodesApart(column int) {
	c := &t.Columns[column]
	codes := slices.Sorted(maps.Keys(c.longCodes))
	values := map[float64]bool{}
	for _, code := range codes {
		values[t.Value(c.longCodes[code][0], column)] = true
	}
	if len(values) < len(codes) {
		for _, code := range codes {
			value := t.packWord(c, code, notGap)
			c.WordCells += len(c.longCodes[code]) - 1
			for _, row := range c.longCodes[code] {
				t.Row(row)[column] = value
			}
		}
	}
	c.longCodes = nil
}
