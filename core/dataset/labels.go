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

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/yamltext"
)

// Merging says whether labels that differ in letter case are one class.
type Merging int8

// The values of merge_labels.
const (
	MergeSlips Merging = iota // merge rare spellings, and ask about common ones
	MergeAlways
	MergeNever
)

// findLabel finds the column of that name or number, or else guesses one. The reason completes "because".
func (t *Table) findLabel(name string, features []string, ignored []int) (column int, reason words.Phrase, err error) {
	if name == "" {
		return t.guessLabel(features, ignored)
	}
	column, err = t.findColumn("label", name)
	return column, nil, err
}

// findColumn finds the column that a setting gives by name or by number.
func (t *Table) findColumn(setting, name string) (column int, err error) {
	names := t.names()
	column = indexOfName(names, name)
	if number, err := strconv.Atoi(name); column < 0 && err == nil && number <= len(names) {
		column = number - 1
	}
	if column < 0 {
		return 0, problem(setting, diag.Newf("%s has no column %q", t.Path, name).Suggest(name, names))
	}
	return column, nil
}

// indexOfName finds a name as it is written, or else in another spelling. It returns −1 if there is none.
func indexOfName(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	key := labelKey(name, true)
	return slices.IndexFunc(names, func(n string) bool { return labelKey(n, true) == key })
}

// labelSetting writes the setting that makes a column the label.
func (t *Table) labelSetting(i int) string {
	name := t.columns[i].name
	if t.columns[i].unnamed || yamltext.Scalar(name) != name {
		name = strconv.Itoa(i + 1)
	}
	return "label: " + name
}

// labelKey ignores width, spaces, invisible characters, a closing full stop and, if asked, letter case.
func labelKey(spelling string, foldCase bool) string {
	key := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, width.Fold.String(norm.NFC.String(strings.TrimSuffix(spelling, "."))))
	if foldCase {
		return cases.Fold().String(key)
	}
	return key
}

// A class gathers the spellings of one label.
type class struct {
	name   string // the commonest spelling
	number float64
	rows   map[string]int // of each spelling
	cells  []uint64
}

// casesAreSlips reports whether the rows in another letter case than the usual one are few enough to be mistakes.
func (k *class) casesAreSlips() bool {
	byCase, all := map[string]int{}, 0
	for spelling, rows := range k.rows {
		byCase[labelKey(spelling, false)] += rows
		all += rows
	}
	return (all-slices.Max(slices.Collect(maps.Values(byCase))))*RowsPerSlip < all
}

func (k *class) spellings() (list []words.Phrase) {
	for _, spelling := range slices.Sorted(maps.Keys(k.rows)) {
		list = append(list, words.Say("%s (%s)", spelt(spelling), words.Count(k.rows[spelling], "row")))
	}
	return list
}

// classify finds the classes of a selection's rows, in order.
func (t *Table) classify(s *selection) error {
	label, rows := s.labelColumn, s.rows
	c := &t.columns[label]
	votes := map[uint64]int{}
	for _, row := range rows {
		votes[math.Float64bits(t.row(int(row))[label])]++
		if len(votes) > maxWords {
			break
		}
	}
	byKey, allNumbers := map[string]*class{}, true
	for _, bits := range slices.Sorted(maps.Keys(votes)) {
		cell := math.Float64frombits(bits)
		spelling := strconv.FormatFloat(cell+0, 'f', -1, 64)
		if isWord(cell) {
			spelling, allNumbers = norm.NFC.String(strings.Join(strings.Fields(c.word(cell)), " ")), false
		}
		key := labelKey(spelling, s.merge != MergeNever)
		if byKey[key] == nil {
			byKey[key] = &class{number: cell, rows: map[string]int{}}
		}
		k := byKey[key]
		k.cells = append(k.cells, bits)
		k.rows[spelling] += votes[bits]
		if k.rows[spelling] > k.rows[k.name] {
			k.name = spelling
		}
	}
	classes := slices.SortedFunc(maps.Values(byKey), func(a, b *class) int {
		if allNumbers {
			return cmp.Compare(a.number, b.number)
		}
		return strings.Compare(a.name, b.name)
	})
	s.classOf, s.spellings = map[uint64]int{}, map[string]string{}
	for i, k := range classes {
		if s.merge == MergeSlips && !k.casesAreSlips() {
			return problem("merge_labels", diag.Newf("%s, column %d (%s): the labels %s differ only in letter case",
				t.Path, label+1, c.name, diag.Several(words.All(words.Locale{}, k.spellings()), 5)).
				Hint("set `merge_labels: true` if they are one class, or `merge_labels: false` if each is its own"))
		}
		if len(k.rows) > 1 {
			s.summary.Merged = append(s.summary.Merged, Merger{k.name, k.spellings()})
		}
		for spelling := range k.rows {
			if spelling != k.name {
				s.spellings[spelling] = k.name
			}
		}
		count := 0
		for _, bits := range k.cells {
			s.classOf[bits] = i
			count += votes[bits]
		}
		s.classes, s.summary.ClassCounts = append(s.classes, k.name), append(s.summary.ClassCounts, count)
	}
	return t.checkClasses(label, s.classes, len(rows), s.task == Classify || slices.Contains(s.forced, label))
}

func (t *Table) checkClasses(label int, names []string, rows int, insisted bool) error {
	classes := len(names)
	var fault string
	switch {
	case classes == 1:
		fault = "has one class only, " + strconv.Quote(names[0])
	case mostDiffer(classes, rows) && !insisted:
		fault = "looks like an ID or a measurement: few rows share a value (" + diag.Several(names, 3) + ")"
	case classes > MaxClasses:
		fault = "has more than " + diag.Count(MaxClasses, "class")
	default:
		return nil
	}
	return t.badLabel(label, fault)
}

func (t *Table) badLabel(label int, fault string) error {
	err := diag.Newf("%s, column %d (%s): the label %s", t.Path, label+1, t.columns[label].name, fault).
		Hint("set `label` to the column to predict")
	likely := t.likelyLabels(label)
	if label > 0 && t.whyQuantity(0) != nil && !t.numbersRows(0, upTo(t.ownRows)) { // the other usual place
		likely = append([]int{0}, likely...)
	}
	if likely != nil {
		err.Hint("set `label` to the column to predict, such as %s", t.labelSettings(likely))
	}
	return problem("label", err)
}

// labelSettings offers the first few of some columns as the label.
func (t *Table) labelSettings(columns []int) string {
	var settings []string
	for _, i := range columns[:min(len(columns), 4)] {
		settings = append(settings, "`"+t.labelSetting(i)+"`")
	}
	return strings.Join(settings, " or ")
}
