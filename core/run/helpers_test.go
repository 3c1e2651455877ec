package run_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
)

// files holds the contents of the files beside a manifest, by name.
type files map[string]string

// load parses a manifest whose base has the settings.
func load(t *testing.T, settings string, beside files) (*manifest.Manifest, error) {
	t.Helper()
	folder := t.TempDir()
	for name, contents := range beside {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(contents), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return testkit.Loader().Parse(filepath.Join(folder, "test.yaml"), []byte("base: {"+settings+"}"))
}

// newRun returns the first run of settings that must be right.
func newRun(t *testing.T, settings string, beside files) *run.Run {
	t.Helper()
	m, err := load(t, settings, beside)
	if err != nil {
		t.Fatal(err)
	}
	return &m.Runs[0]
}

// wantRefusal fails the test unless the settings are refused with an error that contains want.
func wantRefusal(t *testing.T, settings string, beside files, want string) {
	t.Helper()
	if _, err := load(t, settings, beside); !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("%s: got %v, want %q", settings, err, want)
	}
}

// train returns a run's result as the cache gives it back.
func train(t *testing.T, r *run.Run) *run.Result {
	t.Helper()
	b := testkit.Batch(t)
	if err := b.Train(t.Context(), b.Plan([]run.Run{*r}), func(*batch.Job) {}); err != nil {
		t.Fatal(err)
	}
	return testkit.Must(b.Result(t.Context(), r))
}

// near allows for sums that are taken in another order. NaN is near only to NaN.
func near(got, want float64) bool {
	if got == want || math.IsNaN(got) && math.IsNaN(want) {
		return true
	}
	return math.Abs(got-want) <= 1e-12*max(1, min(math.Abs(got), math.Abs(want)))
}
