package figure_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

// said is every text in a figure, and what the page says about it.
func said(t *testing.T, e *experiment.Experiment, spec *manifest.Figure) (drawn, onPage string) {
	for _, text := range record(t, e, spec).AllTexts() {
		drawn += text.Text + "\n"
	}
	p := render(t, e, spec)
	return drawn, fmt.Sprintln(p.Description, p.Note, p.Table)
}

func TestChineseFiguresHoldNoEnglish(t *testing.T) {
	const quick = "samples: 24, test_samples: 8, iterations: 30"
	for name, text := range map[string]string{
		"classes":    "base: {" + quick + ", patience: 2}\nsweep: {hidden: [2, 3], batch_size: [0, 8], seed: [1, 2]}" + everyKind(30),
		"diverged":   "base: {" + quick + ", activation: linear, dataset: spiral, hidden: [3, 3]}\nsweep: {learning_rate: [0.1, 1e200], l2: [0, 1]}" + everyKind(30),
		"regression": "base: {" + quick + ", formula: x}\nsweep: {data_seed: [1, 2], hidden: [2, 3]}" + regressionKinds,
		"surface":    "base: {" + quick + ", formula: x1*x2, folds: 2}\nsweep: {data_seed: [1, 2]}" + regressionKinds,
		"objective":  "base: {objective: x^2 + y^2, start: {x: 1, y: 2}, iterations: 9}\nsweep: {optimizer: [gd, adam]}\nfigures: [landscape, summary, {kind: curves, marks: {min: cost}}]",
		"gradients":  "base: {" + quick + ", gradient_check: true, hidden: 0}\nfigures: [weights, {kind: summary, y: [grad_error, grad_error_W1]}]",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := testkit.Train(t, "language: zh\n"+text)
			for _, spec := range e.Figures {
				drawn, onPage := said(t, e, spec)
				if left := testkit.English(strings.ReplaceAll(drawn+onPage, "1/(cost − cost)", "")); left != nil {
					t.Errorf("%s says %q in\n%s%s", spec.Name, left, drawn, onPage)
				}
			}
		})
	}
}

func TestRenamedNamesReachFiguresButNotTheirNumbers(t *testing.T) {
	e := testkit.Train(t, `
rename: {setosa: Bristly, petal width (cm): Breadth, hidden: Width, relu: Hinge, test_acc: Score, test_cost: Risk, activation: Bend}
base: {dataset: ../../experiments/data/iris.csv, features: [petal length (cm), petal width (cm)], iterations: 5}
sweep: {hidden: [2, 3], activation: [tanh, relu]}
figures: [boundaries, confusion, network, roc, embedding, parallel, {kind: curves, y: test_cost, color: hidden},
  {kind: heatmap, x: hidden, y: activation, value: test_acc, rename: {hidden: '$n_h$'}}]`)
	want := map[string][]string{
		"boundaries": {"Bristly", "Breadth", "Width = 2", "Hinge"}, "confusion": {"Bristly"}, "network": {"Bristly", "Breadth"}, "roc": {"Bristly"},
		"embedding": {"Bristly", "Breadth"}, "parallel": {"Width", "Bend", "Hinge", "Score"}, "curves": {"Risk", "Width = 3"},
		"heatmap": {"\ufdd0n_h\ufdd1", "Score", "Hinge"}, // between the marks of mathematics
	}
	for _, spec := range e.Figures {
		drawn, onPage := said(t, e, spec)
		for _, name := range want[spec.Name] {
			if !strings.Contains(drawn, name) {
				t.Errorf("%s does not show %q in\n%s", spec.Name, name, drawn)
			}
		}
		for _, old := range []string{"setosa", "petal width", "hidden units", "ReLU", "test accuracy", "test cost", "$"} {
			if strings.Contains(drawn+onPage, old) {
				t.Errorf("%s still shows %q in\n%s%s", spec.Name, old, drawn, onPage)
			}
		}
		files := render(t, e, spec).Files
		if i := slices.IndexFunc(files, func(f figure.File) bool { return strings.HasSuffix(f.Name, ".csv") }); i >= 0 {
			for _, shown := range e.Locale.Names {
				if strings.Contains(string(files[i].Contents), shown) {
					t.Errorf("%s holds %q", files[i].Name, shown)
				}
			}
		}
	}
}

func TestAChineseFontHasEveryCharacterOfTheTable(t *testing.T) {
	missing := func(text string) []rune {
		renderer := canvas.NewRenderer(canvas.NewTheme("report", new(canvas.Fonts)))
		panel := &canvas.Panel{Draw: func(a *canvas.Area) {
			for line := range strings.Lines(text) {
				for _, bold := range []bool{false, true} {
					a.Measure(strings.TrimSpace(line), canvas.Style{Size: 10, Bold: bold})
				}
			}
		}, X: canvas.Axis{Max: 1}, Y: canvas.Axis{Max: 1}}
		renderer.LayOut(&canvas.Figure{Columns: 1, Panels: []*canvas.Panel{panel}}).PNG(10, 1)
		return renderer.Missing()
	}
	if missing("中") != nil {
		testkit.Lack(t, "a Chinese font")
	}
	// U+0378 is unassigned, so it shows that a lack would be noticed.
	if got := string(missing(string(testkit.Must(os.ReadFile("../../core/words/zh.json"))) + "\u0378")); got != "\u0378" {
		t.Errorf("no font has %q", got)
	}
}
