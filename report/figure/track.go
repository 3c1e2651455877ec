package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A track is as much of a configuration's history as a plot can show.
type track struct {
	steps, median, bandLow, bandHigh []float64
	clipped                          []int // indexes of the above
	records                          int   // before thinning
	banded, zigzags                  bool
	crosses                          []cross
	diverged                         []*track
	kept                             plotter.XYs // by patience
}

// A cross is a run that diverged at a step, with its last record.
type cross struct{ step, lastStep, lastValue float64 }

// columnsAcross is finer than a printed page resolves.
const columnsAcross = 500

// track keeps the lowest and the highest of the records that share a column of the
// window, and the nearest record beyond each end, since the line runs on towards it.
func (c *chart) track(repeats experiment.Outcomes, column *run.Column) *track {
	t := new(track)
	var lowest, highest record
	var band canvas.Extent
	across := math.NaN()
	for r := range c.records(repeats, column) {
		this := min(max(math.Floor(c.window.Position(r.time)*columnsAcross), -1), columnsAcross+1)
		if this != across && t.records > 0 {
			t.keep(lowest, highest, band)
		}
		if this != across || this < 0 {
			across, lowest, highest, band = this, r, r, r.band
		} else if this <= columnsAcross && r.running > 0 {
			band.Add(r.band.Min, r.band.Max)
			if !(r.Median >= lowest.Median) {
				lowest = r
			}
			if !(r.Median <= highest.Median) {
				highest = r
			}
		}
		t.records++
		t.banded, t.zigzags = t.banded || r.band.Min != r.band.Max, t.zigzags || r.zigzags
	}
	if t.records > 0 {
		t.keep(lowest, highest, band)
	}
	for _, o := range experiment.EvenlySpaced(slices.DeleteFunc(slices.Clone(repeats), func(o experiment.Outcome) bool { return !o.Diverged() }), 50) {
		end, history := cross{float64(o.Step()) / c.stepsPerUnit(o), 0, math.NaN()}, c.result(o).History
		if values := history.Of(column); len(values) > 0 {
			end.lastStep, end.lastValue = history.Steps()[len(values)-1]/c.stepsPerUnit(o), values[len(values)-1]
		}
		t.crosses = append(t.crosses, end)
		if len(repeats) > 1 {
			t.diverged = append(t.diverged, c.track(experiment.Outcomes{o}, column))
		}
	}
	for _, o := range experiment.EvenlySpaced(repeats, 50) {
		if o.Patience > 0 && !o.Diverged() && column.HasSplit && column.Split == dataset.Val {
			history := c.result(o).History
			i, _ := slices.BinarySearch(history.Steps(), float64(o.Step()))
			if values := history.Of(column); i < len(values) {
				t.kept = append(t.kept, plotter.XY{X: float64(o.Step()) / c.stepsPerUnit(o), Y: values[i]})
			}
		}
	}
	return t
}

func (t *track) keep(a, b record, band canvas.Extent) {
	if band == (canvas.Extent{}) {
		band.Min, band.Max = math.NaN(), math.NaN()
	}
	if a.step > b.step {
		a, b = b, a
	}
	for _, r := range slices.CompactFunc([]record{a, b}, func(a, b record) bool { return a.step == b.step }) {
		if r.clipped {
			t.clipped = append(t.clipped, len(t.steps))
		}
		t.steps, t.median = append(t.steps, r.time), append(t.median, r.Median)
		t.bandLow, t.bandHigh = append(t.bandLow, band.Min), append(t.bandHigh, band.Max)
	}
}

// turns counts how often the line changes between rising and falling.
func (t *track) turns() (n int) {
	for i := 2; i < len(t.median); i++ {
		if (t.median[i]-t.median[i-1])*(t.median[i-1]-t.median[i-2]) < 0 {
			n++
		}
	}
	return n
}

// cover adds the track to the time that a plot spans.
func (t *track) cover(x *canvas.Extent) {
	x.Add(t.steps...)
	for _, cross := range t.crosses {
		x.Add(cross.step)
	}
}

// along returns where the line is at a share of its length in the plot, as positions on the axes. A line of one record has NaN.
func (t *track) along(x, y *canvas.Axis, share float64) (u, v float64) {
	first := slices.IndexFunc(t.steps, func(step float64) bool { return !math.IsNaN(x.Position(step)) })
	if first < 0 {
		return math.NaN(), math.NaN()
	}
	from, to := max(0, x.Position(t.steps[first])), min(1, x.Position(t.steps[len(t.steps)-1]))
	u = from + share*(to-from)
	return u, t.height(x, y, u)
}

// height is the line's position on y at a position on x, or NaN beyond its ends.
func (t *track) height(x, y *canvas.Axis, u float64) float64 {
	i, _ := slices.BinarySearch(t.steps, x.Value(u))
	if i == 0 || i == len(t.steps) {
		return math.NaN()
	}
	u0, u1, v0, v1 := x.Position(t.steps[i-1]), x.Position(t.steps[i]), y.Position(t.median[i-1]), y.Position(t.median[i])
	return v0 + (u-u0)/(u1-u0)*(v1-v0)
}
