package pipeline

import (
	"bufio"
	"context"
	"fmt"
	"iter"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/display"
)

// runs yields the runs of this call, or of its shard, in the manifests' order.
func (c *Call) runs() iter.Seq2[*manifest.Manifest, *run.Run] {
	inShard := map[*batch.Job]bool{}
	if c.Shard != "" {
		for _, job := range c.Jobs {
			inShard[job] = true
		}
	}
	return func(yield func(*manifest.Manifest, *run.Run) bool) {
		for _, m := range c.Manifests {
			for i := range m.Runs {
				r := &m.Runs[i]
				if c.Shard != "" && !inShard[c.Batch.Job(r)] {
					continue
				}
				if !yield(m, r) {
					return
				}
			}
		}
	}
}

// printJSON prints a line of JSON for each finished run, for --json.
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

// printPlan prints a line for each run, with whether the cache has it, for --dry-run.
func (c *Call) printPlan() error {
	out := bufio.NewWriter(c.Stdout) // which keeps the first error for Flush
	for m, r := range c.runs() {
		cached := c.Batch.Job(r).Cached
		if c.JSON {
			out.Write(r.AppendPlanJSON(nil, m.Name, cached))
			continue
		}
		state := "to train"
		if cached {
			state = "cached"
		}
		settings := humanize.Printable(display.Assignments(words.Locale{}, r, m.Keys))
		fmt.Fprintf(out, "%s  %-8s  %s  %s\n", r.ID, state, m.Name, settings)
	}
	if !c.JSON {
		total := humanize.Count(len(c.Jobs), "run")
		fmt.Fprintf(out, "%s: %d to train, %d cached\n", total, len(c.Missing), len(c.Jobs)-len(c.Missing))
	}
	return out.Flush()
}
