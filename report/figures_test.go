package report_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

// drawFigures trains a manifest and draws its figures, by name.
func drawFigures(t *testing.T, text string) (*experiment.Experiment, map[string]*figure.Picture) {
	t.Helper()
	e := testkit.Train(t, text)
	testkit.Must(0, e.ChooseWinner(t.Context(), e.Batch.LoadOrTrain))
	pictures := map[string]*figure.Picture{}
	for _, spec := range figure.For(e) {
		picture, err := figure.Render(t.Context(), e, spec, canvas.NewTheme(e.Style, new(typeset.Fonts)))
		if err != nil {
			t.Fatalf("%s: %v", spec.Name, err)
		}
		pictures[spec.Name] = picture
	}
	return e, pictures
}

// numbers returns one column of a figure's CSV file, with NaN for an empty cell.
func numbers(t *testing.T, p *figure.Picture, column string) []float64 {
	t.Helper()
	rows := testkit.Must(csv.NewReader(bytes.NewReader(p.Files[len(p.Files)-1].Contents)).ReadAll())
	index := slices.Index(rows[0], column)
	if index < 0 {
		t.Fatalf("%s has the columns %q, and no %s", p.Name, rows[0], column)
	}
	var values []float64
	for _, row := range rows[1:] {
		x, err := strconv.ParseFloat(row[index], 64)
		if err != nil {
			x = math.NaN()
		}
		values = append(values, x)
	}
	return values
}

func TestDefaultFiguresShowTheMeanThatChoseTheWinner(t *testing.T) {
	t.Parallel()
	const base = "base: {samples: 40, iterations: 10, folds: 3, init: xavier}\nselect: val_f1\n"
	for _, c := range []struct{ sweep, figure, column string }{
		{sweep: "sweep: {hidden: [1, 3]}", figure: "selection", column: "mean"},
		{sweep: "sweep: {hidden: [1, 3], l2: [0, 5]}", figure: "heatmap", column: "mean"},
		{sweep: "sweep: {hidden: [1, 2, 3, 4]}\nsample: {count: 3}", figure: "scatter", column: "val_f1"},
	} {
		e, pictures := drawFigures(t, base+c.sweep)
		if pictures[c.figure] == nil {
			t.Fatalf("%s has no figure %q", c.sweep, c.figure)
		}
		got := slices.Max(numbers(t, pictures[c.figure], c.column))
		if want := e.Selection.Winner.Mean(e.Select); got != want {
			t.Errorf("%s: the highest score in %s is %v, and the winner has %v", c.sweep, c.figure, got, want)
		}
	}
}

func TestWithoutAWinnerNothingIsCalledTheBest(t *testing.T) {
	t.Parallel()
	_, pictures := drawFigures(t, `base: {samples: 20, iterations: 2}
sweep: {learning_rate: {from: 0.1, to: 1, count: 30}}
figures: [{kind: parallel, dpi: 20}, {kind: curves, dpi: 20}]`)
	for name, p := range pictures {
		if strings.Contains(p.Note, "best") || !strings.Contains(p.Note, "the lowest training cost") {
			t.Errorf("%s has the note %q", name, p.Note)
		}
	}
}

func TestAMedianCurveKeepsItsRepeats(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{
		"stopped":  "base: {samples: 40, iterations: 300, record_every: 5, folds: 5, patience: 2, init: xavier}",
		"diverged": "base: {formula: x, samples: 20, iterations: 300, record_every: 5, val_fraction: 0.2, optimizer: gd, activation: linear, learning_rate: 0.3, init_scale: 1}\nsweep: {seed: {from: 0, to: 6}}",
	} {
		e, pictures := drawFigures(t, text+"\nfigures: [{kind: curves, y: val_cost, dpi: 20}]")
		var histories [][]float64
		lengths := map[int]bool{}
		for _, o := range e.Outcomes {
			result := testkit.Must(e.Batch.Result(t.Context(), o.Run))
			lengths[result.History.Len()] = true
			if !o.Diverged() {
				histories = append(histories, result.History.Of(run.MeanLoss.Column(dataset.Val)))
			}
		}
		if len(lengths) < 2 || len(histories) < 2 {
			t.Fatalf("%s: the runs must end at different steps, and two must not diverge", name)
		}
		for i, got := range numbers(t, pictures["curves"], "median") {
			var values []float64
			for _, history := range histories {
				values = append(values, history[min(i, len(history)-1)])
			}
			slices.Sort(values)
			if want := experiment.MedianRangeOf(values).Median; got != want {
				t.Fatalf("%s: the median of record %d is %v, want %v", name, i, got, want)
			}
		}
	}
}

func TestCurvesLeaveOutAStoppedRunThatLacksTheColumn(t *testing.T) {
	t.Parallel()
	_, pictures := drawFigures(t, `base: {iterations: 100, val_fraction: 0.2, patience: 2}
cases: {c: {dataset: moons}, r: {formula: x}}
figures: [{kind: curves, y: val_acc, dpi: 20}]`)
	if note := pictures["curves"].Note; !strings.Contains(note, "have no validation accuracy") {
		t.Errorf("the note is %q", note)
	}
}
