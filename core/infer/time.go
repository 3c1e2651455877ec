package infer

import (
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/lists"
)

// minFoundTimes is the fewest different dates that are found as the time. Fewer may be in order by
// chance, and are too few for a test set and five folds.
const minFoundTimes = 10

// timeFromSetting returns the time that the setting names.
func (s *Selection) timeFromSetting() (*SplitColumn, error) {
	t := s.table
	name, order := tabular.CutDateOrder(s.options.Time)
	column, err := s.findSplitColumn(TimeSetting, name)
	if err != nil {
		return nil, err
	}
	if t.Columns[column].DateOrder != tabular.NotDates {
		time, err := newTimeOfDates(t, column, order)
		if err != nil {
			return nil, tabular.Blame(TimeSetting, err)
		}
		return time, nil
	}
	if err := findStrayWord(t, column, lists.UpTo[int32](t.Rows()), "the time"); err != nil {
		return nil, tabular.Blame(TimeSetting, err.Hint("name a column of numbers, or of dates such as 2004-03-10"))
	}
	time := &SplitColumn{Setting: TimeSetting, Name: t.Names[column], column: column}
	time.Ranks = numberRanks(columnValues(t, column))
	if slices.Max(time.Ranks[:t.MainRows]) < 0 {
		return nil, tabular.Blame(TimeSetting, diag.Newf("%s: the time %q is empty in every row", t.Path, time.Name))
	}
	return time, nil
}

// newTimeOfDates ranks a column of dates. It asks whether the day comes first only if that changes their order.
func newTimeOfDates(t *tabular.Table, column int, order tabular.DateOrder) (*SplitColumn, error) {
	time := &SplitColumn{Setting: TimeSetting, Name: t.Names[column], column: column}
	times, err := t.Times(column, order)
	if err == nil {
		time.Ranks = numberRanks(times)
		return time, nil
	}
	if order != tabular.UnsettledOrder || t.Columns[column].DateOrder != tabular.UnsettledOrder {
		return nil, err
	}
	dayFirst, dayErr := newTimeOfDates(t, column, tabular.DayFirst)
	monthFirst, monthErr := newTimeOfDates(t, column, tabular.MonthFirst)
	if dayErr != nil || monthErr != nil || !slices.Equal(dayFirst.Ranks, monthFirst.Ranks) {
		return nil, err
	}
	return dayFirst, nil
}

// findTime returns the first column of dates that the main file is sorted by, or nil.
func (s *Selection) findTime() (*SplitColumn, error) {
	t := s.table
	for column := range t.Columns {
		order := t.Columns[column].DateOrder
		if order == tabular.NotDates || column == s.labelColumn || s.isSetAsInput(column) {
			continue
		}
		isSorted := isSortedByDates(t, column, order)
		if order == tabular.UnsettledOrder {
			isSorted = isSortedByDates(t, column, tabular.DayFirst) || isSortedByDates(t, column, tabular.MonthFirst)
		}
		if !isSorted {
			continue
		}
		time, err := newTimeOfDates(t, column, order)
		if err != nil {
			return nil, tabular.Blame(TimeSetting, err)
		}
		time.WasFound = true
		return time, nil
	}
	return nil, nil
}

// isSortedByDates reports whether nine in ten rows of the main file have a date in a column, and those rise or fall.
func isSortedByDates(t *tabular.Table, column int, order tabular.DateOrder) bool {
	times, err := t.Times(column, order)
	if err != nil {
		return false
	}
	times = lists.Filter(times[:t.MainRows], func(time float64) bool { return !tabular.IsWord(time) })
	if 10*len(times) < 9*t.MainRows {
		return false
	}
	times = slices.Compact(times)
	return len(times) >= minFoundTimes && isMonotonic(times)
}

// isMonotonic reports whether some numbers never fall, or never rise.
func isMonotonic(numbers []float64) bool {
	reversed := slices.Clone(numbers)
	slices.Reverse(reversed)
	return slices.IsSorted(numbers) || slices.IsSorted(reversed)
}
