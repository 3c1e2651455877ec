package store_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/internal/testkit"
)

func TestOnlyASoundEntryIsLoaded(t *testing.T) {
	e := testkit.Train(t, "base: {iterations: 3, gradient_check: true}\nsweep: {seed: [1, 2]}")
	dir := t.TempDir()
	cache, r, other := store.In(dir), &e.Runs[0], &e.Runs[1]
	want := testkit.Must(e.Batch.Result(t.Context(), r))
	if err := cache.Save(r.ID, want); err != nil {
		t.Fatal(err)
	}
	if got := cache.Load(r); got == nil || string(r.AppendJSON(nil, "", got)) != string(r.AppendJSON(nil, "", want)) {
		t.Fatalf("loaded %v", got)
	}
	path := testkit.Must(filepath.Glob(filepath.Join(dir, store.Folder, "runs", "*", "*")))[0]
	sound := testkit.Must(os.ReadFile(path))
	for i := range sound {
		flipped := slices.Clone(sound)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, sound[:i]} {
			if os.WriteFile(path, damaged, 0o666) != nil || cache.Load(r) != nil {
				t.Fatalf("an entry damaged at byte %d was loaded", i)
			}
		}
	}
	foreign := filepath.Join(dir, store.Folder, "runs", other.ID.String()[:2], other.ID.String())
	if os.MkdirAll(filepath.Dir(foreign), 0o777) != nil || os.WriteFile(foreign, sound, 0o666) != nil || cache.Load(other) != nil {
		t.Error("another run's entry was loaded")
	}
}
