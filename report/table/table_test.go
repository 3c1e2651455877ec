package table_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/table"
)

func TestSummaryCountsDivergenceAndNever(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	if err := table.NewSummary(testkit.WithCosts(t, "sweep: {seed: [1, 2, 3, 4]}", math.NaN(), 5, 1, 2), words.Locale{}).WriteMarkdown(&out); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); !strings.Contains(got, "| 4 | 1 | 0 | 2.000 (1.000 to 5.000) |") || !strings.Contains(got, "| 200 (100 to never) |") {
		t.Errorf("got %s", got)
	}
}

func TestSummaryShowsBoundsAndUnstableRuns(t *testing.T) {
	t.Parallel()
	got := table.NewSummary(testkit.Train(t, "base: {iterations: 200, record_every: 100}\nsweep: {learning_rate: [1.2, 100]}"), words.Locale{}).Text(9)
	if !regexp.MustCompile(`unstable .*\n +1.2 +1 +0 .* ≤ 100\n +100 +1 +1 .* never\n`).MatchString(got) {
		t.Errorf("got\n%s", got)
	}
}

func TestLaTeXTableCompilesWithItsTextIntact(t *testing.T) {
	t.Parallel()
	latex := testkit.Need(t, "pdflatex")
	extract := testkit.Need(t, "pdftotext")
	e := testkit.Train(t, `
base: {iterations: 0}
cases: {'[a] 50% & $x_1^2$ #{~}': {}, '\input{secret}': {}, '*α ŷ x₁ 10⁻³ é 零': {}}
sweep: {hidden: [[2, 2]], seed: [1, 2]}`)
	dir := t.TempDir()
	document := new(strings.Builder)
	document.WriteString(`\documentclass{article}\pdfpagewidth=60cm\begin{document}` + "\n")
	if err := table.NewSummary(e, words.Locale{}).WriteLaTeX(document); err != nil {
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

func TestCSVReadsBackWithFormulasMadeText(t *testing.T) {
	t.Parallel()
	cells := []string{"plain", "a,b", "a,b", "a,b", `"q"`, "two\nlines", "", "", "=1+1", "=1+1", " led", "汉"}
	want := [][]string{{"'-val_cost", "y,z"}}
	var rows [][]run.Value
	for i := range len(cells) - 1 {
		rows = append(rows, []run.Value{run.TextValue(cells[i]), run.TextValue(cells[i+1])})
		want = append(want, []string{strings.Replace(cells[i], "=", "'=", 1), strings.Replace(cells[i+1], "=", "'=", 1)})
	}
	var out bytes.Buffer
	testkit.Must(0, table.WriteCSV(&out, []string{"-val_cost", "y,z"}, slices.Values(rows)))
	if got := testkit.Must(csv.NewReader(&out).ReadAll()); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
