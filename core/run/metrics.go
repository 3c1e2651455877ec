package run

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/words"
)

// A Metric is a measurement of a finished run.
type Metric struct {
	Quantity
	Headline      bool // the tables that people read have it
	OfRareClasses bool // and so they have this, where the classes are unequal
	OfDiverged    bool // a run that diverged has it too

	measure func(p *Evaluator) float64
	get     func(m *MetricValues) float64
	// bounds is for a metric that is known only to lie in a range.
	bounds func(r *Run, m *MetricValues, x float64) (low, high float64)
}

// Statuses lists the values of the status metric.
var Statuses = []string{ok: "ok", unstable: "unstable", diverged: "diverged"}

const (
	ok = iota
	unstable
	diverged
)

// Metrics defines every metric but the gradient errors of single parameters. Claims,
// figures, tables, the cache and the reference page all come from it.
var Metrics = stored(slices.Concat([]*Metric{
	{
		Quantity: Quantity{Name: "status", Title: words.Say("status"), Unit: Word, Doc: fmt.Sprintf(
			"`diverged` if a weight, output or cost stopped being finite; `unstable` if the last cost, without clipping, is over %g%% above the first; else `ok`.", 100*UnstableRise)},
		measure: (*Evaluator).status, OfDiverged: true,
	}, {
		Quantity: Quantity{Name: "diverged_at", Title: words.Say("step of divergence"), Unit: Count,
			Doc: "That step. The run keeps its history, its last finite weights and its gradient check and `parameters`; its other metrics are empty."},
		measure: (*Evaluator).divergedAt, OfDiverged: true,
	}, {
		Quantity: Quantity{Name: "cost", Title: words.Say("final cost"), Family: "cost", Better: Lower,
			Doc: "The mean loss on the training set, plus any penalty; or the `objective`. Clipping stops the cross-entropy at 27.6."},
		measure: recorded("cost"), Headline: true,
	},
}, scoreMetrics(), []*Metric{
	{
		Quantity: Quantity{Name: "weight_norm", Title: words.Say("norm of the weights"), Tasks: NetworkTasks, Doc: "√ΣW² over all layers, without the biases."},
		measure:  recorded("weight_norm"),
	}, {
		Quantity: Quantity{Name: "steps_to_target", Title: words.Say("steps to the target accuracy"), Unit: Count, Better: Lower, Tasks: Classification,
			Doc: "First recorded step with accuracy of at least `target_acc`; `never` in tables and null in JSON if there is none. " +
				"The true step is somewhere after the record before, so unless `record_every` is 1, tables show it as a bound: ≤ 100."},
		measure: (*Evaluator).stepsToTarget, bounds: betweenRecords, Headline: true,
	}, {
		Quantity: Quantity{Name: "parameters", Title: words.Say("parameters"), Unit: Count, Doc: "How many numbers are learnt."},
		measure:  func(p *Evaluator) float64 { return float64(len(p.Final.Values)) }, OfDiverged: true,
	}, {
		Quantity: Quantity{Name: "best_step", Title: words.Say("best step"), Unit: Count, needs: func(r *Run) words.Phrase { return sayUnless(r.Patience > 0, "`patience`") },
			Doc: "The record that `patience` kept, which the other metrics and the weights belong to."},
		measure: func(p *Evaluator) float64 { return float64(p.Step) }, Headline: true,
	}, {
		Quantity: Quantity{Name: "distinct_units", Title: words.Say("distinct units"), Unit: Count, needs: hiddenLayer,
			Doc: "How many units of the first hidden layer differ at all in incoming weights and bias. 1 means that symmetry never broke."},
		measure: func(p *Evaluator) float64 { return float64(p.Final.DistinctUnits(1)) },
	}, {
		Quantity: Quantity{Name: "dead_units", Title: words.Say("dead units"), Unit: Count, Better: Lower, needs: reluUnits,
			Doc: "ReLU units, in all layers, that are off for every training sample."},
		measure: func(p *Evaluator) float64 { return float64(p.Network.DeadUnits(p.train())) },
	}, {
		Quantity: Quantity{Name: "saturated", Title: words.Say("saturated outputs"), Family: "saturated outputs", Unit: Fraction, needs: saturatingUnits,
			Doc: "Share of tanh or sigmoid outputs whose slope is under 1% of its peak."},
		measure: (*Evaluator).saturated,
	}, {
		Quantity: Quantity{Name: "saturated_init", Title: words.Say("saturated at the start"), Family: "saturated outputs", Unit: Fraction, needs: saturatingUnits,
			Doc: "The same at step 0."},
		measure: func(p *Evaluator) float64 { return p.atStart((*Evaluator).saturated) },
	}, {
		Quantity: Quantity{Name: "grad_error", Title: words.Say("relative error"), Family: GradErrorFamily, Better: Lower, needs: gradientCheck,
			Doc: "With `gradient_check`: ‖numeric − analytic‖ / (‖numeric‖ + ‖analytic‖). `grad_error_W1`, `grad_error_b1`, … give it for each parameter."},
		measure: func(p *Evaluator) float64 { return p.atStart((*Evaluator).checkGradient) }, OfDiverged: true, Headline: true,
	},
}))

