package store_test

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/internal/testkit"
)

// A fixture is some trained runs, and an empty results folder.
type fixture struct {
	*testing.T
	dir     string
	runs    []*run.Run
	results []*run.Result
}

func newFixture(t *testing.T, manifest string) fixture {
	e, f := testkit.Train(t, manifest), fixture{T: t, dir: t.TempDir()}
	for i := range e.Runs {
		f.runs, f.results = append(f.runs, &e.Runs[i]), append(f.results, testkit.Must(e.Batch.Result(t.Context(), &e.Runs[i])))
	}
	return f
}

// save writes the runs from one position up to another.
func (f fixture) save(s *store.Store, from, to int) {
	for i := from; i < to; i++ {
		if err := s.Save(f.runs[i].ID, f.results[i]); err != nil {
			f.Error(err)
		}
	}
	if err := s.Flush(); err != nil {
		f.Error(err)
	}
}

func (f fixture) right(i int, got *run.Result) bool {
	return got != nil && slices.Equal(f.runs[i].AppendJSON(nil, "", got), f.runs[i].AppendJSON(nil, "", f.results[i]))
}

// find counts the runs that are found, each of which must be right.
func (f fixture) find(s *store.Store) (n int) {
	s.Find(f.Context(), f.runs, func(i int, got *run.Result) {
		if n++; !f.right(i, got) {
			f.Errorf("run %d was misread", i)
		}
	})
	return n
}

func (f fixture) packs() []string {
	return testkit.Must(filepath.Glob(filepath.Join(f.dir, store.Folder, "packs", "*")))
}

func TestOnlyASoundEntryIsLoaded(t *testing.T) {
	f := newFixture(t, "base: {iterations: 1, hidden: 1, gradient_check: true}\nsweep: {seed: [1, 2]}")
	f.save(store.In(f.dir), 0, 2)
	if n := f.find(store.In(f.dir)); n != 2 || len(f.packs()) != 1 {
		t.Fatalf("found %d runs in %q", n, f.packs())
	}
	path := f.packs()[0]
	sound := testkit.Must(os.ReadFile(path))
	for i := range sound {
		flipped := slices.Clone(sound)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{flipped, sound[:i]} {
			if os.Remove(path) != nil || os.WriteFile(path, damaged, 0o666) != nil || f.find(store.In(f.dir)) == 2 {
				t.Fatalf("a pack damaged at byte %d was loaded whole", i)
			}
		}
	}
}

func TestARunReachesTheDiskUnasked(t *testing.T) {
	f := newFixture(t, "base: {iterations: 1}")
	if err := store.In(f.dir).Save(f.runs[0].ID, f.results[0]); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); f.find(store.In(f.dir)) == 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never did")
		}
	}
}

func TestPacksStayFew(t *testing.T) {
	f := newFixture(t, "base: {iterations: 1}\nsweep: {seed: {from: 1, to: 60}}")
	slow := store.In(f.dir)
	for i := range 30 {
		f.save(slow, i, i+1)
	}
	if len(f.packs()) >= 8 {
		t.Errorf("one slow call left %d", len(f.packs()))
	}
	for i := 30; i < 60; i++ {
		call := store.In(f.dir)
		f.save(call, i, i+1)
		call.Compact()
	}
	if n := f.find(store.In(f.dir)); n != 60 || len(f.packs()) >= 8 {
		t.Errorf("many calls left %d runs in %d packs", n, len(f.packs()))
	}
	for i, r := range f.runs { // its own have moved, and the rest are new to it
		if !f.right(i, slow.Load(r)) {
			t.Errorf("a store that stayed open has lost run %d", i)
		}
	}
}

func TestLargeAndMiddlingResultsSurviveMerging(t *testing.T) {
	f := newFixture(t, "base: {iterations: 0, samples: 4, test_samples: 4}\nsweep: {hidden: [[200, 200], [300, 300]], seed: {from: 1, to: 16}}")
	for range 2 {
		for i := range f.runs {
			f.save(store.In(f.dir), i, i+1)
		}
	}
	store.In(f.dir).Compact()
	// Each large run has a file, and the 10 MB of middling ones fill one pack and start another.
	if n := f.find(store.In(f.dir)); n != 32 || len(f.packs()) != 16+2 {
		t.Errorf("found %d runs in %q", n, f.packs())
	}
}

func TestCallsThatWriteAndMergeTogetherLoseNothing(t *testing.T) {
	f := newFixture(t, "base: {iterations: 1}\nsweep: {seed: {from: 1, to: 120}}")
	var calls sync.WaitGroup
	for call := range 4 {
		calls.Go(func() {
			s := store.In(f.dir)
			for i := 30 * call; i < 30*(call+1); i++ {
				f.save(s, i, i+1)
				s.Compact()
			}
		})
	}
	calls.Wait()
	if n := f.find(store.In(f.dir)); n != 120 {
		t.Errorf("found %d runs", n)
	}
}

func TestLookingAgainSeesNewRunsAndLeavesNothing(t *testing.T) {
	f := newFixture(t, "base: {iterations: 1}\nsweep: {seed: [1, 2]}")
	s := store.In(f.dir)
	if f.find(s) != 0 || s.Load(f.runs[0]) != nil {
		t.Fatal("an empty cache has runs")
	}
	f.save(store.In(f.dir), 0, 2)
	s.Refresh()
	if !f.right(0, s.Load(f.runs[0])) || f.find(s) != 2 || len(f.packs()) != 1 || len(testkit.Must(os.ReadDir(f.dir))) != 1 {
		t.Errorf("found %d runs in %q", f.find(s), f.packs())
	}
}
