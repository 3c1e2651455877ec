package table_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sweep/core/run"
	"sweep/internal/testkit"
	"sweep/report/table"
)

// withCosts trains a manifest's runs for no steps, and then gives them these final costs. NaN is divergence.
func withCosts(t *testing.T, text string, costs ...float64) *table.Experiment {
	e := testkit.Train(t, "base: {iterations: 0}\n"+text)
	for i, o := range e.Outcomes {
		if o.Last.Cost, o.FirstCost = costs[i], 100; math.IsNaN(costs[i]) {
			o.DivergedAt = 7
		} else if costs[i] < 3 {
			o.StepsToTarget = 100 * costs[i]
		}
	}
	return e
}

func TestClaims(t *testing.T) {
	for claim, want := range map[string]string{
		"where: {hidden: 1}, metric: cost, min: 1, max: 6":                    "true: 1.000 to 6.000 in 3 runs",
		"where: {hidden: 1}, metric: cost, max: 5.99999":                      "false: 1.000000 to 6.000000 in 3 runs",
		"where: {hidden: 1}, metric: cost, over: median, equals: 2":           "true: 2.000 in 3 runs",
		"where: {hidden: 1}, metric: cost, over: mean, min: 2.9, max: 3.1":    "true: 3.000 in 3 runs",
		"where: {hidden: 1}, metric: cost, below: {hidden: 2}":                "false: 1.000 to 6.000 in 3 runs, against 4.000 to 7.000",
		"where: {hidden: 1}, metric: cost, over: median, below: {hidden: 2}":  "true: 2.000 in 3 runs, against 5.000",
		"where: {hidden: 2}, metric: cost, over: mean, above: {hidden: 1}":    "true: 5.333 in 3 runs, against 3.000",
		"where: {hidden: 1}, metric: cost, over: mean, above: {hidden: 1}":    "false: 3.000 in 3 runs, against 3.000",
		"where: {hidden: 2}, metric: steps_to_target, equals: never":          "true: never in 3 runs",
		"where: {hidden: 1}, metric: steps_to_target, over: median, max: 200": "true: 200 in 3 runs",
		"where: {hidden: 1}, metric: steps_to_target, over: mean, max: 1e9":   "false: never in 3 runs",
		"where: {hidden: 3}, metric: cost, over: median, max: 100":            "false: no cost in 1 of 3 runs (1 diverged)",
		"where: {hidden: 1}, metric: cost, below: {hidden: 3}":                "false: no cost in 1 of 3 runs (1 diverged) to compare with",
		"where: {hidden: 1}, metric: dead_units, max: 0":                      "false: no dead_units in 3 of 3 runs",
		"where: {hidden: 3}, metric: status, equals: diverged":                "false: ok in 2 runs, diverged in 1 run",
		"where: {hidden: 3, seed: 1}, metric: status, equals: diverged":       "true: diverged in 1 run",
	} {
		v := withCosts(t, "sweep: {hidden: [1, 2, 3], seed: [1, 2, 3]}\nexpect: [{"+claim+"}]", 1, 2, 6, 4, 5, 7, math.NaN(), 8, 9).Verdicts()[0]
		if got := fmt.Sprintf("%v: %s", v.Holds, v.Measured); got != want {
			t.Errorf("%s\n got %s\nwant %s", claim, got, want)
		}
	}
}

func TestMedianRepeatIsTheLowerOfTwoWithDivergedLast(t *testing.T) {
	if got := withCosts(t, "sweep: {seed: [1, 2, 3, 4]}", math.NaN(), 5, 1, 2).Outcomes.MedianRepeat().Seed; got != 4 {
		t.Errorf("got seed %d", got)
	}
}

func TestSummaryCountsDivergenceAndNever(t *testing.T) {
	var out strings.Builder
	if err := withCosts(t, "sweep: {seed: [1, 2, 3, 4]}", math.NaN(), 5, 1, 2).Summary().WriteMarkdown(&out); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); !strings.Contains(got, "| 4 | 1 | 2.000 (1.000 to 5.000) |") || !strings.Contains(got, "| 200 (100 to never) |") {
		t.Errorf("got %s", got)
	}
}

func TestDiagnoses(t *testing.T) {
	for base, want := range map[string]string{
		"":                             "",
		"hidden: 50, iterations: 3000": "",
		"iterations: 0":                "",
		"iterations: 12, record_every: 1, init_scale: 1":                                                     "",
		"dataset: spiral, hidden: [16, 16], init: xavier, optimizer: adam, batch_size: 32, iterations: 2000": "",
		"init: zeros":                                                 "stuck at the start, symmetric",
		"learning_rate: 0.01, iterations: 1000":                       "stuck at the start",
		"init: constant, init_scale: 0.5":                             "symmetric",
		"init_scale: 100, iterations: 2000":                           "saturated",
		"learning_rate: 10, iterations: 1000":                         "oscillating",
		"learning_rate: 100, iterations: 1000":                        "unstable, saturated",
		"learning_rate: 20, iterations: 1000, activation: relu":       "unstable, dead units",
		"learning_rate: 10, activation: linear":                       "diverged",
		"samples: 60, hidden: 50":                                     "overfitting",
		"gradient_check: true, backprop_bug: no_slope, iterations: 0": "wrong gradient",
	} {
		e := testkit.Train(t, "base: {"+base+"}")
		var names []string
		for _, d := range testkit.Must(e.Diagnose(t.Context(), e.Outcomes)) {
			if names = append(names, d.Name); !strings.ContainsAny(d.Evidence, "0123456789") || d.Advice == "" {
				t.Errorf("%s: %+v lacks evidence or advice", base, d)
			}
		}
		if got := strings.Join(names, ", "); got != want {
			t.Errorf("%s: got %q, want %q", base, got, want)
		}
	}
}

func TestFormat(t *testing.T) {
	got := []string{table.Format(run.Share, 0.9075), table.Format(run.Share, 0.99999), table.Format(run.Count, 12345.5), table.Format(run.Plain, 1.5e-9)}
	if want := "90.75% 99.999% 12,345.5 1.500e-9"; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

func TestLaTeXTableCompilesWithItsTextIntact(t *testing.T) {
	latex, extract := testkit.Need(t, "pdflatex"), testkit.Need(t, "pdftotext")
	e := testkit.Train(t, `
base: {iterations: 0}
cases: {'[a] 50% & $x_1^2$ #{~}': {}, '\input{secret}': {}, '*α ŷ x₁ 10⁻³ é 零': {}}
sweep: {hidden: [[2, 2]], seed: [1, 2]}`)
	dir, document := t.TempDir(), new(strings.Builder)
	document.WriteString(`\documentclass{article}\pdfpagewidth=60cm\begin{document}` + "\n")
	if err := e.Summary().WriteLaTeX(document); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "t.tex"), []byte(document.String()+`\end{document}`), 0o666); err != nil {
		t.Fatal(err)
	}
	compile := exec.Command(latex, "-interaction=nonstopmode", "-halt-on-error", "t.tex")
	compile.Dir = dir
	if log, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	text := string(testkit.Must(exec.Command(extract, "-layout", filepath.Join(dir, "t.pdf"), "-").Output()))
	for _, want := range []string{"[a] 50% & $x", `\input{secret}`, "*α", "[U+96F6]"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}
