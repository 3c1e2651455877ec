package dataset

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"
)

var (
	arffStart     = regexp.MustCompile(`^(\s|%.*\n)*@(?i:relation)\s`)
	arffAttribute = regexp.MustCompile(`^@(?i:attribute)\s+(([^\s{]+).*)`)
)

// fromARFF reads Weka's format, a row for each line. The line that says @data becomes the header.
func fromARFF(text io.Reader) io.Reader {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, MaxRowBytes)
	var names []string
	inData := false
	return newConverter(func() (cells []string, err error) {
		if !lines.Scan() {
			return nil, cmp.Or(lines.Err(), io.EOF)
		}
		switch line := strings.TrimSpace(lines.Text()); {
		case line == "" || line[0] == '%':
		case !inData && strings.HasPrefix(strings.ToLower(line), "@data"):
			inData, cells = true, names
		case !inData:
			if match := arffAttribute.FindStringSubmatch(line); match != nil && len(names) <= MaxColumns {
				name, _, isQuoted := cutQuoted(match[1])
				if !isQuoted {
					name = match[2]
				}
				names = append(names, name)
			}
		case line[0] == '{':
			return nil, errors.New("this is sparse ARFF, which is not read: save it as dense ARFF or as CSV")
		case !strings.ContainsAny(line, `'"`):
			cells = strings.Split(line, ",")
		default:
			cells = arffCells(line)
		}
		return cells, nil
	})
}

func arffCells(line string) (cells []string) {
	for more := true; more && len(cells) <= MaxColumns; {
		text, rest, isQuoted := cutQuoted(strings.TrimLeft(line, " \t\f\r"))
		rest, line, more = strings.Cut(rest, ",")
		if !isQuoted {
			text = rest
		}
		cells = append(cells, text)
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
