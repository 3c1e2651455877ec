package infer

import (
	"errors"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/tabular"
)

// Inputs are the features that the training rows keep of a selection's candidates, and the columns that they leave out.
type Inputs struct {
	Numeric     encode.Features
	Categorical []int // columns

	rowNumbers, freeText, nearlyEmpty, dates []string
}

// Inputs judges the candidates by the training rows, which must be in order.
// Its error lists every column that cannot be used, the label too.
func (s *Selection) Inputs(rows []int32) (in Inputs, err error) {
	t := s.table
	var candidates encode.Features
	candidates, in.rowNumbers = s.dropRowNumbers(s.candidates, rows)
	roles := map[int]role{}
	for _, column := range candidates.Columns() {
		roles[column] = s.roleOf(column, rows)
	}

	faults := []error{s.labelErr}
	for _, f := range candidates {
		switch role := roles[f.Column]; {
		case f.IsExpression():
			in.Numeric = append(in.Numeric, f)
			faults = append(faults, s.checkExpression(f, roles)...)
		case role == numeric:
			in.Numeric = append(in.Numeric, f)
		case role == categorical:
			in.Categorical = append(in.Categorical, f.Column)
		case role == freeText && s.listsFeatures():
			faults = append(faults, tabular.Blame("features",
				diag.Newf("%q is free text: too many of its values differ for them to be categories", f.Name).
					Hint("take it out of `features`, or insist with `%s`",
						adviseList(t, "categorical", s.options.Categorical, f.Column))))
		case role == freeText:
			in.freeText = append(in.freeText, f.Name)
		case role == dates:
			in.dates = append(in.dates, f.Name)
		default:
			in.nearlyEmpty = append(in.nearlyEmpty, f.Name)
		}
	}

	var numericColumns []int
	for _, column := range candidates.Columns() {
		if roles[column].isInput() && t.Columns[column].AbsentFromTest {
			faults = append(faults, tabular.Blame("test_dataset",
				diag.Newf("%s has no column %q", t.TestPath, t.Names[column]).
					Hint("give it the same name in both files, or leave it out with `%s`",
						adviseList(t, "ignore", s.options.Ignore, column))))
		}
		if roles[column] == numeric {
			numericColumns = append(numericColumns, column)
		}
	}
	faults = slices.Concat(faults, s.checkStrayWords(numericColumns), s.checkSeparators(numericColumns))

	err = errors.Join(faults...)
	if err == nil && len(in.Numeric)+len(in.Categorical) == 0 {
		err = s.noFeatureError(in)
	}
	return in, err
}

// checkExpression refuses each column of an expression that is not numeric.
func (s *Selection) checkExpression(f encode.Feature, roles map[int]role) (faults []error) {
	for _, column := range f.Columns() {
		if roles[column] != numeric {
			faults = append(faults, tabular.Blame("features",
				diag.Newf("the feature %q needs numbers, and %q is not a column of numbers", f.Name, s.table.Names[column]).
					Hint("list a column of categories by itself")))
		}
	}
	return faults
}

func (s *Selection) noFeatureError(in Inputs) error {
	err := diag.Newf("%s has no column to use as a feature", s.table.Path)
	rowNumbers := slices.Concat(s.summary.RowNumberColumns, in.rowNumbers)
	switch {
	case len(in.freeText) > 0:
		err.Hint("free text is left out: %s. If the cells are split wrongly, set `delimiter`",
			tabular.FirstFew(in.freeText, tabular.Quote))
	case len(in.dates) > 0:
		err.Hint("dates are left out: %s. Add columns to predict from, such as the month or earlier values",
			tabular.FirstFew(in.dates, tabular.Quote))
	case len(rowNumbers) > 0:
		err.Hint("a column that only numbers the rows is left out unless `features` names it: %s",
			tabular.FirstFew(rowNumbers, tabular.Quote))
	case len(s.options.Ignore) > 0:
		err.Hint("list fewer columns under `ignore`")
	}
	return tabular.Blame("dataset", err)
}