var metricsByName = func() map[string]*Metric {
	byName := map[string]*Metric{}
	for _, m := range Metrics {
		byName[m.Name] = m
	}
	return byName
}()

// GradErrorFamily is the family of the gradient check's errors.
const GradErrorFamily = "relative error"

func scoreMetrics() (metrics []*Metric) {
	for split := range dataset.Splits {
		for _, s := range scores {
			m := &Metric{Quantity: s.on(split), Headline: s.headline, OfRareClasses: s.ofRareClasses}
			m.measure = func(p *Evaluator) float64 {
				return s.final(p.predictions[split], p.result.Counts[split], p.Data.Unit())
			}
			if s.recorded != nil {
				m.measure = recorded(m.Name)
			}
			metrics = append(metrics, m)
		}
	}
	return metrics
}

// stored gives each metric its place in [MetricValues].
func stored(metrics []*Metric) []*Metric {
	for i, metric := range metrics {
		metric.get = func(m *MetricValues) float64 { return m.values[i] }
	}
	return metrics
}

func hiddenLayer(r *Run) words.Phrase {
	return sayUnless(len(r.Hidden) > 0 && !r.HasObjective(), "a hidden layer")
}
func gradientCheck(r *Run) words.Phrase {
	return sayUnless(r.GradientCheck && !r.HasObjective(), "`gradient_check: true`")
}

func reluUnits(r *Run) words.Phrase {
	return sayUnless(hiddenLayer(r) == nil && r.HiddenActivation() == kernel.ReLU, "hidden ReLU units")
}

func saturatingUnits(r *Run) words.Phrase {
	return sayUnless(hiddenLayer(r) == nil && r.HiddenActivation().PeakSlope() > 0, "hidden tanh or sigmoid units")
}

// Of returns a run's value of the metric.
func (m *Metric) Of(measures *MetricValues) Value { return m.Unit.Value(m.get(measures)) }

// Exact reports whether [Metric.Bounds] are always the value itself.
func (m *Metric) Exact() bool { return m.bounds == nil }

// Bounds are the least and the greatest that the true value may be. Most metrics are exact.
func (m *Metric) Bounds(r *Run, measures *MetricValues) (low, high float64) {
	x := m.get(measures)
	if m.Exact() || math.IsNaN(x) {
		return x, x
	}
	return m.bounds(r, measures, x)
}

// betweenRecords bounds a step that was noticed only at a record, or not by the end.
func betweenRecords(r *Run, m *MetricValues, step float64) (low, high float64) {
	switch {
	case math.IsInf(step, 1):
		return float64(m.Step() + 1), step
	case step == 0:
		return 0, 0
	}
	return float64((int(step)-1)/r.RecordEvery*r.RecordEvery + 1), step
}

// gradError is the metric for the parameter of that name.
func gradError(parameter string) *Metric {
	return &Metric{
		Quantity:   Quantity{Name: "grad_error_" + parameter, Title: words.Say("error in %s", parameter), Family: GradErrorFamily, Better: Lower, needs: gradientCheck},
		OfDiverged: true,
		get: func(m *MetricValues) float64 {
			if i := slices.Index(m.checked, parameter); i >= 0 {
				return m.gradErrors[i]
			}
			return math.NaN()
		},
	}
}

// MetricsOf adds to [Metrics] the gradient errors of each parameter that some run has checked.
func MetricsOf(runs ...*MetricValues) []*Metric {
	list, seen := slices.Clip(Metrics), map[string]bool{}
	for _, m := range runs {
		for _, name := range m.checked {
			if !seen[name] {
				seen[name], list = true, append(list, gradError(name))
			}
		}
	}
	return list
}

var parameterErrorName = regexp.MustCompile(`^grad_error_((?:w|b|gamma)[1-9]\d?\d?)$`)

// MetricNamed finds a metric by name, in any letter case, or returns nil.
func MetricNamed(name string) *Metric {
	name = strings.ToLower(name)
	if m := metricsByName[name]; m != nil {
		return m
	}
	if match := parameterErrorName.FindStringSubmatch(name); match != nil {
		return gradError(strings.Replace(match[1], "w", "W", 1))
	}
	return nil
}

// MustMetric is [ParseMetric] for a text that is known to be right.
func MustMetric(text string) *Metric {
	m, err := ParseMetric(text)
	if err != nil {
		panic(err)
	}
	return m
}

// MetricNames lists the names in [Metrics].
func MetricNames() (names []string) {
	for _, m := range Metrics {
		names = append(names, m.Name)
	}
	return names
}
