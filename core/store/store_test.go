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
	m := testkit.Parse(t, manifest)
	b := testkit.Batch(t)
	f := fixture{T: t, dir: t.TempDir()}
	for i := range m.Runs {
		r := &m.Runs[i]
		f.runs = append(f.runs, r)
		f.results = append(f.results, testkit.Must(b.Result(t.Context(), r)))
	}
	return f
}

// newStore returns the cache as a new call would see it.
func (f fixture) newStore() *store.Store { return store.New(f.dir) }

// save writes the runs from one index up to another, as one pack.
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

// isResultOf reports whether got is the result of run i.
func (f fixture) isResultOf(i int, got *run.Result) bool {
	r := f.runs[i]
	return got != nil && slices.Equal(r.AppendJSON(nil, "", got), r.AppendJSON(nil, "", f.results[i]))
}

// countFound counts the runs that a store finds, and checks each result.
func (f fixture) countFound(s *store.Store) (n int) {
	s.Find(f.Context(), f.runs, func(i int, got *run.Result) {
		n++
		if !f.isResultOf(i, got) {
			f.Errorf("run %d was misread", i)
		}
	})
	return n
}

func (f fixture) packs() []string {
	return testkit.Must(filepath.Glob(filepath.Join(f.dir, store.Folder, "packs", "*")))
}

// writeFile creates a file anew, with its folder.
func (f fixture) writeFile(path string, contents []byte) {
	os.Remove(path) // on ext4, overwriting a file would wait for the disk
	testkit.Must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	testkit.Must(0, os.WriteFile(path, contents, 0o666))
}

func TestOnlyAValidEntryIsLoaded(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "base: {iterations: 1, hidden: 1, gradient_check: true}\nsweep: {seed: [1, 2]}")
	f.save(f.newStore(), 0, 2)
	if n := f.countFound(f.newStore()); n != 2 || len(f.packs()) != 1 {
		t.Fatalf("found %d runs in %q", n, f.packs())
	}
	path := f.packs()[0]
	intact := testkit.Must(os.ReadFile(path))
	for i := range intact {
		flipped := slices.Clone(intact)
		flipped[i] ^= 1 << (i % 8)
		truncated := intact[:i]
		for _, damaged := range [][]byte{flipped, truncated} {
			f.writeFile(path, damaged)
			if f.countFound(f.newStore()) == 2 {
				t.Fatalf("a pack damaged at byte %d was loaded whole", i)
			}
		}
	}
}

func TestARunReachesTheDiskWithoutAFlush(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "base: {iterations: 1}")
	if err := f.newStore().Save(f.runs[0].ID, f.results[0]); err != nil {
		t.Fatal(err)
	}
	deadline := time.Now().Add(time.Minute)
	for f.countFound(f.newStore()) == 0 {
		if time.Now().After(deadline) {
			t.Fatal("it never did")
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func TestPacksStayFew(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "base: {iterations: 1}\nsweep: {seed: {from: 1, to: 60}}")
	slowCall := f.newStore()
	for i := range 30 {
		f.save(slowCall, i, i+1)
	}
	if len(f.packs()) >= 8 {
		t.Errorf("one slow call left %d", len(f.packs()))
	}
	for i := 30; i < 60; i++ {
		call := f.newStore()
		f.save(call, i, i+1)
		call.Compact()
	}
	if n := f.countFound(f.newStore()); n != 60 || len(f.packs()) >= 8 {
		t.Errorf("many calls left %d runs in %d packs", n, len(f.packs()))
	}
	for i, r := range f.runs { // its own have moved, and the rest are new to it
		if !f.isResultOf(i, slowCall.Load(r)) {
			t.Errorf("a store that stayed open has lost run %d", i)
		}
	}
}

func TestLargeAndMediumResultsSurviveMerging(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "base: {iterations: 0, samples: 4, test_samples: 4}\n"+
		"sweep: {hidden: [[200, 200], [300, 300]], seed: {from: 1, to: 16}}")
	for range 2 {
		for i := range f.runs {
			f.save(f.newStore(), i, i+1)
		}
	}
	f.newStore().Compact()
	// Each large run has a file, and the 10 MB of medium ones fill one pack and start another.
	if n := f.countFound(f.newStore()); n != 32 || len(f.packs()) != 16+2 {
		t.Errorf("found %d runs in %q", n, f.packs())
	}
}

func TestCallsThatWriteAndMergeTogetherLoseNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "base: {iterations: 1}\nsweep: {seed: {from: 1, to: 120}}")
	var calls sync.WaitGroup
	for call := range 4 {
		calls.Go(func() {
			s := f.newStore()
			for i := 30 * call; i < 30*(call+1); i++ {
				f.save(s, i, i+1)
				s.Compact()
			}
		})
	}
	calls.Wait()
	if n := f.countFound(f.newStore()); n != 120 {
		t.Errorf("found %d runs", n)
	}
}

func TestLookingAgainSeesNewRunsAndLeavesNoFile(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "base: {iterations: 1}\nsweep: {seed: [1, 2]}")
	s := f.newStore()
	if f.countFound(s) != 0 || s.Load(f.runs[0]) != nil {
		t.Fatal("an empty cache has runs")
	}
	f.save(f.newStore(), 0, 2)
	s.RefreshNFS()
	if !f.isResultOf(0, s.Load(f.runs[0])) || f.countFound(s) != 2 {
		t.Errorf("found %d runs", f.countFound(s))
	}
	if top := testkit.Must(os.ReadDir(f.dir)); len(top) != 1 || len(f.packs()) != 1 {
		t.Errorf("the results folder has %q, and the packs are %q", top, f.packs())
	}
}

func TestPruningRemovesUnknownFilesUnlessTheyMayBeInUseOrAnotherProgramsOwn(t *testing.T) {
	t.Parallel()
	f := fixture{T: t, dir: t.TempDir()}
	stays := map[string]bool{
		"runs/5e/old format":  false,
		"packs/notes.txt":     false,
		"figures/deep/a.png":  false,
		"packs/abandoned.tmp": false,
		"packs/writing.tmp":   true,
		"packs/.nfs0001":      true,
		"pip/wheel":           true,
	}
	path := func(name string) string { return filepath.Join(f.dir, store.Folder, filepath.FromSlash(name)) }
	for name := range stays {
		f.writeFile(path(name), []byte("12345"))
	}
	twoDaysAgo := time.Now().AddDate(0, 0, -2)
	testkit.Must(0, os.Chtimes(path("packs/abandoned.tmp"), twoDaysAgo, twoDaysAgo))

	noReports := func() (map[string]store.Refs, error) { return nil, nil }
	summary := testkit.Must(f.newStore().Prune(noReports))
	if summary.UnknownFiles != 4 || summary.Bytes != 20 || !slices.Equal(summary.Foreign, []string{path("pip")}) {
		t.Errorf("got %+v", summary)
	}
	for name, want := range stays {
		if _, err := os.Stat(path(name)); (err == nil) != want {
			t.Errorf("%s should stay: %t; got %v", name, want, err)
		}
	}
}
