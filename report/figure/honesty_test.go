package figure_test

import (
	"bytes"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
	"github.com/sweep/sweep/report/figure"
)

// wantColumn checks a column of the figure's numbers, whose cells are given with commas between them.
func wantColumn(t *testing.T, p *figure.Picture, name, want string) {
	t.Helper()
	if got := strings.Join(column(p, name), ","); got != want {
		t.Errorf("%s of %s is %s, want %s", name, p.Name, got, want)
	}
}

// wantNote checks whether the note of a manifest's first figure holds a text.
func wantNote(t *testing.T, text, part string, want bool) {
	t.Helper()
	if note := textOf(t, text).Note; strings.Contains(note, part) != want {
		t.Errorf("%s\nhas the note %q", text, note)
	}
}

func TestNoDefaultFigurePoolsConfigurations(t *testing.T) {
	t.Parallel()
	for _, sweep := range []string{
		"sweep: {learning_rate: [0.1, 1], hidden: [2, 3, 4], l2: [0, 1, 9], activation: [tanh, relu]}",
		"sweep: {learning_rate: {from: 1, to: 14}, l2: {from: 0, to: 13}}",
	} {
		e := trainForText(t, "base: {iterations: 2, samples: 20}\n"+sweep)
		for _, spec := range figure.For(e)[2:] {
			repeats := column(render(t, e, spec), "repeats")
			if len(repeats) < len(e.Configurations) || slices.Max(repeats) != "1" {
				t.Errorf("%s of %s has %d rows, of up to %s runs", spec.Name, sweep, len(repeats), slices.Max(repeats))
			}
		}
	}
}

const randomSearch = `base: {iterations: 20, samples: 20}
sample: {count: 9}
sweep: {learning_rate: {from: 0.01, to: 1, count: 1000, scale: log}, l2: {from: 0, to: 1, count: 1000}}
`

func TestASummaryOfASearchIsUnjoined(t *testing.T) {
	t.Parallel()
	e := trainForText(t, randomSearch+"figures: [{kind: summary, x: l2}]")
	p, lines := render(t, e, e.Figures[0]), record(t, e, e.Figures[0]).Panels[0].Lines
	wantText(t, p.Note, "differ in learning rate")
	if rows := len(column(p, "learning_rate")); rows != 18 || len(lines) > 0 {
		t.Errorf("it has %d rows, and %d lines", rows, len(lines))
	}
}

func TestFiguresSayWhatWouldMislead(t *testing.T) {
	t.Parallel()
	const twins = "base: {iterations: 200}\ncases: {plain: {}, momentum: {optimizer: momentum, beta1: 0}}\n"
	const penalised = "base: {iterations: 5, l2: 1}\n"
	wantNote(t, randomSearch+"figures: [{kind: curves, color: l2}]", "differ in learning rate", true)
	wantNote(t, randomSearch+"figures: [{kind: boundaries, columns: l2}]", "differ in learning rate", true)
	wantNote(t, twins+"figures: [curves]", "differ in", false)
	wantNote(t, penalised+"figures: [{kind: curves, y: [cost, test_cost]}]", "L2 penalty", true)
	wantNote(t, penalised+"figures: [{kind: summary, y: [cost, test_cost]}]", "L2 penalty", true)
	wantNote(t, penalised+"figures: [{kind: curves, y: [train_cost, test_cost]}]", "L2 penalty", false)
	wantNote(t, "base: {iterations: 5}\nfigures: [{kind: curves, y: [cost, test_cost]}]", "L2 penalty", false)

	// Only pixels can tell whether one series hides the other.
	e := testkit.Train(t, twins+
		"figures: [{kind: curves, dpi: 100, legend: none}, {kind: summary, x: l2, dpi: 100, legend: none}]")
	for _, spec := range e.Figures {
		picture := decode(file(render(t, e, spec), ".png"))
		for i := range 2 {
			want := canvas.NewTheme("report", nil).SeriesPen(i, 2).Color
			if shareOfPixels(picture, func(c color.NRGBA) bool { return c == want }) == 0 {
				t.Errorf("%s shows one of two equal series", spec.Name)
			}
		}
	}
}

func TestOneCaseWithoutATestSetLeavesTheOthersTheirs(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"summary", "heatmap"} {
		p := textOf(t, "base: {iterations: 5}\ncases: {none: {test_samples: 0}, some: {}}\nfigures: ["+kind+"]")
		wantText(t, p.Note, "without a test set")
		metrics, medians := column(p, "metric"), column(p, "median")
		if last := len(metrics) - 1; metrics[last] != "test_acc" || medians[last] == "" {
			t.Errorf("%s: %q are %q", kind, metrics, medians)
		}
	}
}

func TestUnstableRunsAndBoundsAreInTheNumbers(t *testing.T) {
	t.Parallel()
	p := textOf(t, "base: {iterations: 100, activation: linear, init_scale: 100}\n"+
		"sweep: {learning_rate: [1e-9, 10]}\nfigures: [heatmap]")
	wantColumn(t, p, "unstable", "0,1")
	p = textOf(t, "base: {iterations: 200, dataset: moons, target_acc: 0.8, init_scale: 0.001}\n"+
		"sweep: {record_every: [1, 100]}\nfigures: [{kind: summary, y: steps_to_target}]")
	wantColumn(t, p, "bound", ",upper")
}

