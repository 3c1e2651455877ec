package dataset

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"sweep/core/diag"
)

// A choice is the part of a [Spec] that picks a table's columns, rows and classes.
type choice struct {
	label       string
	features    Names
	dropMissing bool
	merge       Merging
}

// A selection is what a choice picks. It is the same for every split.
type selection struct {
	choice
	labelColumn int
	inputs      featureList
	rows        []int32
	classes     []string
	classOf     map[uint64]int // by the bits of the cell
	summary     FileSummary
}

func (s Spec) selection() (*selection, error) {
	t, c := s.Table, choice{s.Label, s.Features, s.DropMissing, s.MergeLabels}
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
	if s.labelColumn, s.summary.LabelReason, err = t.findLabel(c.label, c.features.List()); err != nil {
		return nil, err
	}
	if s.inputs, s.summary.Counters, err = t.chooseFeatures(c.features.List(), s.labelColumn); err != nil {
		return nil, err
	}
	used := s.inputs.used()
	if s.rows, err = t.completeRows(s.labelColumn, used, c.dropMissing); err != nil {
		return nil, err
	}
	if err := t.classify(s); err != nil {
		return nil, err
	}
	if err := t.checkNumbers(used, s.rows); err != nil {
		return nil, err
	}
	t.summarize(s)
	return s, nil
}

func (s Spec) tableShape() (Shape, error) {
	picked, err := s.selection()
	if err != nil {
		return Shape{}, err
	}
	rows, err := s.splitSizes(len(picked.rows))
	return Shape{len(picked.inputs), len(picked.classes), rows, len(picked.inputs.used()) == 2}, err
}

func (s Spec) fromTable() (*Data, error) {
	t := s.Table
	picked, err := s.selection()
	if err != nil {
		return nil, err
	}
	sizes, err := s.splitSizes(len(picked.rows))
	if err != nil {
		return nil, err
	}
	var sources [Splits]examples
	for split, rows := range s.split(picked.rows, sizes) {
		sources[split] = examples{
			count: len(rows),
			row:   func(i int) []float64 { return t.row(int(rows[i])) },
			class: func(i int) int { return picked.classOf[math.Float64bits(t.row(int(rows[i]))[picked.labelColumn])] },
			place: func(i int) string { return fmt.Sprintf("%s, row %d", t.Path, t.places[rows[i]]) },
		}
	}
	d, err := assemble(picked.inputs, t.names(), s.Standardize, sources)
	if err != nil {
		return nil, err
	}
	summary := picked.summary // a copy, so that the dataset does not keep the selection's rows
	d.Classes, d.File = picked.classes, &summary
	return d, nil
}

// chooseFeatures parses the names, or without any takes every column that can be an input.
func (t *Table) chooseFeatures(names []string, label int) (features featureList, counters []string, err error) {
	if names == nil {
		names, counters = t.guessFeatures(label)
	}
	if names == nil {
		return nil, nil, problem("dataset", diag.Newf("%s has no column to use as a feature", t.Path).
			Hint("a column that only numbers the rows is left out unless `features` names it"))
	}
	features, err = parseFeatures(names, t.names())
	if err == nil && slices.Contains(features.used(), label) {
		err = problem("features", diag.Newf("the label %q cannot be a feature too: the network would be given the answer", t.columns[label].name).
			Hint("remove it from `features`, or choose another `label`"))
	}
	return features, counters, err
}

// completeRows lists the rows that have a label and every used cell.
func (t *Table) completeRows(label int, used []int, drop bool) ([]int32, error) {
	suspects := slices.DeleteFunc(append([]int{label}, used...), func(i int) bool {
		return !slices.ContainsFunc(t.columns[i].words, isMissingNumber)
	})
	rows := make([]int32, 0, t.rows())
	for row := range t.rows() {
		cells := t.row(row)
		gap := slices.IndexFunc(suspects, func(i int) bool {
			return isWord(cells[i]) && (isMissing(t.columns[i].word(cells[i])) || i != label && isMissingNumber(t.columns[i].word(cells[i])))
		})
		switch {
		case gap < 0:
			rows = append(rows, int32(row))
		case !drop:
			i, what := suspects[gap], "the cell is empty"
			if word := t.columns[i].word(cells[i]); word != "" {
				what = fmt.Sprintf("%q marks a missing value", word)
			}
			return nil, problem("dataset", diag.Newf("%s: %s", t.place(int(t.places[row]), i), what).
				Hint("fill it in, or leave out such rows with `missing: drop`"))
		}
	}
	if len(rows) == 0 {
		return nil, problem("missing", diag.Newf("every row of %s has a missing cell", t.Path).
			Hint("list the columns that are filled in under `features`"))
	}
	return rows, nil
}

func (t *Table) checkNumbers(used []int, rows []int32) error {
	for _, i := range used {
		c := &t.columns[i]
		if c.texts == 0 {
			continue
		}
		for _, row := range rows {
			cell := t.row(int(row))[i]
			if !isWord(cell) {
				continue
			}
			fault := "is text, where a feature needs a number"
			if x, _ := strconv.ParseFloat(c.word(cell), 64); math.IsInf(x, 0) {
				fault = "is not a finite number"
			}
			err := diag.Newf("%s: %q %s", t.place(int(t.places[row]), i), diag.Shorten(c.word(cell), 40), fault).Hint("correct the cell")
			if 2*c.texts > t.rows() {
				err.Hint("list the numeric columns under `features`, or if this column is the class, set `%s`", t.labelSetting(i))
			} else if row == 0 {
				err.Hint("correct the cell; or if this row is not data, remove it or give the row of the names as `header`")
			}
			return problem("dataset", err)
		}
	}
	return t.checkMarks(used)
}
