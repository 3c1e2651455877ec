package dataset

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"sweep/core/diag"
)

// labelNames are the usual names of a label column, the likeliest first.
var labelNames = []string{"label", "class", "target"}

func isLabelName(name string) bool {
	return slices.Contains(labelNames, strings.ToLower(name))
}

// labelColumn finds the column of that name or number, or else the default one.
func (t *Table) labelColumn(name string) (int, error) {
	names := t.names()
	if name == "" {
		for _, usual := range labelNames {
			if i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, usual) }); i >= 0 {
				return i, nil
			}
		}
		if text := t.textColumns(); !t.hasHeader && len(text) == 1 {
			return text[0], nil
		}
		return len(names) - 1, nil
	}
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	if i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) }); i >= 0 {
		return i, nil
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= len(names) {
		return number - 1, nil
	}
	return 0, problem("label", diag.Newf("%s has no column %q", t.Path, name).Suggest(name, names))
}

// textColumns lists the columns that hold mostly words.
func (t *Table) textColumns() (columns []int) {
	for i, c := range t.columns {
		if 2*c.texts > t.rows() && slices.ContainsFunc(c.words, func(w string) bool { return !isMissing(w) }) {
			columns = append(columns, i)
		}
	}
	return columns
}

// labelKey ignores letter case, width, spaces, invisible characters and a closing full stop.
func labelKey(spelling string) string {
	return cases.Fold().String(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, width.Fold.String(strings.TrimSuffix(spelling, "."))))
}

// A class gathers the spellings of one label.
type class struct {
	name   string // the commonest spelling
	number float64
	votes  int
	cells  []uint64
}

// classify returns the names of the classes in order, and the class of each distinct cell, by its bits.
func (t *Table) classify(label int, rows []int32) (names []string, classOf map[uint64]int, err error) {
	c := &t.columns[label]
	votes := map[uint64]int{}
	for _, row := range rows {
		if votes[math.Float64bits(t.row(int(row))[label])]++; len(votes) > maxWords {
			break
		}
	}
	byKey, allNumbers, fractional := map[string]*class{}, true, false
	for _, bits := range slices.Sorted(maps.Keys(votes)) {
		cell := math.Float64frombits(bits)
		spelling := strconv.FormatFloat(cell+0, 'f', -1, 64)
		if isWord(cell) {
			spelling, allNumbers = norm.NFC.String(strings.Join(strings.Fields(c.word(cell)), " ")), false
		} else if cell != math.Trunc(cell) {
			fractional = true
		}
		key := labelKey(spelling)
		if byKey[key] == nil {
			byKey[key] = &class{number: cell}
		}
		k := byKey[key]
		if k.cells = append(k.cells, bits); votes[bits] > k.votes {
			k.name, k.votes = spelling, votes[bits]
		}
	}
	classes := slices.SortedFunc(maps.Values(byKey), func(a, b *class) int {
		if allNumbers {
			return cmp.Compare(a.number, b.number)
		}
		return strings.Compare(a.name, b.name)
	})
	classOf = map[uint64]int{}
	for i, k := range classes {
		names = append(names, k.name)
		for _, bits := range k.cells {
			classOf[bits] = i
		}
	}
	return names, classOf, t.checkClasses(label, names, len(rows), fractional)
}

func (t *Table) checkClasses(label int, names []string, rows int, fractional bool) error {
	classes := len(names)
	sparse := classes > 2 && (classes == rows || rows >= 10 && 2*classes > rows)
	var fault string
	switch {
	case classes == 1:
		fault = "has one class only, " + strconv.Quote(names[0])
	case fractional && (sparse || classes > 10):
		fault = "looks continuous (" + diag.Several(names, 3) + "), and sweep predicts classes"
	case sparse:
		fault = "looks like an ID or a measurement: few rows share a value (" + diag.Several(names, 3) + ")"
	case classes > MaxClasses:
		fault = "has more than " + diag.Count(MaxClasses, "class")
	default:
		return nil
	}
	err := diag.Newf("%s, column %d (%s): the label %s", t.Path, label+1, t.columns[label].name, fault).
		Hint("set `label` to a column of two or more classes")
	for _, i := range t.textColumns() {
		if words := len(t.columns[i].words); i != label && words > 1 && 2*words <= rows {
			err.Hint("if the classes are in column %d, set `label: %s`", i+1, t.columns[i].name)
		}
	}
	return problem("label", err)
}
