package train_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/train"
	"github.com/sweep/sweep/internal/testkit"
)

func TestAnOnlookerSeesTheRunAndChangesNothing(t *testing.T) {
	r := &testkit.Parse(t, "base: {iterations: 30000, batch_size: 32, keep_prob: 0.8, batch_norm: true, optimizer: adam}").Runs[0]
	k, data := kernel.Best(), testkit.Must(r.DataSpec().Build())
	var glimpse *run.Result
	watched := testkit.Must(train.Run(t.Context(), train.Hardware{Kernel: k}, r, data, train.Progress{Report: func(_ int, soFar func() *run.Result) { glimpse = soFar() }}))
	alone := testkit.Must(train.Run(t.Context(), train.Hardware{Kernel: k}, r, data, train.Progress{}))
	if fmt.Sprint(slices.Collect(watched.Numbers)) != fmt.Sprint(slices.Collect(alone.Numbers)) {
		t.Error("the results differ")
	}
	then := testkit.Must(train.WeightsAt(t.Context(), train.Hardware{Kernel: k}, r, data, []int{glimpse.Step()}))[0]
	if !slices.Equal(glimpse.Final.Values, then.Values) || glimpse.History.Len() != 1+glimpse.Step()/r.RecordEvery {
		t.Errorf("the glimpse of step %d, with %d records, is of another", glimpse.Step(), glimpse.History.Len())
	}
}
