package page

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/table"
)

const (
	// maxRows keeps the page of a huge sweep quick to open; summary.csv has every row.
	maxRows = 10_000
	// Past it the table keeps the rows at each end of each metric, and some spread over the rest.
	extremeRows, spreadRows = 100, 2000
)

// rowsToShow returns every row if it can, and otherwise the winner and those that sorting by any metric would put first.
func (e *Experiment) rowsToShow(summary *table.Summary) (shown []experiment.Outcomes) {
	if len(summary.Rows) <= maxRows {
		return summary.Rows
	}
	type entry struct {
		row    int
		number float64
	}
	columns, all := make([][]entry, len(summary.Header)-summary.Keys), make([]int, len(summary.Rows))
	var numbers []float64
	for i := range columns {
		columns[i] = make([]entry, 0, len(summary.Rows))
	}
	for row, repeats := range summary.Rows {
		all[row], numbers = row, summary.AppendNumbers(numbers[:0], repeats)
		for i, number := range numbers {
			if !math.IsNaN(number) {
				columns[i] = append(columns[i], entry{row, number})
			}
		}
	}
	kept := experiment.EvenlySpaced(all, spreadRows)
	if winner := slices.IndexFunc(summary.Rows, e.won); winner >= 0 {
		kept = append(kept, winner)
	}
	for _, column := range columns {
		slices.SortFunc(column, func(a, b entry) int { return cmp.Or(cmp.Compare(a.number, b.number), a.row-b.row) })
		n := min(extremeRows, len(column))
		for _, extreme := range slices.Concat(column[:n], column[len(column)-n:]) {
			kept = append(kept, extreme.row)
		}
	}
	slices.Sort(kept)
	for _, row := range slices.Compact(kept) {
		shown = append(shown, summary.Rows[row])
	}
	return shown
}

// SelectionNote says which rows the table has, if not all.
func (e *Experiment) SelectionNote() string {
	if len(e.Rows) == len(e.Configurations) {
		return ""
	}
	return e.Locale.Say("The table holds %s of the %s configurations: the %d best and worst by each metric, and an even selection of the rest. "+
		"The filter sees only these; summary.csv has them all.", diag.Grouped(len(e.Rows)), diag.Grouped(len(e.Configurations)), extremeRows)
}
