package figure_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure"
)

// column returns the cells under a name in the figure's numbers.
func column(p *figure.Picture, name string) (cells []string) {
	rows := records(file(p, ".csv"))
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], name)])
	}
	return cells
}

func hasColor(p *figure.Picture, want color.NRGBA) bool {
	return share(decode(file(p, ".png")), func(c color.NRGBA) bool { return c == want }) > 0
}

func TestNoDefaultFigurePoolsConfigurations(t *testing.T) {
	for _, sweep := range []string{
		"sweep: {learning_rate: [0.1, 1], hidden: [2, 3, 4], l2: [0, 1, 9], activation: [tanh, relu]}",
		"sweep: {learning_rate: {from: 1, to: 14}, l2: {from: 0, to: 13}}",
	} {
		e := testkit.Train(t, "base: {iterations: 2, samples: 20}\n"+sweep)
		for _, spec := range figure.For(e)[2:] {
			repeats := column(render(t, e, spec), "repeats")
			if len(repeats) < len(e.Configurations) || slices.Max(repeats) != "1" {
				t.Errorf("%s of %s has %d rows, of up to %s runs", spec.Name, sweep, len(repeats), slices.Max(repeats))
			}
		}
	}
}

const search = "base: {iterations: 20, samples: 20}\nsample: {count: 9}\nsweep: {learning_rate: {from: 0.01, to: 1, count: 1000, scale: log}, l2: {from: 0, to: 1, count: 1000}}\n"

func TestASummaryOfASearchIsUnjoined(t *testing.T) {
	// Only the line of the test accuracy would be dashed.
	p := only(t, "formats: svg\n"+search+"figures: [{kind: summary, x: l2}]")
	if !strings.Contains(p.Note, "differ in learning rate") || len(column(p, "learning_rate")) != 18 || bytes.Contains(file(p, ".svg"), []byte("dasharray")) {
		t.Errorf("it is joined, or has the note %q", p.Note)
	}
}

func TestFiguresSayWhatWouldMislead(t *testing.T) {
	const twins = "base: {iterations: 200}\ncases: {plain: {}, momentum: {optimizer: momentum, beta1: 0}}\n"
	for _, c := range []struct {
		manifest, note string
		want           bool
	}{
		{search + "figures: [{kind: curves, color: l2}]", "differ in learning rate", true},
		{search + "figures: [{kind: boundaries, columns: l2, dpi: 20}]", "differ in learning rate", true},
		{twins + "figures: [curves]", "differ in", false},
		{twins + "figures: [curves]", "runs under another: “momentum”", true},
		{"base: {iterations: 900}\nsweep: {hidden: [1, 4]}\nfigures: [curves]", "runs under", false},
		{"base: {iterations: 5, l2: 1}\nfigures: [{kind: curves, y: [cost, test_cost]}]", "L2 penalty", true},
		{"base: {iterations: 5, l2: 1}\nfigures: [{kind: summary, y: [cost, test_cost]}]", "L2 penalty", true},
		{"base: {iterations: 5, l2: 1}\nfigures: [{kind: curves, y: [train_cost, test_cost]}]", "L2 penalty", false},
		{"base: {iterations: 5}\nfigures: [{kind: curves, y: [cost, test_cost]}]", "L2 penalty", false},
	} {
		if note := only(t, c.manifest).Note; strings.Contains(note, c.note) != c.want {
			t.Errorf("%s\nhas the note %q", c.manifest, note)
		}
	}
	for _, kind := range []string{"curves", "summary, x: l2"} {
		if p := only(t, twins+"figures: [{kind: "+kind+"}]"); !hasColor(p, canvas.NewTheme("", nil).Series(0, 2).Color) || !hasColor(p, canvas.NewTheme("", nil).Series(1, 2).Color) {
			t.Errorf("%s shows one of two equal series", kind)
		}
	}
}

func TestOneCaseWithoutATestSetLeavesTheOthersTheirs(t *testing.T) {
	for _, kind := range []string{"summary", "heatmap"} {
		p := only(t, "base: {iterations: 5}\ncases: {none: {test_samples: 0}, some: {}}\nfigures: ["+kind+"]")
		if metrics, medians := column(p, "metric"), column(p, "median"); metrics[len(metrics)-1] != "test_acc" || medians[len(medians)-1] == "" || !strings.Contains(p.Note, "without a test set") {
			t.Errorf("%s: %q are %q, with the note %q", kind, metrics, medians, p.Note)
		}
	}
}

func TestUnstableRunsAndBoundsAreInTheNumbers(t *testing.T) {
	p := only(t, "base: {iterations: 100, activation: linear, init_scale: 100}\nsweep: {learning_rate: [1e-9, 10]}\nfigures: [heatmap]")
	if got := column(p, "unstable"); !slices.Equal(got, []string{"0", "1"}) {
		t.Errorf("unstable: %q", got)
	}
	p = only(t, "base: {iterations: 200, dataset: moons, target_acc: 0.8, init_scale: 0.001}\nsweep: {record_every: [1, 100]}\nfigures: [{kind: summary, y: steps_to_target}]")
	if got := column(p, "bound"); !slices.Equal(got, []string{"", "upper"}) {
		t.Errorf("bound: %q", got)
	}
}

