package dataset

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"
)

const arffQuoted = `'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`

var (
	arffStart     = regexp.MustCompile(`^(\s|%.*\n)*@(?i:relation)\s`)
	arffAttribute = regexp.MustCompile(`^@(?i:attribute)\s+(` + arffQuoted + `|[^\s{]+)`)
	arffCell      = regexp.MustCompile(`,\s*(` + arffQuoted + `|[^,]*)`)
	arffEscape    = regexp.MustCompile(`\\(.)`)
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
				names = append(names, arffText(match[1]))
			}
		case line[0] == '{':
			return nil, errors.New("this is sparse ARFF, which is not read: save it as dense ARFF or as CSV")
		case !strings.ContainsAny(line, `'"`):
			cells = strings.Split(line, ",")
		default:
			for _, match := range arffCell.FindAllStringSubmatch(","+line, MaxColumns+1) {
				cells = append(cells, arffText(match[1]))
			}
		}
		return cells, nil
	})
}

func arffText(cell string) string {
	if n := len(cell); n >= 2 && cell[0] == cell[n-1] && strings.ContainsAny(cell[:1], `'"`) {
		return arffEscape.ReplaceAllString(cell[1:n-1], "$1")
	}
	return cell
}
