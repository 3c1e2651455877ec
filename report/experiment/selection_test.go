package experiment_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

func conclude(t *testing.T, text string) (*experiment.Experiment, *experiment.Selection) {
	e := testkit.Train(t, text)
	testkit.Must(0, e.SelectWinner(t.Context()))
	return e, e.Selection
}

func TestTheWinnerHasTheBestMeanAndNoDivergedRepeat(t *testing.T) {
	const search = "base: {dataset: moons, samples: 90, folds: 3, iterations: 300}\nsweep: {hidden: [0, 2, 8], learning_rate: [0.1, 1]}\n"
	for choice, sign := range map[string]float64{"val_cost": -1, "val_auc": 1, "1 - val_acc": -1} {
		e, a := conclude(t, search+"select: "+choice)
		merit := func(o experiment.Outcomes) (sum float64) {
			for _, x := range o {
				sum += sign * x.Get(run.MustMetric(choice))
			}
			return sum
		}
		if slices.ContainsFunc(e.Configurations, func(o experiment.Outcomes) bool { return merit(o) > merit(a.Winner)+1e-12 }) || merit(a.Winner) == merit(e.Configurations[0]) {
			t.Errorf("%s: %v", choice, a.Sentences(words.Locale{}))
		}
	}
	_, a := conclude(t, "base: {activation: linear, val_fraction: 0.2, iterations: 600}\nsweep: {learning_rate: [10, 20]}")
	if a.HasModel() || !strings.Contains(a.Sentences(words.Locale{})[0], "no winner") {
		t.Errorf("got %v", a.Sentences(words.Locale{}))
	}
}

func TestNothingIsBestWithoutValidationOrAcrossProblems(t *testing.T) {
	for _, text := range []string{"sweep: {hidden: [1, 2]}", "sweep: {val_fraction: [0, 0.2]}", "sweep: {val_fraction: 0.2, dataset: [moons, xor]}"} {
		if _, a := conclude(t, "base: {iterations: 1}\n"+text); a != nil {
			t.Errorf("%s: %v", text, a.Sentences(words.Locale{}))
		}
	}
	if e, _ := conclude(t, "base: {iterations: 1, val_fraction: 0.2}\nsweep: {loss: [mse, cross_entropy]}"); e.Select.Name != "val_acc" {
		t.Errorf("two losses are compared by %s", e.Select.Name)
	}
}

// Stopping a plain run at the median best step, along the longer schedule, must give the refit's weights.
func TestTheRefitFollowsTheFolds(t *testing.T) {
	const base = "base: {dataset: moons, samples: 60, hidden: 30, optimizer: adam, learning_rate: 0.05, schedule: cosine, iterations: 2000"
	e, a := conclude(t, base+", folds: 3, patience: 3}")
	steps := int(a.Winner.Numbers(run.MustMetric("best_step"))[1])
	plain := testkit.Train(t, base+"}")
	want := testkit.Must(plain.Batch.WeightsAt(t.Context(), &plain.Runs[0], []int{steps}))[0]
	got := testkit.Must(e.Batch.Result(t.Context(), a.Final.Run)).Final
	if steps == 0 || steps == 2000 || a.Final.Shape.Rows[dataset.Train] != 60 || !slices.Equal(got.Values, want.Values) {
		t.Errorf("after %d steps: %v", steps, a.Sentences(words.Locale{}))
	}
}

func TestAlwaysGuessing(t *testing.T) {
	e, a := conclude(t, "base: {"+testkit.RareRing(t)+", hidden: 16, optimizer: adam, iterations: 300}")
	test := testkit.Must(e.Batch.Result(t.Context(), a.Final.Run)).Counts[dataset.Test]
	text := strings.Join(a.Sentences(words.Locale{}), " ")
	if !strings.Contains(text, fmt.Sprintf("against %g%% for always answering false", test.True[0])) ||
		!strings.Contains(text, "recall "+display.Percent(a.Final.Get(run.MustMetric("test_recall")), 1)+", F1 "+display.Percent(a.Final.Get(run.MustMetric("test_f1")), 1)) {
		t.Errorf("got %s", text)
	}
	e = testkit.Train(t, "base: {formula: 5 + 3*x, standardize: false, iterations: 0}")
	data := testkit.Must(e.Batch.Data(&e.Runs[0]))
	mean, squares := 0.0, 0.0
	for _, y := range data.Sets[dataset.Train].Y {
		mean += y / 400
	}
	for _, y := range data.Sets[dataset.Test].Y {
		squares += (y - mean) * (y - mean) / 400
	}
	if got := e.Runs[0].BaselineScore(data, dataset.Test, "rmse"); math.Abs(got-math.Sqrt(squares)) > 1e-12 {
		t.Errorf("always answering the mean has an RMSE of %v, not %v", math.Sqrt(squares), got)
	}
}
