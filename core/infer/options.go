// Package infer decides what the columns of a table mean: which is the label, whether that is a class or a
// quantity, and which of the others are numbers, categories or left out.
//
// A setting overrides each guess, the [Summary] tells its outcome, and where two readings are likely the result is an
// error that asks. [Select] judges by the whole file, and [Selection.Inputs] by the training rows alone.
package infer

import (
	"errors"
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/yamltext"
)

// Options are the settings that choose a table's columns, rows and classes. Those left zero are guessed.
type Options struct {
	Label       string   // a column's name or number
	Group, Time string   // likewise, or "false" for none
	Features    []string // columns or expressions
	Categorical []string
	Ignore      []string
	Missing     MissingPolicy
	MergeLabels CaseMerging
	Task        Task
}

// A Task says whether the label is a class or a quantity. The zero value leaves that to be guessed.
type Task int8

// The values of the setting task.
const (
	GuessTask Task = iota
	Classify
	Regress
)

// A MissingPolicy says what becomes of a row with a gap.
type MissingPolicy int8

// The values of the setting missing.
const (
	FillGaps MissingPolicy = iota // but drop a row with no label
	DropGaps
	RefuseGaps
)

// CaseMerging says whether labels that differ in letter case are one class.
type CaseMerging int8

// The values of the setting merge_labels.
const (
	MergeRare CaseMerging = iota // merge rare spellings, and ask about common ones
	MergeAlways
	MergeNever
)

// findColumn finds the column that a setting gives by name or by number.
func findColumn(t *tabular.Table, setting, name string) (int, error) {
	if column := tabular.FindName(t.Names, name); column >= 0 {
		return column, nil
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= len(t.Names) {
		return number - 1, nil
	}
	return 0, tabular.Blame(setting, diag.Newf("%s has no column %q", t.Path, name).Suggest(name, t.Names))
}

// findColumns is [findColumn] for a list. It reports every name that is unknown.
func findColumns(t *tabular.Table, setting string, names []string) (columns []int, err error) {
	var unknown []error
	for _, name := range names {
		column, err := findColumn(t, setting, name)
		columns = append(columns, column)
		unknown = append(unknown, err)
	}
	return columns, errors.Join(unknown...)
}

// adviseList writes a setting as it would be with some more columns in its list.
func adviseList(t *tabular.Table, setting string, now []string, more ...int) string {
	return setting + ": " + yamltext.List(slices.Concat(now, columnNames(t, more)))
}

func columnNames(t *tabular.Table, columns []int) (names []string) {
	for _, column := range columns {
		names = append(names, t.Names[column])
	}
	return names
}
