package train

import (
	"context"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
)

// snapshots is a watcher that copies the weights at some steps.
type snapshots struct {
	*trainer
	pending []int // in order
	taken   map[int]nn.Weights
}

func (s *snapshots) wants(step int) (bool, *run.StepRecord) { return step == s.pending[0], nil }

func (s *snapshots) see(step int, _ float64) bool {
	s.taken[step], s.pending = s.problem.unpack(s.theta), s.pending[1:]
	return len(s.pending) > 0
}

// WeightsAt repeats a run to return its weights at the given steps. A step past the
// end, or past divergence, gets the last finite weights.
func WeightsAt(ctx context.Context, h Hardware, r *run.Run, data *dataset.Data, steps []int) ([]nn.Weights, error) {
	t, err := newTrainer(h, r, data)
	if err != nil {
		return nil, err
	}
	s := &snapshots{t, slices.Compact(slices.Sorted(slices.Values(steps))), map[int]nn.Weights{}}
	defer context.AfterFunc(ctx, func() { s.interrupted.Store(true) })()
	if _, _, err := s.descend(s); err != nil {
		return nil, err
	}
	for _, step := range s.pending {
		s.taken[step] = s.problem.unpack(s.theta)
	}
	weights := make([]nn.Weights, len(steps))
	for i, step := range steps {
		weights[i] = s.taken[step]
	}
	return weights, ctx.Err()
}
