// Package pipeline takes manifests to a report: it reads them, trains what the
// cache lacks, and writes the results. Every command that trains goes through it.
package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"sweep/core/batch"
	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/core/store"
	"sweep/report"
	"sweep/report/canvas"
	"sweep/report/figure"
	"sweep/report/outdir"
)

// A Pipeline makes calls, one after another, and keeps their data loaded in between.
type Pipeline struct {
	Options
	Stdout, Stderr io.Writer

	shelf shelf
}

// A Call is one pass from manifests to a report.
type Call struct {
	*Pipeline
	Reads func(path string) // hears of each file before it is read

	// What [Call.Plan] finds.
	Sources       []Source
	Manifests     []*manifest.Manifest
	Batch         *batch.Batch
	Jobs, Missing []*batch.Job

	writer *report.Writer // nil without a report
}

// NewCall returns a call that has done nothing yet.
func (p *Pipeline) NewCall() *Call { return &Call{Pipeline: p, Reads: func(string) {}} }

// Dir is the results folder.
func (c *Call) Dir() outdir.Dir { return outdir.Dir(c.Out) }

func (c *Call) reports() bool { return !c.NoReport && c.Shard == "" }

func (c *Call) warn(format string, arguments ...any) {
	fmt.Fprintf(c.Stderr, "warning: "+format+"\n", arguments...)
}

// Execute does all that the options ask, for the manifests and folders at paths.
func (c *Call) Execute(ctx context.Context, paths []string) error {
	if err := c.Plan(ctx, paths); err != nil {
		return err
	}
	c.PrintAccounts()
	if c.DryRun {
		return Failed(c.printPlan())
	}
	if err := c.Dir().Prepare(); err != nil {
		return Failed(err)
	}
	if c.reports() {
		c.writer = report.NewWriter(c.Dir(), c.Workers, c.Batch.Memory, c.Fresh)
	}
	if err := c.train(ctx); err != nil {
		return Failed(err)
	}
	if c.JSON {
		if err := c.printJSON(ctx); err != nil {
			return Failed(err)
		}
	}
	if c.Shard != "" {
		return Failed(c.finishShard())
	}
	return Failed(c.finish(ctx))
}

// Plan does all that can refuse the input, and finds which runs are missing. It writes nothing.
func (c *Call) Plan(ctx context.Context, paths []string) error {
	k, err := c.Check()
	if err != nil {
		return err
	}
	c.Batch = &batch.Batch{Kernel: k, Workers: c.Workers, Memory: batch.UsableMemory(), Store: store.In(c.Out), Fresh: c.Fresh, Library: c.shelf.open()}
	if c.Sources, err = c.readSources(paths); err != nil {
		return err
	}
	if err := c.parse(); err != nil {
		return err
	}
	var runs [][]run.Run
	named, folders := map[string]*manifest.Manifest{}, c.Dir().List()
	for _, m := range c.Manifests {
		if err := c.claimFolder(m, named, folders); err != nil {
			return err
		}
		runs = append(runs, m.Runs)
	}
	c.Jobs = c.Batch.Plan(runs...)
	if i, n, _ := c.part(); n > 1 { // check has read it
		c.Jobs = batch.Shards(c.Jobs, n).Part(i)
	}
	c.Missing, err = c.Batch.Reuse(ctx, c.Jobs)
	return err
}

func (c *Call) parse() error {
	loader := manifest.Loader{
		Kinds: figure.Kinds(), Overrides: c.Set, Library: c.Batch.Library, Memory: c.Batch.Memory,
		Reads:     func(path string) { c.Reads(path); c.shelf.note(path) },
		CheckFont: canvas.CheckFont,
	}
	var problems []error
	said := map[string]bool{}
	for _, s := range c.Sources {
		m, err := loader.Parse(s.Path, s.Text)
		if err != nil {
			// A bad --set is the same error for every manifest.
			if !said[err.Error()] {
				said[err.Error()] = true
				problems = append(problems, err)
			}
			continue
		}
		if c.Formats != nil {
			m.Formats = manifest.WithPNG(c.Formats)
		}
		for _, warning := range m.Warnings {
			c.warn("%v", warning)
		}
		for _, omitted := range m.Omitted {
			fmt.Fprintf(c.Stderr, "note: %s: %s\n", m.Path, diag.Printable(omitted))
		}
		c.Manifests = append(c.Manifests, m)
	}
	return errors.Join(problems...)
}

// claimFolder adds m to named, unless it would share a folder with one of those, or with an earlier call's manifest.
func (c *Call) claimFolder(m *manifest.Manifest, named map[string]*manifest.Manifest, folders outdir.Listing) error {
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
		c.warn("%s takes over %s from %s, which no longer exists", m.Path, filepath.Join(c.Out, m.Folder()), previous)
	}
	return Failed(err)
}

func (c *Call) train(ctx context.Context) error {
	progress := newProgress(c.Stderr, c.Missing)
	defer progress.close()
	return c.Batch.Train(ctx, c.Missing, progress.done)
}

// A Failure is an error that is not the fault of the usage or the input.
type Failure struct{ error }

func (f Failure) Unwrap() error { return f.error }

// Failed marks an error, unless it is nil, as a [Failure].
func Failed(err error) error {
	if err == nil {
		return nil
	}
	return Failure{err}
}
