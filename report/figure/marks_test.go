package figure_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/typeset"
)

func TestALegendInsideCoversNothing(t *testing.T) {
	t.Parallel()
	inside := 0
	for _, options := range []string{
		"curves",
		"curves, log_y: true",
		"curves, y: train_acc",
		"curves, ylim: [0.55, 0.6]",
		"curves, marks: {y: 0.3, text: T}",
		"summary",
	} {
		options = "size: [6, 4], dpi: 72, footnote: false, kind: " + options
		e := testkit.Train(t, specimenRuns+"figures: [{"+options+"}, {name: bare, legend: none, "+options+"}]")
		r := record(t, e, e.Figures[0])
		low, high, found := r.LegendFrame()
		if !found {
			continue
		}
		inside++
		if record(t, e, e.Figures[1]).Panels[0].Box != r.Panels[0].Box {
			t.Fatalf("%s: the legend takes room from the plot", options)
		}
		bare := decode(file(render(t, e, e.Figures[1]), ".png"))
		for x := low.X; x < high.X; x++ {
			for y := low.Y; y < high.Y; y++ {
				c := bare.RGBAAt(int(x), int(float64(r.Page.Y)-y))
				if c.R != c.G || c.G != c.B || c.R < canvas.Faint.R { // it may cover the grid
					t.Fatalf("%s: the legend covers %v", options, c)
				}
			}
		}
	}
	if inside < 4 {
		t.Errorf("only %d legends are inside", inside)
	}
}

func TestLegendsGoWhereTheyAreTold(t *testing.T) {
	t.Parallel()
	for kind, label := range map[string]string{"curves": "8 units", "heatmap": "accuracy"} {
		for _, want := range []string{"right", "below", "none"} {
			r := drawingOf(t, specimenRuns+"figures: [{footnote: false, kind: "+kind+", legend: "+want+"}]")
			box := r.Panels[0].Box
			got := "none"
			for _, text := range r.AllTexts() {
				switch at := text.Corners[0]; {
				case !strings.Contains(text.Text, label):
				case at.X > box.Max.X:
					got = "right"
				case at.Y < box.Min.Y:
					got = "below"
				default:
					got = "inside"
				}
			}
			if got != want {
				t.Errorf("%s: %s became %s", kind, want, got)
			}
		}
	}
}

func TestTheFootnoteIsDrawnOrLeftToThePage(t *testing.T) {
	t.Parallel()
	for text, drawn := range map[string]bool{
		"figures: [curves]":                                                   true,
		"figures: [{kind: curves, footnote: false}]":                          false,
		"figures: [{kind: curves, size: [3, 2.4], title: T}]":                 false,
		"figures: [{kind: curves, size: [3, 2.4], title: T, footnote: true}]": true,
		"style: slides\nfigures: [curves]":                                    false,
		"style: slides\nfigures: [{kind: curves, footnote: true}]":            true,
	} {
		e := trainForText(t, specimenRuns+text)
		p := render(t, e, e.Figures[0])
		wantText(t, p.Note, "medians")
		shown := strings.Contains(record(t, e, e.Figures[0]).Text(), "medians")
		if p.NoteDrawn != drawn || shown != drawn {
			t.Errorf("%s: the note is drawn: %v; the page is told so: %v", text, shown, p.NoteDrawn)
		}
	}
}

func TestAxesGrowToHoldMarks(t *testing.T) {
	t.Parallel()
	const marks = "marks: [{x: 40, text: far}, {y: -20, text: low}]"
	for _, kind := range []string{"curves", "summary", "boundaries", "data", "activations", "flow"} {
		r := drawingOf(t, "base: {iterations: 10}\nfigures: [{kind: "+kind+", "+marks+"}]")
		wantText(t, r.Text(), "far", "low", "−20", "40")
	}
}

func TestTheExtremeIsMarked(t *testing.T) {
	t.Parallel()
	extremes := map[string]func([]float64) float64{"min": slices.Min[[]float64], "max": slices.Max[[]float64]}
	for _, kind := range []string{"curves", "summary"} {
		for name, extreme := range extremes {
			e := trainForText(t, specimenRuns+"figures: [{kind: "+kind+", y: test_cost, marks: {"+name+": test_cost}}]")
			medians := numberColumn(render(t, e, e.Figures[0]), "median")
			wantText(t, record(t, e, e.Figures[0]).Text(), fmt.Sprintf("%s %.3g", name, extreme(medians)))
		}
	}
	wantNote(t, specimenRuns+"figures: [{kind: curves, xlim: [0, 20], marks: {min: cost}}]", "leave out a min", true)
}

func TestAMarkWithoutAPlaceIsRefused(t *testing.T) {
	t.Parallel()
	for options, want := range map[string]string{
		"curves, ylim: [0, 1], marks: {y: 2}":   "outside ylim",
		"curves, log_x: true, marks: {x: 0}":    "no place for 0",
		"curves, marks: {min: test_cost}":       "draws cost",
		"curves, marks: {x: 1, y: 1}":           "exactly one",
		"curves, marks: [0.5]":                  "a mark",
		"summary, x: activation, marks: {x: 1}": "no place for a number",
		"confusion, marks: {y: 1}":              "no place for a number",
		"boundaries, marks: {max: cost}":        "no max",
	} {
		wantRefused(t, "sweep: {activation: [tanh, relu]}\nfigures: [{kind: "+options+"}]", want, "test.yaml:2:")
	}
}

func TestOnlyTheManifestWritesMathematics(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "prices.csv")
	table := "$a$,b,class\n" + strings.Repeat("1,2,$p$\n2,1,$q$\n3,5,$p$\n4,3,$q$\n", 10)
	testkit.Must(0, os.WriteFile(path, []byte(table), 0o666))
	text := "base: {iterations: 0, dataset: '" + path + "'}\nfigures: [{kind: data, title: '$t_1$', ylabel: '$\\nope$'}]"
	wantText(t, drawingOf(t, text).Text(), "$a$", "$p$", `$\nope$`, typeset.Math("$t_1$"))
	warnings := testkit.Parse(t, text).Warnings
	wantText(t, fmt.Sprint(warnings.Err()), `test.yaml:2:49: this mathematics stays as typed: \nope`)
}
