package manifest

import (
	"fmt"
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// A Claim is one entry of `expect`: a statement about a metric that the results must bear out.
type Claim struct {
	Text   string
	Where  Filter
	Points float64

	// If the claim tests a Setting, Metric has only its name and unit. [Claim.Value] reads either.
	Metric  *run.Metric
	Setting *run.Setting

	Min, Max     float64   // infinite where not given
	Equals       run.Value // Empty if not given
	Above, Below *Filter
	Over         string // "", "median" or "mean"
}

// Value returns the number that the claim tests in one run, or NaN if the run has none.
func (c *Claim) Value(r *run.Run, values *run.MetricValues) float64 {
	switch c.Setting {
	case nil:
		return values.Get(c.Metric)
	case run.BatchSizeSetting: // its 0 stands for the full batch, which must not pass for a small one
		return float64(r.BatchLen())
	}
	return c.Setting.Get(&r.Settings).Number()
}

// Bounds are the least and the greatest that the true [Claim.Value] may be.
func (c *Claim) Bounds(r *run.Run, values *run.MetricValues) (low, high float64) {
	if c.Setting == nil {
		return c.Metric.Bounds(r, values)
	}
	x := c.Value(r, values)
	return x, x
}

var pointsRange = run.Range{Max: 1e6}

// aggregates are the values of a claim's `over`.
var aggregates = []string{"median", "mean"}

// invalidMetric stands in for a metric that is missing or could not be read, so that reading can go on.
var invalidMetric = new(run.Metric)

// readMetric reads the name of a metric or a formula of metrics. After an error it returns invalidMetric.
func (r *reader) readMetric(n *node) *run.Metric {
	text, ok := r.readScalar(n, "metric", "the name of a metric")
	if !ok {
		return invalidMetric
	}
	if metric := run.MetricNamed(normalizeName(text)); metric != nil {
		return metric
	}
	if !run.IsFormula(text) {
		r.reportUnknownName(n, "metric", run.MetricNames())
		return invalidMetric
	}
	metric, err := run.ParseMetric(text)
	if err != nil {
		r.report(diag.At(n.span, err))
		return invalidMetric
	}
	return metric
}

// numericSettingNames lists the settings that a claim can test. `hidden` is a number unless it has several layers.
func numericSettingNames() []string {
	return lists.Filter(run.SettingNames(), func(name string) bool {
		kind := run.Lookup(name).Kind
		return kind == run.Integer || kind == run.Real || kind == run.Layers
	})
}

// readClaimMetric reads a claim's `metric`, which may also name a numeric setting.
func (r *reader) readClaimMetric(c *Claim, n *node) {
	name := normalizeName(n.text)
	setting := run.Lookup(name)
	switch {
	case setting == nil || run.MetricNamed(name) != nil:
		c.Metric = r.readMetric(n)
	case slices.Contains(numericSettingNames(), name):
		c.Setting = setting
		c.Metric = &run.Metric{Quantity: run.Quantity{Name: name, Unit: run.Count}}
		if setting.Kind == run.Real {
			c.Metric.Unit = run.Plain
		}
	default:
		r.errorAt(n, "the setting %s is not a number, so a claim cannot test it", name)
	}
}

// readClaims reads `expect`, and returns the claims that have no errors.
func (r *reader) readClaims(n *node) []Claim {
	var claims []Claim
	for _, item := range r.readList(n, "claim", MaxClaims) {
		if claim, ok := r.readClaim(item); ok {
			claims = append(claims, claim)
		}
	}
	return claims
}

func (r *reader) readClaim(n *node) (claim Claim, ok bool) {
	errorsBefore := r.errorCount
	fields := r.readFields(n, "a claim", claimKeys.names()...)
	claim = Claim{Points: 1, Metric: invalidMetric, Min: math.Inf(-1), Max: math.Inf(1), Where: Filter{span: n.span}}
	claimKeys.read(r, &claim, fields)
	if r.errorCount > errorsBefore {
		return claim, false
	}
	hasEquals := claim.Equals.Kind != run.Empty
	hasInequality := fields["min"] != nil || fields["max"] != nil || claim.Above != nil || claim.Below != nil
	switch {
	case claim.Metric == invalidMetric:
		r.errorAt(n, "a claim needs a `metric`").Suggest("", run.MetricNames())
	case !hasEquals && !hasInequality:
		r.errorAt(n, "this claim tests nothing").Hint("give it min, max, equals, above or below")
	case claim.Min > claim.Max:
		r.errorAt(fields["min"], "min is above max, so the claim can never hold")
	case claim.Metric.Unit == run.Word && (hasInequality || claim.Over != ""):
		r.errorAt(n, "%s is a word, so a claim on it takes `equals` alone", claim.Metric.Name)
	default:
		return claim, true
	}
	return claim, false
}

// readBound reads a number that a claim compares a metric with.
func (r *reader) readBound(n *node, key string, metric *run.Metric) float64 {
	x, ok := r.readNumber(n, key, run.AnyNumber)
	if ok && metric.Unit == run.Fraction && x > 1 {
		r.errorAt(n, "%s is a share between 0 and 1", metric.Name).Hint("write 0.85 for 85%%")
	}
	return x
}

// readEquals reads a claim's `equals`: a status, `never` or a number, as suits the metric.
func (r *reader) readEquals(n *node, metric *run.Metric) run.Value {
	switch {
	case metric == invalidMetric: // which is an error of its own
		return run.Value{}
	case metric.Unit == run.Word:
		return run.TextValue(r.readChoice(n, metric.Name, run.Statuses))
	case metric == run.StepsToTarget && normalizeName(n.text) == "never":
		return run.Never
	}
	return run.RealValue(r.readBound(n, "equals", metric))
}

// checkClaims rejects the claims that have a filter that matches no run.
func (r *reader) checkClaims() {
	var kept []Claim
	for _, claim := range r.m.Claims {
		if err := claim.checkFilters(r.m.Runs); err != nil {
			r.rejectOrOmit(fmt.Sprintf("the claim %q", claim.Text), err)
		} else {
			kept = append(kept, claim)
		}
	}
	r.m.Claims = kept
}

func (c *Claim) checkFilters(runs []run.Run) *diag.Error {
	for _, filter := range []*Filter{&c.Where, c.Above, c.Below} {
		if filter != nil && filter.Select(runs) == nil {
			return filter.noMatchError(runs)
		}
	}
	return nil
}
