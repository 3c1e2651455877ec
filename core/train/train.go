// Package train turns one run's settings into its result. It touches no files.
package train

import (
	"cmp"
	"context"
	"math"
	"sync/atomic"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
)

// A problem is a cost to descend, as a function of a padded vector θ.
type problem interface {
	// gradient sets grad to that of the next batch. If m is not nil, it also sets the cost there.
	gradient(grad, theta []float64, m *run.Moment)
	// examine adds to a moment what only a record needs.
	examine(m *run.Moment)
	// onWeights returns a vector with x wherever θ is subject to weight decay.
	onWeights(x float64) []float64
	unpack(theta []float64) nn.Weights
	// probe prepares for measuring the final weights.
	probe(theta []float64) *run.Probe
}

// A trainer is a run in progress.
type trainer struct {
	*run.Run
	k        kernel.Kernel
	problem  problem
	updater  *kernel.Updater
	schedule *run.Schedule
	decay    []float64 // nil without weight decay

	theta, grad []float64
	next        []float64 // the weights after this step, kept apart until known to be finite
	interrupted atomic.Bool

	awaited atomic.Bool // an onlooker is due to be shown the run
	show    func(step int)
}

func newTrainer(k kernel.Kernel, r *run.Run, data *dataset.Data) (t *trainer, err error) {
	t = &trainer{Run: r, k: k}
	if t.schedule, err = r.NewSchedule(); err != nil {
		return nil, err
	}
	if !r.Descends() {
		t.problem, t.theta = newFitting(k, r, data, t.interrupted.Load)
	} else if t.problem, t.theta, err = newObjective(r); err != nil {
		return nil, err
	}
	t.grad, t.next = kernel.Aligned(len(t.theta)), kernel.Aligned(len(t.theta))
	t.updater = kernel.NewUpdater(k, r.Rule(), len(t.theta), kernel.Moments{Beta1: r.Beta1, Beta2: r.Beta2, Epsilon: r.Epsilon, Biased: !r.BiasCorrection})
	if r.WeightDecay > 0 {
		t.decay = t.problem.onWeights(r.WeightDecay)
	}
	return t, nil
}

// A watcher looks on as the weights descend.
type watcher interface {
	// wants returns where to put the cost at a step, or nil if that is not needed.
	wants(step int) *run.Moment
	// see is called with the gradient and the rate of each step, before the update, and returns false to stop.
	see(step int, rate float64) bool
}

// descend is the training loop. It returns the step that the weights have got to, and whether the next would not be finite.
func (t *trainer) descend(w watcher) (step int, overflows bool, err error) {
	for ; ; step++ {
		t.problem.gradient(t.grad, t.theta, w.wants(step))
		rate, err := t.schedule.Rate(step)
		if err != nil || !w.see(step, rate) || step == t.Iterations || t.interrupted.Load() {
			return step, false, err
		}
		if t.awaited.Load() {
			t.show(step)
		}
		t.update(rate)
		if !t.k.AllFinite(t.next) {
			return step, true, nil
		}
		t.theta, t.next = t.next, t.theta
	}
}

// update sets next = θ·(1 − α·decay) − α·direction.
func (t *trainer) update(rate float64) {
	if t.ClipNorm > 0 {
		if norm := t.gradNorm(); norm > t.ClipNorm {
			t.k.Scale(t.grad, t.ClipNorm/norm)
		}
	}
	from := t.theta
	if t.decay != nil {
		t.k.Shrink(t.next, t.theta, t.decay, rate)
		from = t.next
	}
	t.updater.Update(t.next, from, t.grad, rate)
}

// gradNorm is the length of the whole gradient.
func (t *trainer) gradNorm() float64 {
	if squares := t.k.Dot(t.grad, t.grad); squares > 1e-200 && squares < 1e300 {
		return math.Sqrt(squares)
	}
	return kernel.Norm(t.grad) // slower, but safe from overflow
}

// Run trains a network, or descends an objective, whose data is nil. The zero onlooker is shown nothing.
func Run(ctx context.Context, k kernel.Kernel, r *run.Run, data *dataset.Data, o Onlooker) (*run.Result, error) {
	t, err := newTrainer(k, r, data)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { t.interrupted.Store(true) })()
	init, records := t.problem.unpack(t.theta), newRecorder(t)
	if o.See != nil {
		defer t.admit(o, &records.history)()
	}
	step, overflows, err := t.descend(records)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	diverged := overflows || records.overflows
	end := checkpoint{t.theta, step, records.history.Len() - 1}
	if records.best.theta != nil && !diverged {
		end = records.best
	}
	p := t.problem.probe(end.theta)
	p.Run, p.History, p.Init, p.Final = r, records.history, init, t.problem.unpack(end.theta)
	p.Step, p.Record, p.Diverged = end.step, end.record, diverged
	result := p.Measure()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return result, nil
}
