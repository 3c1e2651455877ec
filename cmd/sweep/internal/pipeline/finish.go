package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"golang.org/x/sync/errgroup"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/experiment"
)

func (c *Call) finishShard() error {
	var problems []error
	for _, job := range c.Jobs {
		if job.Err != nil {
			problems = append(problems, fmt.Errorf("run %s failed: %w", job.Run.ID, job.Err))
		}
	}
	c.Printf("shard %s: %s\n", c.Shard, c.tally())
	return errors.Join(problems...)
}

// A finding is one experiment's results, and how writing its report went.
type finding struct {
	*experiment.Experiment
	diagnoses *diagnose.Report
	verdicts  []experiment.Verdict
	remarks   report.Remarks
	err       error
}

// finish judges the claims, writes the reports and prints the summary. One report failing does not stop the others.
func (c *Call) finish(ctx context.Context) error {
	findings := make([]finding, len(c.Manifests))
	var group errgroup.Group
	group.SetLimit(c.Workers)
	for i, m := range c.Manifests {
		group.Go(func() error {
			f := &findings[i]
			f.Experiment = experiment.New(m, c.Batch)
			f.verdicts = f.Verdicts(words.Locale{})
			f.diagnoses, f.err = diagnose.Examine(ctx, f.Experiment)
			f.err = errors.Join(f.err, f.SelectWinner(ctx))
			if f.err == nil && c.reports() {
				f.remarks, f.err = c.writer.Write(ctx, f.Experiment, f.diagnoses, f.verdicts, c.command(m))
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	var problems, falseClaims []error
	for _, f := range findings {
		c.finished[f.Manifest] = f.err == nil
		c.printFinding(f)
		for _, warning := range f.remarks.Warnings {
			c.warn(f.Path, "%s: %s", f.Path, warning)
		}
		for _, message := range slices.Concat(f.FailureMessages(), f.remarks.Failures) {
			problems = append(problems, c.notice(f.Path, fmt.Errorf("%s: %s", f.Path, message)))
		}
		for _, v := range f.verdicts {
			if !v.Holds && !f.Trial {
				falseClaims = append(falseClaims, falseClaim(f.Path, v))
			}
		}
		problems = append(problems, c.notice(f.Path, f.err))
	}
	c.Printf("%s\n", c.tally())
	if c.reports() {
		warnings, indexErr := c.writer.WriteIndex()
		for _, warning := range warnings {
			c.warn("", "%s", warning)
		}
		c.printPages(findings, indexErr == nil)
		problems = append(problems, c.notice("", indexErr))
	}
	return errors.Join(append(falseClaims, problems...)...)
}

func falseClaim(path string, v experiment.Verdict) error {
	text := fmt.Sprintf("%s: a claim failed: %s\n  measured: %s\n  test: %s", path, humanize.Printable(tex.Plain(v.Claim)), v.Measured, humanize.Printable(v.Test))
	if v.Failing != nil {
		text += "\n  fails for: " + humanize.Printable(v.FailingList(words.Locale{}))
	}
	return errors.New(text)
}

// command is what the page says made it. It leaves out the flags that change no
// byte of the report, and any part of a path that would tell of this machine.
func (c *Call) command(m *manifest.Manifest) string {
	path := m.Path
	if filepath.IsAbs(path) {
		here, _ := filepath.Abs(".") // failing that, Rel fails and the file's name is used
		if path, _ = filepath.Rel(here, m.Path); !filepath.IsLocal(path) {
			path = filepath.Base(m.Path)
		}
	}
	return shellescape.QuoteCommand(append([]string{"sweep", ArgumentFor(path)}, c.ContentFlags()...))
}

// ArgumentFor writes a path so that it cannot pass for a flag.
func ArgumentFor(path string) string {
	path = filepath.ToSlash(filepath.Clean(path))
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// ContentFlags are the flags that decide what a report holds.
func (c *Call) ContentFlags() (flags []string) {
	for _, setting := range c.Set {
		flags = append(flags, "--set", setting)
	}
	if c.Formats != nil {
		flags = append(flags, "--formats", strings.Join(c.Formats, ","))
	}
	return flags
}
