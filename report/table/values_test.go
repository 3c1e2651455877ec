package table_test

import (
	"encoding/csv"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/table"
)

// threeWay has a configuration with the best median, one with a diverged repeat, and the winner by the mean.
func threeWay(t *testing.T, more string) *experiment.Experiment {
	return testkit.WithValidationCosts(t, "sweep: {hidden: [1, 2, 3], seed: [1, 2, 3]}\n"+more,
		1, 10, 1,
		0.5, math.NaN(), 0.7,
		6, 1, 2)
}

func written(write func(io.Writer) error) string {
	var out strings.Builder
	testkit.Must(0, write(&out))
	return out.String()
}

// matchLines checks that a text has consecutive lines that match the patterns.
func matchLines(t *testing.T, text string, patterns ...string) {
	t.Helper()
	if !regexp.MustCompile("(?m)^" + strings.Join(patterns, "\n") + "$").MatchString(text) {
		t.Errorf("want lines that match\n%s\nin\n%s", strings.Join(patterns, "\n"), text)
	}
}

// checkColumns checks some columns of a CSV file, each given as its cells with commas between.
func checkColumns(t *testing.T, write func(io.Writer) error, want map[string]string) {
	t.Helper()
	records := testkit.Must(csv.NewReader(strings.NewReader(written(write))).ReadAll())
	for name, cells := range want {
		column := slices.Index(records[0], name)
		if column < 0 {
			t.Fatalf("%q is not among %q", name, records[0])
		}
		var got []string
		for _, record := range records[1:] {
			got = append(got, record[column])
		}
		if strings.Join(got, ",") != cells {
			t.Errorf("%s: got %q, want %s", name, got, cells)
		}
	}
}

func TestTheTerminalShowsTheMeanThatChose(t *testing.T) {
	t.Parallel()
	text := table.NewSummary(threeWay(t, ""), words.Locale{}).Text(30)
	matchLines(t, text,
		` +median +median +mean +median`,
		`  hidden  repeats  diverged +cost  train_acc  val_cost  val_acc`, // none was unstable
		`  1 +3 +0 +10.00 +\S+ +4.000 +\S+`,
		`  2 +3 +1 +6.000 +\S+ +– +\S+`,
		`\* 3 +3 +0 +20.00 +\S+ +3.000 +\S+`,
		`  \* marks the winner.`)
}

func TestChineseHeadersUseTheWordsOfFigures(t *testing.T) {
	t.Parallel()
	chinese := words.Locale{Language: "zh", Names: map[string]string{"cost": "J"}}
	summary := table.NewSummary(threeWay(t, ""), chinese)
	titles := map[string]string{}
	for _, c := range summary.Columns {
		titles[c.Name] = c.Title.Text
	}
	for name, want := range map[string]string{"hidden": "隐藏单元数", "train_acc": "训练准确率", "cost": "J"} {
		if titles[name] != want {
			t.Errorf("%s is headed %q, want %q", name, titles[name], want)
		}
	}
	if note := summary.Note(); !strings.HasPrefix(note, titles["val_cost"]) {
		t.Errorf("the note does not name the column %q: %s", titles["val_cost"], note)
	}
}

func TestMarkdownShowsTheMeanThatChose(t *testing.T) {
	t.Parallel()
	text := written(table.NewSummary(threeWay(t, ""), words.Locale{}).WriteMarkdown)
	matchLines(t, strings.ReplaceAll(text, "|", ";"),
		`; hidden ; repeats ; diverged ; unstable ; cost \(median\) ;[^;]+; val\\_cost \(mean\) ;.*`,
		`;:--;--:;.*`,
		`; 1 ; 3 ; 0 ; 0 ; 10.00 \(10.00 to 100.0\) ;[^;]+; 4.000 \(1.000 to 10.00\) ;.*`,
		`; 2 ; 3 ; 1 ; 0 ; 6.000 \(5.000 to 7.000\) ;[^;]+; – \(0.5000 to 0.7000\) ;.*`,
		`; 3 ; 3 ; 0 ; 0 ; 20.00 \(10.00 to 60.00\) ;[^;]+; \*\*3.000\*\* \(1.000 to 6.000\) ;.*`,
		``,
		`val\\_cost is the mean .*`)
}

