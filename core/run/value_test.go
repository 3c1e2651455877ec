package run_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/testkit"
)

func listOf(names ...string) run.Value { return run.ListValue(dataset.JoinNames(names)) }

func TestValuesAsTextAndJSON(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		value      run.Value
		text, json string
	}{
		{run.RealValue(math.NaN()), "", "null"},
		{run.Never, "never", "null"},
		{run.IntValue(-3), "-3", "-3"},
		{run.RealValue(math.Copysign(0, -1)), "0", "0"},
		{run.RealValue(0.0001), "0.0001", "0.0001"},
		{run.RealValue(1e-5), "1e-5", "1e-5"},
		{run.RealValue(1e15), "1e15", "1e15"},
		{run.RealValue(6.89392144486), "6.89392144486", "6.89392144486"},
		{run.BoolValue(true), "true", "true"},
		{run.TextValue(`a"b`), `a"b`, `"a\"b"`},
		{run.LayersValue(nil), "0", "0"},
		{run.LayersValue([]int{8}), "8", "8"},
		{run.LayersValue([]int{8, 4}), "[8, 4]", "[8, 4]"},
		{run.PairValue(-1e-8, 2.5), "[-1e-8, 2.5]", "[-1e-8, 2.5]"},
		{listOf("x1", "min(x1, x2)"), "[x1, min(x1, x2)]", `["x1","min(x1, x2)"]`},
		{run.NamedValue(map[string]float64{"y": 2.5, "x": 3}), "{x: 3, y: 2.5}", `{"x":3,"y":2.5}`},
		{run.Count.Value(1e6), "1000000", "1000000"},
		{run.Count.Value(2.5), "2.5", "2.5"},
	} {
		if text, encoded := c.value.String(), string(c.value.AppendJSON(nil)); text != c.text || encoded != c.json {
			t.Errorf("got %s and %s, want %s and %s", text, encoded, c.text, c.json)
		}
	}
}

func TestListsKeepEveryBit(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		a := math.Ldexp(random.NormFloat64(), random.IntN(2000)-1000)
		b := random.NormFloat64()
		named := run.NamedValue(map[string]float64{"b": b, "a": a})
		if !slices.Equal(run.PairValue(a, b).Numbers(), []float64{a, b}) || !slices.Equal(named.Numbers(), []float64{a, b}) {
			t.Fatalf("%v and %v became %s", a, b, named)
		}
		if !slices.Equal(named.Names(), []string{"a", "b"}) {
			t.Fatalf("%s has the names %q", named, named.Names())
		}
	}
	for _, units := range [][]int{nil, {3}, {run.MaxUnits, 1, 2}} {
		if got := run.LayersValue(units).Units(); !slices.Equal(got, units) {
			t.Errorf("%v became %v", units, got)
		}
	}
}

func TestRenamingChangesNamesButNotNumbers(t *testing.T) {
	t.Parallel()
	locale := words.Locale{Names: map[string]string{"tanh": "Tanh unit", "x1": "age", "8": "eight"}}
	for value, want := range map[run.Value]string{
		run.TextValue("tanh"):        "Tanh unit",
		listOf("x1", "x2"):           "[age, x2]",
		run.IntValue(8):              "8",
		run.LayersValue([]int{8, 8}): "[8, 8]",
	} {
		if got := value.In(locale); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRanges(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		allowed        run.Range
		text           string
		hasMin, hasMax bool
	}{
		{run.Range{Min: 2, Max: 1e7}, "at least 2 and at most 10,000,000", true, true},
		{run.Range{Max: 1, OpenMin: true}, "above 0 and at most 1", false, true},
		{run.Range{Max: 1, OpenMax: true}, "at least 0 and below 1", true, false},
	} {
		r := c.allowed
		if r.String() != c.text || r.Contains(r.Min) != c.hasMin || r.Contains(r.Max) != c.hasMax {
			t.Errorf("%s is wrong at an end, or should read %q", r, c.text)
		}
		if !r.Contains((r.Min+r.Max)/2) || r.Contains(r.Min-1) || r.Contains(r.Max+1) || r.Contains(math.NaN()) {
			t.Errorf("%s is wrong away from its ends", r)
		}
	}
}

func TestJSONLine(t *testing.T) {
	t.Parallel()
	r := newRun(t, "hidden: [3, 2], samples: 20, iterations: 2, gradient_check: true, target_acc: 1", nil)
	r.Case = `say "hi"`
	result := train(t, r)
	encoded := r.AppendJSON(nil, "lecture", result)
	var line struct {
		Experiment, ID, Case string
		Settings, Metrics    map[string]json.RawMessage
		History              map[string][]*float64
		Init, Params         map[string][][]float64
	}
	if err := json.Unmarshal(encoded, &line); err != nil || strings.Index(string(encoded), "\n") != len(encoded)-1 {
		t.Fatalf("%v in %s", err, encoded)
	}
	if line.Experiment != "lecture" || line.ID != r.ID.String() || line.Case != r.Case {
		t.Errorf("got %s, %s and %s", line.Experiment, line.ID, line.Case)
	}
	if len(line.Settings) != len(run.AllSettings) || string(line.Settings["hidden"]) != "[3, 2]" {
		t.Errorf("got the settings %s", line.Settings)
	}
	for name, want := range map[string]string{"status": `"ok"`, "parameters": "20", "val_acc": "null", "steps_to_target": "null"} {
		if got := string(line.Metrics[name]); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	for _, name := range []string{"cost", "test_auc", "grad_error_b3"} {
		var got float64
		if err := json.Unmarshal(line.Metrics[name], &got); err != nil || got != result.Get(run.MetricNamed(name)) {
			t.Errorf("%s is %s", name, line.Metrics[name])
		}
	}
	if *line.History["cost"][2] != result.Get(run.Cost) || len(line.History["grad_norm_W3"]) != 3 {
		t.Errorf("the history is wrong in %s", encoded)
	}
	if line.History["val_cost"][2] != nil || line.History["train_rmse"] != nil || line.History["grad_norm_W4"] != nil {
		t.Errorf("the history has what the run lacks, in %s", encoded)
	}
	if line.Init["W1"][0][1] != result.Init.Values[1] || line.Params["W1"][0][1] != result.Final.Values[1] {
		t.Errorf("the weights are wrong in %s", encoded)
	}

	var plan struct{ Cached bool }
	if err := json.Unmarshal(r.AppendPlanJSON(nil, "lecture", true), &plan); err != nil || !plan.Cached {
		t.Errorf("got %+v, %v", plan, err)
	}
	asWeights := testkit.Must(run.ParseWeightFile(encoded))
	if asWeights.IsModel() || !slices.Equal(asWeights.Weights(r.Architecture()).Values, result.Final.Values) {
		t.Error("the line does not serve as a file of its final weights")
	}
}
