package infer

import (
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/lists"
)

// maxRepeatedCategories is the most values that may repeat in an identifier that is not a group.
// With so few, such as a store_id, each is a category that new rows will have too.
const maxRepeatedCategories = 20

var groupName = regexp.MustCompile(`^(?i:(.*[ _.-])?id|subject|patient|participant|.*编号|学号)$|[a-z]I[Dd]$`)

// groupFromSetting returns the group that the setting names.
func (s *Selection) groupFromSetting() (*SplitColumn, error) {
	column, err := s.findSplitColumn(GroupSetting, s.options.Group)
	if err != nil {
		return nil, err
	}
	if slices.Contains(s.listed.Columns(), column) {
		return nil, tabular.Blame("features",
			diag.Newf("the group %q cannot be a feature too: no held-out row has a value that was trained on",
				s.table.Names[column]).Hint("remove it from `features`, or set `group: false`"))
	}
	return newGroup(s.table, column), nil
}

// findGroups returns each column that is named like an identifier, and has many values that repeat.
func (s *Selection) findGroups() (groups []*SplitColumn) {
	t := s.table
	for column, name := range t.Names {
		if !groupName.MatchString(name) || column == s.labelColumn || s.isSetAsInput(column) {
			continue
		}
		if repeatedIdentifiers(t, column) <= maxRepeatedCategories {
			continue
		}
		group := newGroup(t, column)
		group.WasFound = true
		groups = append(groups, group)
	}
	return groups
}

// repeatedIdentifiers counts the values that several rows of the main file share.
// It is 0 for a column with fractions, which is a measurement whatever its name.
func repeatedIdentifiers(t *tabular.Table, column int) (repeated int) {
	gaps := gapWords(&t.Columns[column], numeric)
	rowsOfValue := map[uint64]int{} // by bits, since a word is a NaN
	for row := range int32(t.MainRows) {
		value := t.Value(row, column)
		if hasFraction(value) {
			return 0
		}
		bits := math.Float64bits(value)
		rowsOfValue[bits]++
		if rowsOfValue[bits] == 2 && !gaps.has(value) {
			repeated++
		}
	}
	return repeated
}

// newGroup ranks a column's values as NumPy's unique sorts them: as numbers if all are, and else by code point.
func newGroup(t *tabular.Table, column int) *SplitColumn {
	c := &t.Columns[column]
	group := &SplitColumn{Setting: GroupSetting, Name: c.Name, column: column}
	values := columnValues(t, column)
	gaps := gapWords(c, numeric)
	if !slices.Contains(gaps, false) { // every word is a gap
		group.Ranks = numberRanks(values)
		return group
	}
	texts := lists.Map(values, func(value float64) string {
		if c.HasTooManyWords() { // the table has not kept every word, but their bits differ
			return strconv.FormatUint(math.Float64bits(value), 16)
		}
		return c.Cell(value).Category()
	})
	group.Ranks = ranks(texts, func(row int32) bool { return gaps.has(values[row]) })
	return group
}
