package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
)

// A Verdict is a claim with what was measured.
type Verdict struct {
	Claim, Test, Measured string
	Holds                 bool
}

// Verdicts judges every claim.
func (e *Experiment) Verdicts() []Verdict {
	verdicts := make([]Verdict, len(e.Claims))
	for i, c := range e.Claims {
		v := Verdict{Claim: strings.Join(strings.Fields(c.Text), " "), Test: describeTest(c)}
		if v.Claim == "" {
			v.Claim = v.Test
		}
		if c.Metric.Unit == run.Word {
			v.Measured, v.Holds = e.judgeWord(c)
		} else {
			v.Measured, v.Holds = e.judgeNumber(c)
		}
		verdicts[i] = v
	}
	return verdicts
}

// Held counts the claims that hold.
func Held(verdicts []Verdict) (n int) {
	for _, v := range verdicts {
		if v.Holds {
			n++
		}
	}
	return n
}

func describeTest(c manifest.Claim) string {
	bound := func(x float64) string {
		if c.Metric.Unit == run.Share && !math.IsInf(x, 0) {
			return Percent(x, 10)
		}
		return run.RealValue(x).String()
	}
	var tests []string
	if !math.IsInf(c.Min, 0) {
		tests = append(tests, "≥ "+bound(c.Min))
	}
	if !math.IsInf(c.Max, 0) {
		tests = append(tests, "≤ "+bound(c.Max))
	}
	if c.Equals.IsNumber() {
		tests = append(tests, "= "+bound(c.Equals.Number()))
	} else if c.Equals.Kind != run.Empty {
		tests = append(tests, "= "+c.Equals.Text)
	}
	if c.Above != nil {
		tests = append(tests, fmt.Sprintf("above that of (%s)", c.Above))
	}
	if c.Below != nil {
		tests = append(tests, fmt.Sprintf("below that of (%s)", c.Below))
	}
	text := strings.TrimSpace(c.Over + " " + c.Metric.Name + " " + strings.Join(tests, " and "))
	if where := c.Where.String(); where != "" {
		text += ", where " + where
	}
	return text
}

func (e *Experiment) failed(f manifest.Filter) bool {
	return slices.ContainsFunc(e.Failures, func(x Failure) bool { return f.Matches(x.Run) })
}

const runFailed = "a run that it is about could not be trained"

func (e *Experiment) judgeWord(c manifest.Claim) (measured string, holds bool) {
	if e.failed(c.Where) {
		return runFailed, false
	}
	chosen, counts := e.Outcomes.Where(c.Where), map[string]int{}
	for _, o := range chosen {
		counts[c.Metric.Of(o.Summary).Text]++
	}
	var parts []string
	for _, word := range run.Statuses {
		if counts[word] > 0 {
			parts = append(parts, word+" in "+diag.Count(counts[word], "run"))
		}
	}
	return strings.Join(parts, ", "), counts[c.Equals.Text] == len(chosen)
}

// measure returns the range of the numbers that a claim tests, or else why there are none.
func (e *Experiment) measure(c manifest.Claim, f manifest.Filter) (s Spread, runs int, lack string) {
	if e.failed(f) {
		return s, 0, runFailed
	}
	var tested []float64
	have, diverged := 0, 0
	for _, configuration := range e.Configurations {
		repeats := configuration.Where(f)
		numbers := repeats.Numbers(c.Metric)
		runs, have, diverged = runs+len(repeats), have+len(numbers), diverged+repeats.Diverged()
		switch {
		case len(numbers) == 0:
		case c.Over == "median":
			tested = append(tested, SpreadOf(numbers).Median)
		case c.Over == "mean":
			tested = append(tested, mean(numbers))
		default:
			tested = append(tested, numbers[0], numbers[len(numbers)-1])
		}
	}
	if have < runs {
		lack = fmt.Sprintf("no %s in %d of %s", c.Metric.Name, runs-have, diag.Count(runs, "run"))
		if diverged > 0 {
			lack += fmt.Sprintf(" (%d diverged)", diverged)
		}
	}
	slices.Sort(tested)
	return SpreadOf(tested), runs, lack
}

// mean of sorted numbers. It sums their distances from the first, so that equal numbers give that number.
func mean(sorted []float64) float64 {
	if last := sorted[len(sorted)-1]; math.IsInf(last, 1) {
		return last
	}
	excess := 0.0
	for _, x := range sorted {
		excess += (x - sorted[0]) / float64(len(sorted))
	}
	return sorted[0] + excess
}

func (e *Experiment) judgeNumber(c manifest.Claim) (measured string, holds bool) {
	own, runs, lack := e.measure(c, c.Where)
	if lack != "" {
		return lack, false
	}
	holds = own.Min >= c.Min && own.Max <= c.Max
	rivals := []float64{c.Min, c.Max}
	if c.Equals.IsNumber() {
		holds = holds && own.Min == c.Equals.Number() && own.Max == c.Equals.Number()
		rivals = append(rivals, c.Equals.Number())
	}
	digits := 4
	for _, bound := range rivals {
		digits = max(digits, min(strings.IndexByte(strconv.FormatFloat(math.Abs(bound), 'e', -1, 64), 'e'), 17))
	}
	var others []Spread
	for _, f := range []*manifest.Filter{c.Above, c.Below} {
		if f == nil {
			continue
		}
		other, _, lack := e.measure(c, *f)
		if lack != "" {
			return lack + " to compare with", false
		}
		holds = holds && (f == c.Above && own.Min > other.Max || f == c.Below && own.Max < other.Min)
		others, rivals = append(others, other), append(rivals, other.Min, other.Max)
	}
	write := writerTellingApart(c.Metric.Unit, digits, own, rivals)
	measured = write(own) + " in " + diag.Count(runs, "run")
	for _, other := range others {
		measured += ", against " + write(other)
	}
	return measured, holds
}

// writerTellingApart uses enough digits that no measurement reads like a different number that it is compared with.
func writerTellingApart(unit run.Unit, digits int, own Spread, rivals []float64) func(Spread) string {
	for _, rival := range rivals {
		for _, x := range []float64{own.Min, own.Max} {
			for digits < 17 && x != rival && formatDigits(unit, x, digits) == formatDigits(unit, rival, digits) {
				digits++
			}
		}
	}
	return func(s Spread) string {
		low, high := formatDigits(unit, s.Min, digits), formatDigits(unit, s.Max, digits)
		if low == high {
			return low
		}
		return low + " to " + high
	}
}
