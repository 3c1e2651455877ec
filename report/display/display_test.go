package display_test

import (
	"math"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/display"
)

func TestFormat(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		unit run.Unit
		x    float64
		want string
	}{
		{run.Fraction, 0.9075, "90.75%"}, {run.Fraction, 0.99999, "99.999%"}, {run.Fraction, 1, "100%"},
		{run.Count, 12345.5, "12,345.5"}, {run.Count, 999.996, "1,000"}, {run.Count, math.Inf(1), "never"},
		{run.Plain, 1.5e-9, "1.500e-9"}, {run.Plain, -0.25, "-0.2500"}, {run.Plain, math.NaN(), "–"},
	} {
		if got := display.Format(words.Locale{}, c.unit, c.x); got != c.want {
			t.Errorf("%v: got %q, want %q", c.x, got, c.want)
		}
	}
}

func TestLabelsUseShownNames(t *testing.T) {
	t.Parallel()
	e := testkit.Train(t, "base: {iterations: 1, samples: 20, optimizer: adam}\nsweep: {batch_size: [0, 8], l2: [0.1], hidden: [0], beta1: [0.5]}")
	for i, want := range []string{"full batch, λ = 0.1, logistic regression, β₁ = 0.5", "batch size = 8, λ = 0.1, logistic regression, β₁ = 0.5"} {
		keys := []run.Key{run.BatchSizeSetting.Key(), run.L2Setting.Key(), run.HiddenSetting.Key(), run.Beta1Setting.Key()}
		if got := display.Label(words.Locale{}, e.Outcomes[i].Run, keys); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for _, setting := range run.AllSettings {
		for value := range setting.Display.Values {
			if setting.Choices != nil && !slices.Contains(setting.Choices, value) {
				t.Errorf("%s has a word for %q, which is not one of its choices", setting.Name, value)
			}
		}
	}
}
