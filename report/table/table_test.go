package table_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/table"
)

// withCosts trains a manifest's runs for no steps, and then gives them these final costs. NaN is divergence.
// A cost under 3 reaches the target in 100 times as many steps.
func withCosts(t *testing.T, text string, costs ...float64) *table.Experiment {
	e := testkit.Train(t, "base: {iterations: 0, record_every: 1}\n"+text)
	for i, o := range e.Outcomes {
		values := slices.Collect(testkit.Must(e.Batch.Result(t.Context(), o.Run)).Numbers)[0]
		set := func(name string, x float64) { values[slices.Index(run.MetricNames(), name)] = x }
		set("cost", costs[i])
		if math.IsNaN(costs[i]) {
			set("status", float64(slices.Index(run.Statuses, "diverged")))
			set("diverged_at", 7)
			set("steps_to_target", math.NaN())
		} else if costs[i] < 3 {
			set("steps_to_target", 100*costs[i])
		}
	}
	return e
}

func TestClaims(t *testing.T) {
	for claim, want := range map[string]string{
		"where: {hidden: 1}, metric: cost, min: 1, max: 6":                    "true: 3 runs: 1.000 to 6.000",
		"where: {hidden: 1}, metric: cost, max: 5.99999":                      "false: 3 runs: 1.000000 to 6.000000; hidden=1",
		"where: {hidden: 1}, metric: cost, over: median, equals: 2":           "true: median of 3 runs: 2.000",
		"where: {hidden: 1}, metric: cost, over: mean, min: 2.9, max: 3.1":    "true: mean of 3 runs: 3.000",
		"where: {hidden: 1}, metric: cost, below: {hidden: 2}":                "false: 3 runs: 1.000 to 6.000; against 3 runs: 4.000 to 7.000; hidden=1",
		"where: {hidden: 1}, metric: cost, over: median, below: {hidden: 2}":  "true: median of 3 runs: 2.000; against median of 3 runs: 5.000",
		"where: {hidden: 2}, metric: cost, over: mean, above: {hidden: 1}":    "true: mean of 3 runs: 5.333; against mean of 3 runs: 3.000",
		"where: {hidden: 1}, metric: cost, over: mean, above: {hidden: 1}":    "false: mean of 3 runs: 3.000; against mean of 3 runs: 3.000; hidden=1",
		"where: {hidden: 2}, metric: steps_to_target, equals: never":          "true: all 3 runs: never",
		"where: {hidden: 1}, metric: steps_to_target, over: median, max: 200": "true: median of 3 runs: 200",
		"where: {hidden: 1}, metric: steps_to_target, over: mean, max: 1e9":   "false: mean of 3 runs: never; hidden=1",
		"where: {hidden: 3}, metric: cost, over: median, max: 100":            "false: no cost in 1 of 3 runs (1 diverged); hidden=3",
		"where: {hidden: 1}, metric: cost, below: {hidden: 3}":                "false: no cost in 1 of 3 runs (1 diverged) to compare with; hidden=1",
		"where: {hidden: 1}, metric: dead_units, max: 0":                      "false: no dead_units in 3 of 3 runs; hidden=1",
		"where: {hidden: 3}, metric: status, equals: diverged":                "false: ok in 2 runs, diverged in 1 run; hidden=3",
		"metric: cost, where: {hidden: [1, 2]}, over: median, max: 3":         "false: medians of 2 configurations: 2.000 to 5.000; hidden=2",
		"where: {hidden: 3, seed: 1}, metric: status, equals: diverged":       "true: diverged in 1 run",
	} {
		v := withCosts(t, "sweep: {hidden: [1, 2, 3], seed: [1, 2, 3]}\nexpect: [{"+claim+"}]", 1, 2, 6, 4, 5, 7, math.NaN(), 8, 9).Verdicts(words.Voice{})[0]
		if got := strings.Join(append([]string{fmt.Sprintf("%v: %s", v.Holds, v.Measured)}, v.Failing...), "; "); got != want {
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
	if err := withCosts(t, "sweep: {seed: [1, 2, 3, 4]}", math.NaN(), 5, 1, 2).Summary(words.Voice{}).WriteMarkdown(&out); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); !strings.Contains(got, "| 4 | 1 | 0 | 2.000 (1.000 to 5.000) |") || !strings.Contains(got, "| 200 (100 to never) |") {
		t.Errorf("got %s", got)
	}
}

// The truth is 80 steps; with a record every 100, all that is known is 1 to 100.
func TestClaimsRestOnlyOnWhatWasMeasured(t *testing.T) {
	const unsettled = "; that does not settle it: lower record_every, or train for longer"
	for text, want := range map[string]string{
		"iterations: 200, record_every: 100}\nexpect: {max: 100":    "true: 1 run: ≤ 100",
		"iterations: 200, record_every: 100}\nexpect: {min: 90":     "false: 1 run: ≤ 100" + unsettled,
		"iterations: 200, record_every: 100}\nexpect: {equals: 100": "false: 1 run: ≤ 100" + unsettled,
		"iterations: 200, record_every: 1}\nexpect: {equals: 80":    "true: 1 run: 80",
		"iterations: 10}\nexpect: {min: 5000":                       "false: 1 run: never" + unsettled,
		"iterations: 10}\nexpect: {min: 11":                         "true: 1 run: never",
	} {
		v := testkit.Train(t, "base: {"+text+", metric: steps_to_target}").Verdicts(words.Voice{})[0]
		if got := fmt.Sprintf("%v: %s", v.Holds, v.Measured); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestSummaryShowsBoundsAndUnstableRuns(t *testing.T) {
	got := testkit.Train(t, "base: {iterations: 200, record_every: 100}\nsweep: {learning_rate: [1.2, 100]}").Summary(words.Voice{}).Text(9)
	if !regexp.MustCompile(`unstable .*\n +1.2 +1 +0 +0 .* ≤ 100\n +100 +1 +0 +1 .* never\n`).MatchString(got) {
		t.Errorf("got\n%s", got)
	}
}

func TestFormat(t *testing.T) {
	got := []string{table.Format(words.Voice{}, run.Share, 0.9075), table.Format(words.Voice{}, run.Share, 0.99999), table.Format(words.Voice{}, run.Count, 12345.5), table.Format(words.Voice{}, run.Plain, 1.5e-9)}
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
	if err := e.Summary(words.Voice{}).WriteLaTeX(document); err != nil {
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

func TestLabelsUseShownNames(t *testing.T) {
	e := testkit.Train(t, "base: {iterations: 1, samples: 20, optimizer: adam}\nsweep: {batch_size: [0, 8], l2: [0.1], hidden: [0], beta1: [0.5]}")
	for i, want := range []string{"full batch, λ = 0.1, logistic regression, β₁ = 0.5", "batch size = 8, λ = 0.1, logistic regression, β₁ = 0.5"} {
		keys := []run.Key{manifest.KeyNamed("batch_size"), manifest.KeyNamed("l2"), manifest.KeyNamed("hidden"), manifest.KeyNamed("beta1")}
		if got := table.Label(words.Voice{}, e.Outcomes[i].Run, keys); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for _, setting := range run.AllSettings {
		for value := range setting.Shown.Values {
			if setting.Choices != nil && !slices.Contains(setting.Choices, value) {
				t.Errorf("%s has a word for %q, which is not one of its choices", setting.Name, value)
			}
		}
	}
}
