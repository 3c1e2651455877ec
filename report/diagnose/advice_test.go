package diagnose_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

// try trains a manifest's runs, and diagnoses them with advice that is tried.
func try(t *testing.T, manifest string) *diagnose.Report {
	e := testkit.Train(t, manifest)
	return testkit.Must(diagnose.ExamineAndTry(t.Context(), e, e.Batch.LoadOrTrain))
}

// resultsOf lists the ways in which advice may give the result of a run.
func resultsOf(x experiment.Outcome) []string {
	number := func(m *run.Metric) string { return display.Significant(x.Get(m), 2) }
	results := []string{
		"the cost ends at " + number(run.Cost) + ".",
		"the validation cost ends at " + number(run.MeanLoss.On(dataset.Val)),
		"the relative error is " + number(run.GradError) + ".",
		"of each class's training rows right.", // which is not a metric
	}
	for _, split := range []dataset.Split{dataset.Train, dataset.Val} {
		results = append(results,
			fmt.Sprintf("R² on the %s rows is %s", split.Title(), number(run.R2.On(split))),
			fmt.Sprintf("it gets %s of the %s rows right", display.Percent(x.Get(run.Accuracy.On(split)), 1), split.Title()))
	}
	return results
}

// checkTypingIn types a remedy into the manifest. That must give the run that was tried, with the result that the
// advice names and without the symptom; and, by test rows that the advice never saw, a better run.
func checkTypingIn(t *testing.T, base string, report *diagnose.Report, d diagnose.SymptomSummary) {
	t.Helper()
	if d.Settings == "" {
		t.Errorf("%s: no remedy in %q", base, d)
		return
	}
	before := report.Outcomes[0]
	after, left := examine(t, base, d.Settings)
	advice := d.Advice.String()
	isGiven := func(result string) bool { return strings.Contains(advice, result) }
	if !slices.Contains(report.TriedRuns, after.ID) || !slices.ContainsFunc(resultsOf(after), isGiven) {
		t.Errorf("%s: %q is not the run of %q", base, advice, resultsOf(after))
	}
	if slices.Contains(names(left), string(d.Name)) {
		t.Errorf("%s: after %q there is still %q", base, d, left)
	}
	judge := run.MeanLoss.On(dataset.Test)
	switch {
	case before.GradientCheck:
		judge = run.GradError
	case before.HasObjective():
		judge = run.Cost
	case before.Loss != after.Loss:
		return
	}
	if after.Diverged() || !before.Diverged() && after.Get(judge) > 0.99*before.Get(judge) {
		t.Errorf("%s: after %q the %s went from %g to %g", base, d, judge.Name, before.Get(judge), after.Get(judge))
	}
}

func TestEverySymptomGetsARemedyThatCanBeTypedIn(t *testing.T) {
	t.Parallel()
	const (
		eightLayers = "hidden: [8, 8, 8, 8, 8, 8, 8, 8], dataset: moons, samples: 100, iterations: 500, learning_rate: 0.1, "
		briefly     = "iterations: 1000, "
		parabola    = "objective: x^2, start: {x: 1}, "
	)
	cases := map[string]string{
		briefly + "init: zeros":                                   "stuck at the start, one answer for every input, symmetric",
		briefly + "learning_rate: 0.01":                           "stuck at the start",
		briefly + "init: constant, init_scale: 0.5":               "symmetric",
		briefly + "init_scale: 100":                               "saturated",
		briefly + "learning_rate: 10":                             "oscillating",
		briefly + "learning_rate: 100":                            "unstable, saturated",
		briefly + "learning_rate: 20, activation: relu":           "unstable, dead units",
		briefly + "learning_rate: 10, activation: linear":         "diverged",
		briefly + "learning_rate: 0.5, activation: linear":        "no better than guessing",
		briefly + "learning_rate: 0.5, l2: 100":                   "stuck at the start, one answer for every input",
		briefly + "formula: x^2, domain: [-1, 1], hidden: 0":      "no better than guessing",
		briefly + testkit.RareRing(t) + ", hidden: 0":             "one answer for every input",
		parabola + "learning_rate: 1.1, iterations: 100":          "unstable",
		parabola + "learning_rate: 5000":                          "diverged",
		parabola + "learning_rate: 1e-9":                          "stuck at the start",
		"samples: 80, hidden: 50":                                 "overfitting",
		"dataset: blobs, activation: relu":                        "a class is not learnt",
		"gradient_check: true, backprop_bug: no_slope, epochs: 0": "wrong gradient",
		eightLayers + "activation: sigmoid, init: xavier":         "vanishing gradients, stuck at the start",
		eightLayers + "activation: relu":                          "vanishing gradients, stuck at the start, one answer for every input",
		eightLayers + "activation: relu, init_scale: 1.5":         "exploding gradients, one answer for every input",
	}
	for _, precision := range kernel.PrecisionNames {
		t.Run(precision, func(t *testing.T) {
			t.Parallel()
			var seen []string
			for base, want := range cases {
				if !strings.HasPrefix(base, parabola) {
					base += ", precision: " + precision
				}
				report := try(t, "base: {"+base+"}")
				found := report.Summaries()
				if got := strings.Join(names(found), ", "); got != want {
					t.Errorf("%s: got %q, want %q", base, found, want)
				}
				for _, d := range found {
					checkTypingIn(t, base, report, d)
				}
				seen = append(seen, names(found)...)
			}
			for _, symptom := range diagnose.Symptoms {
				if !symptom.OfData && !slices.Contains(seen, string(symptom.Name)) {
					t.Errorf("no run shows %q", symptom.Name)
				}
			}
		})
	}
}

