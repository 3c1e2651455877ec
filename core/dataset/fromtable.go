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
	task        Task
}

// A selection is what a choice picks. It is the same for every split.
type selection struct {
	choice
	labelColumn int
	inputs      featureList
	rows        []int32
	classes     []string       // nil for a regression
	classOf     map[uint64]int // by the bits of the cell
	summary     FileSummary
}

func (s Spec) selection() (*selection, error) {
	t, c := s.Table, choice{s.Label, s.Features, s.DropMissing, s.MergeLabels, s.Task}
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
	used, isQuantity := s.inputs.used(), c.task == Regress
	if c.task == TaskByData {
		s.summary.TaskReason = t.whyQuantity(s.labelColumn)
		isQuantity = s.summary.TaskReason != ""
	}
	if s.rows, err = t.completeRows(s.labelColumn, used, c.dropMissing); err != nil {
		return nil, err
	}
	if isQuantity {
		used = append(used, s.labelColumn)
	} else if err := t.classify(s); err != nil {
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
	return s.shapeOf(picked.inputs, 0, len(picked.classes), len(picked.rows), 0)
}

func (s Spec) fromTable() (*Data, error) {
	t := s.Table
	picked, err := s.selection()
	if err != nil {
		return nil, err
	}
	from := &source{columns: t.names(), features: picked.inputs}
	from.label = Label{Name: picked.summary.Label, Classes: picked.classes}
	from.row = func(i int32) []float64 { return t.row(int(i)) }
	from.place = func(i int32) string { return fmt.Sprintf("%s, row %d", t.Path, t.places[i]) }
	from.target = func(i int32) float64 {
		cell := t.row(int(i))[picked.labelColumn]
		if picked.classes == nil {
			return cell
		}
		return float64(picked.classOf[math.Float64bits(cell)])
	}
	if from.sets, err = s.split(picked.rows, nil, from.classOf()); err != nil {
		return nil, err
	}
	d, err := s.assemble(from)
	if err == nil {
		d.File = &picked.summary
	}
	return d, err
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
