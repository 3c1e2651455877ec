package run

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sweep/core/dataset"
	"sweep/core/kernel"
	"sweep/core/nn"
)

// A Moment is what training knows at a recorded step.
type Moment struct {
	Step               int
	Cost, PreviousCost float64 // on the training set, with any penalty
	Scores             [dataset.Splits]nn.Score
	Packing            nn.Packing
	Theta, Grad        []float64
	GradNorm           float64
}

// A Column is one quantity of the history.
type Column struct {
	Quantity
	at func(m *Moment) float64
}

// Columns lists the history's quantities, the step first, apart from the gradients of single layers.
var Columns = slices.Concat([]*Column{
	{
		Quantity{Name: "iteration", Title: "iteration", Unit: Count, Doc: "The step."},
		func(m *Moment) float64 { return float64(m.Step) },
	}, {
		Quantity{Name: "cost", Title: "cost", Family: "cost", Better: Lower, Doc: "The training cost, with any penalty."},
		func(m *Moment) float64 { return m.Cost },
	},
}, scoreColumns(), []*Column{
	{
		Quantity{Name: "weight_norm", Title: "norm of the weights", Doc: "As the metric."},
		func(m *Moment) float64 { return m.Packing.Norm(m.Theta, 1, m.Packing.Depth()) },
	}, {
		Quantity{Name: "previous_cost", Title: "cost one step earlier", Family: "cost", Better: Lower,
			Doc: "`cost` one step before the record, which shows a zigzag that falls between records."},
		func(m *Moment) float64 { return m.PreviousCost },
	}, {
		Quantity{Name: "unclipped_cost", Title: "cost without clipping", Family: "cost", Better: Lower,
			Doc: "`cost`, had the cross-entropy not been clipped."},
		func(m *Moment) float64 { return min(m.Cost+m.Scores[dataset.Train].Clipped, math.MaxFloat64) },
	}, {
		Quantity{Name: "grad_norm", Title: "norm of the gradient", Family: "norm of the gradient",
			Doc: "Of the whole gradient of the update that leaves the step. `grad_norm_W1`, … give it for each layer's weights."},
		func(m *Moment) float64 { return m.GradNorm },
	},
})

func scoreColumns() (columns []*Column) {
	for split := range dataset.Splits {
		for _, s := range scores {
			if s.recorded != nil {
				columns = append(columns, &Column{s.on(split), func(m *Moment) float64 { return s.recorded(m.Scores[split]) }})
			}
		}
	}
	return columns
}

// layerColumns has the norm of each layer's dW.
var layerColumns = func() (columns []*Column) {
	for l := 1; l <= MaxLayers+1; l++ {
		columns = append(columns, &Column{
			Quantity{Name: fmt.Sprint("grad_norm_W", l), Title: fmt.Sprint("norm of dW", l), Family: "norm of the gradient",
				needs: func(r *Run) string { return unless(l <= len(r.Hidden)+1, "a layer "+strconv.Itoa(l)) }},
			func(m *Moment) float64 { return m.Packing.Norm(m.Grad, l, l) },
		})
	}
	return columns
}()

// LayerColumn is the norm of the gradient of layer l's weights.
func LayerColumn(l int) *Column { return layerColumns[l-1] }

// ColumnNamed finds a column by name, in any letter case, or returns nil.
func ColumnNamed(name string) *Column {
	for _, list := range [][]*Column{Columns, layerColumns} {
		if i := slices.IndexFunc(list, func(c *Column) bool { return strings.EqualFold(c.Name, name) }); i >= 0 {
			return list[i]
		}
	}
	return nil
}

// Columns lists what the run's history has.
func (r *Run) Columns() []*Column {
	all := slices.Concat(Columns, layerColumns[:r.Layout().Depth()])
	return slices.DeleteFunc(all, func(c *Column) bool { return c.Lack(r) != "" })
}

// A History is the records of a run, stored by column. NaN stands for no value.
type History struct {
	columns []*Column
	values  [][]float64
}

// NewHistory has that many records of zeros, and room for as many as the run can have.
func (r *Run) NewHistory(records, room int) History {
	h := History{columns: r.Columns()}
	h.values = make([][]float64, len(h.columns))
	all := make([]float64, len(h.columns)*room)
	for i := range h.values {
		h.values[i] = all[i*room:][:records:room]
	}
	return h
}

// Record appends a moment.
func (h *History) Record(m *Moment) {
	for i, c := range h.columns {
		x := c.at(m)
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

// Column returns a column's values, or nil if the run lacks it.
func (h *History) Column(name string) []float64 {
	if i := slices.IndexFunc(h.columns, func(c *Column) bool { return c.Name == name }); i >= 0 {
		return h.values[i]
	}
	return nil
}
