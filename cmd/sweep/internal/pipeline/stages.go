package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/internal/lists"
)

// quickWork is about two seconds of training on one core, in the unit of [batch.Job.Work].
const quickWork = 2e11

// BuildQuickestFirst is [Call.Build] in stages, so that a long experiment holds up no shorter one.
// It watches each report once it is written, so that deleting one counts as a change.
func (c *Call) BuildQuickestFirst(ctx context.Context) error {
	var errs []error
	for _, manifests := range c.stages() {
		stage := *c
		stage.Manifests = manifests
		stage.Jobs = c.jobsOf(manifests...)
		stage.Missing = lists.Filter(stage.Jobs, isUntrained)
		errs = append(errs, stage.Build(ctx))
		c.Messages = stage.Messages
		if ctx.Err() != nil {
			break
		}
		for _, m := range manifests {
			c.watchExistence(c.Dir().PagePath(m.Folder()))
		}
	}
	return errors.Join(errs...)
}

// WroteEveryReport reports whether a build met no error, other than claims that fail.
func (c *Call) WroteEveryReport() bool {
	hasError := slices.ContainsFunc(c.Messages, func(m Message) bool { return !m.Warning })
	return !hasError && len(c.finished) == len(c.Manifests)
}

// stages groups the manifests: all the quick ones together, and then each of the others, by ascending work.
func (c *Call) stages() [][]*manifest.Manifest {
	work := map[*manifest.Manifest]float64{}
	var quick, slow []*manifest.Manifest
	for _, m := range c.Manifests {
		for _, job := range lists.Filter(c.jobsOf(m), isUntrained) {
			work[m] += job.Work()
		}
		if work[m] < quickWork {
			quick = append(quick, m)
		} else {
			slow = append(slow, m)
		}
	}
	slices.SortStableFunc(slow, func(a, b *manifest.Manifest) int { return cmp.Compare(work[a], work[b]) })
	stages := slices.Collect(slices.Chunk(slow, 1))
	if quick != nil {
		stages = slices.Insert(stages, 0, quick)
	}
	return stages
}

// jobsOf returns the jobs of some manifests' runs, each once.
func (c *Call) jobsOf(manifests ...*manifest.Manifest) []*batch.Job {
	var jobs []*batch.Job
	seen := map[*batch.Job]bool{}
	for _, m := range manifests {
		for i := range m.Runs {
			if job := c.Batch.Job(&m.Runs[i]); !seen[job] {
				seen[job] = true
				jobs = append(jobs, job)
			}
		}
	}
	return jobs
}

func isUntrained(job *batch.Job) bool { return job.Metrics == nil && job.Err == nil }

// watchExistence watches whether there is a file at a path, but not its contents.
func (c *Call) watchExistence(path string) {
	c.Watched.AddFunc("the existence of "+path, func() string {
		_, err := os.Stat(path)
		return fmt.Sprint(err == nil)
	})
}
