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
	Label encode.Label // without its scaling, which the training rows decide
	Rows  []int32      // those that are used, in order

	table       *tabular.Table
	options     Options
	labelColumn int
	ignored     []int           // the columns that `ignore` lists
	categorical []int           // the columns that `categorical` lists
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
	if err := s.chooseCandidates(); err != nil {
		return nil, err
	}

	isQuantity := options.Task == Regress
	if options.Task == GuessTask && !s.isSetCategorical(s.labelColumn) {
		s.summary.TaskReason = whyQuantity(t, s.labelColumn)
		isQuantity = s.summary.TaskReason != nil
	}
	s.Rows, err = s.completeRows(isQuantity)
	if err != nil {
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

// chooseCandidates parses the features, or without any takes every column but the label, margins and row numbers.
func (s *Selection) chooseCandidates() error {
	t := s.table
	candidates, err := encode.ParseFeatures(s.options.Features, t.Names)
	if err != nil {
		return err
	}
	if slices.Contains(candidates.Columns(), s.labelColumn) {
		return tabular.Blame("features",
			diag.Newf("the label %q cannot be a feature too: the network would be given the answer", s.Label.Name).
				Hint("remove it from `features`, or choose another `label`"))
	}
	for i, name := range t.Names {
		if !s.listsFeatures() && i != s.labelColumn && !t.IsMargin(i) {
			candidates = append(candidates, encode.Feature{Name: name, Column: i})
		}
	}
	candidates = slices.DeleteFunc(candidates, func(f encode.Feature) bool {
		return slices.ContainsFunc(f.Columns(), s.isIgnored)
	})
	s.candidates, s.summary.RowNumberColumns = s.dropRowNumbers(candidates, lists.UpTo[int32](t.MainRows))
	return nil
}
