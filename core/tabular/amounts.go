package tabular

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
)

// This file settles what one cell cannot show by itself: a column's unit, and what the comma in 2,146 means.

// holdsNumbers reports whether nine in ten of some cells are numbers. Among words, (1) and 3- are words too.
func holdsNumbers(cells []Cell) bool { return 10*lists.Count(cells, Cell.IsNumber) >= 9*len(cells) }

// commonestUnit is the unit that most of some numbers have, or 0. A zero needs no unit, and so does not count.
func commonestUnit(cells []Cell) (unit rune) {
	counts := map[rune]int{}
	for _, cell := range cells {
		if !cell.IsNumber() || cell.Number == 0 && cell.Unit == 0 {
			continue
		}
		counts[cell.Unit]++
		if counts[cell.Unit] > counts[unit] {
			unit = cell.Unit
		}
	}
	return unit
}

// settleSeparators decides each column's decimal separator, by its own numbers or else by the other columns'.
// The other separator then parts thousands. Where nothing shows which is which, see [Table.AmbiguousNumber].
func (t *Table) settleSeparators() {
	var fileHasPoint, fileHasComma bool
	for i := range t.Columns {
		if c := &t.Columns[i]; t.hasMostlyNumbers(c) {
			fileHasPoint = fileHasPoint || c.hasDecimalPoint()
			fileHasComma = fileHasComma || c.Has(DecimalComma)
		}
	}
	commasPartCells := t.delimiter == "," && !t.PointIsDecimal // so decimal commas are unlikely
	for i := range t.Columns {
		c := &t.Columns[i]
		if !c.HasThousands { // or the main file has settled it, and these are a test file's rows
			c.DecimalComma = fileHasComma && !c.hasDecimalPoint()
		}
		var isSettled bool
		switch {
		case c.HasThousands:
			isSettled = true
		case c.DecimalComma:
			isSettled = c.Has(DecimalComma) || !fileHasPoint
		default:
			isSettled = !c.Has(DecimalComma) && (fileHasPoint || commasPartCells)
		}
		if isSettled && t.hasMostlyNumbers(c) {
			t.readAsThousands(i)
		}
	}
}

func (c *Column) hasDecimalPoint() bool { return c.Has(DecimalPoint) || c.storesDecimals }

// hasMostlyNumbers is false for a column of text in which a few cells happen to be numbers.
func (t *Table) hasMostlyNumbers(c *Column) bool {
	hasOnlyGapWords := !slices.Contains(c.wordGaps, notGap)
	return hasOnlyGapWords || 2*c.WordCells <= t.Rows()
}

// readAsThousands corrects the numbers of a column that have its thousands separator, and were read as decimals.
func (t *Table) readAsThousands(column int) {
	c := &t.Columns[column]
	separator := ThousandsSeparator(c.DecimalComma)
	for _, row := range c.ambiguousRows[separator] {
		value := t.Cell(row, column).AsThousands()
		if c.parser.isGapNumber(value) {
			value = t.packWord(c, strconv.FormatFloat(value, 'f', -1, 64), gapAnywhere)
		}
		t.Row(row)[column] = value
		c.HasThousands = true
	}
	c.ambiguousRows[separator] = nil
}

// AmbiguousNumber is the error for a column that has a number such as 1,234 which nothing in the file settles, or nil.
func (t *Table) AmbiguousNumber(column int) error {
	c := &t.Columns[column]
	separator := ThousandsSeparator(c.DecimalComma)
	hasBothDecimals := c.hasDecimalPoint() && c.Has(DecimalComma)
	isAmbiguous := len(c.ambiguousRows[separator]) > 0 || hasBothDecimals && c.Has(separator)
	if !isAmbiguous {
		return nil
	}
	first := c.firstWith[separator]
	return AmbiguousNumberError(t.CellPlace(first.row, column), first.text)
}

// NotesOn says which of some columns have numbers that are not written plainly, and how those were read.
func (t *Table) NotesOn(columns []int) []words.Phrase {
	var readings []words.Phrase
	for _, column := range columns {
		c := &t.Columns[column]
		shown := c.firstAmount
		if c.HasThousands {
			shown = c.firstWith[ThousandsSeparator(c.DecimalComma)]
		}
		if shown.text != "" && int(shown.row) < t.Rows() {
			value := t.Cell(shown.row, column).Category()
			readings = append(readings, words.Say("%s as %s in %s", Quote(shown.text), value, QuoteRenamed(c.Name)))
		}
	}
	if readings == nil {
		return nil
	}
	asIs := func(p words.Phrase) words.Phrase { return p }
	return []words.Phrase{words.Say("Read as numbers: %s.", FirstFew(readings, asIs))}
}

// MergedSpellings lists each group of texts in a column of the main file that are one number, such as 3.1 and 3.10.
// The table does not keep spellings, so it reads the file again: it is for a column of few values.
func (t *Table) MergedSpellings(column int) (groups [][]string) {
	reader, err := Open(t.file, MaxFileBytes, nil)
	if err != nil { // the file has changed, and the table is still good
		return nil
	}
	defer reader.Close()
	spellings := map[float64][]string{}
	for record, err := range reader.Rows() {
		if err != nil || column >= len(record.Cells) {
			return nil
		}
		text := strings.TrimSpace(record.Cells[column])
		if cell := t.Columns[column].parser.Parse(text); cell.IsNumber() && !slices.Contains(spellings[cell.Number], text) {
			spellings[cell.Number] = append(spellings[cell.Number], strings.Clone(text))
		}
	}
	for _, number := range slices.Sorted(maps.Keys(spellings)) {
		if len(spellings[number]) > 1 {
			groups = append(groups, spellings[number])
		}
	}
	return groups
}
