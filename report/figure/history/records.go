package history

import (
	"iter"
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

// A record is one step of a configuration's history, summarised over its repeats.
//
// The same repeats count at every step, so that a curve never moves because they have changed. One that has stopped
// counts with its last value. Those that diverge count only if all do, and then the records end with the first.
type record struct {
	step, time float64 // time is in steps or epochs
	x          float64 // on the horizontal axis: the time, or the median of a column
	running    int     // repeats that have not stopped
	experiment.MedianRange
	band    canvas.Extent // the range, and the costs one step earlier where they zigzag
	zigzags bool
	clipped bool // in at least half of the repeats, clipping holds the cost visibly down
}

// visibleShare is by how much two costs must differ for a figure to point it out.
const visibleShare = 0.03

// maxHeldValues bounds the values of one line's repeats that are in memory at once.
const maxHeldValues = 10_000_000

// A lineKey identifies the repeats and the column of a line.
type lineKey struct {
	first   *run.Run
	repeats int
	column  *run.Column
}

// records yields the records of a line.
func (c *chart) records(repeats experiment.Outcomes, column *run.Column) iter.Seq[record] {
	if c.xColumn == nil {
		return c.cachedRecords(repeats, column)
	}
	return func(yield func(record) bool) {
		nextX, stop := iter.Pull(c.cachedRecords(repeats, c.xColumn))
		defer stop()
		for r := range c.cachedRecords(repeats, column) {
			x, _ := nextX() // all columns have the same records
			r.x = x.Median
			if !yield(r) {
				return
			}
		}
	}
}

// cachedRecords yields the records of a column against time. Where they are few for so many repeats it keeps them,
// since reading the histories from the cache again would be slow.
func (c *chart) cachedRecords(repeats experiment.Outcomes, column *run.Column) iter.Seq[record] {
	if repeats[0].RecordCount() > 100*len(repeats) {
		return c.readRecords(repeats, column, maxHeldValues)
	}
	key := lineKey{first: repeats[0].Run, repeats: len(repeats), column: column}
	if c.recordCache[key] == nil {
		c.recordCache[key] = slices.Collect(c.readRecords(repeats, column, maxHeldValues))
	}
	return slices.Values(c.recordCache[key])
}

// readRecords passes over the histories as often as it must to hold no more than that many values at once.
func (c *chart) readRecords(repeats experiment.Outcomes, column *run.Column, heldValues int) iter.Seq[record] {
	counted := scene.NotDiverged(repeats)
	allDiverged := counted == nil
	if allDiverged {
		counted = repeats
	}
	perPass := max(1, heldValues/len(counted))
	return func(yield func(record) bool) {
		scratch := make([]float64, 0, len(counted))
		for first := 0; ; first += perPass {
			p := c.readPass(counted, column, first, first+perPass)
			for i, step := range p.steps {
				if allDiverged && i == p.shortest {
					return
				}
				r := summarise(p.excerpts, i, scratch)
				r.step = step
				r.time = c.timeOf(p.longest, step)
				r.x = r.time
				if !yield(r) {
					return
				}
			}
			if !p.more {
				return
			}
		}
	}
}

// A pass is a range of the records of every repeat.
type pass struct {
	excerpts []excerpt
	longest  experiment.Outcome // the repeat with most records
	steps    []float64          // of its records in the range
	shortest int                // the fewest records that a repeat has in the range
	more     bool               // some history goes on
}

// readPass reads the records with indexes from first up to end.
func (c *chart) readPass(repeats experiment.Outcomes, column *run.Column, first, end int) pass {
	p := pass{shortest: end - first}
	mostRecords := 0
	for _, o := range repeats {
		recorded := &c.s.Result(o).History
		values := recorded.Of(column)
		if len(values) == 0 {
			continue
		}
		from, to := min(first, len(values)), min(end, len(values))
		e := excerpt{values: slices.Clone(values[from:to]), last: values[len(values)-1]}
		// Where every step is recorded the line shows any zigzag, and that of mini-batches is only their noise.
		if column == run.CostColumn && o.RecordEvery > 1 && (!o.HasData() || o.StepsPerEpoch() == 1) {
			e.previous = zigzagCosts(recorded, from, to)
		}
		if isClippedCost(column) {
			e.clipped = clippedRecords(recorded, from, to)
		}
		p.excerpts = append(p.excerpts, e)
		if len(values) > mostRecords {
			mostRecords = len(values)
			p.longest = o
			p.steps = slices.Clone(recorded.Steps()[from:to])
		}
		p.shortest = min(p.shortest, to-from)
	}
	p.more = mostRecords > end
	return p
}

// An excerpt is a copy of some records of one run, so that its whole history need not stay in memory.
type excerpt struct {
	values   []float64
	last     float64   // the value at which the whole history ends
	previous []float64 // from [zigzagCosts], or nil
	clipped  []bool    // from [clippedRecords], or nil
}

// zigzagCosts returns the cost one step before each record. It is NaN where that was recorded, or on a steady fall.
func zigzagCosts(h *run.History, from, to int) []float64 {
	steps := h.Steps()
	costs := h.Of(run.CostColumn)
	previous := slices.Clone(h.Of(run.PreviousCostColumn)[from:to])
	for k, before := range previous {
		i := from + k
		if i == 0 || steps[i]-steps[i-1] <= 1 || costs[i-1] > before && before > costs[i] {
			previous[k] = math.NaN()
		}
	}
	return previous
}

// isClippedCost reports whether a column is a training cost in which the cross-entropy may have been clipped.
func isClippedCost(column *run.Column) bool {
	return column.Family == run.CostColumn.Family && column.Split == dataset.Train && column != run.UnclippedCostColumn
}

// clippedRecords reports for each record whether clipping holds the cost visibly below its true value.
func clippedRecords(h *run.History, from, to int) []bool {
	costs := h.Of(run.CostColumn)
	unclipped := h.Of(run.UnclippedCostColumn)
	if unclipped == nil {
		return nil
	}
	clipped := make([]bool, to-from)
	for i := from; i < to; i++ {
		clipped[i-from] = unclipped[i]-costs[i] > visibleShare*math.Abs(costs[i])
	}
	return clipped
}

// summarise makes the ith record of some excerpts, apart from its step and time. It sorts their values in scratch.
func summarise(excerpts []excerpt, i int, scratch []float64) record {
	var r record
	values := scratch[:0]
	clipped := 0
	for k := range excerpts {
		e := &excerpts[k]
		if i >= len(e.values) {
			if kernel.Finite(e.last) {
				values = append(values, e.last)
			}
			continue
		}
		value := e.values[i]
		if !kernel.Finite(value) {
			continue
		}
		values = append(values, value)
		r.running++
		if e.previous != nil {
			r.band.Add(e.previous[i])
			r.zigzags = r.zigzags || math.Abs(e.previous[i]-value) > visibleShare*math.Abs(value)
		}
		if e.clipped != nil && e.clipped[i] {
			clipped++
		}
	}
	slices.Sort(values)
	r.MedianRange = experiment.MedianRangeOf(values)
	r.band.Add(r.Min, r.Max)
	r.clipped = clipped > 0 && 2*clipped >= len(values)
	return r
}
