package table

import (
	"fmt"
	"io"
	"math"
	"strings"

	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
)

// A Verdict is a claim with what was measured.
type Verdict struct {
	Claim, Test, Measured string
	Holds                 bool
	Failing               []string // the configurations that fail it, where there are others
	FailedRuns            int
}

// Culprits names the configurations that fail the claim, or returns "".
func (v Verdict) Culprits() string {
	const limit = 5
	text := strings.Join(v.Failing[:min(limit, len(v.Failing))], "; ")
	if len(v.Failing) > limit {
		text += "; and " + diag.Grouped(len(v.Failing)-limit) + " more"
	}
	return text
}

// Verdicts judges every claim.
func (e *Experiment) Verdicts() []Verdict {
	verdicts := make([]Verdict, len(e.Claims))
	for i, c := range e.Claims {
		v := Verdict{Claim: strings.Join(strings.Fields(c.Text), " "), Test: describeTest(c)}
		if v.Claim == "" {
			v.Claim = v.Test
		}
		e.judge(c, &v)
		verdicts[i] = v
	}
	return verdicts
}

// WriteClaims writes a row for each claim.
func WriteClaims(w io.Writer, verdicts []Verdict) error {
	return WriteCSV(w, []string{"claim", "holds", "measured", "failed_runs", "test", "fails_for"}, func(yield func([]run.Value) bool) {
		for _, v := range verdicts {
			if !yield([]run.Value{run.TextValue(v.Claim), run.FlagValue(v.Holds), run.TextValue(v.Measured), run.WholeValue(v.FailedRuns),
				run.TextValue(v.Test), run.TextValue(v.Culprits())}) {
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
