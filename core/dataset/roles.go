package dataset

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/internal/yamltext"
)

// A role is what a column is to the network.
type role int

const (
	numbers role = iota
	categories
	freeText // this and the next are left out
	blank
)

// A wordSet marks some of a column's words.
type wordSet []bool

func (w wordSet) has(cell float64) bool { return isWord(cell) && w[wordIndex(cell)] }

// gaps marks the words that stand for no value in a column of that role.
func (c *column) gaps(r role) wordSet {
	set := make(wordSet, len(c.words))
	for i, word := range c.words {
		set[i] = isMissing(word) || r == numbers && isMissingNumber(word)
	}
	return set
}

// A census counts the cells of a column in some rows.
type census struct {
	numbers, words  int // words are those that cannot be gaps
	distinctWords   int
	distinctNumbers map[float64]bool // up to a little over MaxCategories
	seen            wordSet          // gaps too
}

func (t *Table) census(i int, rows []int32) census {
	c := &t.columns[i]
	n, gaps := census{distinctNumbers: map[float64]bool{}, seen: make(wordSet, len(c.words))}, c.gaps(numbers)
	for _, row := range rows {
		cell := t.cell(row, i)
		if !isWord(cell) {
			n.numbers++
			if len(n.distinctNumbers) <= MaxCategories {
				n.distinctNumbers[cell+0] = true
			}
			continue
		}
		if !gaps.has(cell) {
			n.words++
			if !n.seen.has(cell) {
				n.distinctWords++
			}
		}
		n.seen[wordIndex(cell)] = true
	}
	return n
}

func (t *Table) roleOf(s *selection, i int, rows []int32) role {
	switch {
	case slices.Contains(s.forced, i):
		return categories
	case t.columns[i].texts == 0:
		return numbers
	}
	n := t.census(i, rows)
	guessed := n.guessRole(len(t.columns[i].words) >= maxWords)
	if guessed == categories && s.features == "" && n.isNearlyEmpty(len(rows)) {
		return blank
	}
	if guessed == freeText && n.hasUnit(&t.columns[i]) {
		return numbers
	}
	return guessed
}

// A coding gives a column's categories a 0/1 input each.
type coding struct {
	column int
	names  []string               // "" is a gap, and comes last
	code   func(cell float64) int // a place among the names, or −1
}

// categoryName is how a cell that is a number, or else the word, is written among categories.
func categoryName(x float64, word string) string {
	switch {
	case !isWord(x):
		return strconv.FormatFloat(x+0, 'f', -1, 64)
	case isMissing(word):
		return ""
	}
	return word
}

// coding finds the categories of some rows, sorted as numbers if all are, and else by code point.
func (t *Table) coding(i int, rows []int32) coding {
	c, n := &t.columns[i], t.census(i, rows)
	values, wordNames := slices.Sorted(maps.Keys(n.distinctNumbers)), make([]string, len(c.words))
	var names, gap []string
	for _, x := range values {
		names = append(names, categoryName(x, ""))
	}
	for k, word := range c.words {
		wordNames[k] = categoryName(math.NaN(), word)
		if n.seen[k] && wordNames[k] == "" {
			gap = []string{""}
		} else if n.seen[k] {
			names = append(names, word)
		}
	}
	if len(names) > len(values) {
		slices.Sort(names)
	}
	names = append(names, gap...)
	place := placesFromOne(names)
	ofWord, ofNumber := make([]int, len(c.words)), map[float64]int{}
	for k, name := range wordNames {
		ofWord[k] = place[name]
	}
	for _, x := range values {
		ofNumber[x] = place[categoryName(x, "")]
	}
	return coding{i, names, func(cell float64) int {
		if isWord(cell) {
			return ofWord[wordIndex(cell)] - 1
		}
		return ofNumber[cell] - 1
	}}
}

func placesFromOne(names []string) map[string]int {
	place := make(map[string]int, len(names))
	for k, name := range names {
		place[name] = k + 1
	}
	return place
}

// A cast is the role that the training rows give each candidate.
type cast struct {
	numeric                      featureList
	categorical                  []int
	counters, freeText, unfilled []string
}

