package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/sweep/sweep/core/parallel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/train"
)

// Train trains the jobs, the longest first, and caches each as it ends. It then calls done with the job.
// No two calls of done or OnProgress overlap. A run that fails has its Err set and does not stop the
// others; the error that Train returns is the context's or the cache's.
func (b *Batch) Train(ctx context.Context, jobs []*Job, done func(*Job)) error {
	memory := semaphore.NewWeighted(int64(b.Memory))
	var callbacks sync.Mutex
	err := b.forEachInParallel(ctx, longestFirst(jobs), func(ctx context.Context, job *Job) error {
		needed := int64(min(job.Run.MemoryBytes(), b.Memory))
		if err := memory.Acquire(ctx, needed); err != nil {
			return err
		}
		defer memory.Release(needed)

		result, err := b.TrainOne(ctx, job.Run, b.progressOf(job, &callbacks))
		switch {
		case err != nil && errors.Is(err, ctx.Err()):
			return err
		case err != nil:
			job.Err = err
		default:
			if err := b.Store.Save(job.Run.ID, result); err != nil {
				return err
			}
			b.retain(job, result)
		}
		callbacks.Lock()
		defer callbacks.Unlock()
		done(job)
		return nil
	})
	return cmp.Or(b.Store.Flush(), err)
}

// progressOf returns the callback that passes a job's progress on to OnProgress, while it holds the mutex.
func (b *Batch) progressOf(job *Job, callbacks *sync.Mutex) train.Progress {
	if b.OnProgress == nil {
		return train.Progress{}
	}
	report := func(step int, _ func() *run.Result) {
		callbacks.Lock()
		defer callbacks.Unlock()
		b.OnProgress(job, float64(step)/float64(job.Run.Iterations))
	}
	return train.Progress{Every: 100 * time.Millisecond, Report: report}
}

// forEachInParallel calls do on every job, starting them in order on up to Workers goroutines, until one fails.
func (b *Batch) forEachInParallel(ctx context.Context, jobs []*Job, do func(context.Context, *Job) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var started atomic.Int64
	worker := func() error {
		for {
			i := int(started.Add(1)) - 1
			if i >= len(jobs) {
				return nil
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := do(ctx, jobs[i]); err != nil {
				return err
			}
		}
	}
	for range min(b.Workers, len(jobs)) {
		group.Go(worker)
	}
	return group.Wait()
}

// longestFirst returns the jobs sorted by descending work, so that no long run starts when the others are nearly done.
func longestFirst(jobs []*Job) []*Job {
	sorted := slices.Clone(jobs)
	slices.SortStableFunc(sorted, func(a, b *Job) int { return cmp.Compare(b.Work(), a.Work()) })
	return sorted
}

// TrainOne trains one run, planned or not. It neither reads nor writes the cache.
func (b *Batch) TrainOne(ctx context.Context, r *run.Run, progress train.Progress) (result *run.Result, err error) {
	defer Recover(&err)
	data, err := b.Data(r)
	if err != nil {
		return nil, err
	}
	hardware := b.acquireHardware()
	defer hardware.Pool.Release()
	return train.Run(ctx, hardware, r, data, progress)
}

// acquireHardware returns the kernel, and a pool through which a run can use the cores that
// other runs leave idle, up to Workers in all. The caller must release the pool.
func (b *Batch) acquireHardware() train.Hardware {
	b.coresOnce.Do(func() { b.cores = parallel.NewCores(min(b.Workers, runtime.GOMAXPROCS(0))) })
	return train.Hardware{Kernel: b.Kernel, Pool: b.cores.Acquire()}
}

// Recover, when deferred, turns a panic into an error. errgroup would let it end the process.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("internal error, a bug in sweep: %v", cause)
	}
}
