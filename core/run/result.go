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
	step   []float64 // one number, in a slice so that [Result.Numbers] can yield it

	// With the gradient check, each parameter's name and error.
	checkedParameters []string
	gradErrors        []float64
}

// emptyMetricValues returns NaN for each of [Metrics], at a step.
func (r *Run) emptyMetricValues(step int) MetricValues {
	storage := slices.Repeat([]float64{math.NaN()}, 1+len(Metrics))
	m := MetricValues{step: storage[:1], values: storage[1:]}
	m.step[0] = float64(step)
	if r.checksGradient() {
		for parameter := range r.Architecture().Shapes {
			m.checkedParameters = append(m.checkedParameters, parameter.Name())
		}
		m.gradErrors = make([]float64, len(m.checkedParameters))
	}
	return m
}

// Step is the step that the final weights and the metrics belong to.
func (m *MetricValues) Step() int { return int(m.step[0]) }

// Get returns a metric as a number.
func (m *MetricValues) Get(metric *Metric) float64 { return metric.get(m) }

// Diverged reports whether training stopped because a number was no longer finite.
func (m *MetricValues) Diverged() bool { return !math.IsNaN(m.Get(DivergedAt)) }

// Unstable reports whether the cost ended more than [UnstableRise] above where it began.
func (m *MetricValues) Unstable() bool { return m.Get(Status) == statusUnstable }

// A Result is all that a run yields. Final holds the last finite weights.
type Result struct {
	MetricValues
	History     History
	Counts      [dataset.Splits]nn.ConfusionCounts // of the final weights, unless the run diverged
	Init, Final nn.Weights
}

// NewResult returns a blank result with that many records, to be filled through [Result.Numbers].
func (r *Run) NewResult(records int) *Result {
	architecture := r.Architecture()
	result := &Result{
		MetricValues: r.emptyMetricValues(0),
		History:      r.NewHistory(records, records),
		Init:         nn.NewWeights(architecture),
		Final:        nn.NewWeights(architecture),
	}
	for split := range result.Counts {
		result.Counts[split] = nn.NewConfusionCounts(r.Shape.Classes)
	}
	return result
}

// PartialResult returns a snapshot of a run in progress: its history so far, and its weights. It has no metrics.
// The history may go on growing.
func (r *Run) PartialResult(step int, history *History, weights nn.Weights) *Result {
	return &Result{
		MetricValues: r.emptyMetricValues(step),
		History:      History{columns: history.columns, values: slices.Clone(history.values)},
		Init:         weights,
		Final:        weights,
	}
}

// Numbers yields the slices that hold every number of the result, in the order that the cache stores them.
func (r *Result) Numbers(yield func([]float64) bool) {
	yieldEach := func(groups ...[]float64) bool {
		for _, numbers := range groups {
			if !yield(numbers) {
				return false
			}
		}
		return true
	}
	if !yieldEach(r.values, r.step, r.gradErrors, r.Init.Values, r.Final.Values) || !yieldEach(r.History.values...) {
		return
	}
	for _, counts := range r.Counts {
		if !yieldEach(counts.True, counts.Predicted, counts.Correct) {
			return
		}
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
