// Package batch finds the result of every run: in the cache, or by training the
// missing ones in parallel.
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

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/parallel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/core/train"
)

// keptBytes bounds the histories and weights held in memory. Beyond it only a
// run's metrics stay, and the rest is read from the cache when asked for.
const keptBytes = 32 << 20

// A Batch is the runs of one call. Set its fields and use [Batch.Plan], then [Batch.Train].
type Batch struct {
	Kernel   kernel.Kernel
	Workers  int
	Memory   int // bytes that the runs in training may take together
	Store    *store.Store
	Fresh    bool // the cache is written but not read
	Datasets *dataset.Cache
	// OnProgress, if set, hears now and then what share of its steps a job in [Batch.Train] has taken.
	OnProgress func(job *Job, share float64)

	jobs   map[run.ID]*Job
	kept   atomic.Int64
	looked bool // in the cache

	cores      *parallel.Cores
	countCores sync.Once
}

// A Job is one distinct run. Equal runs, in any manifest, share one.
type Job struct {
	Run     *run.Run
	Cached  bool
	Metrics *run.MetricValues // nil until there is a result
	Err     error             // why there is none

	result *run.Result
	work   float64
}

// Work is [run.Run.Work], computed once. It is not safe for concurrent use.
func (j *Job) Work() float64 {
	if j.work == 0 {
		j.work = j.Run.Work()
	}
	return j.work
}

// SetResult gives the job a result from elsewhere, which stays in memory.
func (j *Job) SetResult(result *run.Result) { j.result, j.Metrics = result, &result.MetricValues }

// Plan returns a job for each distinct run, in order.
func (b *Batch) Plan(runs ...[]run.Run) (jobs []*Job) {
	count := 0
	for _, list := range runs {
		count += len(list)
	}
	b.jobs = make(map[run.ID]*Job, count)
	for _, list := range runs {
		for i := range list {
			if r := &list[i]; b.jobs[r.ID] == nil {
				job := &Job{Run: r}
				b.jobs[r.ID], jobs = job, append(jobs, job)
			}
		}
	}
	return jobs
}

// Job returns the job of a planned run, and nil for any other.
func (b *Batch) Job(r *run.Run) *Job { return b.jobs[r.ID] }