func TestAChangeThatDoesNotHelpIsNotOffered(t *testing.T) {
	t.Parallel()
	noise := testkit.DataFile(t, "a,b,c,label", 160, func(i int, random *rand.Rand) string {
		return fmt.Sprintf("%.3f,%.3f,%.3f,%d", random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), i%2)
	})
	noise += ", hidden: 32, init: xavier, optimizer: adam, iterations: 500"
	const inVain = `^sweep tried \d+ changes, and none clearly helped\.$`
	for base, want := range map[string]string{
		// No step lowers a constant, and the inputs say nothing about random labels.
		"objective: 1 + 0*x, start: {x: 1}, iterations: 10": inVain,
		noise + ", val_fraction: 0.4":                       inVain,
		noise + ", val_fraction: 0.05":                      `^sweep tried 5 changes, but cannot judge them on 6 validation rows\.$`,
		"samples: 60, hidden: 50":                           "^No change was tried: there are too few rows",
		// A tenth of this rate diverges too.
		"objective: 10*x^2, start: {x: 1}, learning_rate: 5": "^With `learning_rate: 0.05` the cost ends at 0",
	} {
		found := try(t, "base: {"+base+"}").Summaries()
		if len(found) == 0 || !regexp.MustCompile(want).MatchString(found[0].Advice.String()) {
			t.Errorf("%s: got %q, want %s", base, found, want)
		}
	}
}

func TestNoChangeRepeatsASettingOrHasNoEffect(t *testing.T) {
	t.Parallel()
	for _, base := range []string{
		"hidden: 0, samples: 60, val_fraction: 0.3, degree: 12, standardize: true, optimizer: adam, iterations: 3000",
		"hidden: 0, learning_rate: 0, iterations: 10",
		"hidden: 0, learning_rate: 1000, iterations: 10",
		"hidden: [8, 8], activation: relu, init: he, learning_rate: 0, batch_size: 1, iterations: 10",
		"objective: 1 + 0*x, start: {x: 1}, iterations: 10",
	} {
		e := testkit.Train(t, "base: {"+base+"}")
		original := e.Outcomes[0].Run
		tried := []run.ID{original.ID}
		// No run can be trained, so every change is reached. That must not fail the report.
		check := func(_ context.Context, r *run.Run) (*run.Result, error) {
			for _, setting := range run.AllSettings {
				isChanged := r.Given(setting) && setting.Get(&r.Settings) != setting.Get(&original.Settings)
				if isChanged && !setting.AppliesTo(r) {
					t.Errorf("%s: %s has no effect", base, setting.Name)
				}
			}
			if slices.Contains(tried, r.ID) {
				t.Errorf("%s: a run was trained twice", base)
			}
			tried = append(tried, r.ID)
			return nil, errors.New("not trained")
		}
		testkit.Must(diagnose.ExamineAndTry(t.Context(), e, check))
		if len(tried) == 1 {
			t.Errorf("%s: nothing was tried", base)
		}
	}

	_, found := examine(t, "hidden: [8, 8, 8, 8, 8, 8, 8, 8], activation: sigmoid, init: xavier, iterations: 10", "")
	const want = "Untried, and may not help: `activation: tanh`; `batch_norm: true`; `hidden: 16`."
	if advice := summaryOf(t, found, "vanishing gradients").Advice.String(); advice != want {
		t.Errorf("got %q, want %q", advice, want)
	}
}

