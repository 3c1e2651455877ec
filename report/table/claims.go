package table

import (
	"io"
	"math"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
)

// A Verdict is a claim with what was measured.
type Verdict struct {
	Claim, Test, Measured string
	Holds                 bool
	Failing               []string // the configurations that fail it, where there are others
	FailedRuns            int
}

// Culprits names the configurations that fail the claim, or returns "".
func (v Verdict) Culprits(voice words.Voice) string {
	const limit = 5
	text := voice.Join("; ", v.Failing[:min(limit, len(v.Failing))]...)
	if len(v.Failing) > limit {
		return voice.Say("%s; and %s more", text, diag.Grouped(len(v.Failing)-limit))
	}
	return text
}

// Verdicts judges every claim.
func (e *Experiment) Verdicts(voice words.Voice) []Verdict {
	verdicts := make([]Verdict, len(e.Claims))
	for i, c := range e.Claims {
		v := Verdict{Claim: strings.Join(strings.Fields(c.Text), " "), Test: describeTest(voice, c)}
		if v.Claim == "" {
			v.Claim = v.Test
		}
		e.judge(voice, c, &v)
		verdicts[i] = v
	}
	return verdicts
}

// WriteClaims writes a row for each claim.
func WriteClaims(w io.Writer, verdicts []Verdict) error {
	return WriteCSV(w, []string{"claim", "holds", "measured", "failed_runs", "test", "fails_for"}, func(yield func([]run.Value) bool) {
		for _, v := range verdicts {
			if !yield([]run.Value{run.TextValue(v.Claim), run.FlagValue(v.Holds), run.TextValue(v.Measured), run.WholeValue(v.FailedRuns),
				run.TextValue(v.Test), run.TextValue(v.Culprits(words.Voice{}))}) {
				return
			}
		}
	})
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

func describeTest(v words.Voice, c manifest.Claim) string {
	bound := func(x float64) string {
		if c.Metric.Unit == run.Share && !math.IsInf(x, 0) {
			return Percent(x, 10)
		}
		return run.RealValue(x).In(v)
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
		tests = append(tests, "= "+Status(v, c.Equals.Text))
	}
	if c.Above != nil {
		tests = append(tests, v.Say("above that of (%s)", c.Above.In(v)))
	}
	if c.Below != nil {
		tests = append(tests, v.Say("below that of (%s)", c.Below.In(v)))
	}
	text := v.Say(reductions[c.Over].metric, v.Shown(c.Metric.Name)) + " " + v.Join(" and ", tests...)
	if where := c.Where.In(v); where != "" {
		return v.Say("%s, where %s", text, where)
	}
	return text
}
