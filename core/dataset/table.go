package dataset

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/sweep/sweep/core/diag"
)

// A Table is the contents of a file, before any column is chosen as label or feature.
type Table struct {
	Path   string
	Digest [sha256.Size]byte // of the file's bytes

	testPath  string // of a second file, whose rows follow the ownRows of the first
	ownRows   int
	columns   []column
	layout    layout
	broken    []int32     // the places of rows in which a cell has a line break
	places    []int32     // the row of the file that each row is
	chunks    [][]float64 // whole rows; chunks spare a large file the copying of one growing slice
	chunkBits int
	wordBytes int

	mutex   sync.Mutex
	recent  *selection           // which the runs of a sweep mostly share
	planned atomic.Pointer[plan] // the latest, since its shape is asked for before its data
}

// A column knows its text cells, and what its numbers say about the decimal mark.
type column struct {
	name     string
	unnamed  bool
	untested bool     // the test file lacks it
	words    []string // the distinct texts, up to maxWords
	wordAt   map[string]int
	texts    int // how many cells are not numbers
	marks    [markKinds]sighting
}

// A sighting is the first cell of some kind in a column.
type sighting struct {
	row  int32
	text string // empty if there is none
}

// maxWords allows each class a few spellings. Further words share the last place.
const maxWords = 4 * MaxClasses

// A cell that is text is stored as a NaN that carries the word's index.
const wordTag = 0x7ff8 << 48

func isWord(cell float64) bool { return math.IsNaN(cell) }

func wordCell(index int) float64 { return math.Float64frombits(wordTag | uint64(index)) }

func wordIndex(cell float64) uint64 { return math.Float64bits(cell) &^ wordTag }

func (c *column) word(cell float64) string { return c.words[wordIndex(cell)] }

// storeWord takes a word that is not yet known.
func (c *column) storeWord(text string) float64 {
	c.texts++
	if len(c.words) >= maxWords && !isMissing(text) {
		return wordCell(c.crowdIndex())
	}
	if c.wordAt == nil {
		c.wordAt = map[string]int{}
	}
	text = strings.Clone(text)
	c.wordAt[text], c.words = len(c.words), append(c.words, text)
	return wordCell(len(c.words) - 1)
}

func (c *column) crowdIndex() int {
	index := maxWords - 1
	for isMissing(c.words[index]) {
		index--
	}
	return index
}

func (t *Table) rows() int { return len(t.places) }

func (t *Table) row(i int) []float64 {
	width := len(t.columns)
	return t.chunks[i>>t.chunkBits][(i&(1<<t.chunkBits-1))*width:][:width]
}

func (t *Table) cell(row int32, column int) float64 {
	return t.chunks[row>>t.chunkBits][int(row&(1<<t.chunkBits-1))*len(t.columns)+column]
}

// bytes is about how much memory the rows take.
func (t *Table) bytes() int { return t.rows()*(8*len(t.columns)+8) + t.wordBytes }

// addRow stores one record, which has a cell for each column.
func (t *Table) addRow(r record) error {
	if t.rows()>>t.chunkBits == len(t.chunks) {
		t.chunks = append(t.chunks, make([]float64, len(t.columns)<<t.chunkBits))
	}
	t.places = append(t.places, int32(r.row))
	if r.lines != "" {
		t.broken = append(t.broken, int32(r.row))
	}
	last := int32(t.rows() - 1)
	row := t.row(int(last))
	for i, text := range r.cells {
		c := &t.columns[i]
		value, mark, isNumber := parsePlain(text)
		if !isNumber {
			text = strings.TrimSpace(text)
			if index, known := c.wordAt[text]; known { // most cells of categories
				row[i] = wordCell(index)
				c.texts++
				continue
			}
			value, mark, isNumber = parseNumber(text)
		}
		switch {
		case isNumber && c.marks[mark].text == "":
			c.marks[mark] = sighting{last, strings.Clone(text)}
		case !isNumber && !isText(text):
			return notText(t.place(last, i))
		case !isNumber:
			known := len(c.words)
			value = c.storeWord(text)
			t.wordBytes += (len(c.words) - known) * (len(text) + 64)
		}
		row[i] = value
	}
	return nil
}

// isText is false for what decoding with the wrong encoding leaves behind.
func isText(s string) bool {
	return !strings.ContainsRune(s, utf8.RuneError) && !strings.ContainsRune(s, 0)
}

func notText(place string) error {
	return problem("encoding", diag.Newf("%s: these bytes are not text in the encoding used (UTF-8 unless one is set)", place).
		Hint("save the file as CSV UTF-8, or name its encoding, such as `encoding: windows-1252`, `gbk` or `utf-16le`"))
}

// place names a cell by the row and column that a spreadsheet would show.
func (t *Table) place(row int32, column int) string {
	if int(row) >= t.ownRows { // the test file's columns may be in another order
		return fmt.Sprintf("%s, column %s", t.rowPlace(row), quoted(t.columns[column].name))
	}
	return fmt.Sprintf("%s, column %d (%s)", t.rowPlace(row), column+1, t.columns[column].name)
}

func (t *Table) rowPlace(row int32) string {
	if int(row) >= t.ownRows {
		return fmt.Sprintf("%s, row %d", t.testPath, t.places[row])
	}
	return fmt.Sprintf("%s, row %d", t.Path, t.places[row])
}

func (t *Table) names() []string { return t.layout.names }

// isBlank reports whether a column has neither a name nor a cell: a margin in a spreadsheet.
func (t *Table) isBlank(i int) bool {
	c := &t.columns[i]
	return c.unnamed && c.texts == t.rows() && slices.Equal(c.words, []string{""})
}
