package run

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
)

// A Metric is a measurement of a finished run.
type Metric struct {
	Quantity
	Headline             bool // summary tables show it
	HeadlineIfImbalanced bool // they show it if the classes are imbalanced
	KeptIfDiverged       bool // a run that diverged has it too

	// measure computes it at the end of training, and get reads it from a result.
	measure func(e *Evaluator) float64
	get     func(values *MetricValues) float64
	// bounds is set if the measured value x shows only that the true one lies in a range.
	bounds func(r *Run, values *MetricValues, x float64) (low, high float64)
}

// Of returns a run's value of the metric.
func (m *Metric) Of(values *MetricValues) Value { return m.Unit.Value(m.get(values)) }

// Exact reports whether [Metric.Bounds] are always the value itself.
func (m *Metric) Exact() bool { return m.bounds == nil }

// Bounds are the least and the greatest that the true value may be. Most metrics are exact.
func (m *Metric) Bounds(r *Run, values *MetricValues) (low, high float64) {
	x := m.get(values)
	if m.Exact() || math.IsNaN(x) {
		return x, x
	}
	return m.bounds(r, values, x)
}

// formulaMetric makes a metric of a formula. A result that is not finite counts as no value,
// unless it is +Inf and comes from a target that was never reached.
func formulaMetric(q Quantity, f *formula[*Metric]) *Metric {
	get := func(values *MetricValues) float64 {
		neverReached := false
		x := f.evaluate(func(operand *Metric) float64 {
			value := operand.get(values)
			if math.IsInf(value, 1) {
				neverReached = true
			}
			return value
		})
		if kernel.Finite(x) || neverReached && x > 0 {
			return x
		}
		return math.NaN()
	}
	// A measured operand is its own upper bound, so the formula of the lower bounds gives the other end.
	bounds := func(r *Run, values *MetricValues, x float64) (low, high float64) {
		other := f.evaluate(func(operand *Metric) float64 {
			low, _ := operand.Bounds(r, values)
			return low
		})
		return min(x, other), max(x, other)
	}
	return &Metric{Quantity: q, get: get, bounds: bounds}
}

// parameterGradError makes the metric for the gradient check's error in one parameter, such as W1.
func parameterGradError(parameter string) *Metric {
	return &Metric{
		Quantity: Quantity{
			Name:    "grad_error_" + parameter,
			Title:   words.Say("error in %s", parameter),
			Family:  GradErrorFamily,
			Better:  Lower,
			missing: needGradientCheck,
		},
		KeptIfDiverged: true,
		get: func(values *MetricValues) float64 {
			if i := slices.Index(values.checkedParameters, parameter); i >= 0 {
				return values.gradErrors[i]
			}
			return math.NaN()
		},
	}
}

// MetricsOf returns [Metrics], followed by the gradient error of each parameter that one of the runs has checked.
func MetricsOf(runs ...*MetricValues) []*Metric {
	metrics := slices.Clip(Metrics)
	seen := map[string]bool{}
	for _, values := range runs {
		for _, parameter := range values.checkedParameters {
			if !seen[parameter] {
				seen[parameter] = true
				metrics = append(metrics, parameterGradError(parameter))
			}
		}
	}
	return metrics
}

var parameterGradErrorPattern = regexp.MustCompile(`^grad_error_((?:w|b|gamma)[1-9]\d?\d?)$`)

// MetricNamed finds a metric by name, in any letter case, or returns nil.
func MetricNamed(name string) *Metric {
	name = strings.ToLower(name)
	for _, metric := range Metrics {
		if metric.Name == name {
			return metric
		}
	}
	if match := parameterGradErrorPattern.FindStringSubmatch(name); match != nil {
		return parameterGradError(strings.Replace(match[1], "w", "W", 1))
	}
	return nil
}

// MetricNames lists the names in [Metrics].
func MetricNames() []string {
	return lists.Map(Metrics, func(metric *Metric) string { return metric.Name })
}
