package history_test

import (
	"math"
	"slices"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure/history"
	"github.com/sweep/sweep/report/figure/scene"
)

func TestRecordsAreTheSameInAnyNumberOfPasses(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{
		"stopped":      "base: {samples: 40, iterations: 300, record_every: 5, folds: 4, patience: 2, init: xavier, learning_rate: 5}",
		"all diverged": "base: {formula: x, samples: 20, record_every: 1, optimizer: gd, activation: linear, learning_rate: 2}\nsweep: {seed: [1, 2, 3, 4]}",
	} {
		e := testkit.Train(t, text+"\nfigures: [curves]")
		s := scene.New(t.Context(), scene.NewInput(e, e.Figures[0]), e.Batch, canvas.Theme{})
		want := history.RecordsText(s, math.MaxInt32)
		if len(want) < 2 {
			t.Fatalf("%s: there are only the records %q", name, want)
		}
		for heldValues := 1; heldValues <= 4*len(want); heldValues += 4 {
			if got := history.RecordsText(s, heldValues); !slices.Equal(got, want) {
				t.Fatalf("%s, with %d values at once: got %q, want %q", name, heldValues, got, want)
			}
		}
	}
}