// each calls work on every job, in order, on up to Workers goroutines, until one fails.
func (b *Batch) each(ctx context.Context, jobs []*Job, work func(ctx context.Context, job *Job) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for range min(b.Workers, len(jobs)) {
		group.Go(func() error {
			for i := taken.Add(1); i <= int64(len(jobs)); i = taken.Add(1) {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := work(ctx, jobs[i-1]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// Reuse takes from the cache what it has, and returns the other jobs. Called again, it
// sees all that other machines have finished since, whatever NFS remembers.
func (b *Batch) Reuse(ctx context.Context, jobs []*Job) (missing []*Job, err error) {
	if b.Fresh {
		return jobs, nil
	}
	if b.looked {
		b.Store.RefreshNFS()
	}
	b.looked = true
	runs := make([]*run.Run, len(jobs))
	for i, job := range jobs {
		runs[i] = job.Run
	}
	err = b.Store.Find(ctx, runs, func(i int, result *run.Result) {
		jobs[i].Cached = true
		b.finish(jobs[i], result)
	})
	return slices.DeleteFunc(slices.Clone(jobs), func(job *Job) bool { return job.Cached }), err
}

func (b *Batch) finish(job *Job, result *run.Result) {
	if b.kept.Add(int64(result.Bytes())) <= int64(min(keptBytes, b.Memory/4)) {
		job.SetResult(result)
	} else {
		job.Metrics = new(result.MetricValues)
	}
}

// longestFirst keeps a long run from starting when the others are nearly done.
func longestFirst(jobs []*Job) []*Job {
	type weighed struct {
		work     float64
		position int
	}
	order := make([]weighed, len(jobs))
	for i, job := range jobs {
		order[i] = weighed{job.Work(), i}
	}
	slices.SortFunc(order, func(a, b weighed) int { return cmp.Or(cmp.Compare(b.work, a.work), a.position-b.position) })
	sorted := make([]*Job, len(jobs))
	for i, o := range order {
		sorted[i] = jobs[o.position]
	}
	return sorted
}

// Train trains the jobs and caches each as it ends, calling done and Midway one call
// at a time. A run that fails has its Err set and does not stop the others; the error
// returned is the context's or the cache's.
func (b *Batch) Train(ctx context.Context, jobs []*Job, done func(*Job)) (err error) {
	defer func() { err = cmp.Or(b.Store.Flush(), err) }()
	memory := semaphore.NewWeighted(int64(b.Memory))
	var reporting sync.Mutex
	return b.each(ctx, longestFirst(jobs), func(ctx context.Context, job *Job) error {
		need := int64(min(job.Run.Bytes(), b.Memory))
		if err := memory.Acquire(ctx, need); err != nil {
			return err
		}
		defer memory.Release(need)
		var onlooker train.Progress
		if b.OnProgress != nil {
			onlooker = train.Progress{Every: 100 * time.Millisecond, Report: func(step int, _ func() *run.Result) {
				reporting.Lock()
				defer reporting.Unlock()
				b.OnProgress(job, float64(step)/float64(job.Run.Iterations))
			}}
		}
		result, err := b.TrainOne(ctx, job.Run, onlooker)
		switch {
		case err != nil && errors.Is(err, ctx.Err()):
			return err
		case err != nil:
			job.Err = err
		default:
			if err := b.Store.Save(job.Run.ID, result); err != nil {
				return err
			}
			b.finish(job, result)
		}
		reporting.Lock()
		defer reporting.Unlock()
		done(job)
		return nil
	})
}

// TrainOne trains any run, and keeps nothing.
func (b *Batch) TrainOne(ctx context.Context, r *run.Run, o train.Progress) (result *run.Result, err error) {
	defer Recover(&err)
	data, err := b.Data(r)
	if err != nil {
		return nil, err
	}
	h := b.hardware()
	defer h.Pool.Release()
	return train.Run(ctx, h, r, data, o)
}

// hardware lets a run use the cores that the other runs leave idle, up to Workers in all.
func (b *Batch) hardware() train.Hardware {
	b.countCores.Do(func() { b.cores = parallel.NewCores(min(b.Workers, runtime.GOMAXPROCS(0))) })
	return train.Hardware{Kernel: b.Kernel, Pool: b.cores.Acquire()}
}

// Recover, when deferred, turns a panic into an error. errgroup would let it end the process.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("internal error, a bug in sweep: %v", cause)
	}
}

// Data returns a run's dataset, which is nil for an objective.
func (b *Batch) Data(r *run.Run) (*dataset.Data, error) {
	if r.HasObjective() {
		return nil, nil
	}
	return b.Datasets.Data(r.DataSpec())
}

// Result returns all that a finished run yielded: from memory, or the cache, or,
// if that has been deleted since, by training again.
func (b *Batch) Result(ctx context.Context, r *run.Run) (*run.Result, error) {
	if job := b.Job(r); job != nil && job.result != nil {
		return job.result, nil
	}
	if result := b.Store.Load(r); result != nil {
		return result, nil
	}
	return b.TrainOne(ctx, r, train.Progress{})
}

// Unplanned returns the result of a run that other results call for, and so was not planned.
func (b *Batch) Unplanned(ctx context.Context, r *run.Run) (*run.Result, error) {
	if !b.Fresh {
		if result := b.Store.Load(r); result != nil {
			return result, nil
		}
	}
	result, err := b.TrainOne(ctx, r, train.Progress{})
	if err != nil {
		return nil, err
	}
	return result, cmp.Or(b.Store.Save(r.ID, result), b.Store.Flush())
}

// WeightsAt returns a finished run's weights at some steps. Those between the first and
// the last come from repeating the run.
func (b *Batch) WeightsAt(ctx context.Context, r *run.Run, steps []int) ([]nn.Weights, error) {
	result, err := b.Result(ctx, r)
	if err != nil {
		return nil, err
	}
	end := result.Step()
	weights, between := make([]nn.Weights, len(steps)), make([]int, len(steps))
	for i, step := range steps {
		if weights[i] = result.Final; step == 0 {
			weights[i] = result.Init
		} else if step < end {
			between[i] = step
		}
	}
	if slices.Max(between) == 0 {
		return weights, nil
	}
	data, err := b.Data(r)
	if err != nil {
		return nil, err
	}
	h := b.hardware()
	defer h.Pool.Release()
	repeated, err := train.WeightsAt(ctx, h, r, data, between)
	for i, step := range between {
		if err == nil && step > 0 {
			weights[i] = repeated[i]
		}
	}
	return weights, err
}
