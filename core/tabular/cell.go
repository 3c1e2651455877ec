package tabular

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Cell is a number, or else a word: any other text, the empty one too.
// Training and predicting both read cells through this type, and so read them alike.
type Cell struct {
	Number    float64   // NaN for a word
	Word      string    // without spaces around it
	Unit      rune      // of a number that has just been parsed: %, a currency's sign, or 0
	Separator Separator // of a number that has just been parsed

	gap      gapKind
	isAmount bool // a number that has a unit, brackets or a trailing minus
}

// A Parser reads the text of cells. Its zero value knows the usual gap words; see [Gaps.Parser] for others.
type Parser struct {
	gapsAreListed bool
	gapWords      []string
	gapNumbers    []float64
	allAreWords   bool // as the file declares
}

// ParseCell is [Parser.Parse] with the usual gap words.
func ParseCell(text string) Cell { return new(Parser).Parse(text) }

// Parse reads the text of a cell. A number that is listed as a gap is a word.
func (p *Parser) Parse(text string) Cell {
	if p.allAreWords {
		return p.word(strings.TrimSpace(text))
	}
	if x, separator, ok := parsePlainNumber(text); ok && !p.isGapNumber(x) { // most cells
		return Cell{Number: x, Separator: separator}
	}
	text = strings.TrimSpace(text)
	cell, ok := parseAmount(text)
	switch {
	case !ok:
		return p.word(text)
	case p.isGapNumber(cell.Number):
		return Cell{Number: math.NaN(), Word: text, gap: gapAnywhere}
	}
	return cell
}

// word returns a text as a word, even if it could be read as a number.
func (p *Parser) word(text string) Cell {
	return Cell{Number: math.NaN(), Word: text, gap: p.gapKindOf(text)}
}

// parseColumn returns the cells of a column in some records, without the gaps.
func parseColumn(records []Record, column int, p Parser) (cells []Cell) {
	for _, r := range records {
		if column >= len(r.Cells) {
			continue
		}
		if cell := p.Parse(r.Cells[column]); !cell.IsGapAmongNumbers() {
			cells = append(cells, cell)
		}
	}
	return cells
}

// IsNumber reports whether the cell is a number, and not a word.
func (c Cell) IsNumber() bool { return !math.IsNaN(c.Number) }

// IsGap reports whether the cell stands for a missing value in any column.
func (c Cell) IsGap() bool { return c.gap == gapAnywhere }

// IsGapAmongNumbers reports whether the cell stands for a missing value in a column of numbers.
func (c Cell) IsGapAmongNumbers() bool { return c.gap != notGap }

// AsThousands is the value of a number with an ambiguous separator, if that parts thousands: 2,146 is 2146.
func (c Cell) AsThousands() float64 { return math.Round(1000 * c.Number) }

// Category names the cell's category. A number is written plainly, so that 3 and 3.0 are one, and any gap is "".
func (c Cell) Category() string {
	switch {
	case c.IsNumber():
		return strconv.FormatFloat(c.Number+0, 'f', -1, 64) // adding 0 turns −0 into 0
	case c.IsGap():
		return ""
	}
	return c.Word
}

// LabelSpelling is the cell's [Cell.Category] with single spaces and composed accents, as classes are named.
func (c Cell) LabelSpelling() string {
	return norm.NFC.String(singleSpaced(c.Category()))
}

// IsText is false for what decoding with the wrong encoding leaves behind.
func IsText(s string) bool {
	return !strings.ContainsRune(s, utf8.RuneError) && !strings.ContainsRune(s, 0)
}

// singleSpaced trims a text, and turns each run of white space in it into one space.
func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }
