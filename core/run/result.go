package run

import (
	"math"
	"regexp"
	"slices"
	"strconv"

	"sweep/core/nn"
)

// A Record is one step of the history. NaN stands for no value.
type Record struct {
	Step, Cost, PreviousCost, TrainAcc, TestCost, TestAcc, WeightNorm float64
}

// RecordBytes is the size of a [Record].
const RecordBytes = 7 * 8

// A Column is one quantity of the history.
type Column struct {
	Name, Title string
	In          func(r *Record) *float64
}

// Columns lists the history's quantities, the step first.
var Columns = []Column{
	{"iteration", "iteration", func(r *Record) *float64 { return &r.Step }},
	{"cost", "cost", func(r *Record) *float64 { return &r.Cost }},
	{"train_acc", "training accuracy", func(r *Record) *float64 { return &r.TrainAcc }},
	{"test_cost", "test cost", func(r *Record) *float64 { return &r.TestCost }},
	{"test_acc", "test accuracy", func(r *Record) *float64 { return &r.TestAcc }},
	{"weight_norm", "norm of the weights", func(r *Record) *float64 { return &r.WeightNorm }},
	{"previous_cost", "cost one step earlier", func(r *Record) *float64 { return &r.PreviousCost }},
}

// A Summary is what a run's metrics come from. NaN stands for no value.
type Summary struct {
	DivergedAt, StepsToTarget float64
	FirstCost                 float64
	Last                      Record

	DistinctUnits, DeadUnits, Saturated, SaturatedInit float64

	GradErrors []float64 // overall, and then for W1, b1, W2, …
}

// A Result is all that a run yields. Final holds the last finite weights.
type Result struct {
	Summary
	History     []Record
	Init, Final nn.Weights
}

// Diverged reports whether training stopped because a number was no longer finite.
func (s *Summary) Diverged() bool { return !math.IsNaN(s.DivergedAt) }

// Statuses lists the values of the status metric.
var Statuses = []string{"ok", "unstable", "diverged"}

// Status is one of [Statuses].
func (s *Summary) Status() string {
	switch {
	case s.Diverged():
		return "diverged"
	case s.Last.Cost > 1.05*s.FirstCost:
		return "unstable"
	}
	return "ok"
}

// A Unit says how to write a metric.
type Unit int

// The units.
const (
	Plain Unit = iota
	Share      // between 0 and 1, shown as a percentage
	Count
	Word
)

// A Metric is a measurement of a finished run.
type Metric struct {
	Name, Title, Doc string
	Unit             Unit
	Of               func(s *Summary) Value
}

func measured(name, title string, unit Unit, doc string, get func(s *Summary) float64) Metric {
	return Metric{name, title, doc, unit, func(s *Summary) Value {
		if s.Diverged() {
			return Value{}
		}
		return unit.Value(get(s))
	}}
}

// Value wraps a number of this unit.
func (u Unit) Value(x float64) Value {
	if u == Count && x == math.Trunc(x) && !math.IsInf(x, 0) {
		return WholeValue(int64(x))
	}
	return RealValue(x)
}

