package infer

import (
	"regexp"
	"slices"

	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/tabular"
)

// A role is what a column is to the network.
type role int

const (
	numeric role = iota
	categorical
	freeText
	nearlyEmpty
	dates
)

// isInput is false for a column that is left out.
func (r role) isInput() bool { return r == numeric || r == categorical }

// maxLikelyCategories is the most values that a column of text may have and not be free text.
const maxLikelyCategories = 200

// roleOf is the role that the settings give a column, else that the file declares, else that some rows show.
func (s *Selection) roleOf(column int, rows []int32) role {
	c := &s.table.Columns[column]
	switch {
	case s.isSetCategorical(column):
		return categorical
	case c.Declared.Type == tabular.Numbers:
		return numeric
	case (c.DateOrder != tabular.NotDates || c.Declared.Type == tabular.Dates) && !s.listsFeatures():
		return dates
	case !s.holdsCodes(column):
		return guessRole(s.table, column, rows, s.listsFeatures())
	}

	stats := countColumn(s.table, column, rows)
	filled := stats.numbers + stats.words
	limit := maxLikelyCategories
	if c.Declared.Type == tabular.Categories {
		limit = encode.MaxCategories - 1 // and one for gaps
	}
	if filled > 0 && stats.distinct() <= limit && !mostDiffer(stats.distinct(), filled) {
		return categorical
	}
	return guessRole(s.table, column, rows, s.listsFeatures()) // too many differ to be learnt as codes
}

// holdsCodes reports whether any numbers in a column are names, and not amounts: because it is set or declared
// to be so, or because they have leading zeros, no fractions, and no part in an expression.
func (s *Selection) holdsCodes(column int) bool {
	c := &s.table.Columns[column]
	switch {
	case s.isSetCategorical(column):
		return true
	case c.Declared.Type != tabular.Undeclared:
		return c.Declared.Type != tabular.Numbers
	case c.LeadingZero == "":
		return false
	}
	isInExpression := slices.ContainsFunc(s.listed, func(f encode.Feature) bool {
		return f.IsExpression() && slices.Contains(f.Columns(), column)
	})
	return !isInExpression && !slices.ContainsFunc(columnValues(s.table, column), hasFraction)
}

// guessRole says, from some rows, whether a column is numeric, categorical, free text or nearly empty.
// If the manifest lists it, a column of only a few words is categorical too.
func guessRole(t *tabular.Table, column int, rows []int32, isListed bool) role {
	c := &t.Columns[column]
	if c.WordCells == 0 {
		return numeric
	}
	stats := countColumn(t, column, rows)
	filled := stats.numbers + stats.words
	switch {
	case filled == 0:
		return nearlyEmpty
	case stats.wordsAreStrays():
		return numeric
	case c.HasTooManyWords() || stats.distinct() > maxLikelyCategories || mostDiffer(stats.distinct(), filled):
		if shareOneUnit(c, stats.hasWord) {
			return numeric
		}
		return freeText
	case filled < 5 && 3*filled < len(rows) && !isListed: // a remark here and there is too little to learn from
		return nearlyEmpty
	}
	return categorical
}

// columnStats counts the cells of a column in some rows. Its words are those that cannot be gaps.
type columnStats struct {
	numbers, words  int
	distinctNumbers int // up to a little over encode.MaxCategories
	distinctWords   int
	hasWord         wordSet
}

func countColumn(t *tabular.Table, column int, rows []int32) columnStats {
	gaps := gapWords(&t.Columns[column], numeric)
	stats := columnStats{hasWord: make(wordSet, len(gaps))}
	numbers := map[float64]bool{}
	for _, row := range rows {
		switch value := t.Value(row, column); {
		case !tabular.IsWord(value):
			stats.numbers++
			if len(numbers) <= encode.MaxCategories {
				numbers[value] = true
			}
		case !gaps.has(value):
			stats.words++
			if !stats.hasWord.has(value) {
				stats.hasWord[tabular.WordIndex(value)] = true
				stats.distinctWords++
			}
		}
	}
	stats.distinctNumbers = len(numbers)
	return stats
}

func (n columnStats) distinct() int { return n.distinctNumbers + n.distinctWords }

// wordsAreStrays reports whether the column is one of numbers, whose few words are to be refused and not encoded.
// They are few if they are under a fifth, or one or two, or the same few beside many different numbers.
func (n columnStats) wordsAreStrays() bool {
	underAFifth := 5*n.words < n.numbers+n.words
	sameFew := n.distinctWords <= 3 && n.distinct() > maxLikelyClasses
	return n.numbers >= n.words && (underAFifth || n.words <= 2 || sameFew)
}

var numberWithUnit = regexp.MustCompile(`^[-+]?([$€£¥]?) ?[-+]?\d[\d.,]* ?([%°€/\pL]{0,5})$`)

// shareOneUnit reports whether some words of a column are all numbers with one unit, such as 3.5 kg or $20.
// They are meant as numbers, so they are refused rather than left out as free text.
func shareOneUnit(c *tabular.Column, marked wordSet) bool {
	units := map[string]bool{}
	for k, word := range c.Words {
		if !marked[k] {
			continue
		}
		match := numberWithUnit.FindStringSubmatch(word)
		if match == nil {
			return false
		}
		units[match[1]+match[2]] = true
	}
	return len(units) == 1
}
