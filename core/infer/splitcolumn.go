package infer

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/yamltext"
)

// The settings that name a [SplitColumn].
const (
	GroupSetting = "group"
	TimeSetting  = "time"
)

// A SplitColumn is a table's group or its time. Rows that share a value in it stay in one set.
type SplitColumn struct {
	Setting  string // GroupSetting or TimeSetting
	Name     string // of the column
	WasFound bool   // and not set
	// Ranks has, for each row of the table, the index of its value among the sorted distinct values; −1 for a gap.
	Ranks []int32

	column int
}

// IsTime reports whether there is a split column, and it is the time.
func (c *SplitColumn) IsTime() bool { return c != nil && c.Setting == TimeSetting }

// IsGroup reports whether there is a split column, and it is the group.
func (c *SplitColumn) IsGroup() bool { return c != nil && c.Setting == GroupSetting }

// isOff reports whether the setting group or time says that there is none.
func isOff(value string) bool { return strings.EqualFold(value, "false") }

func namesColumn(value string) bool { return value != "" && !isOff(value) }

// chooseSplitColumn returns the group or the time that is set, else the one that is found, else nil.
func (s *Selection) chooseSplitColumn() (*SplitColumn, error) {
	group, time := s.options.Group, s.options.Time
	switch {
	case namesColumn(group) && namesColumn(time):
		return nil, tabular.Blame(TimeSetting, diag.Newf("the rows can be split by group or by time, but not by both").
			Hint("keep `group` to score on new groups, or `time` to score on later rows"))
	case namesColumn(group):
		return s.groupFromSetting()
	case namesColumn(time):
		return s.timeFromSetting()
	}

	var found []*SplitColumn
	if !isOff(group) {
		found = s.findGroups()
	}
	if !isOff(time) {
		column, err := s.findTime()
		if err != nil {
			return nil, err
		}
		if column != nil {
			found = append(found, column)
		}
	}
	switch len(found) {
	case 0:
		return nil, nil
	case 1:
		return found[0], nil
	}
	return nil, s.splitQuestion(found)
}

// splitQuestion asks which of several columns the rows are to be split by. A time can only be the last.
func (s *Selection) splitQuestion(found []*SplitColumn) error {
	var names, choices []string
	for _, c := range found {
		name := tabular.Quote(c.Name).String()
		purpose := "on rows with a new " + name
		if c.IsTime() {
			purpose = "on the latest rows"
		}
		names = append(names, name)
		choices = append(choices, "`"+c.Setting+": "+yamltext.Scalar(c.Name)+"` to score "+purpose)
	}
	atRandom := "`group: false`"
	if found[len(found)-1].IsTime() {
		atRandom += " and `time: false`"
	}
	return tabular.Blame(GroupSetting,
		diag.Newf("%s: the rows could be split by %s", s.table.Path, strings.Join(names, " or by ")).
			Hint("set %s, or %s to split them at random", strings.Join(choices, ", "), atRandom))
}

// findSplitColumn finds the column that the setting group or time names.
func (s *Selection) findSplitColumn(setting, name string) (int, error) {
	column, err := findColumn(s.table, setting, name)
	if err == nil && column == s.labelColumn {
		err = tabular.Blame(setting, diag.Newf("the label %q cannot be the %s too", s.Label.Name, setting).
			Hint("name another column, or set `label`"))
	}
	return column, err
}

// isSetAsInput reports whether a setting asks for a column as an input, which keeps it from being found as
// the group or the time.
func (s *Selection) isSetAsInput(column int) bool {
	return s.isSetCategorical(column) || slices.Contains(s.listed.Columns(), column)
}

// ranks returns each value's index among the sorted distinct values, or −1 where the row has a gap.
func ranks[T cmp.Ordered](values []T, isGap func(row int32) bool) []int32 {
	rankOf := map[T]int32{}
	for row, value := range values {
		if !isGap(int32(row)) {
			rankOf[value] = 0
		}
	}
	for rank, value := range slices.Sorted(maps.Keys(rankOf)) {
		rankOf[value] = int32(rank)
	}
	result := make([]int32, len(values))
	for row, value := range values {
		result[row] = -1
		if !isGap(int32(row)) {
			result[row] = rankOf[value]
		}
	}
	return result
}

// numberRanks is [ranks] of numbers, among which a gap is NaN.
func numberRanks(numbers []float64) []int32 {
	return ranks(numbers, func(row int32) bool { return math.IsNaN(numbers[row]) })
}

// columnValues returns a column's value in every row.
func columnValues(t *tabular.Table, column int) []float64 {
	return lists.Map(lists.UpTo[int32](t.Rows()), func(row int32) float64 { return t.Value(row, column) })
}

// checkTestFile refuses a test file that shares a group with the main file, or does not follow it in time.
func (s *Selection) checkTestFile() error {
	t, by := s.table, s.SplitBy
	if by == nil || t.TestPath == "" || t.Columns[by.column].AbsentFromTest {
		return nil
	}
	mainRows, testRows := s.RowsByFile()
	inMainFile := map[int32]bool{}
	latest := int32(-1)
	for _, row := range mainRows {
		inMainFile[by.Ranks[row]] = true
		latest = max(latest, by.Ranks[row])
	}
	for _, row := range testRows {
		rank := by.Ranks[row]
		switch {
		case by.IsGroup() && rank >= 0 && inMainFile[rank]:
			return tabular.Blame("test_dataset",
				diag.Newf("%s: this group has rows in %s too", t.CellPlace(row, by.column), t.Path).
					Hint("keep each group in one file, or set `group: false` to score on groups that were trained on"))
		case by.IsTime() && rank <= latest:
			return tabular.Blame("test_dataset",
				diag.Newf("%s: this time is not after the latest in %s", t.CellPlace(row, by.column), t.Path).
					Hint("keep the latest rows for the test file, or set `time: false` to score on these"))
		}
	}
	return nil
}
