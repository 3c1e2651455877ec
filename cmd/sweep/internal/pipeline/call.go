// Package pipeline takes manifests to a report: it reads them, trains what the
// cache lacks, and writes the results. Every command that trains goes through it.
package pipeline

import (
	"context"
	"io"

	"github.com/sweep/sweep/cmd/sweep/internal/watch"
	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/outdir"
)

// A Pipeline holds what successive calls share: the options, the output streams and the loaded data.
type Pipeline struct {
	Options
	Stdout, Stderr io.Writer

	data dataCache
}

// A Call is one pass from manifests to a report: first [Call.Plan], then [Call.Build].
type Call struct {
	*Pipeline
	SkipInvalid bool           // an invalid manifest is left out, and does not stop the others
	Watched     *watch.Files   // if set, each file and folder is added to it before it is read
	OnProgress  func(Progress) // is called as training advances
	Messages    []Message      // the errors and warnings so far

	// What [Call.Plan] finds.
	Sources   []Source
	Manifests []*manifest.Manifest
	Batch     *batch.Batch
	Jobs      []*batch.Job // one for each distinct run
	Missing   []*batch.Job // those that the cache lacks

	brief       bool // a folder of several manifests was named, so each gets only a line in the terminal
	inputErrors []error
	finished    map[*manifest.Manifest]bool // those with nothing left to do
	writer      *report.Writer              // nil without a report
}

// NewCall returns a call that has done nothing yet.
func (p *Pipeline) NewCall() *Call {
	return &Call{Pipeline: p, OnProgress: func(Progress) {}, finished: map[*manifest.Manifest]bool{}}
}

// Dir is the results folder.
func (c *Call) Dir() outdir.Dir { return outdir.Dir(c.Out) }

func (c *Call) writesReport() bool { return !c.NoReport && c.Shard == "" }

// Execute plans and builds the manifests, and folders of manifests, at paths.
func (c *Call) Execute(ctx context.Context, paths []string) error {
	if err := c.Plan(ctx, paths); err != nil {
		return err
	}
	return c.Build(ctx)
}

// Build trains the missing runs of a planned call, writes the reports and prints the results.
func (c *Call) Build(ctx context.Context) error {
	c.PrintLoadReports()
	if c.DryRun {
		return Failed(c.printPlan())
	}
	if err := c.Dir().Prepare(); err != nil {
		c.recordError("", err)
		return Failed(err)
	}
	if c.writesReport() {
		c.writer = report.NewWriter(c.Dir(), c.Workers, c.Batch.Memory, c.Fresh)
		if len(c.Missing) > 0 {
			go typeset.LoadFonts() // during training, or else every core waits for them at the first figure
		}
	}
	c.pinRuns()
	defer c.unpinRuns(ctx)
	if err := c.train(ctx); err != nil {
		c.recordError("", err)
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
	c.Batch.Store.Compact()
	return Failed(c.finish(ctx))
}

// pinRuns keeps `sweep clean` from removing the runs while no report refers to them.
func (c *Call) pinRuns() {
	if len(c.Missing) == 0 && c.Shard == "" {
		return
	}
	for _, m := range c.Manifests {
		_ = c.Batch.Store.Pin(run.IDs(m.Runs)) // saving the runs will report a cache that cannot be written
	}
}

// unpinRuns undoes pinRuns for each finished manifest. A shard, or a call that is interrupted, leaves its pins
// for the call that carries on; but serve cancels a call only to start another, which pins what it needs.
func (c *Call) unpinRuns(ctx context.Context) {
	superseded := c.SkipInvalid && ctx.Err() != nil
	for _, m := range c.Manifests {
		if c.finished[m] || superseded {
			c.Batch.Store.Unpin(run.IDs(m.Runs))
		}
	}
}
