package experiment

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
)

// HaveMetric reports whether any run has a number for the metric.
func (o Outcomes) HaveMetric(m *run.Metric) bool {
	return slices.ContainsFunc(o, func(x Outcome) bool { return !math.IsNaN(x.number(m)) })
}

// HasMetric reports whether any of the experiment's runs has a number for the metric.
func (e *Experiment) HasMetric(m *run.Metric) bool { return e.Outcomes.HaveMetric(m) }

// Metrics returns [run.Metrics], and the gradient error of each parameter that one of the runs checked.
func (e *Experiment) Metrics() []*run.Metric {
	var checked []*run.MetricValues
	for _, x := range e.Outcomes {
		if x.GradientCheck {
			checked = append(checked, x.MetricValues)
		}
	}
	return run.MetricsOf(checked...)
}

// HaveUpperBounds reports whether some run's value of the metric is only an upper bound on the true value.
func (o Outcomes) HaveUpperBounds(m *run.Metric) bool {
	if m.Exact() {
		return false
	}
	return slices.ContainsFunc(o, func(x Outcome) bool {
		low, high := m.Bounds(x.Run, x.MetricValues)
		return low < high && !math.IsInf(high, 1)
	})
}

// Formatter returns a function that writes a value of the metric with that many digits,
// after "≤" if the runs' values are only upper bounds.
func (o Outcomes) Formatter(locale words.Locale, m *run.Metric, digits int) func(x float64) string {
	if o.HaveUpperBounds(m) {
		return func(x float64) string { return display.FormatUpperBound(locale, m.Unit, x, digits) }
	}
	return func(x float64) string { return display.FormatDigits(locale, m.Unit, x, digits) }
}