func TestComparedPanelsShareAScale(t *testing.T) {
	t.Parallel()
	const runs = "base: {iterations: 0}\nsweep: {init_scale: [0.01, 1]}\n"
	for scale, shared := range map[string]bool{"shared": true, "own": false} {
		// On a scale that holds the large weights, the small ones leave Z1 in one bin or two.
		rows := csvRows(file(textOf(t, runs+"figures: [{kind: flow, scale: "+scale+"}]"), ".csv"))
		bins := len(lists.Filter(rows, func(row []string) bool { return row[0] == "0.01" && row[2] == "Z1" }))
		if bins == 0 || (bins <= 2) != shared {
			t.Errorf("flow, %s: %d bins", scale, bins)
		}
		// And their matrices, which come first, are pale.
		panels := drawingOf(t, runs+"figures: [{kind: weights, scale: "+scale+"}]").Panels
		for _, p := range panels[:len(panels)/2] {
			pale := lists.All(p.Fills, func(f canvastest.Fill) bool {
				return max(f.Color.R, f.Color.B)-min(f.Color.R, f.Color.B) <= 30
			})
			if pale != shared {
				t.Errorf("weights, %s: the small weights are pale: %v", scale, pale)
			}
		}
	}
}

func TestALongHistoryIsStreamed(t *testing.T) {
	t.Parallel()
	p := textOf(t, "base: {iterations: 200001, record_every: 1, samples: 2, test_samples: 0, hidden: 0}\nfigures: [curves]")
	numbers := p.Files[len(p.Files)-1]
	var text bytes.Buffer
	if numbers.Contents != nil || numbers.Write(&text) != nil || bytes.Count(text.Bytes(), []byte("\n")) != 200003 {
		t.Errorf("%d bytes are held, and %d written", len(numbers.Contents), text.Len())
	}
}

func TestAClippedPlateauIsMarked(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string]bool{"init_scale: 100, learning_rate: 10": true, "learning_rate: 0.1": false} {
		r := drawingOf(t, "base: {iterations: 100, record_every: 10, activation: linear, "+settings+"}\nfigures: [curves]")
		if dots := r.Panels[0].Dots; (len(dots) > 0) != want {
			t.Errorf("%s: the markers are %v", settings, dots)
		}
	}
}

func TestASelectionKeepsTheWinner(t *testing.T) {
	t.Parallel()
	const sweep = "sweep: {learning_rate: [1e-9, 2e-9, 3e-9, 4e-9, 5e-9, 6e-9, 7e-9, 8e-9, 9e-9, 1e-8, 2e-8, 1, 1e3]}"
	for validation, want := range map[string]string{"0.2": "the lowest validation cost", "0": "the lowest training cost"} {
		e := trainForText(t, "base: {iterations: 99, dataset: moons, val_fraction: "+validation+"}\n"+sweep)
		testkit.Must(0, e.ChooseWinner(t.Context(), e.Batch.LoadOrTrain))
		p := render(t, e, figure.For(e)[0])
		wantText(t, p.Note, want)
		if !slices.Contains(column(p, "learning_rate"), "1") {
			t.Errorf("val_fraction %s: the best rate is left out", validation)
		}
	}
}

func TestDefaultsCompareOnValidationRowsBeforeTestRows(t *testing.T) {
	t.Parallel()
	e := trainForText(t, "base: {iterations: 1, features: x1, val_fraction: 0.2, l2: 1}\nsweep: {hidden: [1, 2]}")
	check := func(index int, name, want string) {
		p := render(t, e, figure.For(e)[index])
		cells := column(p, name)
		slices.Sort(cells)
		if got := strings.Join(slices.Compact(cells), " "); got != want {
			t.Errorf("%s shows %s, want %s", p.Name, got, want)
		}
	}
	check(0, "metric", "train_cost val_cost")
	check(1, "set", "validation")
	check(2, "metric", "train_acc val_acc")
}

func TestCurvesCountEpochsOfEachRun(t *testing.T) {
	t.Parallel()
	p := textOf(t, "base: {epochs: 2, samples: 20, record_every: 4}\nsweep: {batch_size: [5, 10]}\n"+
		"figures: [{kind: curves, y: test_cost - train_cost}]")
	wantColumn(t, p, "iteration", "0,4,8,0,4")
	wantColumn(t, p, "epoch", "0,1,2,0,2")
}

func TestASummaryPlacesRunsByAMetric(t *testing.T) {
	t.Parallel()
	p := textOf(t, "base: {iterations: 1}\nsweep: {hidden: [1, [2, 2]], l2: [0, 1, 2]}\n"+
		"figures: [{kind: summary, x: parameters, y: cost}]")
	wantColumn(t, p, "x", "5,15,5,15,5,15")
}

func TestTheDefaultScheduleHasALineForEachThatDiffers(t *testing.T) {
	t.Parallel()
	e := trainForText(t, "base: {iterations: 1, schedule: linear}\nsweep: {hidden: [1, 2], learning_rate: [1, 2]}")
	wantColumn(t, render(t, e, figure.For(e)[1]), "median", "1,0,2,0")
}