// Metrics lists every metric but the gradient errors of single parameters.
var Metrics = []Metric{
	{"status", "status", "`diverged` if a weight, output or cost stopped being finite; `unstable` if the last cost is over 5% above the first; else `ok`.",
		Word, func(s *Summary) Value { return TextValue(s.Status()) }},
	{"diverged_at", "step of divergence", "That step. The run keeps its history, its last finite weights and its gradient check; its other metrics are empty.",
		Count, func(s *Summary) Value { return Count.Value(s.DivergedAt) }},
	measured("cost", "final cost", Plain, "Mean cross-entropy on the training set, plus any L2 penalty. Clipping stops the cross-entropy at 27.6.",
		func(s *Summary) float64 { return s.Last.Cost }),
	measured("train_acc", "training accuracy", Share, "Share of the training set classified correctly.",
		func(s *Summary) float64 { return s.Last.TrainAcc }),
	measured("test_cost", "test cost", Plain, "Mean cross-entropy on the test set.",
		func(s *Summary) float64 { return s.Last.TestCost }),
	measured("test_acc", "test accuracy", Share, "Share of the test set classified correctly.",
		func(s *Summary) float64 { return s.Last.TestAcc }),
	measured("weight_norm", "norm of the weights", Plain, "√ΣW² over all layers, without the biases.",
		func(s *Summary) float64 { return s.Last.WeightNorm }),
	measured("steps_to_target", "steps to the target accuracy", Count, "First recorded step with accuracy of at least `target_acc`; `never` in tables and null in JSON if there is none.",
		func(s *Summary) float64 { return s.StepsToTarget }),
	measured("distinct_units", "distinct units", Count, "How many units of the first hidden layer differ at all in incoming weights and bias. 1 means that symmetry never broke.",
		func(s *Summary) float64 { return s.DistinctUnits }),
	measured("dead_units", "dead units", Count, "ReLU units, in all layers, that are off for every training sample.",
		func(s *Summary) float64 { return s.DeadUnits }),
	measured("saturated", "saturated outputs", Share, "Share of tanh or sigmoid outputs whose slope is under 1% of its peak.",
		func(s *Summary) float64 { return s.Saturated }),
	measured("saturated_init", "saturated at the start", Share, "The same at step 0.",
		func(s *Summary) float64 { return s.SaturatedInit }),
	gradError(0),
}

// gradError is the metric for element i of GradErrors.
func gradError(i int) Metric {
	m := Metric{Name: "grad_error", Title: "relative error",
		Doc: "With `gradient_check`: ‖numeric − analytic‖ / (‖numeric‖ + ‖analytic‖). `grad_error_W1`, `grad_error_b1`, … give it for each parameter.",
		Of: func(s *Summary) Value {
			if i >= len(s.GradErrors) {
				return Value{}
			}
			return RealValue(s.GradErrors[i])
		}}
	if i > 0 {
		m.Name, m.Title = m.Name+"_"+nn.ParameterName(i-1), "error in "+nn.ParameterName(i-1)
	}
	return m
}

// MetricsFor adds to [Metrics] the gradient errors of a checked network with that many layers.
func MetricsFor(checkedDepth int) []Metric {
	list := slices.Clip(Metrics)
	for i := range 2 * checkedDepth {
		list = append(list, gradError(i+1))
	}
	return list
}

// CheckedDepth is the number of layers that the gradient check covers; 0 without one.
func (s *Settings) CheckedDepth() int {
	if !s.GradientCheck {
		return 0
	}
	return len(s.Hidden) + 1
}

var parameterErrorName = regexp.MustCompile(`^(?i:grad_error_([wb]))([1-9]\d?\d?)$`)

// MetricNamed finds a metric by name.
func MetricNamed(name string) (Metric, bool) {
	if i := slices.IndexFunc(Metrics, func(m Metric) bool { return m.Name == name }); i >= 0 {
		return Metrics[i], true
	}
	match := parameterErrorName.FindStringSubmatch(name)
	if match == nil {
		return Metric{}, false
	}
	layer, _ := strconv.Atoi(match[2]) // at most three digits
	if match[1] == "b" || match[1] == "B" {
		return gradError(2 * layer), true
	}
	return gradError(2*layer - 1), true
}

// MetricNames lists the names in [Metrics].
func MetricNames() (names []string) {
	for _, m := range Metrics {
		names = append(names, m.Name)
	}
	return names
}

// Bytes is about how much memory the result takes.
func (r *Result) Bytes() int {
	return 400 + RecordBytes*len(r.History) + 8*(len(r.GradErrors)+2*len(r.Final.Values))
}

// LastStep is the step that the final weights belong to.
func (s *Summary) LastStep(of *Run) int {
	if s.Diverged() {
		return int(s.DivergedAt)
	}
	return of.Iterations
}
