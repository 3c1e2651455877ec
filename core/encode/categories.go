package encode

import (
	"slices"
	"strings"

	"github.com/sweep/sweep/core/tabular"
)

// A categoryDecoder reads a column of categories or classes in a new file, and
// keeps count of the cells that are not written as one of them.
type categoryDecoder struct {
	names  []string
	index  *NameIndex
	syntax NumberSyntax // of the names that are numbers
	parser tabular.Parser
	cache  map[string]categoryMatch // by the cell as it is written

	gaps, unknown    int      // how many cells name none: the gaps, and the others
	unknownExamples  []string // the first few distinct ones
	respelledExample string   // the first cell that matched only in another spelling
}

// A categoryMatch is what a cell's text stands for.
type categoryMatch struct {
	index int // of its name, or −1
	isGap bool
}

// maxUnknownExamples limits the search for near misses, which compares each example with every name.
const maxUnknownExamples = 20

// decode returns the index of a cell's category or class, or −1.
func (d *categoryDecoder) decode(text string) int {
	match, isCached := d.cache[text]
	if !isCached {
		match = d.match(strings.TrimSpace(text))
		if len(d.cache) < tabular.MaxWords {
			d.cache[strings.Clone(text)] = match
		}
	}
	switch {
	case match.index >= 0:
	case match.isGap:
		d.gaps++
	default:
		d.unknown++
	}
	return match.index
}

// match looks a text up, and keeps it as an example if it is unknown or in another spelling.
func (d *categoryDecoder) match(text string) categoryMatch {
	if i, found := d.index.bySpelling[text]; found { // a name such as 5% would otherwise be parsed as a number
		return categoryMatch{index: i}
	}
	cell := d.parser.Parse(text)
	if d.syntax.Thousands && cell.Separator == tabular.ThousandsSeparator(d.syntax.DecimalComma) {
		cell.Number = cell.AsThousands()
	}
	match := categoryMatch{index: d.index.Of(cell), isGap: cell.IsGap()}
	switch {
	case match.isGap:
	case match.index < 0:
		if len(d.unknownExamples) < maxUnknownExamples && !slices.Contains(d.unknownExamples, text) {
			d.unknownExamples = append(d.unknownExamples, strings.Clone(text))
		}
	case d.respelledExample == "" && !cell.IsNumber():
		d.respelledExample = strings.Clone(text)
	}
	return match
}
