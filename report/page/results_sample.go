package page

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/table"
)

// A table of more than maxRows is sampled, so that the page opens quickly. summary.csv has every row.
const (
	maxRows          = 10_000
	extremeRows      = 100  // kept at each end of each metric and count
	evenlySpacedRows = 2000 // kept of the rest
)

// sampleRows returns the rows that the page shows, in the manifest's order. That is all of them, up to maxRows.
// Of more it keeps the winner, those that any sort would put first, and an even selection.
func sampleRows(summary *table.Summary, selection *experiment.Selection) []experiment.Outcomes {
	if len(summary.Rows) <= maxRows {
		return summary.Rows
	}
	all := make([]int, len(summary.Rows))
	for i := range all {
		all[i] = i
	}
	kept := experiment.EvenlySpaced(all, evenlySpacedRows)
	if winner := slices.IndexFunc(summary.Rows, selection.Won); winner >= 0 {
		kept = append(kept, winner)
	}
	for _, column := range summary.Columns {
		if column.Kind != table.KeyColumn {
			kept = append(kept, extremesOf(summary, column)...)
		}
	}
	slices.Sort(kept)
	var rows []experiment.Outcomes
	for _, i := range slices.Compact(kept) {
		rows = append(rows, summary.Rows[i])
	}
	return rows
}

// extremesOf returns the indexes of the rows that have the lowest and the highest numbers in a column.
func extremesOf(summary *table.Summary, column table.Column) []int {
	numbers := make([]float64, len(summary.Rows))
	indexes := make([]int, 0, len(summary.Rows))
	for i, repeats := range summary.Rows {
		numbers[i] = summary.Number(repeats, column)
		if !math.IsNaN(numbers[i]) {
			indexes = append(indexes, i)
		}
	}
	slices.SortFunc(indexes, func(a, b int) int { return cmp.Or(cmp.Compare(numbers[a], numbers[b]), a-b) })
	n := min(extremeRows, len(indexes))
	return slices.Concat(indexes[:n], indexes[len(indexes)-n:])
}
