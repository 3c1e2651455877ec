package manifest

import (
	"fmt"
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

// A Claim is a statement of the lecture that the results must bear out.
type Claim struct {
	Text   string
	Where  Filter
	Metric *run.Metric

	Min, Max     float64   // infinite where not given
	Equals       run.Value // Empty if not given
	Above, Below *Filter
	Over         string // "", "median" or "mean"

	tests int // how many were given
}

var reductions = []string{"median", "mean"}

// metric returns one without a name after an error.
func (r *reader) metric(n *node) *run.Metric {
	text, ok := r.scalar(n, "metric", "the name of a metric")
	if metric := run.MetricNamed(fold(text)); metric != nil {
		return metric
	}
	switch {
	case !ok:
	case run.IsFormula(text):
		metric, err := run.ParseMetric(text)
		if err == nil {
			return metric
		}
		r.report(diag.At(n.span, err))
	default:
		r.unknown(n, "metric", run.MetricNames())
	}
	return new(run.Metric)
}

func (r *reader) readClaims(n *node) {
	for _, item := range r.list(n, "claim", MaxClaims) {
		known := r.faults
		c := r.readClaim(item)
		if r.faults == known {
			r.m.Claims = append(r.m.Claims, c)
		}
	}
}

func (r *reader) readClaim(n *node) Claim {
	known := r.faults
	f := r.fields(n, "a claim", claimKeys.names()...)
	c := Claim{Metric: new(run.Metric), Min: math.Inf(-1), Max: math.Inf(1), Where: Filter{span: n.span}}
	claimKeys.read(r, &c, f)
	switch {
	case r.faults > known:
	case f["metric"] == nil:
		r.fail(n, "a claim needs a `metric`").Suggest("", run.MetricNames())
	case c.tests == 0:
		r.fail(n, "this claim tests nothing").Hint("give it min, max, equals, above or below")
	case c.Min > c.Max:
		r.fail(f["min"], "min is above max, so the claim can never hold")
	case c.Metric.Unit == run.Word && (c.tests > 1 || f["equals"] == nil || c.Over != ""):
		r.fail(n, "%s is a word, so a claim on it takes `equals` alone", c.Metric.Name)
	}
	return c
}

func (r *reader) readTest(c *Claim, key string, n *node) {
	bound := func() float64 {
		x, ok := r.number(n, key, run.AnyNumber)
		if ok && c.Metric.Unit == run.Fraction && x > 1 {
			r.fail(n, "%s is a share between 0 and 1", c.Metric.Name).Hint("write 0.85 for 85%%")
		}
		return x
	}
	switch {
	case key == "min":
		c.Min = bound()
	case key == "max":
		c.Max = bound()
	case key == "above":
		c.Above = new(r.filter(n, key))
	case key == "below":
		c.Below = new(r.filter(n, key))
	case c.Metric.Name == "": // which is an error already
	case c.Metric.Unit == run.Word:
		c.Equals = run.TextValue(r.choice(n, c.Metric.Name, run.Statuses))
	case fold(n.text) == "never" && c.Metric.Name == "steps_to_target":
		c.Equals = run.Never
	default:
		c.Equals = run.RealValue(bound())
	}
}

// checkClaims tests that each claim is about some run.
func (r *reader) checkClaims() {
	r.m.Claims = slices.DeleteFunc(r.m.Claims, func(c Claim) bool {
		for _, f := range []*Filter{&c.Where, c.Above, c.Below} {
			if f != nil && f.Select(r.m.Runs) == nil {
				r.reject(fmt.Sprintf("the claim %q", c.Text), f.unmatched(r.m.Runs))
				return true
			}
		}
		return false
	})
}