func TestComparedPanelsShareAScale(t *testing.T) {
	const runs = "base: {iterations: 0}\nsweep: {init_scale: [0.01, 1]}\n"
	for scale, want := range map[string]bool{"shared": true, "own": false} {
		// On a scale that holds the large weights, the small ones leave Z1 in one bin or two.
		p, bins := only(t, runs+"figures: [{kind: flow, dpi: 20, scale: "+scale+"}]"), 0
		for _, row := range records(file(p, ".csv")) {
			if row[0] == "0.01" && row[2] == "Z1" {
				bins++
			}
		}
		if bins == 0 || (bins <= 2) != want {
			t.Errorf("flow, %s: %d bins", scale, bins)
		}
		// And only the lower half of the figure, which has the large ones, is deeply coloured.
		img := decode(file(only(t, runs+"figures: [{kind: weights, dpi: 40, scale: "+scale+"}]"), ".png"))
		upper := image.NewRGBA(image.Rect(0, 0, img.Rect.Dx()*4/5, img.Rect.Dy()/2))
		draw.Draw(upper, upper.Rect, img, image.Point{}, draw.Src)
		if pale := share(upper, func(c color.NRGBA) bool { return max(c.R, c.B)-min(c.R, c.B) > 30 }) == 0; pale != want {
			t.Errorf("weights, %s: the small weights are pale: %v", scale, pale)
		}
	}
}

func TestALongHistoryIsStreamed(t *testing.T) {
	p := only(t, "base: {iterations: 200001, record_every: 1, samples: 2, test_samples: 0, hidden: 0}\nfigures: [{kind: curves, dpi: 20}]")
	var text bytes.Buffer
	if numbers := p.Files[len(p.Files)-1]; numbers.Contents != nil || numbers.Write(&text) != nil || bytes.Count(text.Bytes(), []byte("\n")) != 200003 {
		t.Errorf("%d bytes are held, and %d written", len(numbers.Contents), text.Len())
	}
}

// A lone line is only stroked, so anything filled in its colour is a marker.
func TestAClippedPlateauIsMarked(t *testing.T) {
	for settings, want := range map[string]bool{"init_scale: 100, learning_rate: 10": true, "learning_rate: 0.1": false} {
		p := only(t, "formats: svg\nbase: {iterations: 100, record_every: 10, activation: linear, "+settings+"}\nfigures: [{kind: curves, dpi: 20}]")
		if marked := bytes.Contains(file(p, ".svg"), []byte("fill:#0072B2")); marked != want {
			t.Errorf("%s: marked is %v", settings, marked)
		}
	}
}

func TestASelectionKeepsTheWinner(t *testing.T) {
	const sweep = "sweep: {learning_rate: [1e-9, 2e-9, 3e-9, 4e-9, 5e-9, 6e-9, 7e-9, 8e-9, 9e-9, 1e-8, 2e-8, 1, 1e3]}"
	for validation, want := range map[string]string{"0.2": "the lowest validation cost", "0": "the lowest training cost"} {
		e := testkit.Train(t, "base: {iterations: 99, dataset: moons, val_fraction: "+validation+"}\n"+sweep)
		testkit.Must(0, e.SelectWinner(t.Context()))
		p := render(t, e, figure.For(e)[0])
		if !slices.Contains(column(p, "learning_rate"), "1") || !strings.Contains(p.Note, want) {
			t.Errorf("val_fraction %s: the note is %q", validation, p.Note)
		}
	}
}

func TestDefaultsCompareOnValidationRowsBeforeTestRows(t *testing.T) {
	e := testkit.Train(t, "base: {iterations: 1, features: x1, val_fraction: 0.2, l2: 1}\nsweep: {hidden: [1, 2]}")
	for i, want := range []string{"train_cost val_cost", "validation", "train_acc val_acc"} {
		p := render(t, e, figure.For(e)[i])
		if got := strings.Join(slices.Compact(slices.Sorted(slices.Values(column(p, []string{"metric", "set", "metric"}[i])))), " "); got != want {
			t.Errorf("%s shows %s, want %s", p.Name, got, want)
		}
	}
}

func TestCurvesCountEpochsOfEachRun(t *testing.T) {
	p := only(t, "base: {epochs: 2, samples: 20, record_every: 4}\nsweep: {batch_size: [5, 10]}\nfigures: [{kind: curves, y: test_cost - train_cost}]")
	if got := fmt.Sprint(column(p, "iteration"), column(p, "epoch")); got != "[0 4 8 0 4] [0 1 2 0 2]" {
		t.Errorf("got %s", got)
	}
}

func TestASummaryPlacesRunsByAMetric(t *testing.T) {
	p := only(t, "base: {iterations: 1}\nsweep: {hidden: [1, [2, 2]], l2: [0, 1, 2]}\nfigures: [{kind: summary, x: parameters, y: cost}]")
	if got := fmt.Sprint(column(p, "x")); got != "[5 15 5 15 5 15]" {
		t.Errorf("got %s", got)
	}
}

func TestTheDefaultScheduleHasALineForEachThatDiffers(t *testing.T) {
	e := testkit.Train(t, "base: {iterations: 1, schedule: linear}\nsweep: {hidden: [1, 2], learning_rate: [1, 2]}")
	if got := fmt.Sprint(column(render(t, e, figure.For(e)[1]), "median")); got != "[1 0 2 0]" {
		t.Errorf("got %s", got)
	}
}
