package table_test

import (
	"strings"
	"testing"

	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/table"
)

func TestEveryTableThatHasARecallNamesItsClass(t *testing.T) {
	t.Parallel()
	ring := "base: {iterations: 1, " + testkit.RareRing(t)
	for manifest, want := range map[string]string{
		ring + "}":                  `of the positive class, "true".`,
		ring + ", positive: false}": `of the positive class, "false".`,
		ring + "}\nsweep: {positive: [true, false]}":                                     `each run's positive class: "true", "false".`,
		"base: {iterations: 1}\nexpect: [{claim: Finds, metric: 2*test_recall, min: 0}]": `of the positive class, "class 1".`,
		"base: {iterations: 1}": "",
	} {
		summary := table.NewSummary(testkit.Train(t, manifest), words.Locale{})
		var markdown, latex strings.Builder
		testkit.Must(0, summary.WriteMarkdown(&markdown))
		testkit.Must(0, summary.WriteLaTeX(&latex))
		if text := summary.Text(10); !strings.Contains(text, want) {
			t.Errorf("want %s in\n%s", want, text)
		}
		_, latexBody, _ := strings.Cut(latex.String(), "\n") // the first line is a comment
		for _, text := range []string{summary.Text(10), markdown.String(), latexBody} {
			if strings.Contains(text, "positive class") != (want != "") {
				t.Errorf("%s gives\n%s", manifest, text)
			}
		}
	}
}
