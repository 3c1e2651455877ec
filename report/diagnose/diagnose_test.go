package diagnose_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/experiment"
)

// examine trains one run. The changes's settings outrank those of the base.
func examine(t *testing.T, base, changes string) (experiment.Outcome, []diagnose.SymptomSummary) {
	e := testkit.Train(t, "base: {"+base+"}\ncases: {only: {"+changes+"}}")
	report := testkit.Must(diagnose.Examine(t.Context(), e))
	return e.Outcomes[0], report.Summaries()
}

func names(summaries []diagnose.SymptomSummary) (names []string) {
	for _, b := range summaries {
		names = append(names, string(b.Name))
	}
	return names
}

func TestHealthyRunsGetNoDiagnosis(t *testing.T) {
	t.Parallel()
	for _, base := range []string{
		"", "hidden: 1", "hidden: 50, iterations: 3000", "iterations: 0", "iterations: 12, record_every: 1, init_scale: 1",
		"dataset: spiral, hidden: [16, 16], init: xavier, optimizer: adam, batch_size: 32, iterations: 2000",
		"dataset: moons, hidden: [8, 8, 8], activation: relu, init: he, learning_rate: 0.1, iterations: 2000",
		"dataset: formula", "objective: x^2, start: {x: 1}",
		testkit.RareRing(t) + ", hidden: 16, optimizer: adam, iterations: 50, class_weight: balanced",
		"dataset: ../../experiments/data/iris.csv, learning_rate: 0.3, iterations: 1000",
	} {
		if _, found := examine(t, base, ""); found != nil {
			t.Errorf("%s: %v", base, found)
		}
	}
}

// Each diagnosis's own advice is applied. It must take the diagnosis away and lower the test cost, or mend the gradient.
func TestAdviceHelps(t *testing.T) {
	t.Parallel()
	const eightLayers = "hidden: [8, 8, 8, 8, 8, 8, 8, 8], dataset: moons, iterations: 2000, learning_rate: 0.1, "
	var seen []string
	for base, want := range map[string]string{
		"init: zeros":                                                             "stuck at the start, one answer for every input, symmetric",
		"learning_rate: 0.01, iterations: 1000":                                   "stuck at the start",
		"init: constant, init_scale: 0.5":                                         "symmetric",
		"init_scale: 100, iterations: 2000":                                       "saturated",
		"learning_rate: 10, iterations: 1000":                                     "oscillating",
		"learning_rate: 100, iterations: 1000":                                    "unstable, saturated",
		"learning_rate: 20, iterations: 1000, activation: relu":                   "unstable, dead units",
		"learning_rate: 10, activation: linear":                                   "diverged",
		"activation: linear, learning_rate: 0.5":                                  "no better than guessing",
		"l2: 100, iterations: 1000, learning_rate: 0.5":                           "stuck at the start, one answer for every input",
		"formula: x^2, domain: [-1, 1], hidden: 0, iterations: 1000":              "no better than guessing",
		"formula: sin(2*pi*x), hidden: 50, samples: 15, noise: 0.2":               "no better than guessing, overfitting",
		"objective: x^2, start: {x: 1}, learning_rate: 1.1, iterations: 100":      "unstable",
		"objective: x^2, start: {x: 1}, learning_rate: 5, iterations: 1000":       "diverged",
		"samples: 60, hidden: 50":                                                 "overfitting",
		"dataset: blobs, activation: relu":                                        "a class is not learnt",
		"gradient_check: true, backprop_bug: no_slope, iterations: 0":             "wrong gradient",
		"iterations: 100, activation: linear, init_scale: 100, learning_rate: 10": "unstable",
		eightLayers + "activation: sigmoid, init: xavier":                         "vanishing gradients, stuck at the start",
		eightLayers + "activation: relu":                                          "vanishing gradients, stuck at the start",
		eightLayers + "activation: relu, init_scale: 3":                           "exploding gradients, one answer for every input",
		testkit.RareRing(t) + ", hidden: 0, iterations: 1000":                     "one answer for every input",
	} {
		before, found := examine(t, base, "")
		if got := strings.Join(names(found), ", "); got != want {
			t.Errorf("%s: got %q, want %q", base, found, want)
		}
		for _, d := range found {
			seen = append(seen, string(d.Name))
			after, left := examine(t, base, d.Settings)
			judge := run.MustMetric("test_cost")
			if before.GradientCheck {
				judge = run.MustMetric("grad_error")
			} else if before.HasObjective() {
				judge = run.Cost
			}
			better := !after.Diverged() && (before.Diverged() || after.Get(judge) < 0.99*before.Get(judge))
			if !better || slices.Contains(names(left), string(d.Name)) || !strings.Contains(d.Advice.String(), d.Settings) || !strings.ContainsAny(d.Evidence.String(), "0123456789") {
				t.Errorf("%s: after %s, the %s went from %g to %g, with %v", base, d, judge.Name, before.Get(judge), after.Get(judge), left)
			}
		}
	}
	for _, s := range diagnose.Symptoms {
		if !s.OfData && !slices.Contains(seen, string(s.Name)) {
			t.Errorf("no run shows %q", s.Name)
		}
	}
}

func TestTheWinnersDiagnosesComeFirst(t *testing.T) {
	t.Parallel()
	e := testkit.Train(t, `
base: {val_fraction: 0.2, samples: 100, iterations: 600}
cases: {wild: {learning_rate: 10, activation: linear}, tame: {init: constant, init_scale: 0.5}}`)
	testkit.Must(0, e.ChooseWinner(t.Context(), e.Batch.LoadOrTrain))
	lines := lists.Map(testkit.Must(diagnose.Examine(t.Context(), e)).Summaries(), diagnose.SymptomSummary.String)
	winners := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "symmetric in the winner: ") })
	losers := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "did not win, such as case=wild: ") })
	if winners < 0 || losers < winners {
		t.Errorf("got %q", lines)
	}
}
