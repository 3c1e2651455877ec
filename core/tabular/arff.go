package tabular

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
)

var arffStart = regexp.MustCompile(`^(\s|%.*\n)*@(?i:relation)\s`)

// An arffReader is the [Format] of Weka's files. It gives a row for each line, and the header in place of @data.
type arffReader struct {
	lines        *bufio.Scanner
	names        []string
	declarations []Declaration
	headerRow    int // the line of @data
	row          int // the last that Next gave
}

// newARFFReader reads the declarations, up to the line of @data.
func newARFFReader(text io.Reader) (*arffReader, error) {
	a := &arffReader{lines: bufio.NewScanner(text)}
	a.lines.Buffer(nil, MaxRowBytes)
	for a.lines.Scan() {
		a.headerRow++
		keyword, rest, _ := cutARFFValue(a.lines.Text(), arffSeparators+"{")
		switch strings.ToLower(keyword) {
		case "@data":
			return a, nil
		case "@attribute":
			if err := a.addAttribute(rest); err != nil {
				return nil, fmt.Errorf("row %d: %w", a.headerRow, err)
			}
		}
	}
	return nil, cmp.Or(a.lines.Err(), errors.New("this ARFF has no line of @data"))
}

func (a *arffReader) Declarations() (headerRow int, columns []Declaration) {
	return a.headerRow, a.declarations
}

func (a *arffReader) StoresDecimals(int) bool { return true }

func (a *arffReader) Notes() []words.Phrase { return nil }

func (a *arffReader) Next() ([]string, error) {
	a.row++
	switch {
	case a.row < a.headerRow:
		return nil, nil
	case a.row == a.headerRow:
		return a.names, nil
	case !a.lines.Scan():
		return nil, cmp.Or(a.lines.Err(), io.EOF)
	}
	line := strings.TrimSpace(a.lines.Text())
	if strings.HasPrefix(line, "{") {
		return nil, errors.New("this is sparse ARFF, which is not read: save it as dense ARFF or as CSV")
	}
	cells, err := splitARFF(line, arffSeparators)
	if err != nil {
		return nil, fmt.Errorf("row %d: %w", a.row, err)
	}
	if len(cells) > len(a.names) && strings.HasPrefix(cells[len(a.names)], "{") {
		return nil, fmt.Errorf("row %d has a weight, which is not read: save the data without weights", a.row)
	}
	if len(cells) > 0 && len(cells) != len(a.names) && !strings.ContainsAny(line, `'"%`) {
		// Other programs than Weka leave spaces unquoted, and cells empty.
		if byCommas := strings.Split(line, ","); len(byCommas) == len(a.names) {
			return byCommas, nil
		}
	}
	return cells, nil
}

// addAttribute records the name and type that follow @attribute. The type is a keyword, or categories in braces.
func (a *arffReader) addAttribute(text string) error {
	if len(a.names) == MaxColumns {
		return fmt.Errorf("there are more than %s", humanize.Count(MaxColumns, "column"))
	}
	name, text, err := cutARFFValue(text, arffSeparators+"{")
	if err != nil {
		return err
	}
	var declared Declaration
	keyword, rest, _ := cutARFFValue(text, arffSeparators)
	switch keyword = strings.ToLower(keyword); {
	case strings.HasPrefix(keyword, "{"):
		declared.Type = Categories
		declared.Categories, _ = splitARFF(text, arffSeparators+"{}") // a fault in them matters only in the rows
	case keyword == "numeric" || keyword == "real" || keyword == "integer":
		declared.Type = Numbers
	case keyword == "string":
		declared.Type = Text
	case keyword == "date":
		pattern, _, _ := cutARFFValue(rest, arffSeparators)
		declared.Type = Dates
		declared.dateOrder = orderOfPattern(pattern)
	case keyword == "relational":
		return fmt.Errorf("the attribute %s is relational, which is not read: save a flat table", Quote(name))
	}
	a.names = append(a.names, name)
	a.declarations = append(a.declarations, declared)
	return nil
}

// orderOfPattern is the order that a pattern such as dd/MM/yyyy declares, or NotDates if its year is first.
func orderOfPattern(pattern string) DateOrder {
	switch {
	case strings.HasPrefix(pattern, "d"):
		return DayFirst
	case strings.HasPrefix(pattern, "M"):
		return MonthFirst
	}
	return NotDates
}

// arffSeparators part values. Weka takes any run of them as one.
const arffSeparators = ", \t\r\f"

// splitARFF returns the values of a line, up to any comment.
func splitARFF(line, separators string) (cells []string, err error) {
	if line != "" && !strings.ContainsAny(line, "'\"%{ \t\r\f") { // most lines
		if cells := strings.Split(line, ","); !slices.Contains(cells, "") {
			return cells, nil
		}
	}
	for len(cells) <= MaxColumns {
		line = strings.TrimLeft(line, separators)
		if line == "" || line[0] == '%' {
			break
		}
		var cell string
		cell, line, err = cutARFFValue(line, separators)
		if err != nil {
			return cells, err
		}
		cells = append(cells, cell)
	}
	return cells, nil
}

var arffEscapes = map[byte]byte{'n': '\n', 'r': '\r', 't': '\t'}

// cutARFFValue takes the first value from a text: up to a separator or a comment, or else
// in either quotation marks, within which \ starts an escape.
func cutARFFValue(text, separators string) (value, rest string, err error) {
	text = strings.TrimLeft(text, separators)
	if text == "" || text[0] != '\'' && text[0] != '"' {
		end := 0
		for end < len(text) && text[end] != '%' && strings.IndexByte(separators, text[end]) < 0 {
			end++
		}
		return text[:end], text[end:], nil
	}
	var unescaped []byte
	for i := 1; i < len(text); i++ {
		c := text[i]
		if c == text[0] {
			return string(unescaped), text[i+1:], nil
		}
		if c == '\\' && i+1 < len(text) {
			i++
			c = cmp.Or(arffEscapes[text[i]], text[i])
		}
		unescaped = append(unescaped, c)
	}
	return "", "", errUnclosedQuote
}
