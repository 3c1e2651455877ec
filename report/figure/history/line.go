package history

import (
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

// A line is one column of a configuration's history, thinned to what a plot can show.
type line struct {
	column *run.Column
	pen    canvas.Pen

	xs, medians       []float64
	bandLow, bandHigh []float64
	clipped           []int // indexes of the points at which the cost is clipped
	records           int   // before thinning
	hasBand, zigzags  bool

	divergences []divergence
	kept        plotter.XYs // the records that patience kept
	extrema     []*scene.Extremum

	repeats            int
	diverged, unstable bool          // the median is of repeats that all diverged, or that were mostly unstable
	reversed           bool          // its points are in the opposite order to time
	mayLeave           bool          // the vertical axis need not hold it
	exit               *float64      // the position on the horizontal axis at which it leaves by the top
	covers             int           // how many lines lie on top of it, one above another
	covered            canvas.Extent // the positions on the horizontal axis between which they do
}

// A divergence is the end of a repeat that diverged.
type divergence struct {
	x                float64
	lastX, lastValue float64   // of its last record
	xs, values       []float64 // its own line, if it is one of several repeats
}

const (
	timeBins      = 500 // finer than a printed page resolves
	maxMarkedRuns = 50  // repeats that get a cross, or a diamond
)

func (c *chart) newLine(repeats experiment.Outcomes, column *run.Column) *line {
	l := c.thinnedLine(repeats, column)
	diverged := lists.Filter(repeats, func(o experiment.Outcome) bool { return o.Diverged() })
	if len(l.xs) > 1 && l.xs[0] > l.xs[len(l.xs)-1] { // against a column that falls; lines are searched from the left
		l.reverse()
	}
	l.repeats = len(repeats)
	l.diverged = len(diverged) == len(repeats)
	l.unstable = 2*repeats.CountUnstable() > len(repeats)-len(diverged)
	for _, o := range experiment.EvenlySpaced(diverged, maxMarkedRuns) {
		end := divergence{x: c.xOf(o, float64(o.Step())), lastValue: math.NaN()}
		recorded := c.s.Result(o).History
		if values := recorded.Of(column); len(values) > 0 {
			end.lastX = c.xOf(o, recorded.Steps()[len(values)-1])
			end.lastValue = values[len(values)-1]
		}
		if len(repeats) > 1 {
			own := c.thinnedLine(experiment.Outcomes{o}, column)
			end.xs, end.values = own.xs, own.medians
		}
		l.divergences = append(l.divergences, end)
	}

	if !column.HasSplit || column.Split != dataset.Val {
		return l
	}
	for _, o := range experiment.EvenlySpaced(repeats, maxMarkedRuns) {
		if !o.StopsEarly() || o.Diverged() {
			continue
		}
		step := float64(o.Step())
		recorded := c.s.Result(o).History
		i, _ := slices.BinarySearch(recorded.Steps(), step)
		if values := recorded.Of(column); values != nil {
			l.kept = append(l.kept, plotter.XY{X: c.xOf(o, step), Y: values[i]})
		}
	}
	return l
}

// thinnedLine keeps the lowest and the highest record in each bin of the window.
// It also keeps the nearest record beyond each end, since the line runs on towards it.
func (c *chart) thinnedLine(repeats experiment.Outcomes, column *run.Column) *line {
	const before, after = -1, timeBins + 1
	l := &line{column: column}
	var lowest, highest record
	var band canvas.Extent
	current := math.NaN()
	for r := range c.records(repeats, column) {
		bin := min(max(math.Floor(c.window.Position(r.time)*timeBins), before), after)
		if bin != current && l.records > 0 {
			l.addBin(lowest, highest, band)
		}
		switch {
		case bin != current || bin == before:
			current = bin
			lowest, highest = r, r
			band = r.band
		case bin != after && !math.IsNaN(r.Median):
			band.Add(r.band.Min, r.band.Max)
			if r.Median < lowest.Median || math.IsNaN(lowest.Median) {
				lowest = r
			}
			if r.Median > highest.Median || math.IsNaN(highest.Median) {
				highest = r
			}
		}
		l.records++
		l.hasBand = l.hasBand || r.band.Min != r.band.Max
		l.zigzags = l.zigzags || r.zigzags
	}
	if l.records > 0 {
		l.addBin(lowest, highest, band)
	}
	return l
}

// addBin appends a bin's two records in order of time, or one if they are the same.
func (l *line) addBin(a, b record, band canvas.Extent) {
	if band == (canvas.Extent{}) {
		band.Min, band.Max = math.NaN(), math.NaN()
	}
	if a.step > b.step {
		a, b = b, a
	}
	l.addPoint(a, band)
	if b.step != a.step {
		l.addPoint(b, band)
	}
}

func (l *line) addPoint(r record, band canvas.Extent) {
	if r.clipped {
		l.clipped = append(l.clipped, len(l.xs))
	}
	l.xs = append(l.xs, r.x)
	l.medians = append(l.medians, r.Median)
	l.bandLow = append(l.bandLow, band.Min)
	l.bandHigh = append(l.bandHigh, band.Max)
}

func (l *line) reverse() {
	for _, values := range [][]float64{l.xs, l.medians, l.bandLow, l.bandHigh} {
		slices.Reverse(values)
	}
	for k, i := range l.clipped {
		l.clipped[k] = len(l.xs) - 1 - i
	}
	l.reversed = true
}

// isNoisy reports whether the line changes between rising and falling so often that it is a blot.
func (l *line) isNoisy() bool {
	count := 0
	for i := 2; i < len(l.medians); i++ {
		if (l.medians[i]-l.medians[i-1])*(l.medians[i-1]-l.medians[i-2]) < 0 {
			count++
		}
	}
	return count > timeBins/5
}

// positionAlong returns where the line is at a share of its visible length, as positions on the axes.
// For a line of one record v is NaN.
func (l *line) positionAlong(x, y *canvas.Axis, share float64) (u, v float64) {
	first := slices.IndexFunc(l.xs, func(time float64) bool { return !math.IsNaN(x.Position(time)) })
	if first < 0 {
		return math.NaN(), math.NaN()
	}
	from := max(0, x.Position(l.xs[first]))
	to := min(1, x.Position(l.xs[len(l.xs)-1]))
	u = from + share*(to-from)
	return u, l.heightAt(l.medians, x, y, u)
}

// heightAt is the position on y of the line's medians, or an edge of its band, at a position on x.
// It is NaN beyond the line's ends.
func (l *line) heightAt(values []float64, x, y *canvas.Axis, u float64) float64 {
	i, _ := slices.BinarySearch(l.xs, x.Value(u))
	if i == 0 || i == len(l.xs) {
		return math.NaN()
	}
	u0, u1 := x.Position(l.xs[i-1]), x.Position(l.xs[i])
	v0, v1 := y.Position(values[i-1]), y.Position(values[i])
	return v0 + (u-u0)/(u1-u0)*(v1-v0)
}
