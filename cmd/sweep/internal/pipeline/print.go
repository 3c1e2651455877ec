package pipeline

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/model"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/page"
	"github.com/sweep/sweep/report/table"
)

// terminalRows is the most rows of a summary that the terminal shows.
const terminalRows = 30

// Printf writes to standard output, unless --json keeps that for programs.
func (c *Call) Printf(format string, arguments ...any) {
	if !c.JSON {
		fmt.Fprintf(c.Stdout, format, arguments...)
	}
}

// printSentence is Printf for one line of prose, which a terminal gets wrapped.
func (c *Call) printSentence(format string, arguments ...any) {
	if !c.JSON {
		printWrapped(c.Stdout, fmt.Sprintf(format, arguments...))
	}
}

// PrintLoadReports says how each data file was read, once for each reading.
// It uses standard error if standard output is a list of runs.
func (c *Call) PrintLoadReports() {
	out := c.Stdout
	if c.JSON || c.DryRun {
		out = c.Stderr
	} else if c.brief && c.writesReport() {
		return // each page starts by saying it
	}
	printed := map[string]bool{}
	for _, m := range c.Manifests {
		for _, loadReport := range m.LoadReports {
			text := FormatLoadReport(loadReport)
			if !printed[text] {
				printed[text] = true
				printWrapped(out, strings.TrimSuffix(text, "\n"))
			}
		}
	}
}

// FormatLoadReport lays out for the terminal how a data file was read.
func FormatLoadReport(r manifest.LoadReport) string {
	sentences := words.Texts(words.Locale{}, r.Sentences)
	return fmt.Sprintf("%s\n  %s\n\n", humanize.Printable(r.File), strings.Join(sentences, "\n  "))
}

// runCounts says how many runs were trained, and how many came from the cache.
func (c *Call) runCounts() string {
	trained := 0
	for _, job := range c.Missing {
		if job.Err == nil {
			trained++
		}
	}
	return fmt.Sprintf("%d trained, %d reused", trained, len(c.Jobs)-len(c.Missing))
}

// printResult prints an experiment's results, in brief or in full.
func (c *Call) printResult(r experimentResult) {
	if c.brief {
		c.printBrief(r)
	} else {
		c.printFull(r)
	}
}

// printFull prints an experiment's winner, table, claims and diagnoses.
func (c *Call) printFull(r experimentResult) {
	heading := r.Folder()
	if r.Title != r.Name {
		heading += ": " + humanize.Printable(tex.Plain(r.Title))
	}
	c.printSentence("%s", heading)
	if r.Selection != nil {
		for _, sentence := range r.Selection.Sentences(words.Locale{}) {
			c.printSentence("  %s", sentence)
		}
		c.Printf("\n")
	}
	if len(r.Outcomes) > 0 {
		c.Printf("%s", table.NewSummary(r.Experiment, words.Locale{}).Text(terminalRows))
	}
	for _, v := range r.verdicts {
		c.printVerdict(v)
	}
	for _, summary := range r.diagnoses.Summaries() {
		c.printSentence("  %s", humanize.Printable(summary.String()))
	}
	c.Printf("\n")
}

// printBrief prints one line for an experiment, and below it each claim that fails.
func (c *Call) printBrief(r experimentResult) {
	nameWidth := 0
	for _, m := range c.Manifests {
		nameWidth = max(nameWidth, runewidth.StringWidth(m.Folder()))
	}
	c.printSentence("%s  %s", runewidth.FillRight(r.Folder(), nameWidth), r.counts())
	for _, v := range r.verdicts {
		if !v.Holds {
			c.printVerdict(v)
		}
	}
}

// counts sums an experiment up: "25 runs, 3 of 4 claims hold, 1 diagnosis".
func (r experimentResult) counts() string {
	parts := []string{humanize.Count(len(r.Runs), "run")}
	if len(r.Failures) > 0 {
		parts = append(parts, humanize.Int(len(r.Failures))+" FAILED")
	}
	if len(r.verdicts) > 0 {
		parts = append(parts, page.ClaimsHeld(words.Locale{}, experiment.CountHolding(r.verdicts), len(r.verdicts)))
	}
	switch diagnoses := len(r.diagnoses.Summaries()); {
	case diagnoses == 1:
		parts = append(parts, "1 diagnosis")
	case diagnoses > 1:
		parts = append(parts, fmt.Sprint(diagnoses, " diagnoses"))
	}
	return strings.Join(parts, ", ")
}

func (c *Call) printVerdict(v experiment.Verdict) {
	word := "FAILS"
	if v.Holds {
		word = "holds"
	}
	c.printSentence("  %s  %s (%s)", word, humanize.Printable(tex.Plain(v.Claim)), v.Measured)
}

// printPaths says where the index is; and each page and model, if there is only one or no index leads to them.
func (c *Call) printPaths(results []experimentResult, hasIndex bool) {
	listsPages := len(results) == 1 || !hasIndex
	for _, r := range results {
		if !listsPages || r.err != nil {
			continue
		}
		c.Printf("page:   %s\n", c.Dir().PagePath(r.Folder()))
		if r.Selection.HasModel() {
			c.Printf("model:  %s\n", filepath.Join(c.Out, r.Folder(), model.FileName))
		}
	}
	if hasIndex {
		c.Printf("report: %s\n", c.Dir().PagePath(""))
	}
}
