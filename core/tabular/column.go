package tabular

import (
	"math"
	"strings"
)

// A Column is what a [Table] knows about one column, besides its values.
//
// A value is a cell packed into a float64: a number as itself, and a word as a NaN that carries its index in Words.
type Column struct {
	Name           string
	Unnamed        bool        // the header does not name it, so Name is made up
	AbsentFromTest bool        // the test file lacks it
	Declared       Declaration // what the file's format says about it
	Words          []string    // the distinct words, up to about MaxWords
	WordCells      int         // how many cells are words

	Unit         rune   // that its numbers are written with: %, a currency's sign, or 0
	LeadingZero  string // its first whole number that is written like 02134, if any
	DecimalComma bool   // its decimal separator is the comma
	HasThousands bool   // numbers such as 2,146 were read as thousands
	// DateOrder is NotDates unless it is a column of dates. Those are words too; see [Table.Times].
	DateOrder DateOrder

	parser    Parser
	wordIndex map[string]int
	wordGaps  []gapKind // of Words
	dates     []date    // of each row, in a column of dates
	firstWith [separatorKinds]firstSeen
}

// firstSeen is the first number in a column that has some kind of separator.
type firstSeen struct {
	row  int32
	text string // empty if there is none
}

// MaxWords is how many distinct words a column keeps: enough for a few spellings of each of 1,000 classes.
// Further words, other than gaps, are stored as the last of those.
const MaxWords = 4000

// quietNaN is the bits of a word's value, without its index.
const quietNaN = 0x7ff8 << 48

// IsWord reports whether a value is a word, and not a number.
func IsWord(value float64) bool { return math.IsNaN(value) }

// WordIndex is the index in its column's Words of a value that is a word.
func WordIndex(value float64) int { return int(math.Float64bits(value) &^ quietNaN) }

func wordValue(index int) float64 { return math.Float64frombits(quietNaN | uint64(index)) }

// Cell unpacks one of the column's values.
func (c *Column) Cell(value float64) Cell {
	if IsWord(value) {
		return c.WordCell(WordIndex(value))
	}
	return Cell{Number: value}
}

// WordCell returns Words[index] as a cell.
func (c *Column) WordCell(index int) Cell {
	return Cell{Number: math.NaN(), Word: c.Words[index], gap: c.wordGaps[index]}
}

// HasTooManyWords reports whether Words is full, so that different words may have one value.
func (c *Column) HasTooManyWords() bool { return len(c.Words) >= MaxWords }

// Has reports whether any of the column's numbers has that kind of separator.
func (c *Column) Has(separator Separator) bool { return c.firstWith[separator].text != "" }

// FirstWith returns the row and text of the first number that has that kind of separator. See [Column.Has].
func (c *Column) FirstWith(separator Separator) (row int32, text string) {
	return c.firstWith[separator].row, c.firstWith[separator].text
}

// addWord returns the value of a word that is not among Words, and reports whether there was room to add it.
func (c *Column) addWord(cell Cell) (value float64, added bool) {
	if c.HasTooManyWords() && !cell.IsGap() {
		last := MaxWords - 1
		for c.WordCell(last).IsGap() {
			last--
		}
		return wordValue(last), false
	}
	if c.wordIndex == nil {
		c.wordIndex = map[string]int{}
	}
	word := strings.Clone(cell.Word) // or it would keep a whole block of the file in memory
	c.wordIndex[word] = len(c.Words)
	c.Words = append(c.Words, word)
	c.wordGaps = append(c.wordGaps, cell.gap)
	return wordValue(len(c.Words) - 1), true
}
