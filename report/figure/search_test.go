package figure_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweep/sweep/report/figure"
)

func TestASampleGetsTheFiguresOfASearch(t *testing.T) {
	t.Parallel()
	const rate = "learning_rate: {from: 0.01, to: 1, count: 99, scale: log}"
	for sweep, want := range map[string]string{
		rate:                  "scatter",
		rate + ", l2: [0, 1]": "scatter search",
		rate + ", l2: [0, 1], activation: [tanh, relu]": "scatter parallel",
	} {
		e := trainForText(t, "base: {iterations: 2, samples: 20}\nsample: {count: 9}\nsweep: {"+sweep+"}")
		var names []string
		for _, spec := range figure.For(e)[2:] {
			names = append(names, spec.Name)
			if rows := len(column(render(t, e, spec), "test_acc")); rows != 9 {
				t.Errorf("%s has %d rows", spec.Name, rows)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %s, want %s", sweep, got, want)
		}
	}
}

// With zero weights every example ties, and the curve must cross them all at once.
func TestTiesGiveTheAreaOfGuessing(t *testing.T) {
	t.Parallel()
	for _, curve := range []string{"roc", "precision_recall"} {
		p := textOf(t, "base: {init: zeros, iterations: 0}\nfigures: [{kind: roc, curve: "+curve+"}]")
		wantColumn(t, p, "area", "0.5,0.5")
	}
}

func TestExamplesAndCurvesAgreeWithTheHeldOutMetrics(t *testing.T) {
	t.Parallel()
	e := trainForText(t, `
base: {samples: 80, val_fraction: 0.25, iterations: 30}
figures: [roc, {kind: examples, shape: [1, 2], only: wrong}, {kind: scatter, x: val_auc, y: (1 - val_acc)*20}]`)
	roc := render(t, e, e.Figures[0])
	mistakes := render(t, e, e.Figures[1])
	metrics := render(t, e, e.Figures[2])
	if got, want := column(roc, "area")[0], column(metrics, "val_auc")[0]; !sameCell(got, want) {
		t.Errorf("the area is %s, want %s", got, want)
	}
	row := csvRows(file(metrics, ".csv"))[1]
	wantCount := row[len(row)-1]
	confidences := numberColumn(mistakes, "probability")
	slices.Reverse(confidences)
	if len(confidences) < 2 || !sameCell(strconv.Itoa(len(confidences)), wantCount) || !slices.IsSorted(confidences) {
		t.Errorf("the mistakes have the probabilities %v; want %s, in order", confidences, wantCount)
	}
}

func TestROCPoolsTheFolds(t *testing.T) {
	t.Parallel()
	roc := textOf(t, "base: {samples: 60, folds: 3, iterations: 30}\nsweep: {seed: [1, 2]}\nfigures: [roc]")
	if got := len(column(roc, "threshold")); got != 1+60 {
		t.Errorf("the curve has %d points; want the origin, and one for each training row", got)
	}
}
