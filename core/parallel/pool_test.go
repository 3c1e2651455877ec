package parallel

import (
	"sync/atomic"
	"testing"
	"time"
)

// together has each part wait for all the others, which needs that many members.
func together(t *Pool, parts int, work func(member, part int)) {
	var begun atomic.Int32
	t.Each(parts, func(member, part int) {
		begun.Add(1)
		t.Await(func() bool {
			if member == 0 {
				t.Grow(parts) // a helper that was kept waiting has left
			}
			return int(begun.Load()) == parts
		})
		work(member, part)
	})
}

func TestEveryPartIsDoneOnce(t *testing.T) {
	for _, team := range []*Pool{nil, NewCores(1).Acquire(), NewCores(5).Acquire()} {
		for parts := range 200 {
			done := make([]int, parts)
			team.Each(parts, func(_, part int) { done[part]++ })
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
	if members := first.Grow(3); members != 1 {
		t.Errorf("%d members while all cores are busy", members)
	}
	third.Release()
	if members := first.Grow(3); members != 2 {
		t.Errorf("%d members with one core idle", members)
	}
	first.Release()
	second.Release()
	first.Await(func() bool { return cores.busy.Load() == 0 })
}

func TestAHelpersPanicIsTheLeaders(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "in a helper" {
			t.Errorf("recovered %v", cause)
		}
	}()
	together(NewCores(3).Acquire(), 3, func(member, _ int) {
		if member == 2 {
			panic("in a helper")
		}
	})
}

func TestALeaderThatIsKeptWaitingGoesOnAlone(t *testing.T) {
	team := NewCores(2).Acquire()
	together(team, 2, func(member, _ int) {
		time.Sleep(time.Duration(member) * 300 * time.Millisecond)
	})
	if team.aloneUntil.IsZero() {
		t.Fatal("the leader did not back off")
	}
	team.aloneUntil = time.Now().Add(time.Hour)
	if members := team.Grow(2); members != 1 {
		t.Errorf("%d members", members)
	}
}

func TestATeamSettlesAtTheSizeThatPays(t *testing.T) {
	for want, micros := range map[int]map[int]time.Duration{
		1: {1: 50, 2: 48, 4: 60, 8: 90},
		2: {1: 100, 2: 60, 4: 58, 8: 70},
		4: {1: 400, 2: 210, 4: 120, 8: 115},
		8: {1: 90_000, 2: 46_000, 4: 24_000, 8: 13_000},
	} {
		var p pace
		now, steps := time.Now(), map[int]int{}
		for range 20_000 {
			p.lap(now, 8)
			now = now.Add(micros[p.size] * time.Microsecond)
			steps[p.size]++
		}
		if steps[want] < 19_000 {
			t.Errorf("want %d members nearly always; steps by size: %v", want, steps)
		}
	}
}
