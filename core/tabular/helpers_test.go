package tabular

import (
	"fmt"
	"io"
	"strings"

	"github.com/sweep/sweep/core/words"
)

const plentyOfMemory = 1 << 30

// loadFrom is Load of a file that is in memory.
func loadFrom(f File, contents *strings.Reader, memory int) (*Table, error) {
	reader, err := newReader(f, io.NopCloser(contents), contents.Len(), MaxFileBytes, nil)
	if err != nil {
		return nil, err
	}
	return load(reader, memory)
}

func loadText(text string) (*Table, error) {
	return loadFrom(File{}, strings.NewReader(text), plentyOfMemory)
}

// showColumn writes a column's numbers plainly, its words in quotation marks, and each gap as _.
func showColumn(t *Table, column int) string {
	var shown []string
	for row := range int32(t.Rows()) {
		switch cell := t.Cell(row, column); {
		case cell.IsNumber():
			shown = append(shown, cell.Category())
		case cell.IsGap():
			shown = append(shown, "_")
		default:
			shown = append(shown, fmt.Sprintf("%q", cell.Word))
		}
	}
	return strings.Join(shown, " ")
}

// withLabels writes a file whose first column has some cells, and whose second is a label.
func withLabels(delimiter string, cells ...string) string {
	text := "u" + delimiter + "label\n"
	for _, cell := range cells {
		text += `"` + cell + `"` + delimiter + "a\n"
	}
	return text
}

func inEnglish(notes []words.Phrase) string { return words.Join(" ", notes...).In(words.Locale{}) }
