package tabular

import (
	"slices"
	"strings"

	"github.com/sweep/sweep/internal/lists"
)

// Gaps says which cells stand for a missing value. An empty cell always does.
// The zero value is the usual words, such as NA. Gaps can be compared with ==.
type Gaps struct {
	isListed bool
	cells    string // each is followed by a NUL, which no cell can hold
}

// ListGaps returns the gaps that are just these cells, in place of the usual words.
// A number matches however it is written: -200 matches -200.0.
func ListGaps(cells []string) Gaps {
	g := Gaps{isListed: true}
	for _, cell := range cells {
		g.cells += strings.TrimSpace(cell) + "\x00"
	}
	return g
}

// List returns the cells that were given to [ListGaps], or nil for the usual words.
func (g Gaps) List() []string {
	if !g.isListed {
		return nil
	}
	cells := strings.Split(g.cells, "\x00")
	return cells[:len(cells)-1]
}

// Parser returns the parser that takes these cells for gaps.
func (g Gaps) Parser() Parser {
	p := Parser{gapsAreListed: g.isListed, gapWords: g.List()}
	for _, cell := range lists.Map(p.gapWords, ParseCell) {
		if cell.IsNumber() {
			p.gapNumbers = append(p.gapNumbers, cell.Number)
		}
	}
	return p
}

// A gapKind says in which columns a word stands for a missing value.
type gapKind int8

const (
	notGap gapKind = iota
	gapAmongNumbers
	gapAnywhere
)

var (
	usualGapWords = []string{"NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null", "?"}
	// numericGapWords may be a class or a category, but can never be a measurement.
	numericGapWords = []string{"-", "--", "–", "—", ".", "None", "none"}
)

func (p *Parser) gapKindOf(word string) gapKind {
	switch {
	case word == "" || slices.Contains(p.gapWords, word):
		return gapAnywhere
	case p.gapsAreListed:
		return notGap
	case slices.Contains(usualGapWords, word):
		return gapAnywhere
	case slices.Contains(numericGapWords, word):
		return gapAmongNumbers
	}
	return notGap
}

func (p *Parser) isGapNumber(x float64) bool { return slices.Contains(p.gapNumbers, x) }
