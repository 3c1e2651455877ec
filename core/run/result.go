package run

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/nn"
)

// MetricValues are a run's metrics. NaN stands for no value.
type MetricValues struct {
	values []float64 // for each of Metrics
	// With the gradient check, each parameter's name and error.
	checked    []string
	gradErrors []float64

	step []float64 // one number, kept as the others are
}

// Step is the one that the final weights and the metrics belong to.
func (m *MetricValues) Step() int { return int(m.step[0]) }

// Get returns a metric as a number.
func (m *MetricValues) Get(metric *Metric) float64 { return metric.get(m) }

// Diverged reports whether training stopped because a number was no longer finite.
func (m *MetricValues) Diverged() bool { return !math.IsNaN(m.Get(DivergedAt)) }

// Unstable reports whether training ended with a higher cost than it began with.
func (m *MetricValues) Unstable() bool { return m.Get(Status) == unstable }

// A Result is all that a run yields. Final holds the last finite weights.
type Result struct {
	MetricValues
	History     History
	Counts      [dataset.Splits]nn.ConfusionCounts // of the final weights, unless the run diverged
	Init, Final nn.Weights
}

// NewResult returns a result of zeros, with that many records.
func (r *Run) NewResult(records int) *Result {
	layout := r.Architecture()
	result := &Result{MetricValues: r.newMeasures(), History: r.NewHistory(records, records), Init: nn.NewWeights(layout), Final: nn.NewWeights(layout)}
	for split := range result.Counts {
		result.Counts[split] = nn.NewConfusionCounts(r.Shape.Classes)
	}
	return result
}

func (r *Run) newMeasures() MetricValues {
	all := make([]float64, 1+len(Metrics))
	m := MetricValues{step: all[:1], values: all[1:]}
	if gradientCheck(r) == nil {
		for p := range r.Architecture().Shapes {
			m.checked = append(m.checked, p.Name())
		}
		m.gradErrors = make([]float64, len(m.checked))
	}
	return m
}

// Numbers yields views of every number of the result, for storing.
func (r *Result) Numbers(yield func([]float64) bool) {
	all := func(lists ...[]float64) bool {
		return !slices.ContainsFunc(lists, func(x []float64) bool { return !yield(x) })
	}
	more := all(r.values, r.step, r.gradErrors, r.Init.Values, r.Final.Values) && all(r.History.values...)
	for _, t := range r.Counts {
		more = more && all(t.True, t.Predicted, t.Right)
	}
}

// Bytes is about how much memory the result takes.
func (r *Result) Bytes() int {
	bytes := 0
	for numbers := range r.Numbers {
		bytes += 8*len(numbers) + 32
	}
	return bytes
}

// PartialResult returns a run as it stood at a step: the history, which may go on growing, and the weights. It has no metrics.
func (r *Run) PartialResult(step int, history *History, weights nn.Weights) *Result {
	result := &Result{MetricValues: r.newMeasures(), History: History{history.columns, slices.Clone(history.values)}, Init: weights, Final: weights}
	for i := range result.values {
		result.values[i] = math.NaN()
	}
	result.step[0] = float64(step)
	return result
}