// cast judges the candidates by some rows, in the file's order. It reports every column that cannot be used.
func (t *Table) cast(s *selection, rows []int32) (c cast, err error) {
	var candidates featureList
	candidates, c.counters = t.withoutCounters(s, s.candidates, rows)
	roles, faults := map[int]role{}, []error{s.labelFault}
	for _, i := range candidates.used() {
		roles[i] = t.roleOf(s, i, rows)
	}
	for _, f := range candidates {
		role := roles[f.column]
		switch {
		case f.graph != nil:
			c.numeric = append(c.numeric, f)
			for _, v := range f.variables {
				if roles[v.column] != numbers {
					faults = append(faults, problem("features", diag.Newf("the feature %q needs numbers, and %q is not a column of numbers", f.name, t.columns[v.column].name).
						Hint("list a column of categories by itself")))
				}
			}
		case role == numbers:
			c.numeric = append(c.numeric, f)
		case role == categories:
			c.categorical = append(c.categorical, f.column)
		case role == freeText && s.features != "":
			faults = append(faults, problem("features", diag.Newf("%q is free text: too many of its values differ for them to be categories", f.name).
				Hint("take it out of `features`, or insist with `%s`", t.listSetting("categorical", s.categorical, f.column))))
		case role == freeText:
			c.freeText = append(c.freeText, f.name)
		default:
			c.unfilled = append(c.unfilled, f.name)
		}
	}
	used := slices.DeleteFunc(candidates.used(), func(i int) bool { return roles[i] > categories })
	for _, i := range used {
		if t.columns[i].untested {
			faults = append(faults, problem("test_dataset", diag.Newf("%s has no column %q", t.testPath, t.columns[i].name).
				Hint("give it the same name in both files, or leave it out with `%s`", t.listSetting("ignore", s.ignore, i))))
		}
	}
	faults = append(faults, t.checkNumbers(s, slices.DeleteFunc(slices.Clone(used), func(i int) bool { return roles[i] != numbers }))...)
	if len(c.numeric)+len(c.categorical) == 0 && errors.Join(faults...) == nil {
		return c, t.noFeature(s, c)
	}
	return c, errors.Join(faults...)
}

func (t *Table) noFeature(s *selection, c cast) error {
	err := diag.Newf("%s has no column to use as a feature", t.Path)
	switch counters := slices.Concat(s.summary.Counters, c.counters); {
	case c.freeText != nil:
		err.Hint("free text is left out: %s. If the cells are split wrongly, set `delimiter`", several(c.freeText, spelt))
	case counters != nil:
		err.Hint("a column that only numbers the rows is left out unless `features` names it: %s", several(counters, spelt))
	case s.ignore != "":
		err.Hint("list fewer columns under `ignore`")
	}
	return problem("dataset", err)
}

// checkNumbers finds each column of numbers that has a word in it, or a doubtful mark. Its advice mends them all at once.
func (t *Table) checkNumbers(s *selection, columns []int) (faults []error) {
	var wordy, few []int
	var found []*diag.Error
	for _, i := range columns {
		if err := t.strayWords(i, s.rows, "a feature"); err != nil {
			wordy, found = append(wordy, i), append(found, err)
			n := t.census(i, s.rows)
			if values := n.distinctWords + len(n.distinctNumbers); values <= MaxLikelyClasses && !mostDiffer(values, len(s.rows)) {
				few = append(few, i)
			}
		}
	}
	for k, err := range found {
		advice := "correct the cell, or empty it"
		if slices.Contains(few, wordy[k]) {
			advice += "; or if these are categories, set `" + t.listSetting("categorical", s.categorical, few...) + "`"
		} else if len(wordy) < len(s.candidates) {
			advice += "; or do without the column: `" + t.listSetting("ignore", s.ignore, wordy...) + "`"
		}
		if first := t.cell(0, wordy[k]); isWord(first) && !isMissingNumber(t.columns[wordy[k]].word(first)) {
			advice += ". If the first row is not data, remove it or give the row of the names as `header`"
		}
		faults = append(faults, problem("dataset", err.Hint("%s", advice)))
	}
	if s.classes == nil && s.labelFault == nil {
		columns = append(columns, s.labelColumn)
	}
	return append(faults, t.checkMarks(columns)...)
}

// strayWords finds the first cell of some rows that is neither a number nor a gap.
func (t *Table) strayWords(i int, rows []int32, needer string) *diag.Error {
	c := &t.columns[i]
	gaps := c.gaps(numbers)
	if !slices.Contains(gaps, false) {
		return nil
	}
	isStray := func(row int32) bool { return isWord(t.cell(row, i)) && !gaps.has(t.cell(row, i)) }
	first := slices.IndexFunc(rows, isStray)
	if first < 0 {
		return nil
	}
	return diag.Newf("%s: %s%s", t.place(rows[first], i), notNumber(c.word(t.cell(rows[first], i)), needer), andMore(count(rows, isStray)-1, "such cell"))
}

func notNumber(word, needer string) string {
	if x, _ := strconv.ParseFloat(word, 64); math.IsInf(x, 0) {
		return quoted(word) + " is not a finite number"
	}
	return quoted(word) + " is text, where " + needer + " needs a number"
}

// listSetting writes a setting that lists some more columns than it does now.
func (t *Table) listSetting(setting string, now Names, more ...int) string {
	names := now.List()
	for _, i := range more {
		names = append(names, t.columns[i].name)
	}
	return setting + ": " + yamltext.List(names)
}

// categoryInput names the input of a category.
func categoryInput(column, category string) string {
	return column + " = " + cmp.Or(category, "(missing)")
}
