package experiment

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
)

// An interval is the numbers from low to high, ends included.
type interval struct{ low, high float64 }

// A measurement is one number that a claim tests: a run's metric, or with `over` a configuration's mean or median.
// All its numbers are NaN if one of its runs lacks the metric.
type measurement struct {
	runs     Outcomes
	recorded float64
	possible interval // where the true value lies; wider than a point if the metric is known only at records
}

func newMeasurement(claim manifest.Claim, runs Outcomes) measurement {
	var recorded, lows, highs []float64
	for _, x := range runs {
		low, high := claim.Bounds(x.Run, x.MetricValues)
		recorded = append(recorded, claim.Value(x.Run, x.MetricValues))
		lows = append(lows, low)
		highs = append(highs, high)
	}
	return measurement{
		runs:     runs,
		recorded: aggregate(claim.Over, recorded),
		possible: interval{low: aggregate(claim.Over, lows), high: aggregate(claim.Over, highs)},
	}
}

// aggregate sorts the numbers and returns their mean or their median, as over says. It is NaN if any number is.
func aggregate(over string, numbers []float64) float64 {
	if slices.ContainsFunc(numbers, math.IsNaN) {
		return math.NaN()
	}
	slices.Sort(numbers)
	if over == "mean" {
		return mean(numbers)
	}
	return MedianRangeOf(numbers).Median
}

// A measurementSet is the measurements of the runs that match one of a claim's filters: where, above or below.
type measurementSet struct {
	runs         Outcomes
	measurements []measurement
	recorded     interval // from the least to the greatest recorded value
	possible     interval // holds every true value
}

// measure returns nil for a nil filter.
func (e *Experiment) measure(claim manifest.Claim, filter *manifest.Filter) *measurementSet {
	if filter == nil {
		return nil
	}
	empty := interval{low: math.Inf(1), high: math.Inf(-1)}
	set := &measurementSet{recorded: empty, possible: empty}
	for _, configuration := range e.Configurations {
		repeats := configuration.Where(*filter)
		if claim.Over == "" {
			for i := range repeats {
				set.add(newMeasurement(claim, repeats[i:i+1]))
			}
		} else if len(repeats) > 0 {
			set.add(newMeasurement(claim, repeats))
		}
	}
	return set
}

func (s *measurementSet) add(m measurement) {
	s.runs = append(s.runs, m.runs...)
	s.measurements = append(s.measurements, m)
	s.recorded = interval{low: min(s.recorded.low, m.recorded), high: max(s.recorded.high, m.recorded)}
	s.possible = interval{low: min(s.possible.low, m.possible.low), high: max(s.possible.high, m.possible.high)}
}

// A claimCheck is a claim with all the measurements that decide it.
type claimCheck struct {
	manifest.Claim
	subject      *measurementSet // the runs that the claim is about
	above, below *measurementSet // the runs that it compares them with, or nil
}

func (e *Experiment) newClaimCheck(claim manifest.Claim) claimCheck {
	return claimCheck{
		Claim:   claim,
		subject: e.measure(claim, &claim.Where),
		above:   e.measure(claim, claim.Above),
		below:   e.measure(claim, claim.Below),
	}
}

// passes reports whether a measurement bears the claim out, wherever the true values lie in their intervals.
// A NaN on either side fails every comparison.
func (c claimCheck) passes(m measurement) bool {
	if c.Metric.Unit == run.Word {
		return c.Metric.Of(m.runs[0].MetricValues) == c.Equals
	}
	return c.withinLimits(m.possible) &&
		(c.above == nil || m.possible.low > c.above.possible.high) &&
		(c.below == nil || m.possible.high < c.below.possible.low)
}

// worstValue returns the measurement that fails the claim by most, or else the one that is nearest to failing it.
func (c claimCheck) worstValue() run.Value {
	margin := func(m measurement) float64 {
		switch {
		case c.Metric.Unit != run.Word && c.Equals.Kind == run.Empty:
			x := min(m.recorded, math.MaxFloat64) // so that "never" minus an infinite limit is not NaN
			return min(x-c.Min, c.Max-x)
		case c.passes(m):
			return 0
		}
		return -1
	}
	// cmp.Compare puts NaN, a missing value, before every number.
	worst := slices.MinFunc(c.subject.measurements, func(a, b measurement) int { return cmp.Compare(margin(a), margin(b)) })
	return c.Metric.Unit.Value(worst.recorded)
}

// passesAsRecorded is passes for a reader who takes the recorded values to be exact.
func (c claimCheck) passesAsRecorded(m measurement) bool {
	return c.withinLimits(interval{low: m.recorded, high: m.recorded}) &&
		(c.above == nil || m.recorded > c.above.recorded.high) &&
		(c.below == nil || m.recorded < c.below.recorded.low)
}

// withinLimits reports whether all of an interval meets the claim's min, max and equals.
func (c claimCheck) withinLimits(x interval) bool {
	inRange := x.low >= c.Min && x.high <= c.Max
	switch {
	case c.Equals.Kind == run.Empty:
		return inRange
	case c.Equals == run.Never: // not within the steps that were trained
		return inRange && math.IsInf(x.high, 1)
	}
	return inRange && x.low == c.Equals.Number() && x.high == c.Equals.Number()
}
