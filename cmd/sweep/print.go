package main

import (
	"bufio"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"sweep/core/batch"
	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/core/tex"
	"sweep/report/table"
)

// terminalRows is how much of a summary is worth scrolling through.
const terminalRows = 30

// printf writes for people. With --json, standard output is for programs alone.
func (c *call) printf(format string, arguments ...any) {
	if !c.json {
		fmt.Fprintf(c.stdout, format, arguments...)
	}
}

// printAccounts says how each file was read, before anything trains on it. Where standard output is a listing, it keeps out of it.
func (c *call) printAccounts() {
	out := c.stdout
	if c.json || c.dryRun {
		out = c.stderr
	}
	var said []string
	for _, m := range c.manifests {
		for _, a := range m.Accounts {
			text := accountText(a)
			if !slices.Contains(said, text) {
				said = append(said, text)
				fmt.Fprint(out, text)
			}
		}
	}
}

func accountText(a manifest.Account) string {
	return fmt.Sprintf("%s\n  %s\n\n", diag.Printable(a.File), strings.Join(a.Sentences, "\n  "))
}

func (c *call) tally() string {
	trained := 0
	for _, job := range c.missing {
		if job.Err == nil {
			trained++
		}
	}
	return fmt.Sprintf("%d trained, %d reused", trained, len(c.jobs)-len(c.missing))
}

func (c *call) printFinding(f finding) {
	heading := f.Folder()
	if f.Title != f.Name {
		heading += ": " + diag.Printable(tex.Plain(f.Title))
	}
	c.printf("%s\n", heading)
	if f.Answer != nil {
		c.printf("  %s\n\n", strings.Join(f.Answer.Sentences(), "\n  "))
	}
	if len(f.Outcomes) > 0 {
		c.printf("%s", f.Summary().Text(terminalRows))
	}
	for _, v := range f.verdicts {
		word := "FAILS"
		if v.Holds {
			word = "holds"
		}
		c.printf("  %s  %s (%s)\n", word, diag.Printable(tex.Plain(v.Claim)), v.Measured)
	}
	for _, b := range f.Bulletins() {
		c.printf("  %s\n", diag.Printable(b.String()))
	}
	c.printf("\n")
}

func (c *call) printPages(findings []finding, indexed bool) {
	for _, f := range findings {
		if f.err == nil && (len(findings) == 1 || !indexed) {
			c.printf("page:   %s\n", c.dir().Page(f.Folder()))
		}
	}
	if indexed {
		c.printf("report: %s\n", c.dir().Page(""))
	}
}

// runs yields the runs of this call, or of its shard, in manifest order.
func (c *call) runs() iter.Seq2[*manifest.Manifest, *run.Run] {
	return func(yield func(*manifest.Manifest, *run.Run) bool) {
		ours := map[*batch.Job]bool{}
		for i := 0; i < len(c.jobs) && c.shard != ""; i++ {
			ours[c.jobs[i]] = true
		}
		for _, m := range c.manifests {
			for i := range m.Runs {
				if r := &m.Runs[i]; (c.shard == "" || ours[c.batch.Job(r)]) && !yield(m, r) {
					return
				}
			}
		}
	}
}

func (c *call) printJSON(ctx context.Context) error {
	out := bufio.NewWriterSize(c.stdout, 64<<10)
	var line []byte
	for m, r := range c.runs() {
		if c.batch.Job(r).Measures == nil {
			continue // it failed, which is reported by name
		}
		result, err := c.batch.Result(ctx, r)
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

func (c *call) printPlan() error {
	out := bufio.NewWriter(c.stdout)
	for m, r := range c.runs() {
		cached, state := c.batch.Job(r).Cached, "to train"
		if cached {
			state = "cached"
		}
		if c.json {
			out.Write(r.AppendPlanJSON(nil, m.Name, cached))
		} else {
			fmt.Fprintf(out, "%s  %-8s  %s  %s\n", r.ID, state, m.Name, diag.Printable(table.Assignments(r, m.Keys)))
		}
	}
	if !c.json {
		fmt.Fprintf(out, "%s: %d to train, %d cached\n", diag.Count(len(c.jobs), "run"), len(c.missing), len(c.jobs)-len(c.missing))
	}
	return out.Flush()
}
