package figure

import (
	"iter"
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A record is one step of a configuration's history, over the repeats that are still running.
type record struct {
	step, time float64 // time is in the unit of the axis
	running    int
	experiment.MedianRange
	// band also takes in the cost one step before the record.
	band             canvas.Extent
	zigzags, clipped bool
}

// A trace is what one run recorded.
type trace struct {
	values []float64
	// Only for the training cost.
	previous, cost, unclipped []float64
}

// A lineSubject is the repeats and the column of one line.
type lineSubject struct {
	first   *experiment.Outcome
	repeats int
	column  *run.Column
}

// records keeps those of many repeats, since their histories may have to come from the cache.
func (c *chart) records(repeats experiment.Outcomes, column *run.Column) iter.Seq[record] {
	if len(repeats) == 0 || len(repeats) < repeats[0].Records() {
		return c.readRecords(repeats, column)
	}
	subject := lineSubject{&repeats[0], len(repeats), column}
	if c.recorded == nil {
		c.recorded = map[lineSubject][]record{}
	}
	if c.recorded[subject] == nil {
		c.recorded[subject] = slices.Collect(c.readRecords(repeats, column))
	}
	return slices.Values(c.recorded[subject])
}

// readRecords passes over a history without copying it, since it may have millions of steps.
func (c *chart) readRecords(repeats experiment.Outcomes, column *run.Column) iter.Seq[record] {
	return func(yield func(record) bool) {
		var steps []float64
		var stepsPerUnit float64
		traces := make([]trace, len(repeats))
		for i, o := range repeats {
			history, t := c.result(o).History, &traces[i]
			t.values = history.Of(column)
			if len(t.values) > len(steps) {
				steps, stepsPerUnit = history.Steps(), c.stepsPerUnit(o)
			}
			if column.Name == "cost" {
				t.previous = history.Column("previous_cost")
			}
			if column.Family == run.Cost.Family && column.Split == dataset.Train && column.Name != "unclipped_cost" {
				t.cost, t.unclipped = history.Column("cost"), history.Column("unclipped_cost")
			}
		}
		values := make([]float64, 0, len(traces))
		for i, step := range steps {
			r, clipped := record{step: step, time: step / stepsPerUnit}, 0
			values = values[:0]
			for _, t := range traces {
				if i >= len(t.values) || !kernel.Finite(t.values[i]) {
					continue
				}
				values = append(values, t.values[i])
				// Where every step is recorded, the line shows the zigzag itself. A steady fall is none.
				if t.previous != nil && i > 0 && step-steps[i-1] > 1 && !(t.values[i-1] > t.previous[i] && t.previous[i] > t.values[i]) {
					r.band.Add(t.previous[i])
					r.zigzags = r.zigzags || math.Abs(t.previous[i]-t.values[i]) > visibly*math.Abs(t.values[i])
				}
				if t.unclipped != nil && t.unclipped[i]-t.cost[i] > visibly*math.Abs(t.cost[i]) {
					clipped++
				}
			}
			slices.Sort(values)
			r.running, r.MedianRange, r.clipped = len(values), experiment.MedianRangeOf(values), clipped > 0 && 2*clipped >= len(values)
			r.band.Add(r.Min, r.Max)
			if !yield(r) {
				return
			}
		}
	}
}

// visibly is the share by which two costs must differ for a figure to point it out.
const visibly = 0.03
