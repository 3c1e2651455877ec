package train

import (
	"context"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// A snapshotter is the [observer] that copies the weights at some steps.
type snapshotter[T kernel.Float] struct {
	*trainer[T]
	pendingSteps []int              // in ascending order
	snapshots    map[int]nn.Weights // by step
}

func (s *snapshotter[T]) wants(step int) (bool, *run.StepRecord) {
	return step == s.pendingSteps[0], nil
}

func (s *snapshotter[T]) observe(step int, _ float64) (keepTraining bool) {
	s.snapshots[step] = s.problem.unpack(s.theta)
	s.pendingSteps = s.pendingSteps[1:]
	return len(s.pendingSteps) > 0
}

// WeightsAt repeats a run to return its weights at the given steps. A step past the
// end, or past divergence, gets the last finite weights.
func WeightsAt(ctx context.Context, h Hardware, r *run.Run, data *dataset.Data, steps []int) ([]nn.Weights, error) {
	return newTrainer(h, r, data).weightsAt(ctx, steps)
}

func (t *trainer[T]) weightsAt(ctx context.Context, steps []int) ([]nn.Weights, error) {
	if err := t.reset(); err != nil {
		return nil, err
	}
	stopWatching := context.AfterFunc(ctx, func() { t.interrupted.Store(true) })
	defer stopWatching()
	sortedSteps := slices.Sorted(slices.Values(steps))
	s := &snapshotter[T]{trainer: t, pendingSteps: slices.Compact(sortedSteps), snapshots: map[int]nn.Weights{}}
	if _, _, err := t.loop(s); err != nil {
		return nil, err
	}
	for _, step := range s.pendingSteps {
		s.snapshots[step] = t.problem.unpack(t.theta)
	}
	return lists.Map(steps, func(step int) nn.Weights { return s.snapshots[step] }), ctx.Err()
}
