package experiment

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
)

// judge fills in what was measured for a claim, and which runs fail it.
func (e *Experiment) judge(locale words.Locale, c manifest.Claim, v *Verdict) {
	for _, f := range []*manifest.Filter{&c.Where, c.Above, c.Below} {
		if f != nil && slices.ContainsFunc(e.Failures, func(x Failure) bool { return f.Matches(x.Run) }) {
			v.Measured = locale.Say("a run that it is about could not be trained")
			return
		}
	}
	own := e.evidence(c, c.Where)
	passes := func(t trial) bool { return c.Metric.Of(t.runs[0].MetricValues) == c.Equals }
	if c.Metric.Unit == run.Word {
		v.Measured = own.statuses(locale)
	} else {
		v.Measured, passes = e.judgeNumbers(locale, c, own)
	}
	for _, t := range own.trials {
		if passes(t) {
			continue
		}
		v.FailedRuns += len(t.runs)
		if name := display.Assignments(locale, t.runs[0].Run, e.Varying); name != "" && !slices.Contains(v.Failing[max(0, len(v.Failing)-1):], name) {
			v.Failing = append(v.Failing, name)
		}
	}
	v.Holds = v.FailedRuns == 0
}

// A trial is one number that a claim tests: a run's, or with `over` a configuration's.
// The true value lies between low and high. All three are NaN if a run lacks the metric.
type trial struct {
	runs             Outcomes
	value, low, high float64
}

// evidence is the trials of one side of a claim.
type evidence struct {
	claim  manifest.Claim
	runs   Outcomes
	trials []trial
}

func (e *Experiment) evidence(c manifest.Claim, f manifest.Filter) evidence {
	all := evidence{claim: c}
	for _, configuration := range e.Configurations {
		repeats, size := configuration.Where(f), 1
		if c.Over != "" {
			size = max(1, len(repeats))
		}
		all.runs = append(all.runs, repeats...)
		for runs := range slices.Chunk(repeats, size) {
			all.trials = append(all.trials, newTrial(c, runs))
		}
	}
	return all
}

func newTrial(c manifest.Claim, runs Outcomes) trial {
	var values, lows, highs []float64
	for _, o := range runs {
		low, high := c.Metric.Bounds(o.Run, o.MetricValues)
		values, lows, highs = append(values, o.Get(c.Metric)), append(lows, low), append(highs, high)
	}
	reduce := func(numbers []float64) float64 {
		slices.Sort(numbers)
		if c.Over == "mean" || math.IsNaN(numbers[0]) {
			return mean(numbers)
		}
		return MedianRangeOf(numbers).Median
	}
	return trial{runs, reduce(values), reduce(lows), reduce(highs)}
}

// mean of sorted numbers. It sums their distances from the first, so that equal numbers give that number.
func mean(sorted []float64) float64 {
	if last := sorted[len(sorted)-1]; math.IsInf(last, 1) {
		return last + min(sorted[0], 0) // still NaN if one is
	}
	excess := 0.0
	for _, x := range sorted {
		excess += (x - sorted[0]) / float64(len(sorted))
	}
	return sorted[0] + excess
}

func (e evidence) statuses(locale words.Locale) string {
	var parts []string
	for i, word := range run.Statuses {
		if n := e.runs.Count(func(m *run.MetricValues) bool { return m.Get(e.claim.Metric) == float64(i) }); n > 0 {
			parts = append(parts, locale.Say("%s in %s", display.Status(locale, word), locale.Count(n, "run")))
		}
	}
	return locale.Join(", ", parts...)
}

// lack says why there is nothing to test, or returns "".
func (e evidence) lack(locale words.Locale) string {
	missing := e.runs.Count(func(m *run.MetricValues) bool { return math.IsNaN(m.Get(e.claim.Metric)) })
	if missing == 0 {
		return ""
	}
	text := locale.Say("no %s in %s of %s", locale.DisplayName(e.claim.Metric.Name), diag.Grouped(missing), locale.Count(len(e.runs), "run"))
	if diverged := e.runs.Diverged(); diverged > 0 {
		return locale.Say("%s (%s diverged)", text, diag.Grouped(diverged))
	}
	return text
}

