package encode

import (
	"fmt"
	"math"

	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/humanize"
)

// A Range is the least and the greatest of a column's numbers in the training rows.
type Range [2]float64

// ranges returns the range of each of some columns, over some rows. It is nil where they have no number.
func ranges(columns []int, rows []int32, row func(int32) []float64) []*Range {
	found := make([]*Range, len(columns))
	for _, i := range rows {
		cells := row(i)
		for k, column := range columns {
			switch x, r := cells[column], found[k]; {
			case tabular.IsWord(x):
			case r == nil:
				found[k] = &Range{x, x}
			case x < r[0]:
				r[0] = x
			case x > r[1]:
				r[1] = x
			}
		}
	}
	return found
}

// farLimits returns the numbers beyond which a value is far outside the range: by over half its width.
// Without a range, none is.
func (r *Range) farLimits() (low, high float64) {
	if r == nil {
		return math.Inf(-1), math.Inf(1)
	}
	margin := max((r[1]-r[0])/2, roundingError*math.Abs(r[0]))
	return r[0] - margin, r[1] + margin
}

// outliers counts the rows that have a number far outside its column's range.
type outliers struct {
	rows     int
	lastRow  int
	examples []string // of the first few
}

func (o *outliers) add(row int, column *Column, x float64) {
	const maxExamples = 5
	if row == o.lastRow {
		return
	}
	o.lastRow = row
	o.rows++
	if len(o.examples) < maxExamples {
		o.examples = append(o.examples, fmt.Sprintf("row %d (%s is %.7g, against %.7g to %.7g)",
			row, tabular.Quote(column.Name), x, column.Range[0], column.Range[1]))
	}
}

// list names the first rows, and counts the others.
func (o *outliers) list() string {
	list := humanize.List(o.examples, len(o.examples))
	if others := o.rows - len(o.examples); others > 0 {
		list += fmt.Sprintf(" and %s more", humanize.Int(others))
	}
	return list
}
