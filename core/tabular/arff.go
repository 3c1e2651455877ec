package tabular

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
)

var (
	arffStart     = regexp.MustCompile(`^(\s|%.*\n)*@(?i:relation)\s`)
	arffAttribute = regexp.MustCompile(`^@(?i:attribute)\s+([^\s{]+)(.*)`)
)

// An arffReader is the [Format] of Weka's files. It gives a row for each line, and the header in place of @data.
type arffReader struct {
	lines        *bufio.Scanner
	names        []string
	declarations []Declaration
	inData       bool
}

func newARFFReader(text io.Reader) *arffReader {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, MaxRowBytes)
	return &arffReader{lines: lines}
}

func (a *arffReader) Next() ([]string, error) {
	if !a.lines.Scan() {
		return nil, cmp.Or(a.lines.Err(), io.EOF)
	}
	line := strings.TrimSpace(a.lines.Text())
	switch {
	case line == "" || line[0] == '%':
		return nil, nil
	case !a.inData && strings.HasPrefix(strings.ToLower(line), "@data"):
		a.inData = true
		return a.names, nil
	case !a.inData:
		a.addAttribute(line)
		return nil, nil
	case line[0] == '{':
		return nil, errors.New("this is sparse ARFF, which is not read: save it as dense ARFF or as CSV")
	}
	return splitARFF(line), nil
}

func (a *arffReader) Notes() []words.Phrase { return nil }

func (a *arffReader) Declaration(column, _ int) Declaration {
	if column >= len(a.declarations) {
		return Declaration{}
	}
	return a.declarations[column]
}

// addAttribute records the name and type on a line that starts with @attribute, and ignores any other line.
func (a *arffReader) addAttribute(line string) {
	match := arffAttribute.FindStringSubmatch(line)
	if match == nil || len(a.names) > MaxColumns {
		return
	}
	name, kind, isQuoted := cutQuoted(match[1] + match[2])
	if !isQuoted {
		name, kind = match[1], match[2]
	}
	a.names = append(a.names, name)
	a.declarations = append(a.declarations, parseARFFType(strings.TrimSpace(kind)))
}

var arffTypes = map[string]Type{"numeric": Numbers, "real": Numbers, "integer": Numbers, "string": Text, "date": Dates}

// parseARFFType reads what follows an attribute's name: a keyword, or its categories in braces.
func parseARFFType(text string) Declaration {
	if end := strings.LastIndexByte(text, '}'); end > 0 && text[0] == '{' {
		return Declaration{Type: Categories, Categories: lists.Map(splitARFF(text[1:end]), strings.TrimSpace)}
	}
	fields := strings.Fields(text)
	if len(fields) == 0 {
		return Declaration{}
	}
	return Declaration{Type: arffTypes[strings.ToLower(fields[0])]}
}

// splitARFF splits a line at the commas that are outside quotation marks.
func splitARFF(line string) (cells []string) {
	if !strings.ContainsAny(line, `'"`) {
		return strings.Split(line, ",")
	}
	for more := true; more && len(cells) <= MaxColumns; {
		cell, rest, isQuoted := cutQuoted(strings.TrimLeft(line, " \t\f\r"))
		var beforeComma string
		beforeComma, line, more = strings.Cut(rest, ",")
		if !isQuoted {
			cell = beforeComma
		}
		cells = append(cells, cell)
	}
	return cells
}

// cutQuoted takes from the start of a line a text in either quotation marks, in which \ escapes any character.
func cutQuoted(line string) (text, rest string, found bool) {
	if line == "" || line[0] != '\'' && line[0] != '"' {
		return "", line, false
	}
	var unescaped []byte
	for i := 1; i < len(line); i++ {
		if line[i] == line[0] {
			return string(unescaped), line[i+1:], true
		}
		if line[i] == '\\' && i+1 < len(line) {
			i++
		}
		unescaped = append(unescaped, line[i])
	}
	return "", line, false
}