// span is the least and the greatest of something over the trials.
func (e evidence) span(of func(trial) (low, high float64)) (least, greatest float64) {
	least, greatest = math.Inf(1), math.Inf(-1)
	for _, t := range e.trials {
		low, high := of(t)
		least, greatest = min(least, low), max(greatest, high)
	}
	return least, greatest
}

func asRecorded(t trial) (low, high float64) { return t.value, t.value }
func asKnown(t trial) (low, high float64)    { return t.low, t.high }

// test returns the claim's test of a trial, with values taken as recorded or as known.
func test(c manifest.Claim, above, below *evidence, of func(trial) (low, high float64)) func(trial) bool {
	var floor, ceiling float64
	if above != nil {
		_, floor = above.span(of)
	}
	if below != nil {
		ceiling, _ = below.span(of)
	}
	return func(t trial) bool {
		low, high := of(t)
		equal := c.Equals.Kind == run.Empty || high == c.Equals.Number() && (low == high || c.Equals == run.Never)
		return equal && low >= c.Min && high <= c.Max && (above == nil || low > floor) && (below == nil || high < ceiling)
	}
}

func (e *Experiment) judgeNumbers(locale words.Locale, c manifest.Claim, own evidence) (measured string, passes func(trial) bool) {
	sides, lack := []evidence{own}, own.lack(locale)
	side := func(f *manifest.Filter) *evidence {
		if f == nil {
			return nil
		}
		other := e.evidence(c, *f)
		if missing := other.lack(locale); lack == "" && missing != "" {
			lack = locale.Say("%s to compare with", missing)
		}
		sides = append(sides, other)
		return &other
	}
	above, below := side(c.Above), side(c.Below)
	passes = test(c, above, below, asKnown)
	if lack != "" {
		return lack, passes
	}
	digits := digitsTellingApart(c, sides)
	parts := make([]string, len(sides))
	for i, s := range sides {
		parts[i] = s.describe(locale, digits)
	}
	measured = locale.Join("; against ", parts...)
	if seems := test(c, above, below, asRecorded); slices.ContainsFunc(own.trials, func(t trial) bool { return seems(t) && !passes(t) }) {
		measured = locale.Say("%s; that does not settle it: lower record_every, or train for longer", measured)
	}
	return measured, passes
}

// describe says what was tested, and then its range: "medians of 3 configurations: 2 to 5".
func (e evidence) describe(locale words.Locale, digits int) string {
	least, greatest := e.span(asRecorded)
	write := e.runs.Formatter(locale, e.claim.Metric, digits)
	what, numbers := locale.Count(len(e.runs), "run"), write(least)
	switch over := reductions[e.claim.Over]; {
	case len(e.runs) == len(e.trials) && len(e.runs) > 1 && least == greatest:
		what = locale.Say("all %s", what)
	case len(e.runs) == len(e.trials):
	case len(e.trials) == 1:
		what = locale.Say(over.ofRuns, what)
	default:
		what = locale.Say(over.ofConfigurations, locale.Count(len(e.trials), "configuration"))
	}
	if write(greatest) != numbers {
		numbers = locale.Say("%s to %s", numbers, write(greatest))
	}
	return locale.Say("%s: %s", what, numbers)
}

// digitsTellingApart is enough that no measurement reads like a different number that it is compared with.
func digitsTellingApart(c manifest.Claim, sides []evidence) int {
	digits, rivals := 4, []float64{c.Min, c.Max, c.Equals.Number()}
	for _, bound := range rivals {
		digits = max(digits, min(strings.IndexByte(strconv.FormatFloat(math.Abs(bound), 'e', -1, 64), 'e'), 17))
	}
	for _, other := range sides[1:] {
		least, greatest := other.span(asRecorded)
		rivals = append(rivals, least, greatest)
	}
	least, greatest := sides[0].span(asRecorded)
	for _, rival := range rivals {
		for _, x := range []float64{least, greatest} {
			for digits < 17 && x != rival && display.FormatDigits(words.Locale{}, c.Metric.Unit, x, digits) == display.FormatDigits(words.Locale{}, c.Metric.Unit, rival, digits) {
				digits++
			}
		}
	}
	return digits
}
