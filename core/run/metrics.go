package run

import (
	"fmt"
	"math"
	"slices"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/words"
)

// The values of the status metric.
const (
	statusOK = iota
	statusUnstable
	statusDiverged
)

// Statuses lists the names of the status metric's values.
var Statuses = []string{statusOK: "ok", statusUnstable: "unstable", statusDiverged: "diverged"}

// Metrics defines every metric but the gradient errors of single parameters. Claims,
// figures, tables, the cache and the reference page all come from it.
var Metrics = indexMetrics(slices.Concat([]*Metric{
	{
		Quantity: Quantity{
			Name: "status", Title: words.Say("status"), Unit: Word,
			Doc: fmt.Sprintf("`diverged` if a weight, output or cost stopped being finite; `unstable` if the last cost, "+
				"without clipping, is over %g%% above the first; else `ok`.", 100*UnstableRise),
		},
		measure:        (*Evaluator).status,
		KeptIfDiverged: true,
	}, {
		Quantity: Quantity{
			Name: "diverged_at", Title: words.Say("step of divergence"), Unit: Count,
			Doc: "The step at which the run diverged. Such a run keeps its history, its last finite weights, " +
				"`grad_error` and `parameters`. Its other metrics are empty.",
		},
		measure:        (*Evaluator).divergedAt,
		KeptIfDiverged: true,
	}, {
		Quantity: Quantity{
			Name: "cost", Title: words.Say("final cost"), Family: costFamily, Better: Lower,
			Doc: "The mean loss on the training set, plus any penalty; or the `objective`. " +
				"Probabilities are clipped, so a sample's cross-entropy is at most 27.6, or 15.9 in float32.",
		},
		measure:  fromHistory(CostColumn),
		Headline: true,
	},
}, scoreMetrics(), []*Metric{
	{
		Quantity: Quantity{
			Name: "weight_norm", Title: words.Say("norm of the weights"), Tasks: NetworkTasks,
			Doc: "√ΣW² over all layers, without the biases.",
		},
		measure: fromHistory(WeightNormColumn),
	}, {
		Quantity: Quantity{
			Name: "steps_to_target", Title: words.Say("steps to the target accuracy"), Unit: Count, Better: Lower,
			Tasks: Classification,
			Doc: "The first recorded step with an accuracy of at least `target_acc`. The target may have been reached " +
				"between two records, so tables show ≤ 100 unless `record_every` is 1. " +
				"If it was not reached, tables show `never` and JSON has null.",
		},
		measure:  (*Evaluator).stepsToTarget,
		bounds:   stepBounds,
		Headline: true,
	}, {
		Quantity: Quantity{
			Name: "parameters", Title: words.Say("parameters"), Unit: Count,
			Doc: "How many numbers are learnt.",
		},
		measure:        func(e *Evaluator) float64 { return float64(len(e.Final.Values)) },
		KeptIfDiverged: true,
	}, {
		Quantity: Quantity{
			Name: "best_step", Title: words.Say("best step"), Unit: Count, missing: needPatience,
			Doc: "The record that `patience` kept, which the other metrics and the weights belong to.",
		},
		measure:  func(e *Evaluator) float64 { return float64(e.Step) },
		Headline: true,
	}, {
		Quantity: Quantity{
			Name: "distinct_units", Title: words.Say("distinct units"), Unit: Count, missing: needHiddenLayer,
			Doc: "How many units of the first hidden layer differ at all in incoming weights and bias. " +
				"1 means that symmetry never broke.",
		},
		measure: func(e *Evaluator) float64 { return float64(e.Final.DistinctUnits(1)) },
	}, {
		Quantity: Quantity{
			Name: "dead_units", Title: words.Say("dead units"), Unit: Count, Better: Lower, missing: needReLU,
			Doc: "ReLU units, in all layers, that are off for every training sample.",
		},
		measure: (*Evaluator).deadUnits,
	}, {
		Quantity: Quantity{
			Name: "saturated", Title: words.Say("saturated outputs"), Family: "saturated outputs", Unit: Fraction,
			missing: needSaturatingUnits,
			Doc:     "Share of tanh or sigmoid outputs whose slope is under 1% of its peak.",
		},
		measure: (*Evaluator).saturated,
	}, {
		Quantity: Quantity{
			Name: "saturated_init", Title: words.Say("saturated at the start"), Family: "saturated outputs", Unit: Fraction,
			missing: needSaturatingUnits,
			Doc:     "The same at step 0.",
		},
		measure: withInitialWeights((*Evaluator).saturated),
	}, {
		Quantity: Quantity{
			Name: "grad_error", Title: words.Say("relative error"), Family: GradErrorFamily, Better: Lower,
			missing: needGradientCheck,
			Doc: "With `gradient_check`: ‖numeric − analytic‖ / (‖numeric‖ + ‖analytic‖). " +
				"`grad_error_W1`, `grad_error_b1`, … give it for each parameter.",
		},
		measure:        withInitialWeights((*Evaluator).checkGradient),
		KeptIfDiverged: true,
		Headline:       true,
	},
}))

// indexMetrics makes each metric read the stored value at its own index, and returns the metrics.
func indexMetrics(metrics []*Metric) []*Metric {
	for i, metric := range metrics {
		metric.get = func(m *MetricValues) float64 { return m.values[i] }
	}
	return metrics
}

// Each of the next functions names something that a metric needs, or returns nil if the run has it.

func needPatience(r *Run) words.Phrase { return sayUnless(r.Patience > 0, "`patience`") }

func needHiddenLayer(r *Run) words.Phrase { return sayUnless(r.hasHiddenLayer(), "a hidden layer") }

func needReLU(r *Run) words.Phrase {
	return sayUnless(r.hasHiddenLayer() && r.HiddenActivation() == kernel.ReLU, "hidden ReLU units")
}

func needSaturatingUnits(r *Run) words.Phrase {
	return sayUnless(r.hasHiddenLayer() && r.HiddenActivation().PeakSlope() > 0, "hidden tanh or sigmoid units")
}

func needGradientCheck(r *Run) words.Phrase {
	return sayUnless(r.checksGradient(), "`gradient_check: true`")
}

func (s *Settings) hasHiddenLayer() bool { return s.HasData() && len(s.Hidden) > 0 }
func (s *Settings) checksGradient() bool { return s.HasData() && s.GradientCheck }

// stepBounds gives the steps at which something can have happened, if it was first seen in the record of a step.
// That step is +Inf if it was never seen.
func stepBounds(r *Run, values *MetricValues, step float64) (low, high float64) {
	switch {
	case math.IsInf(step, 1):
		return float64(values.Step() + 1), step
	case step == 0:
		return 0, 0
	}
	previousRecord := (int(step) - 1) / r.RecordEvery * r.RecordEvery
	return float64(previousRecord + 1), step
}
