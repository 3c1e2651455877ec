package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"sweep/core/batch"
	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/core/store"
	"sweep/report"
	"sweep/report/canvas"
	"sweep/report/figure"
	"sweep/report/outdir"
)

// A call is one pass from manifests to a report.
type call struct {
	options
	stdout, stderr io.Writer
	reads          func(path string) // hears of each file before it is read

	sources   []source
	manifests []*manifest.Manifest
	batch     *batch.Batch
	jobs      []*batch.Job
	missing   []*batch.Job
	writer    *report.Writer // nil without a report
}

func newCall(cmd *cobra.Command, o options) *call {
	return &call{options: o, stdout: cmd.OutOrStdout(), stderr: cmd.ErrOrStderr(), reads: func(string) {}}
}

func (c *call) dir() outdir.Dir { return outdir.Dir(c.out) }

func (c *call) reports() bool { return !c.noReport && c.shard == "" }

func (c *call) warn(format string, arguments ...any) {
	fmt.Fprintf(c.stderr, "warning: "+format+"\n", arguments...)
}

func (c *call) execute(ctx context.Context, paths []string) error {
	if err := c.plan(ctx, paths); err != nil {
		return err
	}
	c.printAccounts()
	if c.dryRun {
		return failed(c.printPlan())
	}
	if err := c.dir().Prepare(); err != nil {
		return failed(err)
	}
	if c.reports() {
		c.writer = report.NewWriter(c.dir(), c.workers, c.batch.Memory, c.fresh)
	}
	if err := c.train(ctx); err != nil {
		return failed(err)
	}
	if c.json {
		if err := c.printJSON(ctx); err != nil {
			return failed(err)
		}
	}
	if c.shard != "" {
		return failed(c.finishShard())
	}
	return failed(c.finish(ctx))
}

// plan does all that can refuse the input, and finds which runs are missing. It writes nothing.
func (c *call) plan(ctx context.Context, paths []string) error {
	k, err := c.check()
	if err != nil {
		return err
	}
	c.batch = &batch.Batch{Kernel: k, Workers: c.workers, Memory: batch.UsableMemory(), Store: store.In(c.out), Fresh: c.fresh, Library: new(dataset.Library)}
	if c.sources, err = c.readSources(paths); err != nil {
		return err
	}
	if err := c.parse(); err != nil {
		return err
	}
	var runs [][]run.Run
	named, folders := map[string]*manifest.Manifest{}, c.dir().List()
	for _, m := range c.manifests {
		if err := c.claimFolder(m, named, folders); err != nil {
			return err
		}
		runs = append(runs, m.Runs)
	}
	c.jobs = c.batch.Plan(runs...)
	if i, n, _ := c.part(); n > 1 { // check has read it
		c.jobs = batch.Shards(c.jobs, n).Part(i)
	}
	c.missing, err = c.batch.Reuse(ctx, c.jobs)
	return err
}

func (c *call) parse() error {
	loader := manifest.Loader{
		Kinds: figure.Kinds(), Overrides: c.set, Library: c.batch.Library, Memory: c.batch.Memory, Reads: c.reads,
		CheckFont: canvas.CheckFont,
	}
	var problems []error
	said := map[string]bool{}
	for _, s := range c.sources {
		m, err := loader.Parse(s.Path, s.Text)
		if err != nil {
			// A bad --set is the same error for every manifest.
			if !said[err.Error()] {
				said[err.Error()] = true
				problems = append(problems, err)
			}
			continue
		}
		if c.formats != nil {
			m.Formats = manifest.WithPNG(c.formats)
		}
		for _, warning := range m.Warnings {
			c.warn("%v", warning)
		}
		for _, omitted := range m.Omitted {
			fmt.Fprintf(c.stderr, "note: %s: %s\n", m.Path, diag.Printable(omitted))
		}
		c.manifests = append(c.manifests, m)
	}
	return errors.Join(problems...)
}

// claimFolder adds m to named, unless it would share a folder with one of those, or with an earlier call's manifest.
func (c *call) claimFolder(m *manifest.Manifest, named map[string]*manifest.Manifest, folders outdir.Listing) error {
	key := manifest.FileKey(m.Name)
	if other := named[key]; other != nil {
		return fmt.Errorf("%s and %s are both named %q, and would share a folder\n  give one of them another `name:`", other.Path, m.Path, m.Name)
	}
	named[key] = m
	if !c.reports() {
		return nil
	}
	previous, err := folders.Claim(m.Folder(), m.Path)
	if _, taken := errors.AsType[*outdir.TakenError](err); taken {
		return err
	}
	if previous != "" {
		c.warn("%s takes over %s from %s, which no longer exists", m.Path, filepath.Join(c.out, m.Folder()), previous)
	}
	return failed(err)
}

func (c *call) train(ctx context.Context) error {
	progress := newProgress(c.stderr, c.missing)
	defer progress.close()
	return c.batch.Train(ctx, c.missing, progress.done)
}
