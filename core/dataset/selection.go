package dataset

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sweep/sweep/core/diag"
)

// Gaps says what becomes of a row with a missing cell.
type Gaps int8

// The values of missing.
const (
	FillGaps Gaps = iota // but drop a row with no label
	DropGaps
	RefuseGaps
)

// A choice is the part of a [Spec] that picks a table's columns, rows and classes.
type choice struct {
	label                         string
	features, categorical, ignore Names
	gaps                          Gaps
	merge                         Merging
	task                          Task
}

// A selection is what a choice picks. It is the same for every split.
type selection struct {
	choice
	labelColumn int
	candidates  featureList // those listed, or every column that is not ruled out
	forced      []int       // the columns that are set to be categories
	rows        []int32
	classes     []string       // nil for a regression
	classOf     map[uint64]int // by the bits of the cell
	spellings   map[string]string
	summary     FileSummary
	labelFault  error // held back, to be told with the faults of the features
}

func (s Spec) selection() (*selection, error) {
	t, c := s.Table, choice{s.Label, s.Features, s.Categorical, s.Ignore, s.Missing, s.MergeLabels, s.Task}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.recent == nil || t.recent.choice != c {
		picked, err := t.pick(c)
		if err != nil {
			return nil, err
		}
		t.recent = picked
	}
	return t.recent, nil
}

func (t *Table) pick(c choice) (s *selection, err error) {
	s = &selection{choice: c}
	ignored, unknownIgnored := t.findColumns("ignore", c.ignore.List())
	forced, unknownForced := t.findColumns("categorical", c.categorical.List())
	if err := errors.Join(unknownIgnored, unknownForced); err != nil {
		return nil, err
	}
	s.forced = forced
	if s.labelColumn, s.summary.LabelReason, err = t.findLabel(c.label, c.features.List(), ignored); err != nil {
		return nil, err
	}
	if t.columns[s.labelColumn].untested {
		return nil, problem("test_dataset", diag.Newf("%s has no column %q, so it cannot score anything", t.testPath, t.columns[s.labelColumn].name).
			Hint("leave test_dataset out, and get this file's predictions from `sweep predict`"))
	}
	if err := t.chooseCandidates(s, ignored); err != nil {
		return nil, err
	}
	isQuantity := c.task == Regress
	if c.task == TaskByData && !slices.Contains(forced, s.labelColumn) {
		s.summary.TaskReason = t.whyQuantity(s.labelColumn)
		isQuantity = s.summary.TaskReason != nil
	}
	if s.rows, err = t.completeRows(s, isQuantity); err != nil {
		return nil, err
	}
	if isQuantity {
		s.labelFault = t.checkQuantity(s)
	} else {
		s.labelFault = t.classify(s)
	}
	t.summarize(s)
	return s, nil
}

func (t *Table) findColumns(setting string, names []string) (columns []int, err error) {
	for _, name := range names {
		column, unknown := t.findColumn(setting, name)
		columns, err = append(columns, column), errors.Join(err, unknown)
	}
	return columns, err
}

// chooseCandidates parses the features, or without any takes every column but the label, margins and row numbers.
func (t *Table) chooseCandidates(s *selection, ignored []int) (err error) {
	if s.candidates, err = parseFeatures(s.features.List(), t.names()); err != nil {
		return err
	}
	if slices.Contains(s.candidates.used(), s.labelColumn) {
		return problem("features", diag.Newf("the label %q cannot be a feature too: the network would be given the answer", t.columns[s.labelColumn].name).
			Hint("remove it from `features`, or choose another `label`"))
	}
	for i, c := range t.columns {
		if s.features == "" && i != s.labelColumn && !t.isBlank(i) {
			s.candidates = append(s.candidates, feature{name: c.name, column: i})
		}
	}
	s.candidates = slices.DeleteFunc(s.candidates, func(f feature) bool {
		return slices.ContainsFunc(featureList{f}.used(), func(i int) bool { return slices.Contains(ignored, i) })
	})
	s.candidates, s.summary.Counters = t.withoutCounters(s, s.candidates, upTo(t.ownRows))
	return nil
}

// completeRows lists the rows that have a label and, unless gaps are filled, every cell that is used.
func (t *Table) completeRows(s *selection, isQuantity bool) ([]int32, error) {
	rows, faults := upTo(t.rows()), []error(nil)
	needed := map[int]role{s.labelColumn: categories}
	if isQuantity {
		needed[s.labelColumn] = numbers
	}
	for _, i := range s.candidates.used() {
		if s.gaps != FillGaps && t.columns[i].texts > 0 {
			needed[i] = t.roleOf(s, i, rows[:t.ownRows])
		}
	}
	for i := range t.columns {
		role, isNeeded := needed[i]
		if !isNeeded || role > categories || t.columns[i].texts == 0 {
			continue
		}
		gaps := t.columns[i].gaps(role)
		isGap := func(row int32) bool { return gaps.has(t.cell(row, i)) }
		if s.gaps != RefuseGaps {
			rows = slices.DeleteFunc(rows, isGap)
		} else if first := slices.IndexFunc(rows, isGap); first >= 0 {
			what := "the cell is empty"
			if word := t.columns[i].word(t.cell(rows[first], i)); word != "" {
				what = fmt.Sprintf("%q marks a missing value", word)
			}
			faults = append(faults, problem("missing", diag.Newf("%s: %s%s", t.place(rows[first], i), what, andMore(count(rows, isGap)-1, "gap")).
				Hint("fill it in, or set `missing: fill` or `missing: drop`")))
		}
	}
	switch {
	case len(rows) > 0 && int(rows[0]) < t.ownRows:
		return rows, errors.Join(faults...)
	case s.gaps == DropGaps && len(needed) > 1:
		return nil, problem("missing", diag.Newf("every row of %s has a missing cell", t.Path).Hint("set `missing: fill`"))
	}
	return nil, t.badLabel(s.labelColumn, "is empty in every row")
}

func andMore(n int, noun string) string {
	if n == 0 {
		return ""
	}
	return "; the column has " + diag.Count(n, "more "+noun)
}

// checkQuantity refuses a regression's label unless it is all numbers, and they vary.
func (t *Table) checkQuantity(s *selection) error {
	label := s.labelColumn
	if err := t.strayWords(label, s.rows, "the label"); err != nil {
		if 2*t.columns[label].texts > t.rows() {
			return problem("task", err.Hint("set `task: classification`, or another `label`"))
		}
		return problem("dataset", err.Hint("correct the cell, or empty it to drop the row"))
	}
	if !slices.ContainsFunc(s.rows, func(row int32) bool { return t.cell(row, label) != t.cell(s.rows[0], label) }) {
		return t.badLabel(label, "has one value only")
	}
	return nil
}
