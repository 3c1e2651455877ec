package run

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/words"
)

// A StepRecord is what training knows at a recorded step.
type StepRecord struct {
	Step               int
	Cost, PreviousCost float64 // on the training set, with any penalty
	BatchCost, Rate    float64
	Scores             [dataset.Splits]nn.Score
	Unit               float64 // of a scaled target
	Packing            nn.Packing
	Theta, Grad        []float64
	GradNorm           float64
}

// A Column is one quantity of the history.
type Column struct {
	Quantity
	at      func(m *StepRecord) float64
	formula *formula[*Column] // in place of at
}

// Columns lists the history's quantities, the step first, apart from the gradients of single layers.
var Columns = slices.Concat([]*Column{
	{
		Quantity: Quantity{Name: "iteration", Title: words.Say("iteration"), Unit: Count, Doc: "The step."},
		at:       func(m *StepRecord) float64 { return float64(m.Step) },
	}, {
		Quantity: Quantity{Name: "cost", Title: words.Say("cost"), Family: "cost", Better: Lower, Doc: "The training cost, with any penalty."},
		at:       func(m *StepRecord) float64 { return m.Cost },
	},
}, scoreColumns(), []*Column{
	{
		Quantity: Quantity{Name: "weight_norm", Title: words.Say("norm of the weights"), Tasks: NetworkTasks, Doc: "As the metric."},
		at:       func(m *StepRecord) float64 { return m.Packing.Norm(m.Theta, 1, m.Packing.Depth()) },
	}, {
		Quantity: Quantity{Name: "previous_cost", Title: words.Say("cost one step earlier"), Family: "cost", Better: Lower,
			Doc: "`cost` one step before the record, which shows a zigzag that falls between records. With mini-batches it costs a pass over the data, so unless `record_every` is 1 it is empty for those with `epochs`, or with over 10⁷ training rows × parameters."},
		at: func(m *StepRecord) float64 { return m.PreviousCost },
	}, {
		Quantity: Quantity{Name: "unclipped_cost", Title: words.Say("cost without clipping"), Family: "cost", Better: Lower,
			Doc: "`cost`, had the cross-entropy not been clipped."},
		at: func(m *StepRecord) float64 { return min(m.Cost+m.Scores[dataset.Train].Clipped, math.MaxFloat64) },
	}, {
		Quantity: Quantity{Name: "batch_cost", Title: words.Say("cost of the batch"), Family: "cost", Better: Lower,
			Doc: "The cost of the batch that leaves the step, with its dropout and any penalty."},
		at: func(m *StepRecord) float64 { return m.BatchCost },
	}, {
		Quantity: Quantity{Name: "learning_rate", Title: words.Say("learning rate α"), Doc: "Of the update that leaves the step, after `schedule` and `warmup`."},
		at:       func(m *StepRecord) float64 { return m.Rate },
	}, {
		Quantity: Quantity{Name: "grad_norm", Title: words.Say("norm of the gradient"), Family: "norm of the gradient",
			Doc: "Of the whole gradient of the update that leaves the step, before `clip_norm`. `grad_norm_W1`, … give it for each layer's weights."},
		at: func(m *StepRecord) float64 { return m.GradNorm },
	},
})

func scoreColumns() (columns []*Column) {
	for split := range dataset.Splits {
		for _, s := range scores {
			if s.recorded != nil {
				columns = append(columns, &Column{Quantity: s.on(split), at: func(m *StepRecord) float64 { return s.recorded(m.Scores[split], m.Unit) }})
			}
		}
	}
	return columns
}

// HasPreviousCost reports whether the column previous_cost is worth filling.
func (r *Run) HasPreviousCost() bool {
	free := r.StepsPerEpoch() == 1 || r.RecordEvery == 1
	return free || r.Epochs < 0 && r.Shape.Rows[dataset.Train]*r.Architecture().Count() <= 1e7
}

// layerColumns has the norm of each layer's dW.
var layerColumns = func() (columns []*Column) {
	for l := 1; l <= MaxLayers+1; l++ {
		columns = append(columns, &Column{
			Quantity: Quantity{Name: fmt.Sprint("grad_norm_W", l), Title: words.Say("norm of dW%d", l), Family: "norm of the gradient", Tasks: NetworkTasks,
				needs: func(r *Run) words.Phrase { return sayUnless(l <= len(r.Hidden)+1, "a layer %d", l) }},
			at: func(m *StepRecord) float64 { return m.Packing.Norm(m.Grad, l, l) },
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

// ColumnNames lists the names in [Columns].
func ColumnNames() (names []string) {
	for _, c := range Columns {
		names = append(names, c.Name)
	}
	return names
}

// A columnChoice is all that decides which columns a run has.
type columnChoice struct {
	task   Task
	layers int
	sets   [dataset.Splits]bool
}

var chosenColumns memo[columnChoice, []*Column]

// Columns lists what the run's history has.
func (r *Run) Columns() []*Column {
	choice := columnChoice{task: r.Task(), layers: len(r.Hidden) + 1}
	for split, rows := range r.Shape.Rows {
		choice.sets[split] = rows > 0
	}
	columns, _ := chosenColumns.get(choice, func() ([]*Column, error) { // which cannot fail
		return slices.DeleteFunc(slices.Concat(Columns, layerColumns[:choice.layers]), func(c *Column) bool { return c.MissingRequirement(r) != nil }), nil
	})
	return columns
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
func (h *History) Record(m *StepRecord) {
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

// Of returns a column's values, which a formula computes, or nil if the run lacks it.
func (h *History) Of(c *Column) []float64 {
	if c.formula == nil {
		return h.Column(c.Name)
	}
	operands := map[*Column][]float64{}
	for _, operand := range c.formula.operands {
		if operands[operand] = h.Column(operand.Name); operands[operand] == nil {
			return nil
		}
	}
	values := make([]float64, h.Len())
	for i := range values {
		values[i] = c.formula.at(func(operand *Column) float64 { return operands[operand][i] })
	}
	return values
}

// Column returns a column's values, or nil if the run lacks it.
func (h *History) Column(name string) []float64 {
	if i := slices.IndexFunc(h.columns, func(c *Column) bool { return c.Name == name }); i >= 0 {
		return h.values[i]
	}
	return nil
}
