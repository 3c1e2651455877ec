package pipeline

import (
	"bufio"
	"context"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/model"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/table"
)

// terminalRows is how much of a summary is worth scrolling through.
const terminalRows = 30

// Printf writes for people. With --json, standard output is for programs alone.
func (c *Call) Printf(format string, arguments ...any) {
	if !c.JSON {
		fmt.Fprintf(c.Stdout, format, arguments...)
	}
}

// PrintAccounts says how each file was read, before anything trains on it. Where standard output is a listing, it keeps out of it.
func (c *Call) PrintAccounts() {
	out := c.Stdout
	if c.JSON || c.DryRun {
		out = c.Stderr
	}
	var said []string
	for _, m := range c.Manifests {
		for _, a := range m.LoadReports {
			text := AccountText(a)
			if !slices.Contains(said, text) {
				said = append(said, text)
				fmt.Fprint(out, text)
			}
		}
	}
}

// AccountText is an account as the terminal shows it.
func AccountText(a manifest.LoadReport) string {
	return fmt.Sprintf("%s\n  %s\n\n", humanize.Printable(a.File), strings.Join(words.All(words.Locale{}, a.Sentences), "\n  "))
}

func (c *Call) tally() string {
	trained := 0
	for _, job := range c.Missing {
		if job.Err == nil {
			trained++
		}
	}
	return fmt.Sprintf("%d trained, %d reused", trained, len(c.Jobs)-len(c.Missing))
}

func (c *Call) printFinding(f finding) {
	heading := f.Folder()
	if f.Title != f.Name {
		heading += ": " + humanize.Printable(tex.Plain(f.Title))
	}
	c.Printf("%s\n", heading)
	if f.Selection != nil {
		c.Printf("  %s\n\n", strings.Join(f.Selection.Sentences(words.Locale{}), "\n  "))
	}
	if len(f.Outcomes) > 0 {
		c.Printf("%s", table.NewSummary(f.Experiment, words.Locale{}).Text(terminalRows))
	}
	for _, v := range f.verdicts {
		word := "FAILS"
		if v.Holds {
			word = "holds"
		}
		c.Printf("  %s  %s (%s)\n", word, humanize.Printable(tex.Plain(v.Claim)), v.Measured)
	}
	for _, b := range f.diagnoses.Summaries() {
		c.Printf("  %s\n", humanize.Printable(b.String()))
	}
	c.Printf("\n")
}

func (c *Call) printPages(findings []finding, indexed bool) {
	for _, f := range findings {
		if f.err == nil && (len(findings) == 1 || !indexed) {
			c.Printf("page:   %s\n", c.Dir().PagePath(f.Folder()))
			if f.Selection.HasModel() {
				c.Printf("model:  %s\n", filepath.Join(string(c.Dir()), f.Folder(), model.FileName))
			}
		}
	}
	if indexed {
		c.Printf("report: %s\n", c.Dir().PagePath(""))
	}
}

// runs yields the runs of this call, or of its shard, in manifest order.
func (c *Call) runs() iter.Seq2[*manifest.Manifest, *run.Run] {
	return func(yield func(*manifest.Manifest, *run.Run) bool) {
		ours := map[*batch.Job]bool{}
		for i := 0; i < len(c.Jobs) && c.Shard != ""; i++ {
			ours[c.Jobs[i]] = true
		}
		for _, m := range c.Manifests {
			for i := range m.Runs {
				if r := &m.Runs[i]; (c.Shard == "" || ours[c.Batch.Job(r)]) && !yield(m, r) {
					return
				}
			}
		}
	}
}

func (c *Call) printJSON(ctx context.Context) error {
	out := bufio.NewWriterSize(c.Stdout, 64<<10)
	var line []byte
	for m, r := range c.runs() {
		if c.Batch.Job(r).Metrics == nil {
			continue // it failed, which is reported by name
		}
		result, err := c.Batch.Result(ctx, r)
		if err != nil {
			return err
		}
		line = r.AppendJSON(line[:0], m.Name, result)
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}

func (c *Call) printPlan() error {
	out := bufio.NewWriter(c.Stdout)
	for m, r := range c.runs() {
		cached, state := c.Batch.Job(r).Cached, "to train"
		if cached {
			state = "cached"
		}
		if c.JSON {
			out.Write(r.AppendPlanJSON(nil, m.Name, cached))
		} else {
			fmt.Fprintf(out, "%s  %-8s  %s  %s\n", r.ID, state, m.Name, humanize.Printable(display.ExactAssignments(r, m.Keys)))
		}
	}
	if !c.JSON {
		fmt.Fprintf(out, "%s: %d to train, %d cached\n", humanize.Count(len(c.Jobs), "run"), len(c.Missing), len(c.Jobs)-len(c.Missing))
	}
	return out.Flush()
}
