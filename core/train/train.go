// Package train turns one run's settings into its result. It touches no files.
package train

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"sweep/core/dataset"
	"sweep/core/kernel"
	"sweep/core/nn"
	"sweep/core/run"
)

// A problem is a cost to descend, as a function of a padded vector θ.
type problem interface {
	// gradient sets grad to that of the next batch. If m is not nil, it also sets the cost there.
	gradient(grad, theta []float64, m *run.Moment)
	// examine adds to a moment what only a record needs.
	examine(m *run.Moment)
	unpack(theta []float64) nn.Weights
	// probe prepares for measuring the final weights.
	probe(theta []float64) *run.Probe
}

// A trainer is a run in progress.
type trainer struct {
	*run.Run
	k       kernel.Kernel
	problem problem
	updater *kernel.Updater

	theta, grad []float64
	next        []float64 // the weights after this step, kept apart until known to be finite
	interrupted atomic.Bool
}

func newTrainer(k kernel.Kernel, r *run.Run, data *dataset.Data) *trainer {
	t := &trainer{Run: r, k: k}
	t.problem, t.theta = newFitting(k, r, data, t.interrupted.Load)
	t.grad, t.next = kernel.Aligned(len(t.theta)), kernel.Aligned(len(t.theta))
	t.updater = kernel.NewUpdater(k, r.Rule(), len(t.theta), kernel.Moments{Beta1: r.Beta1, Beta2: r.Beta2, Epsilon: r.Epsilon})
	return t
}

// A watcher looks on as the weights descend.
type watcher interface {
	// wants returns where to put the cost at a step, or nil if that is not needed.
	wants(step int) *run.Moment
	// see is called with the gradient of each step, before the update, and returns false to stop.
	see(step int) bool
}

// descend is the training loop. It returns the step that the weights have got to, and whether the next would not be finite.
func (t *trainer) descend(w watcher) (step int, overflows bool) {
	for ; ; step++ {
		t.problem.gradient(t.grad, t.theta, w.wants(step))
		if !w.see(step) || step == t.Iterations || t.interrupted.Load() {
			return step, false
		}
		t.updater.Update(t.next, t.theta, t.grad, t.LearningRate)
		if !t.k.AllFinite(t.next) {
			return step, true
		}
		t.theta, t.next = t.next, t.theta
	}
}

// gradNorm is the length of the whole gradient.
func (t *trainer) gradNorm() float64 {
	if squares := t.k.Dot(t.grad, t.grad); squares > 1e-200 && squares < 1e300 {
		return math.Sqrt(squares)
	}
	return kernel.Norm(t.grad) // slower, but safe from overflow
}

// Run trains a network. The only error is that of a cancelled context.
func Run(ctx context.Context, k kernel.Kernel, r *run.Run, data *dataset.Data) (*run.Result, error) {
	t := newTrainer(k, r, data)
	defer context.AfterFunc(ctx, func() { t.interrupted.Store(true) })()
	init, records := t.problem.unpack(t.theta), newRecorder(t)
	step, overflows := t.descend(records)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p := t.problem.probe(t.theta)
	p.Run, p.History, p.Init, p.Final = r, records.history, init, t.problem.unpack(t.theta)
	p.Step, p.Record, p.Diverged = step, records.history.Len()-1, overflows || records.overflows
	result := p.Measure()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return result, nil
}

// snapshots is a watcher that copies the weights at some steps.
type snapshots struct {
	*trainer
	pending []int // in order
	taken   map[int]nn.Weights
}

func (s *snapshots) wants(int) *run.Moment { return nil }

func (s *snapshots) see(step int) bool {
	if step == s.pending[0] {
		s.taken[step], s.pending = s.problem.unpack(s.theta), s.pending[1:]
	}
	return len(s.pending) > 0
}

// WeightsAt repeats a run to return its weights at the given steps. A step past the
// end, or past divergence, gets the last finite weights.
func WeightsAt(ctx context.Context, k kernel.Kernel, r *run.Run, data *dataset.Data, steps []int) ([]nn.Weights, error) {
	s := &snapshots{newTrainer(k, r, data), slices.Compact(slices.Sorted(slices.Values(steps))), map[int]nn.Weights{}}
	defer context.AfterFunc(ctx, func() { s.interrupted.Store(true) })()
	s.descend(s)
	for _, step := range s.pending {
		s.taken[step] = s.problem.unpack(s.theta)
	}
	weights := make([]nn.Weights, len(steps))
	for i, step := range steps {
		weights[i] = s.taken[step]
	}
	return weights, ctx.Err()
}
