package dataset

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"sweep/core/diag"
)

// A layout says where in a file the table is.
type layout struct {
	delimiter             rune
	width                 int
	header                []string // nil if there is none
	headerLine, firstLine int
}

// A record is a row of a file, as text.
type record struct {
	line  int
	cells []string
}

const sampleRecords = 200

func findLayout(path string, sample []byte, complete bool) (layout, error) {
	delimiter, records := splitSample(sample, complete)
	if len(records) == 0 {
		return layout{}, diag.Newf("%s is empty", path)
	}
	// The later half of the sample is clear of titles.
	body := records[len(records)/2:]
	width := usualWidth(body)
	if width < 2 {
		return layout{}, diag.Newf("%s has one column only, where a label and at least one feature are needed", path).
			Hint("separate the cells with commas, semicolons or tabs")
	}
	shape := layout{delimiter: delimiter, width: width}
	top, isHeader := findTop(records, numericColumns(body, width))
	shape.firstLine = records[top].line
	if isHeader {
		shape.header, shape.headerLine = records[top].cells, records[top].line
		shape.firstLine++
		if len(shape.header) < width && top+1 < len(records) {
			return layout{}, diag.Newf("%s, row %d: the header has %s, but the rows below have %d", path,
				shape.headerLine, diag.Count(len(shape.header), "cell"), width).
				Hint("name every column; with commas between cells, decimal commas need quotes")
		}
		shape.width = max(width, filledWidth(shape.header))
	}
	return shape, nil
}

// splitSample tries each delimiter and keeps the one that yields the most numbers.
// The comma comes last, to lose a tie: in "a;1,5" it is the decimal mark.
func splitSample(sample []byte, complete bool) (delimiter rune, records []record) {
	bestScore := -1
	for _, candidate := range "\t;|," {
		var found []record
		score := 0
		for r := newCSVReader(bytes.NewReader(sample), candidate); len(found) < sampleRecords; {
			cells, err := r.Read()
			if cutShort := !complete && int(r.InputOffset()) == len(sample); err != nil || cutShort && len(found) > 0 {
				break
			}
			if filledWidth(cells) == 0 {
				continue
			}
			for i := range cells {
				cells[i] = unquote(strings.TrimSpace(cells[i]))
			}
			line, _ := r.FieldPos(0)
			found = append(found, record{line, cells})
			if len(cells) > 1 {
				score += 1 + sampleRecords*count(cells, isNumber)
			}
		}
		if score > bestScore {
			bestScore, delimiter, records = score, candidate, found
		}
	}
	return delimiter, records
}

func isNumber(text string) bool {
	_, _, ok := parseNumber(text)
	return ok
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// usualWidth is the commonest number of cells, less the columns that trailing delimiters add.
func usualWidth(records []record) (width int) {
	seen, filled := map[int]int{}, 0
	for _, r := range records {
		n := len(r.cells)
		if seen[n]++; seen[n] > seen[width] {
			width = n
		}
		filled = max(filled, filledWidth(r.cells))
	}
	return min(width, filled)
}

func numericColumns(records []record, width int) []bool {
	numeric := make([]bool, width)
	for i := range numeric {
		numeric[i] = 2*count(records, func(r record) bool { return i < len(r.cells) && isNumber(r.cells[i]) }) >= len(records)
	}
	return numeric
}

// findTop returns the record where the table starts. Whatever is above it is a title.
func findTop(records []record, numeric []bool) (top int, isHeader bool) {
	numericCount := count(numeric, func(b bool) bool { return b })
	if numericCount == 0 {
		return max(0, slices.IndexFunc(records, func(r record) bool { return filledWidth(r.cells) >= len(numeric) })), true
	}
	header, firstWithNumber := -1, -1
	for i, r := range records {
		names, numbers := 0, 0
		for c, cell := range r.cells[:min(len(r.cells), len(numeric))] {
			if numeric[c] && isNumber(cell) {
				numbers++
			} else if numeric[c] && !isMissingNumber(cell) {
				names++
			}
		}
		wide := len(r.cells) >= len(numeric)
		switch {
		case header >= 0 && filledWidth(records[header].cells) >= len(numeric) && sharesCell(r.cells, records[i+1:]):
			return header, true // r is data, however mistyped, and must not pass for a second header
		case names > numbers && (header < 0 || filledWidth(r.cells) >= filledWidth(records[header].cells)):
			if filledWidth(r.cells) > 1 {
				header, firstWithNumber = i, -1
			}
		case numbers > 0 && firstWithNumber < 0 && (wide || names == 0):
			firstWithNumber = i
		}
		if wide && numbers > 0 && 2*numbers >= numericCount && names < numbers {
			break
		}
	}
	if header >= 0 && (firstWithNumber < 0 || 2*filledWidth(records[header].cells) > len(numeric)) {
		return header, true
	}
	top = max(firstWithNumber, 0)
	return top, isHeaderOfNumbers(records[top].cells, records[top+1:])
}

// isHeaderOfNumbers recognises names such as "2019,2020,label", or the "0,1,2" of pandas.
func isHeaderOfNumbers(cells []string, below []record) bool {
	var numbers []float64
	hasName := false
	for i, cell := range cells[:filledWidth(cells)] {
		if value, _, ok := parseNumber(cell); ok {
			numbers = append(numbers, value)
			continue
		}
		if isLabelName(cell) {
			return true
		}
		hasName = hasName || !inColumn(cell, i, below)
	}
	for i, x := range numbers {
		if x != math.Trunc(numbers[0])+float64(i) {
			return false
		}
	}
	return hasName && len(numbers) >= 2 || len(numbers) >= 3 && numbers[0] == 0
}

func inColumn(cell string, column int, records []record) bool {
	return slices.ContainsFunc(records, func(r record) bool { return column < len(r.cells) && strings.EqualFold(r.cells[column], cell) })
}

// sharesCell reports whether a row has a value, such as its class, in common with one below.
func sharesCell(cells []string, below []record) bool {
	for i, cell := range cells {
		if cell != "" && inColumn(cell, i, below) {
			return true
		}
	}
	return false
}