// The labels of the second test file are the opposite of the first's, so what is better on one is worse on the other.
func TestTheTestRowsDoNotChooseTheRemedy(t *testing.T) {
	t.Parallel()
	table := func(rows int, opposite bool) string {
		return testkit.DataFile(t, "a,b,c,d,label", rows, func(_ int, random *rand.Rand) string {
			a := random.NormFloat64()
			label := a+random.NormFloat64() > 0 != opposite
			return fmt.Sprintf("%.3f,%.3f,%.3f,%.3f,%v", a, random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), label)
		})
	}
	var advice []string
	for _, opposite := range []bool{false, true} {
		base := table(100, false) + ", test_" + table(600, opposite) + ", hidden: 32, optimizer: adam, init: xavier, iterations: 1000"
		advice = append(advice, summaryOf(t, try(t, "base: {"+base+"}").Summaries(), "overfitting").Advice.String())
	}
	if advice[0] != advice[1] || !strings.HasPrefix(advice[0], "With `val_fraction: 0.25, ") {
		t.Errorf("got %q", advice)
	}
}

func TestAdviceIsTriedOnTheMedianRepeat(t *testing.T) {
	t.Parallel()
	report := try(t, "base: {init_scale: 100, iterations: 300}\nsweep: {seed: {from: 0, to: 4}}")
	median := report.Outcomes.MedianRepeat()
	d := summaryOf(t, report.Summaries(), "saturated")
	after, _ := examine(t, fmt.Sprint("init_scale: 100, iterations: 300, seed: ", median.Seed), d.Settings)
	want := fmt.Sprintf("ends at %s (seed=%d).", display.Significant(after.Get(run.Cost), 2), median.Seed)
	if median.Seed == 0 || !strings.HasSuffix(d.Advice.String(), want) || !slices.Contains(report.TriedRuns, after.ID) {
		t.Errorf("got %q, want %q", d, want)
	}
}

func TestChangesPastTheBudgetAreUntried(t *testing.T) {
	t.Parallel()
	// It diverges at once, but is estimated by the steps that it was to take.
	const long = "base: {activation: linear, learning_rate: 1000, iterations: 400000}\n"
	const untried = "Untried, and may not help: `learning_rate: 30`; `learning_rate: 10`; `learning_rate: 1`."
	if report := try(t, long); report.TriedRuns != nil || report.Summaries()[0].Advice.String() != untried {
		t.Errorf("got %q, after %d runs", report.Summaries(), len(report.TriedRuns))
	}
	// Thirteen such runs pay for one more.
	if report := try(t, long+"sweep: {seed: {from: 1, to: 13}}"); len(report.TriedRuns) != 1 {
		t.Errorf("got %q, after %d runs", report.Summaries(), len(report.TriedRuns))
	}
}

func TestExamineTrainsNothingButUsesTheManifestsRuns(t *testing.T) {
	t.Parallel()
	for sweep, want := range map[string]string{
		"[zeros]":         "Untried, and may not help: `init: xavier`.",
		"[zeros, xavier]": "With `init: xavier` the cost ends at ",
	} {
		e := testkit.Train(t, "base: {iterations: 500}\nsweep: {init: "+sweep+"}")
		report := testkit.Must(diagnose.Examine(t.Context(), e))
		advice := summaryOf(t, report.Summaries(), "symmetric").Advice.String()
		if !strings.HasPrefix(advice, want) || report.TriedRuns != nil {
			t.Errorf("%s: got %q, after %d runs", sweep, advice, len(report.TriedRuns))
		}
	}
}
