package infer

import (
	"errors"
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/lists"
)

// A Selection is the label, rows and candidate features that some [Options] choose from a table.
// It is the same for every split of the rows, and read-only.
type Selection struct {
	Label   encode.Label // without its scaling, which the training rows decide
	Rows    []int32      // those that are used, in order
	SplitBy *SplitColumn // nil if there is neither a group nor a time

	table       *tabular.Table
	options     Options
	labelColumn int
	ignored     []int           // the columns that `ignore` lists
	categorical []int           // the columns that `categorical` lists
	listed      encode.Features // those that `features` lists
	candidates  encode.Features // those that are listed, or else every column that is not ruled out
	classOf     map[uint64]int  // by the bits of the label's value
	labelErr    error           // held back, to be reported with the features' errors
	summary     Summary
}

// Select chooses a table's label, task, rows, classes and candidate features.
func Select(t *tabular.Table, options Options) (s *Selection, err error) {
	s = &Selection{table: t, options: options}
	var ignoreErr, categoricalErr error
	s.ignored, ignoreErr = findColumns(t, "ignore", options.Ignore)
	s.categorical, categoricalErr = findColumns(t, "categorical", options.Categorical)
	if err := errors.Join(ignoreErr, categoricalErr); err != nil {
		return nil, err
	}
	if err := s.chooseLabel(); err != nil {
		return nil, err
	}
	if err := s.parseFeatures(); err != nil {
		return nil, err
	}
	s.SplitBy, err = s.chooseSplitColumn()
	if err != nil {
		return nil, err
	}
	s.chooseCandidates()
	if err := s.checkGapCodes(); err != nil {
		return nil, err
	}

	task, reason, err := s.chooseTask()
	if err != nil {
		return nil, err
	}
	s.summary.TaskReason = reason
	isQuantity := task == Regress
	s.Rows, err = s.completeRows(isQuantity)
	if err != nil {
		return nil, err
	}
	if err := s.checkTestFile(); err != nil {
		return nil, err
	}
	if isQuantity {
		s.labelErr = s.checkQuantity()
	} else {
		s.labelErr = s.findClasses()
	}
	s.summarize()
	return s, nil
}

// RowsByFile divides the selection's rows into those of the main file and those of the test file.
func (s *Selection) RowsByFile() (mainRows, testRows []int32) {
	n, _ := slices.BinarySearch(s.Rows, int32(s.table.MainRows))
	return s.Rows[:n], s.Rows[n:]
}

// Target returns the class of one of the selection's rows, counted from 0, or its quantity.
func (s *Selection) Target(row int32) float64 {
	value := s.table.Value(row, s.labelColumn)
	if s.Label.Classes == nil {
		return value
	}
	return float64(s.classOf[math.Float64bits(value)])
}

func (s *Selection) isSetCategorical(column int) bool { return slices.Contains(s.categorical, column) }

func (s *Selection) isIgnored(column int) bool { return slices.Contains(s.ignored, column) }

// listsFeatures reports whether the features are set, so that no column may be left out by a guess.
func (s *Selection) listsFeatures() bool { return len(s.options.Features) > 0 }

// isListedFeature reports whether the setting features names a column.
func (s *Selection) isListedFeature(column int) bool {
	return slices.Contains(s.options.Features, s.table.Names[column])
}

// parseFeatures reads the setting features.
func (s *Selection) parseFeatures() (err error) {
	s.listed, err = encode.ParseFeatures(s.options.Features, s.table.Names)
	if err == nil && slices.Contains(s.listed.Columns(), s.labelColumn) {
		return tabular.Blame("features",
			diag.Newf("the label %q cannot be a feature too: the network would be given the answer", s.Label.Name).
				Hint("remove it from `features`, or choose another `label`"))
	}
	return err
}

// chooseCandidates takes the listed features, or without any, every column but the label, group, margins and row numbers.
func (s *Selection) chooseCandidates() {
	t := s.table
	candidates := s.listed
	for i, name := range t.Names {
		isGroup := s.SplitBy.IsGroup() && i == s.SplitBy.column
		if !s.listsFeatures() && i != s.labelColumn && !isGroup && !t.IsMargin(i) {
			candidates = append(candidates, encode.Feature{Name: name, Column: i})
		}
	}
	candidates = lists.Filter(candidates, func(f encode.Feature) bool {
		return !slices.ContainsFunc(f.Columns(), s.isIgnored)
	})
	s.candidates, s.summary.RowNumberColumns = s.dropRowNumbers(candidates, lists.UpTo[int32](t.MainRows))
}
