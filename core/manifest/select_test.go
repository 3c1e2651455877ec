package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
)

const (
	classifiers = "base: {val_fraction: 0.2}\n"
	regressions = "base: {val_fraction: 0.2, formula: x}\n"
)

func TestTheMetricThatSelects(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		classifiers + "sweep: {hidden: [1, 2]}":                               "val_cost",
		classifiers + "sweep: {hidden: [1, 2]}\nselect: 2*val_cost":           "2*val_cost",
		classifiers + "sweep: {samples: [50, 60]}":                            "val_cost",
		classifiers + "sweep: {loss: [mse, cross_entropy]}":                   "val_acc",
		classifiers + "sweep: {loss: [mse, cross_entropy]}\nselect: 2*val_f1": "2*val_f1",
		regressions + "sweep: {standardize: [true, false]}":                   "val_rmse",
		classifiers + "sweep: {dataset: [moons, xor]}":                        "",
		"sweep: {val_fraction: [0.2, 0]}":                                     "",
		"sweep: {hidden: [1, 2]}":                                             "",
	} {
		got := ""
		if metric := testkit.Parse(t, text).Select; metric != nil {
			got = metric.Name
		}
		if got != want {
			t.Errorf("%s\ngot %q, want %q", text, got, want)
		}
	}
}

func TestCostsInDifferentUnitsCannotSelect(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ base, setting, values, headline, mixed string }{
		{classifiers, "loss", "[mse, cross_entropy]", "val_acc", "val_acc - val_cost/10"},
		{classifiers, "class_weight", "[none, balanced]", "val_acc", "val_f1/val_cost"},
		{regressions, "standardize", "[true, false]", "val_rmse", "val_rmse + val_cost"},
		{regressions, "samples", "[50, 60]", "val_rmse", "val_r2 - val_cost"},
	} {
		for _, metric := range []string{"val_cost", "1*val_cost", "log(VAL_COST)", c.mixed} {
			text := fmt.Sprintf("%ssweep: {%s: %s}\nselect: %s", c.base, c.setting, c.values, metric)
			got := refusal(t, text)
			if !strings.Contains(got, "costs cannot be compared between runs that differ in "+c.setting) ||
				!strings.Contains(got, "select by "+c.headline) {
				t.Errorf("%s\ngot %s", text, got)
			}
		}
	}
}

func TestOnlyAValidationMetricCanSelect(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		classifiers + "select: test_acc":           "chosen on the test set",
		classifiers + "select: val_acc + test_acc": "only rows that were not trained on",
		classifiers + "select: train_acc":          "only rows that were not trained on",
		classifiers + "select: val_acc + val_cost": "whether a higher or a lower",
		classifiers + "select: val_rmse":           "every run needs a regression",
		"select: val_acc":                          "every run needs a validation set",
	} {
		if got := refusal(t, text); !strings.Contains(got, want) {
			t.Errorf("%s\ngot %s", text, got)
		}
	}
}
