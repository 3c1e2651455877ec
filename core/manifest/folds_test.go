package manifest_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
)

func TestFoldsAreRepeats(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"base: {folds: 3}":          "[[0 1 2]] 1/3 2/3 3/3",
		"base: {folds: 3, fold: 2}": "[[0]] 2/3",
		"sweep: {folds: [0, 2, 3]}": "[[0] [1 2] [3 4 5]] 1/0 1/2 2/2 1/3 2/3 3/3",
		"cases: {a: {folds: 2}, b: {folds: 9, fold: 4}, c: {}}\nsweep: {seed: [1, 2]}": "[[0 1 2 3] [4 5] [6 7]] 1/2 2/2 1/2 2/2 4/9 4/9 1/0 1/0",
		"base: {folds: 2}\nsweep: {hidden: [1, 2, 3]}\nsample: {count: 2}":             "[[0 1] [2 3]] 1/2 2/2 1/2 2/2",
	} {
		m := testkit.Parse(t, text)
		got := fmt.Sprint(m.Configurations)
		for _, r := range m.Runs {
			got += fmt.Sprintf(" %d/%d", r.Fold, r.Folds)
		}
		if got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestFoldsThatUseOtherColumnsShareOneReport(t *testing.T) {
	t.Parallel()
	base := testkit.DataFile(t, "u,remark,label", 40, func(i int, random *rand.Rand) string {
		remark := map[int]string{0: "wet"}[i%8] // on just enough rows to be used, unless one is held out
		return fmt.Sprintf("%.3f,%s,%d", random.NormFloat64(), remark, i%2)
	})
	m := testkit.Parse(t, "base: {"+base+", test_fraction: 0, folds: 10}")
	got := fmt.Sprint(m.LoadReports[0].Sentences)
	if strings.Count(got, "Predicting") != 1 || strings.Count(got, "Some folds or seeds use other columns") != 1 {
		t.Errorf("got %s", got)
	}
}

func TestImpossibleDataIsRefused(t *testing.T) {
	t.Parallel()
	for base, want := range map[string]string{
		"samples: 4, folds: 5":                     "5 folds cannot be made from 4 training rows",
		"folds: 1":                                 "one fold would leave no rows",
		"folds: 2, fold: 3":                        "no fold 3 among 2",
		"samples: 4, val_fraction: 0.9":            "leaves none of the 4 rows",
		"formula: log(x), domain: [-1, 1]":         "the formula is not a finite number",
		"formula: x, domain: [1, 1]":               "from a lower number to a higher one",
		"formula: x, task: classification":         "a formula gives a quantity",
		"formula: x1 + x900, degree: 100":          "more than 100,000 inputs",
		"formula: x, domain: [0, 1e9], degree: 50": "lower `degree`",
	} {
		if got := refusal(t, "base: {"+base+"}"); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", base, got)
		}
	}
}
