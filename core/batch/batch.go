// Package batch gets the result of every run: from the cache, or by training the
// missing ones in parallel.
package batch

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/parallel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/internal/lists"
)

// A Batch is the runs of one call. Set its fields, and then call [Batch.Plan], [Batch.LoadCached] and [Batch.Train].
type Batch struct {
	Kernel   kernel.Kernel
	Workers  int
	Memory   int // bytes that the runs in training may take together
	Store    *store.Store
	Fresh    bool // the cache is written but not read
	Datasets *dataset.Cache
	// OnProgress, if set, is called now and then during [Batch.Train] with the fraction of a job's steps that are done.
	OnProgress func(job *Job, fraction float64)

	jobs          map[run.ID]*Job
	resultBytes   atomic.Int64 // of all the jobs' results so far, whether or not they stayed in memory
	searchedCache bool

	cores     *parallel.Cores
	coresOnce sync.Once
}

// A Job is one distinct run, and what has come of it. Equal runs, in any manifest, share a job.
type Job struct {
	Run     *run.Run
	Cached  bool              // the result came from the cache
	Metrics *run.MetricValues // nil until there is a result
	Err     error             // why training failed

	result *run.Result // nil if only the metrics are in memory
	work   float64     // 0 until it is computed
}

// Work is [run.Run.EstimatedWork], computed once. It is not safe for concurrent use.
func (j *Job) Work() float64 {
	if j.work == 0 {
		j.work = j.Run.EstimatedWork()
	}
	return j.work
}

// SetResult gives the job its result, which stays in memory.
func (j *Job) SetResult(result *run.Result) {
	j.result = result
	j.Metrics = &result.MetricValues
}

// Plan creates a job for each distinct run in the lists, and returns the jobs in order.
func (b *Batch) Plan(runLists ...[]run.Run) []*Job {
	count := 0
	for _, runs := range runLists {
		count += len(runs)
	}
	b.jobs = make(map[run.ID]*Job, count)
	var jobs []*Job
	for _, runs := range runLists {
		for i := range runs {
			r := &runs[i]
			if b.jobs[r.ID] == nil {
				job := &Job{Run: r}
				b.jobs[r.ID] = job
				jobs = append(jobs, job)
			}
		}
	}
	return jobs
}

// Job returns the job of a planned run, and nil for any other.
func (b *Batch) Job(r *run.Run) *Job { return b.jobs[r.ID] }

// LoadCached gives the jobs their results from the cache, and returns the jobs that it lacks.
// Called again, it sees all that other machines have finished since, even over NFS.
func (b *Batch) LoadCached(ctx context.Context, jobs []*Job) (missing []*Job, err error) {
	if b.Fresh {
		return jobs, nil
	}
	if b.searchedCache {
		b.Store.RefreshNFS()
	}
	b.searchedCache = true
	runs := lists.Map(jobs, func(job *Job) *run.Run { return job.Run })
	err = b.Store.Find(ctx, runs, func(i int, result *run.Result) {
		jobs[i].Cached = true
		b.retain(jobs[i], result)
	})
	return lists.Filter(jobs, func(job *Job) bool { return !job.Cached }), err
}

// maxRetainedBytes bounds the histories and weights that stay in memory.
const maxRetainedBytes = 32 << 20

// retain keeps a job's result in memory while the results fit in the budget. After
// that it keeps only the metrics, and [Batch.Result] reads the rest from the cache.
func (b *Batch) retain(job *Job, result *run.Result) {
	budget := int64(min(maxRetainedBytes, b.Memory/4))
	if b.resultBytes.Add(int64(result.Bytes())) <= budget {
		job.SetResult(result)
	} else {
		job.Metrics = new(result.MetricValues) // a copy, so that the result can be freed
	}
}
