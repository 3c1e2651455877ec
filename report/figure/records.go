package figure

import (
	"iter"
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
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

// A trace is a copy of a part of one run's history, so that the rest need not stay in memory.
type trace struct {
	values   []float64
	last     float64   // the value of the history's last record
	previous []float64 // the cost one step before each record where that shows a zigzag, and NaN elsewhere
	clipped  []bool
}

// maxHeldValues bounds the values of a line's repeats that are in memory at once.
const maxHeldValues = 10_000_000

// A lineSubject is the repeats and the column of one line.
type lineSubject struct {
	first   *experiment.Outcome
	repeats int
	column  *run.Column
}

// records keeps those of many repeats, since their histories may have to come from the cache.
func (c *chart) records(repeats experiment.Outcomes, column *run.Column) iter.Seq[record] {
	if len(repeats) == 0 || 100*len(repeats) < repeats[0].RecordCount() {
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

// readRecords summarises the repeats a range of records at a time.
func (c *chart) readRecords(repeats experiment.Outcomes, column *run.Column) iter.Seq[record] {
	counted := lists.Filter(repeats, func(o experiment.Outcome) bool { return !o.Diverged() })
	allDiverged := counted == nil
	if allDiverged {
		counted = repeats
	}
	size := max(1, maxHeldValues/len(counted))
	return func(yield func(record) bool) {
		for first := 0; ; first += size {
			var steps []float64
			var stepsPerUnit float64
			var traces []trace
			more := false
			for _, o := range counted {
				history := &c.result(o).History
				all := history.Of(column)
				if len(all) == 0 {
					continue
				}
				from, to := min(first, len(all)), min(first+size, len(all))
				more = more || to < len(all)
				t := trace{values: slices.Clone(all[from:to]), last: all[len(all)-1]}
				if len(t.values) > len(steps) {
					steps, stepsPerUnit = slices.Clone(history.Steps()[from:to]), c.stepsPerUnit(o)
				}
				if column == run.CostColumn && o.RecordEvery > 1 {
					previous := history.Of(run.PreviousCostColumn)
					for i := from; i < to; i++ {
						x := math.NaN()
						if i > 0 && history.Steps()[i]-history.Steps()[i-1] > 1 && !(all[i-1] > previous[i] && previous[i] > all[i]) {
							x = previous[i]
						}
						t.previous = append(t.previous, x)
					}
				}
				if column.Family == run.Cost.Family && column.Split == dataset.Train && column != run.UnclippedCostColumn {
					cost, unclipped := history.Of(run.CostColumn), history.Of(run.UnclippedCostColumn)
					for i := from; i < to && unclipped != nil; i++ {
						t.clipped = append(t.clipped, unclipped[i]-cost[i] > visibly*math.Abs(cost[i]))
					}
				}
				traces = append(traces, t)
			}
			values := make([]float64, 0, len(traces))
			for i, step := range steps {
				r, clipped := record{step: step, time: step / stepsPerUnit}, 0
				values = values[:0]
				for _, t := range traces {
					if i >= len(t.values) {
						if allDiverged {
							return
						}
						if kernel.Finite(t.last) {
							values = append(values, t.last)
						}
						continue
					}
					if !kernel.Finite(t.values[i]) {
						continue
					}
					r.running++
					values = append(values, t.values[i])
					if t.previous != nil {
						r.band.Add(t.previous[i])
						r.zigzags = r.zigzags || math.Abs(t.previous[i]-t.values[i]) > visibly*math.Abs(t.values[i])
					}
					if t.clipped != nil && t.clipped[i] {
						clipped++
					}
				}
				slices.Sort(values)
				r.MedianRange, r.clipped = experiment.MedianRangeOf(values), clipped > 0 && 2*clipped >= len(values)
				r.band.Add(r.Min, r.Max)
				if !yield(r) {
					return
				}
			}
			if !more {
				return
			}
		}
	}
}

// visibly is the share by which two costs must differ for a figure to point it out.
const visibly = 0.03
