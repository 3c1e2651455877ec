package pipeline

import (
	"context"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// BuildCustom is [Call.Build] for a command with its own manifests and output. It trains the missing runs of
// these manifests in place of the planned ones, and then calls write in place of writing their reports.
func (c *Call) BuildCustom(ctx context.Context, manifests []*manifest.Manifest, write func() error) (err error) {
	c.Manifests = manifests
	c.Jobs = c.Batch.Plan(lists.Map(manifests, func(m *manifest.Manifest) []run.Run { return m.Runs })...)
	c.Missing, err = c.Batch.LoadCached(ctx, c.Jobs)
	if err != nil {
		return Failed(err)
	}
	if err := c.Dir().Prepare(); err != nil {
		return Failed(err)
	}
	c.pinRuns()
	defer c.unpinRuns(ctx)
	if err := c.train(ctx); err != nil {
		return Failed(err)
	}
	c.Batch.Store.Compact()
	if err := write(); err != nil {
		return Failed(err)
	}
	for _, m := range manifests {
		c.finished[m] = true
	}
	c.Printf("%s\n", c.runCounts())
	return nil
}
