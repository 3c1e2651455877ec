package run_test

import (
	"testing"

	"github.com/sweep/sweep/core/run"
)

func TestMinDeltaStopsACostThatFallsForEver(t *testing.T) {
	t.Parallel()
	const separable = "dataset: blobs, classes: 2, noise: 0.1, samples: 40, iterations: 2000, record_every: 10, patience: 3"
	without := train(t, newRun(t, separable, nil)).Get(run.BestStep)
	with := train(t, newRun(t, separable+", min_delta: 0.001", nil)).Get(run.BestStep)
	if without != 2000 || with > 1000 {
		t.Errorf("the best step is %g with min_delta, and %g without", with, without)
	}
}
