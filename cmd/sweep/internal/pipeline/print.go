package pipeline

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/model"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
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

// PrintAccounts says how each data file was read, once for each reading.
// It uses standard error if standard output is a list of runs.
func (c *Call) PrintAccounts() {
	out := c.Stdout
	if c.JSON || c.DryRun {
		out = c.Stderr
	}
	printed := map[string]bool{}
	for _, m := range c.Manifests {
		for _, loadReport := range m.LoadReports {
			text := FormatLoadReport(loadReport)
			if !printed[text] {
				printed[text] = true
				fmt.Fprint(out, text)
			}
		}
	}
}

// FormatLoadReport lays out for the terminal how a data file was read.
func FormatLoadReport(r manifest.LoadReport) string {
	sentences := words.All(words.Locale{}, r.Sentences)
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

// printResult prints an experiment's winner, table, claims and diagnoses.
func (c *Call) printResult(r experimentResult) {
	heading := r.Folder()
	if r.Title != r.Name {
		heading += ": " + humanize.Printable(tex.Plain(r.Title))
	}
	c.Printf("%s\n", heading)
	if r.Selection != nil {
		c.Printf("  %s\n\n", strings.Join(r.Selection.Sentences(words.Locale{}), "\n  "))
	}
	if len(r.Outcomes) > 0 {
		c.Printf("%s", table.NewSummary(r.Experiment, words.Locale{}).Text(terminalRows))
	}
	for _, v := range r.verdicts {
		word := "FAILS"
		if v.Holds {
			word = "holds"
		}
		c.Printf("  %s  %s (%s)\n", word, humanize.Printable(tex.Plain(v.Claim)), v.Measured)
	}
	for _, summary := range r.diagnoses.Summaries() {
		c.Printf("  %s\n", humanize.Printable(summary.String()))
	}
	c.Printf("\n")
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
