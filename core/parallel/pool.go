// Package parallel lends the cores that no run is using to the runs that can use more than one.
//
// A step of training takes microseconds, and waking a thread takes as long. So a helper
// spins between jobs, and gives its core back when none comes. Who does which part is left
// to chance: the caller must cut the work so that the result is the same.
package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

const (
	patience    = 300 * time.Microsecond // of a helper, for the next job
	longestSpin = time.Millisecond       // for another member
	// A job that was mostly waiting has met other programs on its cores. The leader then works alone for so many times as long.
	backOff = 30
)

// Cores counts the cores at work. It is safe for concurrent use.
type Cores struct {
	limit int32
	busy  atomic.Int32
}

// NewCores allows helpers while fewer than n cores are at work.
func NewCores(n int) *Cores { return &Cores{limit: int32(max(1, n))} }

// Acquire counts the caller as one core until [Pool.Release], and returns a team that it alone may use.
func (c *Cores) Acquire() *Pool {
	c.busy.Add(1)
	return &Pool{cores: c}
}

// Release gives back the leader's core. The helpers soon follow.
func (t *Pool) Release() { t.cores.busy.Add(-1) }

// A Pool is a goroutine, which is member 0, and its helpers. A nil Team works alone.
type Pool struct {
	cores *Cores
	pace
	aloneUntil time.Time
	_          [128]byte // keeps what the leader writes off the cache line that helpers spin on

	present []atomic.Bool // of each member
	helpers atomic.Int32
	job     atomic.Pointer[job]
	waited  atomic.Int64 // nanoseconds, by all members
}

// Limit is one more than the highest number that a member can have.
func (t *Pool) Limit() int {
	if t == nil {
		return 1
	}
	return int(t.cores.limit)
}

// Grow takes on helpers while cores are idle, and returns how many members there are, at most wanted.
func (t *Pool) Grow(wanted int) int {
	if t == nil || wanted < 2 {
		return 1
	}
	noneIdle := t.helpers.Load() == 0 && t.cores.busy.Load() >= t.cores.limit
	if noneIdle || !t.aloneUntil.IsZero() && time.Now().Before(t.aloneUntil) {
		t.steps = 0 // such a step says nothing about the team's size
		return 1
	}
	t.wanted, t.aloneUntil = true, time.Time{}
	if t.size > 0 {
		wanted = min(wanted, t.size)
	}
	if t.present == nil {
		t.present = make([]atomic.Bool, t.Limit())
	}
	members := 1
	for ; members < min(wanted, t.Limit()); members++ {
		if t.present[members].Load() {
			continue
		}
		if t.cores.busy.Load() >= t.cores.limit {
			break
		}
		t.present[members].Store(true)
		t.cores.busy.Add(1)
		t.helpers.Add(1)
		go t.help(members)
	}
	return members
}

func (t *Pool) help(member int) {
	var last *job
	for idleSince := time.Now(); time.Since(idleSince) < patience && t.cores.busy.Load() <= t.cores.limit; {
		if spin(func() bool { return t.job.Load() != last }) {
			last = t.job.Load()
			if member < last.members {
				last.join(member)
				idleSince = time.Now()
			}
		}
	}
	t.helpers.Add(-1)
	t.present[member].Store(false)
	t.cores.busy.Add(-1)
}

// Each calls work for every part from 0 up to parts, and returns when all are done. A panic in any is the caller's.
func (t *Pool) Each(parts int, work func(member, part int)) {
	members := t.Grow(parts)
	if members == 1 {
		for part := range parts {
			work(0, part)
		}
		return
	}
	j := &job{work: work, members: members, taken: make([]atomic.Bool, parts)}
	j.left.Store(int32(parts))
	start, waitedBefore := time.Now(), t.waited.Load()
	t.job.Store(j)
	j.join(0)
	t.Await(func() bool { return j.left.Load() == 0 })
	if waited := time.Duration(t.waited.Load()-waitedBefore) / time.Duration(members-1); waited > longestSpin && waited > time.Since(start)*2/3 {
		t.aloneUntil = time.Now().Add(min(backOff*waited, time.Second))
	}
	if cause := j.cause.Load(); cause != nil {
		panic(*cause)
	}
}

// Split is [Pool.Each] for the pieces of a range from 0 up to n, all but the last of that size.
func (t *Pool) Split(n, size int, work func(from, to int)) {
	t.Each((n+size-1)/size, func(_, part int) { work(part*size, min(n, (part+1)*size)) })
}

type job struct {
	work    func(member, part int)
	members int
	taken   []atomic.Bool
	left    atomic.Int32
	cause   atomic.Pointer[any] // of a panic
}

// join starts a member at the same parts in every job, whose numbers are then in its cache. It goes on
// to any that are not taken, so a slow or absent member holds nobody up.
func (j *job) join(member int) {
	parts := len(j.taken)
	for i := range parts {
		if part := (member*parts/j.members + i) % parts; !j.taken[part].Load() && !j.taken[part].Swap(true) {
			j.do(member, part)
		}
	}
}

func (j *job) do(member, part int) {
	defer func() {
		if cause := recover(); cause != nil {
			j.cause.Store(new(cause))
		}
		j.left.Add(-1)
	}()
	j.work(member, part)
}

// Await returns once another member has made done true.
func (t *Pool) Await(done func() bool) {
	if spin(done) {
		return
	}
	start := time.Now()
	for !spin(done) {
		if time.Since(start) > longestSpin { // the other has no core, and may have this one
			time.Sleep(longestSpin / 10)
		}
	}
	t.waited.Add(int64(time.Since(start)))
}

// spin asks for some microseconds, and then lets other goroutines run.
func spin(done func() bool) bool {
	for range 10_000 {
		if done() {
			return true
		}
	}
	runtime.Gosched()
	return false
}
