// Package pipeline takes manifests to a report: it reads them, trains what the
// cache lacks, and writes the results. Every command that trains goes through it.
package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/sweep/sweep/cmd/sweep/internal/watch"
	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure"
	"github.com/sweep/sweep/report/outdir"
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
	Lenient  bool           // manifests that are refused do not stop the others
	Watched  *watch.Files   // if set, gets each file and folder before it is read
	Advances func(Progress) // hears how training goes
	Notices  []Notice

	// What [Call.Plan] finds.
	Sources       []Source
	Manifests     []*manifest.Manifest
	Batch         *batch.Batch
	Jobs, Missing []*batch.Job

	refusals []error
	finished map[*manifest.Manifest]bool // those with nothing left to do
	writer   *report.Writer              // nil without a report
}

// NewCall returns a call that has done nothing yet.
func (p *Pipeline) NewCall() *Call {
	return &Call{Pipeline: p, Advances: func(Progress) {}, finished: map[*manifest.Manifest]bool{}}
}

// Dir is the results folder.
func (c *Call) Dir() outdir.Dir { return outdir.Dir(c.Out) }

func (c *Call) reports() bool { return !c.NoReport && c.Shard == "" }

func (c *Call) watch(path string) {
	if c.Watched != nil {
		c.Watched.Add(path)
	}
}

// Execute does all that the options ask, for the manifests and folders at paths.
func (c *Call) Execute(ctx context.Context, paths []string) error {
	if err := c.Plan(ctx, paths); err != nil {
		return err
	}
	return c.Build(ctx)
}

// Build carries out a call that has been planned.
func (c *Call) Build(ctx context.Context) error {
	c.PrintAccounts()
	if c.DryRun {
		return Failed(c.printPlan())
	}
	if err := c.Dir().Prepare(); err != nil {
		return Failed(c.notice("", err))
	}
	if c.reports() {
		c.writer = report.NewWriter(c.Dir(), c.Workers, c.Batch.Memory, c.Fresh)
	}
	if c.reports() && len(c.Missing) > 0 {
		go canvas.LoadFonts() // or else every core waits for them, at the first figure
	}
	defer c.holdRuns(ctx)()
	if err := c.train(ctx); err != nil {
		return Failed(c.notice("", err))
	}
	if c.JSON {
		if err := c.printJSON(ctx); err != nil {
			return Failed(err)
		}
	}
	if c.Shard != "" {
		return Failed(c.finishShard())
	}
	c.Batch.Store.Compact()
	return Failed(c.finish(ctx))
}

// holdRuns keeps `sweep clean` from the runs while they have no report. A shard, or a call that is stopped,
// leaves them held for the call that carries on; one of serve's is stopped only to make way for another.
func (c *Call) holdRuns(ctx context.Context) (release func()) {
	if len(c.Missing) > 0 || c.Shard != "" {
		for _, m := range c.Manifests {
			_ = c.Batch.Store.Pin(run.IDs(m.Runs)) // saving them will report a cache that cannot be written
		}
	}
	return func() {
		for _, m := range c.Manifests {
			if c.finished[m] || c.Lenient && ctx.Err() != nil {
				c.Batch.Store.Unpin(run.IDs(m.Runs))
			}
		}
	}
}

// Plan does all that can refuse the input, and finds which runs are missing. It writes nothing.
func (c *Call) Plan(ctx context.Context, paths []string) error {
	k, err := c.Check()
	if err != nil {
		return err
	}
	c.Batch = &batch.Batch{Kernel: k, Workers: c.Workers, Memory: batch.UsableMemory(), Store: store.New(c.Out), Fresh: c.Fresh, Datasets: c.shelf.open()}
	if c.Sources, err = c.readSources(paths); err != nil {
		return err
	}
	c.parse()
	if c.Lenient || c.refusals == nil { // or else it would warn of a takeover that does not happen
		c.claimFolders()
	}
	if !c.Lenient && c.refusals != nil {
		return c.Refusals()
	}
	var runs [][]run.Run
	for _, m := range c.Manifests {
		runs = append(runs, m.Runs)
	}
	c.Jobs = c.Batch.Plan(runs...)
	if i, n, _ := c.part(); n > 1 { // check has read it
		c.Jobs = batch.Shards(c.Jobs, n).Shard(i)
	}
	c.Missing, err = c.Batch.LoadCached(ctx, c.Jobs)
	return err
}

func (c *Call) parse() {
	loader := manifest.Loader{
		Kinds: figure.Kinds(), Overrides: c.Set, Datasets: c.Batch.Datasets, Memory: c.Batch.Memory, TrainsElsewhere: c.Elsewhere,
		OnRead:    func(path string) { c.watch(path); c.shelf.note(path) },
		CheckFont: canvas.CheckFont,
	}
	for _, s := range c.Sources {
		m, err := loader.Parse(s.Path, s.Text)
		if err != nil {
			c.refuse(s.Path, err)
			continue
		}
		if c.Formats != nil {
			m.Formats = manifest.WithPNG(c.Formats)
		}
		for _, warning := range m.Warnings {
			c.warn(m.Path, "%v", warning)
		}
		for _, omitted := range m.Omitted {
			fmt.Fprintf(c.Stderr, "note: %s: %s\n", m.Path, humanize.Printable(omitted))
		}
		c.Manifests = append(c.Manifests, m)
	}
}

func (c *Call) claimFolders() {
	named, folders := map[string]*manifest.Manifest{}, c.Dir().List()
	c.Manifests = slices.DeleteFunc(c.Manifests, func(m *manifest.Manifest) bool {
		err := c.claimFolder(m, named, folders)
		if err != nil {
			c.refuse(m.Path, err)
		}
		return err != nil
	})
}

// claimFolder adds m to named, unless it would share a folder with one of those, or with an earlier call's manifest.
func (c *Call) claimFolder(m *manifest.Manifest, named map[string]*manifest.Manifest, folders outdir.Listing) error {
	key := manifest.FileKey(m.Name)
	if other := named[key]; other != nil {
		return fmt.Errorf("%s and %s are both named %q, and would share a folder\n  give one of them another `name:`", other.Path, m.Path, m.Name)
	}
	if !c.reports() {
		named[key] = m
		return nil
	}
	previous, err := folders.CheckOwner(m.Folder(), m.Path)
	if _, taken := errors.AsType[*outdir.TakenError](err); taken {
		return err
	}
	named[key] = m
	if previous != "" {
		c.warn(m.Path, "%s takes over %s from %s, which no longer exists", m.Path, filepath.Join(c.Out, m.Folder()), previous)
	}
	return Failed(err)
}
