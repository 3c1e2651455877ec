package run

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/kernel"
)

// A History is the records of a run, stored by column. NaN stands for no value.
type History struct {
	columns []*Column
	values  [][]float64 // for each column, its value in each record
}

// NewHistory returns a history with that many records of zeros, which can grow to capacity without being copied.
func (r *Run) NewHistory(records, capacity int) History {
	columns := r.Columns()
	values := make([][]float64, len(columns))
	storage := make([]float64, len(columns)*capacity)
	for i := range values {
		values[i] = storage[i*capacity:][:records:capacity]
	}
	return History{columns: columns, values: values}
}

// Record appends one value to each column. A value that is not finite is stored as NaN.
func (h *History) Record(record *StepRecord) {
	for i, column := range h.columns {
		x := column.measure(record)
		if !kernel.Finite(x) {
			x = math.NaN()
		}
		h.values[i] = append(h.values[i], x)
	}
}

// Len is the number of records.
func (h *History) Len() int { return len(h.values[0]) }

// Steps returns the step of each record.
func (h *History) Steps() []float64 { return h.values[0] }

// Of returns a column's value in each record, or nil if the run lacks the column.
func (h *History) Of(column *Column) []float64 {
	if column.formula != nil {
		return h.evaluate(column.formula)
	}
	if i := slices.Index(h.columns, column); i >= 0 {
		return h.values[i]
	}
	return nil
}

// evaluate computes a formula in each record, or returns nil if the run lacks one of its columns.
func (h *History) evaluate(f *formula[*Column]) []float64 {
	operands := map[*Column][]float64{}
	for _, column := range f.operands {
		operands[column] = h.Of(column)
		if operands[column] == nil {
			return nil
		}
	}
	values := make([]float64, h.Len())
	for i := range values {
		values[i] = f.evaluate(func(column *Column) float64 { return operands[column][i] })
	}
	return values
}
