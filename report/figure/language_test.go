package figure_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/figure"
)

// textOnPage is what the page says about a figure.
func textOnPage(p *figure.Picture) string { return fmt.Sprintln(p.Description, p.Note, p.Table) }

func TestChineseFiguresHoldNoEnglish(t *testing.T) {
	t.Parallel()
	runs := func(base, sweep string) string {
		return "base: {samples: 24, test_samples: 8, iterations: 30, " + base + "}\nsweep: {" + sweep + "}"
	}
	for name, text := range map[string]string{
		"classes": runs("patience: 2", "hidden: [2, 3], batch_size: [0, 8], seed: [1, 2]") + classifierFigures(),
		"diverged": runs("activation: linear, dataset: spiral, hidden: [3, 3]", "learning_rate: [0.1, 1e200], l2: [0, 1]") +
			classifierFigures(),
		"regression": runs("formula: x", "data_seed: [1, 2], hidden: [2, 3]") + regressionFigures(),
		"surface":    runs("formula: x1*x2, folds: 2", "data_seed: [1, 2]") + regressionFigures(),
		"objective": "base: {objective: x^2 + y^2, start: {x: 1, y: 2}, iterations: 9}\nsweep: {optimizer: [gd, adam]}\n" +
			"figures: [landscape, summary, {kind: curves, marks: {min: cost}}]",
		"gradients": runs("gradient_check: true", "hidden: [0]") +
			"\nfigures: [weights, {kind: summary, y: [grad_error, grad_error_W1]}]",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := trainForText(t, "language: zh\n"+text)
			for _, spec := range e.Figures {
				said := record(t, e, spec).Text() + textOnPage(render(t, e, spec))
				if english := testkit.English(strings.ReplaceAll(said, "1/(cost − cost)", "")); english != nil {
					t.Errorf("%s says %q in\n%s", spec.Name, english, said)
				}
			}
		})
	}
}

func TestRenamedNamesReachFiguresButNotTheirNumbers(t *testing.T) {
	t.Parallel()
	e := trainForText(t, `
rename: {setosa: Bristly, petal width (cm): Breadth, hidden: Width, relu: Hinge,
  test_acc: Score, test_cost: Risk, activation: Bend}
base: {dataset: ../../experiments/data/iris.csv, features: [petal length (cm), petal width (cm)], iterations: 5}
sweep: {hidden: [2, 3], activation: [tanh, relu]}
figures: [boundaries, confusion, network, roc, embedding, parallel, {kind: curves, y: test_cost, color: hidden},
  {kind: heatmap, x: hidden, y: activation, value: test_acc, rename: {hidden: '$n_h$'}}]`)
	newNames := map[string][]string{
		"boundaries": {"Bristly", "Breadth", "Width = 2", "Hinge"},
		"confusion":  {"Bristly"},
		"network":    {"Bristly", "Breadth"},
		"roc":        {"Bristly"},
		"embedding":  {"Bristly", "Breadth"},
		"parallel":   {"Width", "Bend", "Hinge", "Score"},
		"curves":     {"Risk", "Width = 3"},
		"heatmap":    {typeset.Math("$n_h$"), "Score", "Hinge"},
	}
	for _, spec := range e.Figures {
		drawn, p := record(t, e, spec).Text(), render(t, e, spec)
		wantText(t, drawn, newNames[spec.Name]...)
		for _, old := range []string{"setosa", "petal width", "hidden units", "ReLU", "test accuracy", "test cost", "$"} {
			if said := drawn + textOnPage(p); strings.Contains(said, old) {
				t.Errorf("%s still shows %q in\n%s", spec.Name, old, said)
			}
		}
		for _, name := range e.Locale.Names {
			if strings.Contains(string(file(p, ".csv")), name) {
				t.Errorf("the numbers of %s hold %q", spec.Name, name)
			}
		}
	}
}

func TestAChineseFontHasEveryCharacterOfTheTable(t *testing.T) {
	t.Parallel()
	missing := func(text string) string {
		typesetter := typeset.New(new(typeset.Fonts))
		typesetter.Size(text, typeset.Style{})
		typesetter.Size(text, typeset.Style{Bold: true})
		return string(typesetter.Missing())
	}
	if missing("中") != "" {
		testkit.Lack(t, "a Chinese font")
	}
	const unassigned = "\u0378" // it shows that a lack would be noticed
	table := string(testkit.Must(os.ReadFile("../../core/words/zh.json")))
	if got := missing(table + unassigned); got != unassigned {
		t.Errorf("no font has %q", got)
	}
}
