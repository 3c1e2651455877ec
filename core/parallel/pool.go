// Package parallel runs the parts of a short job on the cores that no other run is using.
//
// A step of training takes microseconds, and waking a thread takes as long. So a helper goroutine
// spins between jobs, and exits when none comes. Which worker does which part is left to
// chance: the caller must divide the work so that the result is the same.
package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

const (
	idleTimeout = 300 * time.Microsecond // a helper exits after this long without a job
	maxSpin     = time.Millisecond       // a worker that waits for another starts to sleep after this long
	// A job that was mostly waiting shares its cores with other programs.
	// The pool then does without helpers for this many times the wait.
	backoffFactor = 30
)

// Cores counts the busy cores of the whole program. It is safe for concurrent use.
type Cores struct {
	limit int32
	busy  atomic.Int32
}

// NewCores returns a counter that allows helpers while fewer than n cores are busy.
func NewCores(n int) *Cores { return &Cores{limit: int32(max(1, n))} }

// Acquire counts the calling goroutine as one busy core until [Pool.Release], and returns a pool that it alone may use.
func (c *Cores) Acquire() *Pool {
	c.busy.Add(1)
	return &Pool{cores: c}
}

// A Pool is a set of workers. Worker 0 is the goroutine that owns the pool; the others are its
// helpers, which start and exit as cores allow. A nil Pool does all work on the calling goroutine.
type Pool struct {
	cores        *Cores
	tuner        autotuner
	backoffUntil time.Time // no helpers are used before then
	_            [128]byte // keeps what the owner writes off the cache line that helpers spin on

	running   []atomic.Bool // for each helper, by its worker number
	helpers   atomic.Int32  // how many are running
	job       atomic.Pointer[job]
	waitNanos atomic.Int64 // the time that all workers have spent in [Pool.Await]
}

// Release gives back the owner's core. The helpers exit once they are idle.
func (p *Pool) Release() { p.cores.busy.Add(-1) }

// MaxWorkers is the most workers that the pool can have. They are numbered from 0.
func (p *Pool) MaxWorkers() int {
	if p == nil {
		return 1
	}
	return int(p.cores.limit)
}

// Grow starts helpers while cores are idle, and returns the number of workers, which is at most wanted.
func (p *Pool) Grow(wanted int) int {
	if p == nil || wanted < 2 {
		return 1
	}
	noneIdle := p.helpers.Load() == 0 && p.cores.busy.Load() >= p.cores.limit
	if noneIdle || !p.backoffUntil.IsZero() && time.Now().Before(p.backoffUntil) {
		p.tuner.windowSteps = 0 // such a step says nothing about the best number of workers
		return 1
	}
	p.backoffUntil = time.Time{}
	p.tuner.stepIsParallel = true
	if p.tuner.workers > 0 {
		wanted = min(wanted, p.tuner.workers)
	}
	if p.running == nil {
		p.running = make([]atomic.Bool, p.MaxWorkers())
	}
	workers := 1
	for ; workers < min(wanted, p.MaxWorkers()); workers++ {
		if p.running[workers].Load() {
			continue
		}
		if p.cores.busy.Load() >= p.cores.limit {
			break
		}
		p.running[workers].Store(true)
		p.cores.busy.Add(1)
		p.helpers.Add(1)
		go p.runHelper(workers)
	}
	return workers
}

// runHelper works on each new job, until none has come for [idleTimeout] or another run needs the core.
func (p *Pool) runHelper(worker int) {
	var lastJob *job
	idleSince := time.Now()
	for time.Since(idleSince) < idleTimeout && p.cores.busy.Load() <= p.cores.limit {
		if !spin(func() bool { return p.job.Load() != lastJob }) {
			continue
		}
		lastJob = p.job.Load()
		if worker < lastJob.workers {
			lastJob.runParts(worker)
			idleSince = time.Now()
		}
	}
	p.helpers.Add(-1)
	p.running[worker].Store(false)
	p.cores.busy.Add(-1)
}

// Each calls work, in parallel, for every part from 0 up to parts, and returns when all are done.
// A panic in any part is raised again in the caller.
func (p *Pool) Each(parts int, work func(worker, part int)) {
	workers := p.Grow(parts)
	if workers == 1 {
		for part := range parts {
			work(0, part)
		}
		return
	}
	j := &job{work: work, workers: workers, claimed: make([]atomic.Bool, parts)}
	j.unfinished.Store(int32(parts))
	start := time.Now()
	waitBefore := p.waitNanos.Load()
	p.job.Store(j)
	j.runParts(0)
	p.Await(func() bool { return j.unfinished.Load() == 0 })

	meanWait := time.Duration(p.waitNanos.Load()-waitBefore) / time.Duration(workers-1)
	if meanWait > maxSpin && meanWait > time.Since(start)*2/3 {
		p.backoffUntil = time.Now().Add(min(backoffFactor*meanWait, time.Second))
	}
	if value := j.panicValue.Load(); value != nil {
		panic(*value)
	}
}

// Split divides the range from 0 up to n into chunks of the given size, and calls work for each in parallel.
// The last chunk may be shorter.
func (p *Pool) Split(n, size int, work func(from, to int)) {
	chunks := (n + size - 1) / size
	p.Each(chunks, func(_, chunk int) { work(chunk*size, min(n, (chunk+1)*size)) })
}

// A job is the state of one call of [Pool.Each].
type job struct {
	work       func(worker, part int)
	workers    int
	claimed    []atomic.Bool // for each part, whether a worker has started it
	unfinished atomic.Int32  // the number of such parts
	panicValue atomic.Pointer[any]
}

// runParts claims and runs parts until none is left, so a slow or absent worker holds nobody up.
// A worker starts at the same part in every job, whose data is then still in its CPU cache.
func (j *job) runParts(worker int) {
	parts := len(j.claimed)
	first := worker * parts / j.workers
	for i := range parts {
		part := (first + i) % parts
		if !j.claimed[part].Load() && !j.claimed[part].Swap(true) {
			j.runPart(worker, part)
		}
	}
}

// runPart runs one part, and saves any panic for the pool's owner.
func (j *job) runPart(worker, part int) {
	defer func() {
		if value := recover(); value != nil {
			j.panicValue.Store(new(value))
		}
		j.unfinished.Add(-1)
	}()
	j.work(worker, part)
}

// Await busy-waits until another worker has made done true.
func (p *Pool) Await(done func() bool) {
	if spin(done) {
		return
	}
	start := time.Now()
	for !spin(done) {
		if time.Since(start) > maxSpin { // the other worker has no core, so let it have this one
			time.Sleep(maxSpin / 10)
		}
	}
	p.waitNanos.Add(int64(time.Since(start)))
}

// spin polls done for some microseconds, and reports whether it became true. If not, it lets other goroutines run.
func spin(done func() bool) bool {
	for range 10_000 {
		if done() {
			return true
		}
	}
	runtime.Gosched()
	return false
}
