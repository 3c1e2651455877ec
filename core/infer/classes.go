package infer

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// rowsPerTypo says that labels in another letter case are typos while they are under one in this many of their class.
const rowsPerTypo = 5

// A class gathers the spellings of one label.
type class struct {
	name           string  // the commonest spelling
	number         float64 // if it is one
	rows           int
	rowsOfSpelling map[string]int
}

// findClasses groups the labels of the selection's rows into classes, in order.
func (s *Selection) findClasses() error {
	column := &s.table.Columns[s.labelColumn]
	rowsOfValue := map[uint64]int{} // by bits, since a word is a NaN
	for _, row := range s.Rows {
		rowsOfValue[math.Float64bits(s.table.Value(row, s.labelColumn))]++
		if len(rowsOfValue) > tabular.MaxWords { // they will be refused as too many
			break
		}
	}

	s.Label.Spellings = map[string]string{}
	for _, c := range groupSpellings(column, rowsOfValue, s.options.MergeLabels != MergeNever) {
		if s.options.MergeLabels == MergeRare && !c.otherCasesAreRare() {
			return s.letterCaseError(c)
		}
		s.Label.Classes = append(s.Label.Classes, c.name)
		s.summary.ClassCounts = append(s.summary.ClassCounts, c.rows)
		if len(c.rowsOfSpelling) > 1 {
			s.summary.Merged = append(s.summary.Merged, words.Join(" with ", c.describeSpellings()...))
		}
		for spelling := range c.rowsOfSpelling {
			if spelling != c.name {
				s.Label.Spellings[spelling] = c.name
			}
		}
	}

	values := lists.Map(slices.Collect(maps.Keys(rowsOfValue)), math.Float64frombits)
	if slices.ContainsFunc(values, hasFraction) {
		for _, spellings := range s.table.MergedSpellings(s.labelColumn) { // such as 3.1 and 3.10
			s.summary.Merged = append(s.summary.Merged, words.Join(" with ", lists.Map(spellings, tabular.Quote)...))
		}
	}

	index := s.Label.ClassIndex()
	s.classOf = map[uint64]int{}
	for bits := range rowsOfValue {
		s.classOf[bits] = index.Of(column.Cell(math.Float64frombits(bits)))
	}
	return s.checkClasses()
}

// groupSpellings makes a class of the values that have one [tabular.SpellingKey].
// The classes are sorted as numbers if all are, and else by code point.
func groupSpellings(column *tabular.Column, rowsOfValue map[uint64]int, foldCase bool) []*class {
	byKey := map[string]*class{}
	allNumbers := true
	for _, bits := range slices.Sorted(maps.Keys(rowsOfValue)) {
		cell := column.Cell(math.Float64frombits(bits))
		allNumbers = allNumbers && cell.IsNumber()
		spelling := cell.LabelSpelling()
		key := tabular.SpellingKey(spelling, foldCase)
		if byKey[key] == nil {
			byKey[key] = &class{number: cell.Number, rowsOfSpelling: map[string]int{}}
		}
		c := byKey[key]
		c.rows += rowsOfValue[bits]
		c.rowsOfSpelling[spelling] += rowsOfValue[bits]
		if c.rowsOfSpelling[spelling] > c.rowsOfSpelling[c.name] {
			c.name = spelling
		}
	}
	return slices.SortedFunc(maps.Values(byKey), func(a, b *class) int {
		if allNumbers {
			return cmp.Compare(a.number, b.number)
		}
		return strings.Compare(a.name, b.name)
	})
}

// otherCasesAreRare reports whether the rows in another letter case than the usual one are few enough to be typos.
func (c *class) otherCasesAreRare() bool {
	rowsOfCase := map[string]int{}
	usual := 0
	for spelling, rows := range c.rowsOfSpelling {
		key := tabular.SpellingKey(spelling, false)
		rowsOfCase[key] += rows
		usual = max(usual, rowsOfCase[key])
	}
	return (c.rows-usual)*rowsPerTypo < c.rows
}

// describeSpellings quotes each spelling, with its number of rows.
func (c *class) describeSpellings() []words.Phrase {
	return lists.Map(slices.Sorted(maps.Keys(c.rowsOfSpelling)), func(spelling string) words.Phrase {
		return words.Say("%s (%s)", tabular.Quote(spelling), words.Count(c.rowsOfSpelling[spelling], "row"))
	})
}

// letterCaseError asks whether a class's spellings are one class or several.
func (s *Selection) letterCaseError(c *class) error {
	spellings := humanize.List(words.Texts(words.Locale{}, c.describeSpellings()), 5)
	return tabular.Blame("merge_labels",
		diag.Newf("%s, column %d (%s): the labels %s differ only in letter case",
			s.table.Path, s.Label.Position, s.Label.Name, spellings).
			Hint("set `merge_labels: true` if they are one class, or `merge_labels: false` if each is its own"))
}

// checkClasses refuses a label with one class, or with too many.
func (s *Selection) checkClasses() error {
	classes := s.Label.Classes
	isSetToClasses := s.options.Task == Classify || s.isSetCategorical(s.labelColumn)
	switch {
	case len(classes) == 1:
		return s.labelError("has one class only, " + strconv.Quote(classes[0]))
	case mostDiffer(len(classes), len(s.Rows)) && !isSetToClasses:
		return s.labelError("looks like an ID or a measurement: few rows share a value (" + humanize.List(classes, 3) + ")")
	case len(classes) > MaxClasses:
		return s.labelError("has more than " + humanize.Count(MaxClasses, "class"))
	}
	return nil
}
