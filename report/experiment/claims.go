package experiment

import (
	"math"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
)

// A Verdict is a claim with what was measured.
type Verdict struct {
	Claim, Test, Measured string
	Holds                 bool
	Failing               []string // the configurations that fail it, where there are others
	FailedRuns            int
}

// FailingList names the configurations that fail the claim, or returns "".
func (v Verdict) FailingList(locale words.Locale) string {
	const limit = 5
	text := locale.Join("; ", v.Failing[:min(limit, len(v.Failing))]...)
	if len(v.Failing) > limit {
		return locale.Say("%s; and %s more", text, diag.Grouped(len(v.Failing)-limit))
	}
	return text
}

// Verdicts judges every claim.
func (e *Experiment) Verdicts(locale words.Locale) []Verdict {
	verdicts := make([]Verdict, len(e.Claims))
	for i, c := range e.Claims {
		v := Verdict{Claim: strings.Join(strings.Fields(c.Text), " "), Test: describeTest(locale, c)}
		if v.Claim == "" {
			v.Claim = v.Test
		}
		e.judge(locale, c, &v)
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

// reductions has the words for each value of `over`.
var reductions = map[string]struct{ metric, ofRuns, ofConfigurations words.English }{
	"":       {metric: "%s"},
	"mean":   {"mean %s", "mean of %s", "means of %s"},
	"median": {"median %s", "median of %s", "medians of %s"},
}

func describeTest(locale words.Locale, c manifest.Claim) string {
	bound := func(x float64) string {
		if c.Metric.Unit == run.Fraction && !math.IsInf(x, 0) {
			return display.Percent(x, 10)
		}
		return run.RealValue(x).In(locale)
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
		tests = append(tests, "= "+display.Status(locale, c.Equals.Text))
	}
	if c.Above != nil {
		tests = append(tests, locale.Say("above that of (%s)", c.Above.In(locale)))
	}
	if c.Below != nil {
		tests = append(tests, locale.Say("below that of (%s)", c.Below.In(locale)))
	}
	text := locale.Say(reductions[c.Over].metric, locale.DisplayName(c.Metric.Name)) + " " + locale.Join(" and ", tests...)
	if where := c.Where.In(locale); where != "" {
		return locale.Say("%s, where %s", text, where)
	}
	return text
}