func TestLaTeXShowsTheMeanThatChose(t *testing.T) {
	t.Parallel()
	text := written(table.NewSummary(threeWay(t, ""), words.Locale{}).WriteLaTeX)
	text = regexp.MustCompile(`\\noalign\{.*?\}|\{\\scriptsize (.*?)\}`).ReplaceAllString(text, "$1")
	matchLines(t, text,
		`hidden & repeats & diverged & cost & train\\_acc & val\\_cost & .*`,
		` &  &  & median & median & mean & .*`,
		`\\hline`,
		`1 & 3 & 0 & 10.00 &[^&]+& 4.000 &.*`,
		` &  &  & 10.00 to 100.0 &[^&]+& 1.000 to 10.00 &.*`,
		`2 & 3 & 1 & 6.000 &[^&]+& -- &.*`,
		` &  &  & 5.000 to 7.000 &.*`,
		`3 & 3 & 0 & 20.00 &[^&]+& \\textbf\{3.000\} &.*`)
}

func TestCSVFilesHoldWhatWasMeasured(t *testing.T) {
	t.Parallel()
	e := threeWay(t, "expect: [{metric: val_cost, max: 6}, {claim: Low, where: {hidden: 3}, metric: cost, over: mean, max: 30}]")
	checkColumns(t, func(w io.Writer) error { return table.WriteSummary(w, e) }, map[string]string{
		"hidden": "1,2,3", "repeats": "3,3,3", "diverged": "0,1,0", "unstable": "0,0,0",
		"cost_median": "10,6,20", "cost_min": "10,5,10", "cost_max": "100,7,60",
		"val_cost_median": "1,0.6,2", "val_cost_mean": "4,,3",
	})
	checkColumns(t, func(w io.Writer) error { return table.WriteRuns(w, e) }, map[string]string{
		"hidden": "1,1,1,2,2,2,3,3,3", "seed": "1,2,3,1,2,3,1,2,3",
		"val_cost": "1,10,1,0.5,,0.7,6,1,2", "status": "ok,ok,ok,ok,diverged,ok,ok,ok,ok",
	})
	checkColumns(t, func(w io.Writer) error { return table.WriteClaims(w, e.Verdicts(words.Locale{})) }, map[string]string{
		"claim": "val_cost ≤ 6,Low", "holds": "false,true", "failed_runs": "2,0", "fails_for": "hidden=1; hidden=2,",
		"measured": "no val_cost in 1 of 9 runs (1 diverged),mean of 3 runs: 30.00",
		"test":     "val_cost ≤ 6,mean cost ≤ 30, where hidden = 3",
	})
}

func TestAFormulaThatSelectsIsShownAndEscaped(t *testing.T) {
	t.Parallel()
	e := threeWay(t, "select: -2*val_cost*1")
	matchLines(t, written(table.NewSummary(e, words.Locale{}).WriteMarkdown),
		`.* \| -2\\\*val\\_cost\\\*1 \(mean\) \|`, `.*`, `.* -8.000 \(.*`, `.*`, `.* \*\*-6.000\*\* \(.*`)
	checkColumns(t, func(w io.Writer) error { return table.WriteSummary(w, e) }, map[string]string{"'-2*val_cost*1_mean": "-8,,-6"})
}

func TestAnExcerptKeepsTheBestRows(t *testing.T) {
	t.Parallel()
	costs := make([]float64, 40) // they fall, so the winner is the last row
	for i := range costs {
		costs[i] = float64(40 - i)
	}
	costs[38] = math.NaN()
	summary := table.NewSummary(testkit.WithValidationCosts(t, "sweep: {hidden: {from: 1, to: 40}}", costs...), words.Locale{})
	matchLines(t, summary.Text(3), `  hidden .*`, `\* 40 .*`, `  38 .*`, `  37 .*`, `.* The best 3 of 40 rows by mean val_cost;.*`)

	onSlide, _, _ := strings.Cut(written(summary.WriteLaTeX), "\n\\else\n")
	matchLines(t, onSlide, `\\hline`, `40 & .*\\textbf\{1.000\}.*`, `38 & .*`)
	matchLines(t, onSlide, `20 & .*`, `\\hline`, `.*The best 20 of 40 rows.*`)
}
