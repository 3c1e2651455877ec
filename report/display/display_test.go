package display_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/display"
)

func TestFormat(t *testing.T) {
	got := []string{display.Format(words.Locale{}, run.Fraction, 0.9075), display.Format(words.Locale{}, run.Fraction, 0.99999), display.Format(words.Locale{}, run.Count, 12345.5), display.Format(words.Locale{}, run.Plain, 1.5e-9)}
	if want := "90.75% 99.999% 12,345.5 1.500e-9"; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

func TestLabelsUseShownNames(t *testing.T) {
	e := testkit.Train(t, "base: {iterations: 1, samples: 20, optimizer: adam}\nsweep: {batch_size: [0, 8], l2: [0.1], hidden: [0], beta1: [0.5]}")
	for i, want := range []string{"full batch, λ = 0.1, logistic regression, β₁ = 0.5", "batch size = 8, λ = 0.1, logistic regression, β₁ = 0.5"} {
		keys := []run.Key{manifest.KeyNamed("batch_size"), manifest.KeyNamed("l2"), manifest.KeyNamed("hidden"), manifest.KeyNamed("beta1")}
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
