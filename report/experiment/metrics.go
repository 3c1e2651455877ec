package experiment

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
)

// Have reports whether any run has a number for the metric.
func (o Outcomes) Have(m *run.Metric) bool {
	return slices.ContainsFunc(o, func(x Outcome) bool { return m.Of(x.MetricValues).IsNumber() })
}

// measured is [Outcomes.Have] for all of [run.Metrics], in one pass over the runs.
func (o Outcomes) measured() map[*run.Metric]bool {
	have, lacking := map[*run.Metric]bool{}, slices.Clone(run.Metrics)
	for _, x := range o {
		lacking = slices.DeleteFunc(lacking, func(m *run.Metric) bool { return m.Unit != run.Word && !math.IsNaN(x.Get(m)) })
	}
	for _, m := range run.Metrics {
		have[m] = !slices.Contains(lacking, m)
	}
	return have
}

// Has reports whether any of the experiment's runs has a number for the metric.
func (e *Experiment) Has(m *run.Metric) bool {
	if has, known := e.measured[m]; known {
		return has
	}
	return e.Outcomes.Have(m)
}

// Metrics lists the metrics of the experiment, with the gradient errors of its checked networks.
func (e *Experiment) Metrics() []*run.Metric {
	var checked []*run.MetricValues
	for _, o := range e.Outcomes {
		if o.GradientCheck {
			checked = append(checked, o.MetricValues)
		}
	}
	return run.MetricsOf(checked...)
}

// Formatter returns how to write the runs' values of a metric: with that many digits, and a bound as a bound.
func (o Outcomes) Formatter(locale words.Locale, m *run.Metric, digits int) func(x float64) string {
	bounded := o.Bounded(m)
	return func(x float64) string { return display.FormatBound(locale, m.Unit, x, digits, bounded) }
}

// CountNames names what [Outcomes.Counts] returns.
var CountNames = []string{"repeats", "diverged", "unstable"}

// Counts says how many runs there are, and how many went wrong.
func (o Outcomes) Counts() []run.Value {
	counts := o.counts() // so that this is inlined, and they stay on the caller's stack
	return counts[:]
}

func (o Outcomes) counts() [3]run.Value {
	return [3]run.Value{run.IntValue(len(o)), run.IntValue(o.Diverged()), run.IntValue(o.Unstable())}
}
