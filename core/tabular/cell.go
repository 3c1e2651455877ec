package tabular

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Cell is a number, or else a word: any other text, the empty one too.
// Training and predicting both read cells through this type, and so read them alike.
type Cell struct {
	Number    float64   // NaN for a word
	Separator Separator // of a number that ParseCell has just read
	Word      string    // without spaces around it
}

// ParseCell reads the text of a cell.
func ParseCell(text string) Cell {
	if x, separator, ok := parsePlainNumber(text); ok { // most cells
		return Cell{Number: x, Separator: separator}
	}
	text = strings.TrimSpace(text)
	if x, separator, ok := parseNumber(text); ok {
		return Cell{Number: x, Separator: separator}
	}
	return wordCell(text)
}

func wordCell(word string) Cell { return Cell{Number: math.NaN(), Word: word} }

// IsNumber reports whether the cell is a number, and not a word.
func (c Cell) IsNumber() bool { return !math.IsNaN(c.Number) }

// IsGap reports whether the cell stands for a missing value in any column.
func (c Cell) IsGap() bool { return !c.IsNumber() && isGapWord(c.Word) }

// IsGapAmongNumbers reports whether the cell stands for a missing value in a column of numbers.
func (c Cell) IsGapAmongNumbers() bool { return !c.IsNumber() && isGapWordAmongNumbers(c.Word) }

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

var (
	gapWords = []string{"", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null", "?"}
	// numericGapWords may be a class or a category, but can never be a measurement.
	numericGapWords = []string{"-", "--", "–", "—", ".", "None", "none"}
)

func isGapWord(text string) bool { return slices.Contains(gapWords, text) }

func isGapWordAmongNumbers(text string) bool {
	return isGapWord(text) || slices.Contains(numericGapWords, text)
}

// IsText is false for what decoding with the wrong encoding leaves behind.
func IsText(s string) bool {
	return !strings.ContainsRune(s, utf8.RuneError) && !strings.ContainsRune(s, 0)
}

// singleSpaced trims a text, and turns each run of white space in it into one space.
func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }
