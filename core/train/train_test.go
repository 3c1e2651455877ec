package train_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"sweep/core/kernel"
	"sweep/core/run"
	"sweep/core/train"
	"sweep/internal/testkit"
)

func trainRun(t *testing.T, k kernel.Kernel, r *run.Run) *run.Result {
	return testkit.Must(train.Run(t.Context(), k, r, testkit.Must(r.DataSpec().Build())))
}

func trainBase(t *testing.T, base string) (*run.Run, *run.Result) {
	r := &testkit.Parse(t, "base: "+base).Runs[0]
	return r, trainRun(t, kernel.Best(), r)
}

// A recording is a line of testdata/numpy.jsonl: the result of the same settings in
// a separate NumPy implementation, to 14 digits, in the form that --json prints.
type recording struct {
	Settings     json.RawMessage
	DivergedAt   *float64 `json:"diverged_at"`
	History      map[string][]float64
	Init, Params map[string][][]float64
}

func recordings(t *testing.T) (all []recording) {
	for line := range bytes.Lines(testkit.Must(os.ReadFile("testdata/numpy.jsonl"))) {
		var r recording
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

// Initial weights differ from NumPy's by up to 4e-14, and training amplifies that a little.
func near(a, b float64) bool { return math.Abs(a-b) <= 1e-10*max(1, math.Abs(b)) }

func TestRunsMatchNumPy(t *testing.T) {
	for _, want := range recordings(t) {
		r, result := trainBase(t, string(want.Settings))
		if want.DivergedAt != nil || result.Diverged() {
			// On the way to overflow, rounding is amplified too; only the step is comparable.
			if want.DivergedAt == nil || result.DivergedAt != *want.DivergedAt || len(result.History) != len(want.History["cost"]) {
				t.Errorf("%s: diverged at %v with %d records", want.Settings, result.DivergedAt, len(result.History))
			}
			continue
		}
		var got recording
		if err := json.Unmarshal(r.AppendJSON(nil, "test", result), &got); err != nil {
			t.Fatal(err)
		}
		for name, values := range want.History {
			if !slices.EqualFunc(got.History[name], values, near) {
				t.Errorf("%s: %s = %v, want %v", want.Settings, name, got.History[name], values)
			}
		}
		for name := range want.Params {
			if !slices.EqualFunc(slices.Concat(got.Init[name]...), slices.Concat(want.Init[name]...), near) ||
				!slices.EqualFunc(slices.Concat(got.Params[name]...), slices.Concat(want.Params[name]...), near) {
				t.Errorf("%s: %s = %v, want %v", want.Settings, name, got.Params[name], want.Params[name])
			}
		}
	}
}

func TestCourseNumbers(t *testing.T) {
	_, planar := trainBase(t, "{rng: mt19937, iterations: 9000, record_every: 1000}")
	for i, want := range []string{"0.693048", "0.288083", "0.254385", "0.233864", "0.226792", "0.222644", "0.219731", "0.217504"} {
		if got := fmt.Sprintf("%f", planar.History[i].Cost); got != want {
			t.Errorf("cost after iteration %d: %s, want %s", 1000*i, got, want)
		}
	}
	if cost := planar.Last.Cost; cost < 0.21828 || cost > 0.21893 {
		t.Errorf("cost after iteration 9000: %f", cost)
	}
	for hidden, want := range []float64{0.47, 0.675, 0.6725, 0.9075, 0.905, 0.9125} {
		if _, r := trainBase(t, fmt.Sprintf("{rng: mt19937, iterations: 5000, hidden: %d}", hidden)); r.Last.TrainAcc != want {
			t.Errorf("accuracy with %d units: %g, want %g", hidden, r.Last.TrainAcc, want)
		}
	}
	_, he := trainBase(t, `{dataset: circles, samples: 300, test_samples: 100, noise: 0.05, factor: 0.8, hidden: [10, 5],
		activation: relu, init: he, rng: mt19937, seed: 3, learning_rate: 0.01, iterations: 15000, record_every: 1000}`)
	for i, want := range map[int]float64{0: 0.8830537463419761, 1: 0.6879825919728063, 7: 0.3117803464844441, 14: 0.07357895962677366} {
		if got := he.History[i].Cost; math.Abs(got-want) > 1e-12 {
			t.Errorf("He cost after iteration %d: %v, want %v", 1000*i, got, want)
		}
	}
	if he.Last.TrainAcc != 298./300 || he.Last.TestAcc != 0.96 {
		t.Errorf("He accuracy: %g and %g", he.Last.TrainAcc, he.Last.TestAcc)
	}
}

func TestEqualUnitsStayEqualToTheBit(t *testing.T) {
	m := testkit.Parse(t, `
base: {init: constant, init_scale: 0.3, iterations: 40, samples: 37, learning_rate: 0.1}
cases: {full: {}, tiny batches: {batch_size: 2, optimizer: adam}}
sweep: {hidden: {from: 1, to: 67}}`)
	m.Runs = append(m.Runs, testkit.Parse(t, "base: {init: constant, iterations: 40, batch_size: 3}\nsweep: {hidden: [[13, 9], [30, 30]]}").Runs...)
	for _, k := range kernel.Available() {
		for i := range m.Runs {
			if r := trainRun(t, k, &m.Runs[i]); r.DistinctUnits != 1 || slices.Equal(r.Init.Values, r.Final.Values) {
				t.Errorf("%s, %v units, %s: %g distinct", k, m.Runs[i].Hidden, m.Runs[i].Case, r.DistinctUnits)
			}
		}
	}
}

func TestZerosStayAtLn2(t *testing.T) {
	_, r := trainBase(t, "{init: zeros, iterations: 500}")
	for _, record := range r.History {
		if math.Abs(record.Cost-math.Ln2) > 1e-15 || record.WeightNorm != 0 { // 400 equal terms, summed
			t.Fatalf("step %g: cost %v, norm %g", record.Step, record.Cost, record.WeightNorm)
		}
	}
}

func TestRecordingDoesNotDisturbTraining(t *testing.T) {
	for _, extra := range []string{"l2: 0.1", "batch_size: 64, keep_prob: 0.8"} {
		_, dense := trainBase(t, "{iterations: 25, record_every: 1, "+extra+"}")
		r, sparse := trainBase(t, "{iterations: 25, record_every: 10, "+extra+"}")
		if !math.IsNaN(sparse.History[0].PreviousCost) || len(sparse.History) != 4 {
			t.Fatalf("%s: history %v", extra, sparse.History)
		}
		for _, record := range sparse.History[1:] {
			if step := int(record.Step); record != dense.History[step] || record.PreviousCost != dense.History[step-1].Cost {
				t.Errorf("%s: step %d is %v, but recorded densely %v", extra, step, record, dense.History[step])
			}
		}
		repeated := testkit.Must(train.WeightsAt(t.Context(), kernel.Best(), r, testkit.Must(r.DataSpec().Build()), []int{99, 0, 10}))
		_, shorter := trainBase(t, "{iterations: 10, "+extra+"}")
		for i, want := range [][]float64{sparse.Final.Values, sparse.Init.Values, shorter.Final.Values} {
			if !slices.Equal(repeated[i].Values, want) {
				t.Errorf("%s: repeating the run gave other weights for request %d", extra, i)
			}
		}
	}
}

func TestStatusAndTarget(t *testing.T) {
	for base, want := range map[string]string{
		"{iterations: 1000, record_every: 1}":                      "ok 80",
		"{iterations: 1000, target_acc: 0.99}":                     "ok never",
		"{iterations: 1000, target_acc: 0.9, target_on: test}":     "ok 600",
		"{iterations: 1000, learning_rate: 100, target_acc: 0.99}": "unstable never",
		"{learning_rate: 10, activation: linear}":                  "diverged ",
		"{init_scale: 1e300, activation: relu, hidden: [3, 3]}":    "diverged ",
	} {
		_, r := trainBase(t, base)
		steps, _ := run.MetricNamed("steps_to_target")
		if got := r.Status() + " " + steps.Of(&r.Summary).String(); got != want || !kernel.Finite(kernel.Norm(r.Final.Values)) {
			t.Errorf("%s: %s, want %s, with finite weights", base, got, want)
		}
	}
}

func TestCancellingStopsALongRun(t *testing.T) {
	r := &testkit.Parse(t, "base: {iterations: 1e9, record_every: 1e9}").Runs[0]
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if _, err := train.Run(ctx, kernel.Best(), r, testkit.Must(r.DataSpec().Build())); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// The cache trusts run.Numerics to change whenever a result does.
func TestNumericsVersion(t *testing.T) {
	m := testkit.Parse(t, "base: {}")
	for _, r := range recordings(t) {
		m.Runs = append(m.Runs, testkit.Parse(t, "base: "+string(r.Settings)).Runs...)
	}
	m.Runs = append(m.Runs, testkit.Parse(t, `
base: {iterations: 3, init: he, learning_rate: 0.1}
cases:
  checked: {gradient_check: true, l2: 0.1, hidden: [3, 3]}
  no slope: {gradient_check: true, backprop_bug: no_slope, keep_prob: 0.5, hidden: 3}
  no mean: {backprop_bug: no_mean, hidden: 3}
  features: {features: ["sin(x1)", "cos(1e20*x2)", "log(abs(x1))", "abs(x2)^1.5", "exp(x1)/x2"], standardize: true, hidden: 3}
  sizes: {}
sweep: {hidden: [11, 12, 43, 44, 399, 400, [300, 300]], activation: [tanh, relu], batch_size: [0, 3, 4, 20]}`).Runs...)
	for _, k := range kernel.Available() {
		digest := sha256.New()
		for i := range m.Runs {
			line := m.Runs[i].AppendJSON(nil, "", trainRun(t, k, &m.Runs[i]))
			digest.Write(line[bytes.Index(line, []byte(`"metrics"`)):])
		}
		if got := hex.EncodeToString(digest.Sum(nil)[:8]); got != run.Numerics {
			t.Errorf("with the %s kernel the results have changed; if that is meant, set run.Numerics to %q", k, got)
		}
	}
}
