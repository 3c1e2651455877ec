// Package testkit is what the tests of several packages share.
package testkit

import (
	"os"
	"os/exec"
	"testing"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

const memory = 4 << 30

// Loader returns a manifest loader with every kind of figure.
func Loader() *manifest.Loader {
	return &manifest.Loader{Kinds: figure.Kinds(), Datasets: new(dataset.Cache), Memory: memory, CheckFont: typeset.CheckFont}
}

// Parse reads a manifest that must be right. Its paths are relative to the test's folder.
func Parse(t testing.TB, text string) *manifest.Manifest {
	t.Helper()
	m, err := Loader().Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Batch returns a batch with a cache of its own.
func Batch(t testing.TB) *batch.Batch {
	return &batch.Batch{Kernel: kernel.Best(), Workers: 2, Memory: memory, Store: store.New(t.TempDir()), Datasets: new(dataset.Cache)}
}

// Train trains all of a manifest's runs.
func Train(t testing.TB, text string) *experiment.Experiment {
	t.Helper()
	m, b := Parse(t, text), Batch(t)
	if err := b.Train(t.Context(), b.Plan(m.Runs), func(*batch.Job) {}); err != nil {
		t.Fatal(err)
	}
	e := experiment.New(m, b)
	if len(e.Failures) > 0 {
		t.Fatal(e.FailureMessages())
	}
	return e
}

// Lack skips a test for want of something, except in CI, which must have everything.
func Lack(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI lacks %s", what)
	}
	t.Skipf("needs %s", what)
}

// OnlyInCI skips a slow test unless CI=true: one that builds for another CPU, emulates a CPU or a cluster,
// or repeats a whole release.
func OnlyInCI(t testing.TB) {
	t.Helper()
	if os.Getenv("CI") != "true" {
		t.Skip("slow; runs with CI=true")
	}
}

// Need returns the path of a program, or gives up as [Lack] does.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Lack(t, program)
	}
	return path
}

// Must returns a value, and panics, which fails the test, if there is an error with it.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
