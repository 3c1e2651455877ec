package parallel

import (
	"sync/atomic"
	"testing"
	"time"
)

// eachAtOnce is [Pool.Each] with a barrier: every part waits for all the others, which needs that many workers.
func eachAtOnce(pool *Pool, parts int, work func(worker, part int)) {
	var begun atomic.Int32
	pool.Each(parts, func(worker, part int) {
		begun.Add(1)
		pool.Await(func() bool {
			if worker == 0 {
				pool.Grow(parts) // a helper that was kept waiting has left
			}
			return int(begun.Load()) == parts
		})
		work(worker, part)
	})
}

func TestEveryPartIsDoneOnce(t *testing.T) {
	for _, pool := range []*Pool{nil, NewCores(1).Acquire(), NewCores(5).Acquire()} {
		for parts := range 200 {
			done := make([]int, parts)
			pool.Each(parts, func(_, part int) { done[part]++ })
			for part, times := range done {
				if times != 1 {
					t.Fatalf("part %d of %d was done %d times", part, parts, times)
				}
			}
		}
	}
}

func TestOnlyIdleCoresHelpAndAllComeBack(t *testing.T) {
	cores := NewCores(3)
	first, second, third := cores.Acquire(), cores.Acquire(), cores.Acquire()
	if workers := first.Grow(3); workers != 1 {
		t.Errorf("%d workers while all cores are busy", workers)
	}
	third.Release()
	if workers := first.Grow(3); workers != 2 {
		t.Errorf("%d workers with one core idle", workers)
	}
	first.Release()
	second.Release()
	first.Await(func() bool { return cores.busy.Load() == 0 })
}

func TestAHelpersPanicReachesTheOwner(t *testing.T) {
	defer func() {
		if value := recover(); value != "in a helper" {
			t.Errorf("recovered %v", value)
		}
	}()
	eachAtOnce(NewCores(3).Acquire(), 3, func(worker, _ int) {
		if worker == 2 {
			panic("in a helper")
		}
	})
}

func TestAPoolBacksOffAfterALongWait(t *testing.T) {
	pool := NewCores(2).Acquire()
	eachAtOnce(pool, 2, func(worker, _ int) {
		time.Sleep(time.Duration(worker) * 300 * time.Millisecond)
	})
	if pool.backoffUntil.IsZero() {
		t.Fatal("the owner did not back off")
	}
	pool.backoffUntil = time.Now().Add(time.Hour)
	if workers := pool.Grow(2); workers != 1 {
		t.Errorf("%d workers", workers)
	}
}

func TestTheAutotunerFindsTheBestNumberOfWorkers(t *testing.T) {
	for want, stepMicros := range map[int]map[int]time.Duration{
		1: {1: 50, 2: 48, 4: 60, 8: 90},
		2: {1: 100, 2: 60, 4: 58, 8: 70},
		4: {1: 400, 2: 210, 4: 120, 8: 115},
		8: {1: 90_000, 2: 46_000, 4: 24_000, 8: 13_000},
	} {
		var tuner autotuner
		now := time.Now()
		steps := map[int]int{}
		for range 20_000 {
			tuner.recordStep(now, 8)
			now = now.Add(stepMicros[tuner.workers] * time.Microsecond)
			steps[tuner.workers]++
		}
		if steps[want] < 19_000 {
			t.Errorf("want %d workers nearly always; steps by size: %v", want, steps)
		}
	}
}
