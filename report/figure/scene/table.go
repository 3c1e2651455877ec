package scene

import (
	"fmt"
	"io"
	"iter"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/table"
)

// A Table is the numbers that a figure shows, for data/NAME.csv. Each row starts with its run's values of some keys.
type Table struct {
	keys   []run.Key
	header []string
	parts  []iter.Seq[[]run.Value]
	rows   int
}

// Start names the columns, and drops any earlier rows. A figure that never calls it has no table.
func (t *Table) Start(keys []run.Key, columns ...string) {
	*t = Table{keys: keys, header: append(experiment.KeyNames(keys), columns...)}
}

// Started reports whether the figure has a table.
func (t *Table) Started() bool { return t.header != nil }

// Len is the number of rows.
func (t *Table) Len() int { return t.rows }

// Add appends a row. A cell is a string, an int or a float64. Nil, and a number that is not finite, leave it empty.
func (t *Table) Add(r *run.Run, cells ...any) { t.AddValues(r, lists.Map(cells, Value)) }

// AddValues appends a row that is already made of values.
func (t *Table) AddValues(r *run.Run, row []run.Value) {
	t.AddRows(r, 1, func(yield func([]run.Value) bool) { yield(row) })
}

// AddRows appends count rows, which are made only as they are written, since a history can be long.
func (t *Table) AddRows(r *run.Run, count int, rows iter.Seq[[]run.Value]) {
	t.rows += count
	t.parts = append(t.parts, func(yield func([]run.Value) bool) {
		start := experiment.AppendKeys(make([]run.Value, 0, len(t.header)), r, t.keys)
		for row := range rows {
			if !yield(append(start, row...)) {
				return
			}
		}
	})
}

// Value converts a cell, as [Table.Add] does.
func Value(cell any) run.Value {
	switch x := cell.(type) {
	case nil:
	case string:
		return run.TextValue(x)
	case int:
		return run.IntValue(x)
	case float64:
		if kernel.Finite(x) {
			return run.RealValue(x)
		}
	default:
		panic(fmt.Sprintf("a cell cannot hold a %T", cell))
	}
	return run.Value{}
}

// Write writes the table as CSV. It may be called after the figure is finished, so it returns a panic as an error.
func (t *Table) Write(w io.Writer) (err error) {
	defer batch.Recover(&err)
	defer Catch(&err)
	return table.WriteCSV(w, t.header, func(yield func([]run.Value) bool) {
		for _, part := range t.parts {
			for row := range part {
				if !yield(row) {
					return
				}
			}
		}
	})
}
