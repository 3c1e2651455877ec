package figure_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
	"github.com/sweep/sweep/report/figure/scene"
)

// countTexts counts how often a figure writes each text, and its panels.
func countTexts(t *testing.T, e *experiment.Experiment, spec *manifest.Figure) (written map[string]int, panels int) {
	recorded := record(t, e, spec)
	written = map[string]int{}
	for _, text := range recorded.AllTexts() {
		written[strings.ReplaceAll(text.Text, "\n", " ")]++
	}
	return written, len(recorded.Panels)
}

func TestThreeSettingsGetColoursRowsAndColumns(t *testing.T) {
	t.Parallel()
	e := testkit.Train(t, `base: {iterations: 5, samples: 20}
sweep: {optimizer: [gd, momentum, adam], learning_rate: [0.001, 0.01, 0.1, 1], activation: [tanh, relu], seed: [1, 2]}`)
	want := map[string]struct {
		panels int
		once   []string
	}{
		"cost":       {panels: 6, once: []string{"momentum", "Adam", "tanh", "ReLU", "α = 0.001", "α = 1"}},
		"boundaries": {panels: 24, once: []string{"Adam, tanh", "Adam, ReLU", "α = 0.001", "α = 1"}},
		"accuracy":   {panels: 2, once: []string{"momentum", "Adam", "tanh", "ReLU"}},
		"heatmap":    {panels: 2, once: []string{"momentum", "Adam", "tanh", "ReLU"}},
	}
	specs := figure.For(e)
	if len(specs) != len(want) {
		t.Fatalf("there are %d figures", len(specs))
	}
	for _, spec := range specs {
		written, panels := countTexts(t, e, spec)
		if panels != want[spec.Name].panels {
			t.Errorf("%s has %d panels", spec.Name, panels)
		}
		for _, name := range want[spec.Name].once {
			if written[name] != 1 {
				t.Errorf("%s names %q %d times", spec.Name, name, written[name])
			}
		}
	}
}

// In each sweep only one value learns anything, and an even selection would miss it.
func TestTheBestIsNeverLeftOut(t *testing.T) {
	t.Parallel()
	rates := "[1e-9, 0.3"
	for i := 2; i < 20; i++ {
		rates += fmt.Sprintf(", %de-9, %de99", i, i)
	}
	rates += "]"
	for _, c := range []struct{ sweep, note string }{
		{sweep: "learning_rate: " + rates, note: "but including the lowest training cost"},
		{sweep: "learning_rate: " + rates + ", l2: [0, 1e-9]", note: "but including the lowest training cost"},
		{sweep: "activation: [linear, tanh], learning_rate: [1e-9, 2e-9, 3e-9, 4e-9, 0.3], l2: [0, 1e-9, 2e-9, 3e-9]", note: "Shows only tanh, which has the lowest training cost; choose linear"},
	} {
		e := testkit.Train(t, "base: {dataset: circles, samples: 40, iterations: 60, optimizer: adam, init: xavier}\nsweep: {"+c.sweep+"}\nfigures: [{kind: confusion, dpi: 20}, {kind: curves, dpi: 20}]")
		score := run.MeanLoss.On(dataset.Train)
		sound := scene.NotDiverged(e.Outcomes)
		best := slices.MinFunc(sound, func(a, b experiment.Outcome) int { return cmp.Compare(a.Get(score), b.Get(score)) })
		for i, spec := range e.Figures {
			p := render(t, e, spec)
			for _, k := range e.Varying {
				if !slices.Contains(column(p, k.Name()), k.Of(best.Run).String()) {
					t.Errorf("%s of %s leaves out %s", spec.Name, c.sweep, display.Assignments(words.Locale{}, best.Run, []run.Key{k}))
				}
			}
			if i == 0 && !strings.Contains(p.Note, c.note) {
				t.Errorf("%s of %s has the note %q", spec.Name, c.sweep, p.Note)
			}
		}
	}
}

func TestTheFullBatchComesLast(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"curves", "summary, y: cost"} {
		p := textOf(t, "base: {iterations: 2, samples: 20}\nsweep: {batch_size: [8, 0, 2]}\nfigures: [{dpi: 20, kind: "+kind+"}]")
		if got := slices.Compact(column(p, "batch_size")); !slices.Equal(got, []string{"2", "8", "0"}) {
			t.Errorf("%s has the order %q", kind, got)
		}
	}
}

func TestARowOfCostsSaysThatItIsLogarithmic(t *testing.T) {
	t.Parallel()
	e := testkit.Train(t, "base: {iterations: 2, samples: 20}\nsweep: {hidden: [2, 3, 4], l2: [0, 1]}\nfigures: [{kind: curves, y: [train_cost, test_cost], quantities: apart, log_y: true}]")
	if written, panels := countTexts(t, e, e.Figures[0]); panels != 4 || written["test cost (log scale)"] != 1 || written["λ = 1"] != 1 {
		t.Errorf("%d panels have the texts %v", panels, written)
	}
}

func TestAShareThatRoundingLeavesShortOfAllReads100Percent(t *testing.T) {
	t.Parallel()
	e := testkit.Train(t, "base: {iterations: 1, samples: 20}\nsweep: {hidden: {from: 2, to: 17}}\nfigures: [landscape]")
	if written, panels := countTexts(t, e, e.Figures[0]); written["direction 1 (100%)"] != panels {
		t.Errorf("a path of one step is straight, but the texts are %v", written)
	}
}

func TestOnlyAWinnerIsMarked(t *testing.T) {
	t.Parallel()
	for base, want := range map[string]int{"folds: 2": 1, "test_samples: 20": 0} {
		e := testkit.Train(t, "base: {iterations: 5, samples: 20, "+base+"}\nsweep: {hidden: [1, 2], l2: [0, 1]}\nfigures: [summary, heatmap, scatter, parallel]")
		testkit.Must(0, e.ChooseWinner(t.Context(), e.Batch.LoadOrTrain))
		for _, spec := range e.Figures {
			if written, _ := countTexts(t, e, spec); written["winner by validation cost"] != want {
				t.Errorf("with %s, %s has the texts %v", base, spec.Name, written)
			}
		}
	}
}
