package train_test

import (
	"math"
	"testing"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
)

const calmRuns = `
base: {iterations: 50, record_every: 10, init: xavier, learning_rate: 0.02, hidden: [17, 6], samples: 203}
cases:
  plain: {learning_rate: 0.1}
  softmax: {dataset: spiral, optimizer: adam, batch_size: 24, l2: 0.1}
  regression: {formula: sin(3*x), optimizer: momentum, clip_norm: 0.5}
  dropout: {keep_prob: 0.8, optimizer: rmsprop, learning_rate: 0.002, weight_decay: 0.1}
  normed: {batch_norm: true, class_weight: balanced, gradient_check: true}
  one sample: {batch_size: 1, hidden: [16, 16]}
sweep:
  activation: [tanh, sigmoid, gelu, gelu_tanh, elu, softplus, silu]
  precision: [float64, float32]`

// A step rounds each weight by up to 6e-8 of itself, and its gradient is off by a few such units. Over 50
// calm steps that adds up to a few times 1e-6. Any difference at all shows that float32 was used.
func TestFloat32FollowsFloat64(t *testing.T) {
	t.Parallel()
	runs := testkit.Parse(t, calmRuns).Runs
	for i := 0; i < len(runs); i += 2 {
		double, single := trainRun(t, kernel.Best(), &runs[i]), trainRun(t, kernel.Best(), &runs[i+1])
		worst := 0.0
		for _, column := range []*run.Column{run.CostColumn, run.WeightNormColumn, run.GradNormColumn} {
			for record, want := range double.History.Of(column) {
				worst = max(worst, math.Abs(single.History.Of(column)[record]-want)/max(1, want))
			}
		}
		if !(worst > 0 && worst < 1e-5) {
			t.Errorf("%s, %s: the histories differ by %g", runs[i].Case, runs[i].Activation, worst)
		}
		if runs[i].GradientCheck && !(single.Get(run.GradError) < 1e-6) {
			t.Errorf("%s: the gradient check's error is %g", runs[i].Activation, single.Get(run.GradError))
		}
	}
}

// Weights overflow far sooner in float32. The run must still end as a result, with finite weights, on every kernel.
func TestFloat32DivergesAsAResult(t *testing.T) {
	t.Parallel()
	const text = "base: {precision: float32, iterations: 100, activation: linear, samples: 40}\n" +
		"cases: {fast: {learning_rate: 100}, huge rate: {learning_rate: 1e100}, huge weights: {init_scale: 1e100}}"
	for _, r := range testkit.Parse(t, text).Runs {
		first := trainRun(t, kernel.Portable, &r)
		if !first.Diverged() || !kernel.Finite(kernel.Norm(first.Final.Values)) {
			t.Errorf("%s: diverged is %v, with the weights %v", r.Case, first.Diverged(), first.Final.Values)
		}
		for _, k := range kernel.Available() {
			if resultDigest(&r, trainRun(t, k, &r)) != resultDigest(&r, first) {
				t.Errorf("%s: %s differs from portable", r.Case, k)
			}
		}
	}
}
