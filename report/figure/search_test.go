package figure_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/figure"
)

func TestASampleGetsTheFiguresOfASearch(t *testing.T) {
	const rate = "base: {iterations: 2, samples: 20}\nsample: {count: 9}\nsweep: {learning_rate: {from: 0.01, to: 1, count: 99, scale: log}"
	for axes, want := range map[string]string{"}": "scatter", ", l2: [0, 1]}": "scatter search", ", l2: [0, 1], activation: [tanh, relu]}": "scatter parallel"} {
		e := testkit.Train(t, rate+axes)
		var names []string
		for _, spec := range figure.For(e)[2:] {
			names = append(names, spec.Name)
			if rows := len(column(render(t, e, spec), "test_acc")); rows != 9 {
				t.Errorf("%s has %d rows", spec.Name, rows)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %s, want %s", axes, got, want)
		}
	}
}

// With zero weights every example ties, and the curve must cross them all at once.
func TestTiesGiveTheAreaOfGuessing(t *testing.T) {
	for _, curve := range []string{"roc", "precision_recall"} {
		p := only(t, "base: {init: zeros, iterations: 0}\nfigures: [{kind: roc, dpi: 20, curve: "+curve+"}]")
		if areas := column(p, "area"); !slices.Equal(areas, []string{"0.5", "0.5"}) {
			t.Errorf("%s: got %v", curve, areas)
		}
	}
}

func TestExamplesAndCurvesAgreeWithTheHeldOutMetrics(t *testing.T) {
	e := testkit.Train(t, "base: {samples: 80, val_fraction: 0.25, iterations: 30}\nfigures: [{kind: roc, dpi: 20},"+
		"{kind: examples, shape: [1, 2], only: wrong, dpi: 20}, {kind: scatter, x: val_auc, y: (1 - val_acc)*20, dpi: 20}]")
	roc, mistakes, metrics := render(t, e, e.Figures[0]), render(t, e, e.Figures[1]), render(t, e, e.Figures[2])
	if got, want := column(roc, "area")[0], column(metrics, "val_auc")[0]; !sameCell(got, want) {
		t.Errorf("the area is %s, want %s", got, want)
	}
	confidences, row := reals(mistakes, "probability"), records(file(metrics, ".csv"))[1]
	slices.Reverse(confidences)
	if want := row[len(row)-1]; len(confidences) < 2 || !sameCell(strconv.Itoa(len(confidences)), want) || !slices.IsSorted(confidences) {
		t.Errorf("the mistakes have the probabilities %v; want %s, in order", confidences, want)
	}
}

func TestROCPoolsTheFolds(t *testing.T) {
	roc := only(t, "base: {samples: 60, folds: 3, iterations: 30}\nsweep: {seed: [1, 2]}\nfigures: [{kind: roc, dpi: 20}]")
	if got := len(column(roc, "threshold")); got != 1+60 {
		t.Errorf("the curve has %d points; want the origin, and one for each training row", got)
	}
}
