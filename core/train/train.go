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
	"github.com/sweep/sweep/core/parallel"
	"github.com/sweep/sweep/core/run"
)

// A problem is a cost to descend, as a function of a padded vector θ.
type problem interface {
	// gradient sets grad to that of the next batch. If m is not nil, it also sets the cost there.
	gradient(grad, theta []float64, m *run.StepRecord)
	// examine adds to a moment what only a record needs.
	examine(m *run.StepRecord)
	// onWeights returns a vector with x wherever θ is subject to weight decay.
	onWeights(x float64) []float64
	unpack(theta []float64) nn.Weights
	// probe prepares for measuring the final weights.
	probe(theta []float64) *run.Evaluator
}

// Hardware is what a run computes with. It affects speed alone.
type Hardware struct {
	Kernel kernel.Kernel
	Pool   *parallel.Pool // may be nil
}

// A trainer is a run in progress.
type trainer struct {
	*run.Run
	Hardware
	data     *dataset.Data
	problem  problem
	updater  *kernel.Updater
	schedule *run.Schedule
	decay    []float64 // nil without weight decay

	theta, grad []float64
	interrupted atomic.Bool
	// shortcut, if there is one, does what gradient and update would.
	shortcut func(rate float64)

	awaited atomic.Bool // an onlooker is due to be shown the run
	show    func(step int)
}

func newTrainer(h Hardware, r *run.Run, data *dataset.Data) (*trainer, error) {
	t := &trainer{Run: r, Hardware: h, data: data}
	return t, t.start()
}

// start goes to step 0.
func (t *trainer) start() (err error) {
	if t.schedule, err = t.NewSchedule(); err != nil {
		return err
	}
	if !t.HasObjective() {
		f := newFitting(t.Hardware, t.Run, t.data, t.interrupted.Load)
		t.problem, t.theta = f, f.network.Theta()
		if t.BatchLen() == 1 && t.UpdateRule() == kernel.GD && t.ClipNorm == 0 && t.WeightDecay == 0 && f.backprop.Penalty == nil && !t.BatchNorm {
			t.shortcut = f.descend
		}
	} else if t.problem, t.theta, err = newObjective(t.Run); err != nil {
		return err
	}
	t.grad = kernel.Aligned(len(t.theta))
	t.updater = kernel.NewUpdater(t.Kernel, t.UpdateRule(), len(t.theta), kernel.Moments{Beta1: t.Beta1, Beta2: t.Beta2, Epsilon: t.Epsilon, Biased: !t.BiasCorrection})
	if t.WeightDecay > 0 {
		t.decay = t.problem.onWeights(t.WeightDecay)
	}
	return nil
}

// A watcher looks on as the weights descend.
type watcher interface {
	// wants reports whether it is to see a step, and where to put the cost there, if that is needed.
	wants(step int) (bool, *run.StepRecord)
	// see is called with the gradient and the rate of such a step, before the update, and returns false to stop.
	see(step int, rate float64) bool
}

// checkEvery is the most steps between two looks for a weight that is not finite. One that is not stays so.
const checkEvery = 64

// descend is the training loop. It returns the step that the weights have got to, and whether the next would not be finite.
func (t *trainer) descend(w watcher) (step int, overflows bool, err error) {
	for ; ; step++ {
		t.Pool.Step()
		rate, err := t.schedule.Rate(step)
		watched, moment := w.wants(step)
		ends, shown := err != nil || step == t.Iterations || t.interrupted.Load(), t.awaited.Load()
		if (watched || ends || shown || step%checkEvery == 0) && step > 0 && !t.Kernel.AllFinite(t.theta) {
			return t.retrace()
		}
		if t.shortcut != nil && !watched && !ends && !shown {
			t.shortcut(rate)
			continue
		}
		t.problem.gradient(t.grad, t.theta, moment)
		if err != nil || watched && !w.see(step, rate) || ends {
			return step, false, err
		}
		if shown {
			t.show(step)
		}
		t.update(rate)
	}
}

// retrace repeats a run that has overflowed, to stop at its last finite weights.
// Keeping those at every step would slow all the runs that never need them.
func (t *trainer) retrace() (step int, overflows bool, err error) {
	last := t.theta
	if err := t.start(); err != nil {
		return 0, false, err
	}
	for ; ; step++ {
		rate, err := t.schedule.Rate(step)
		t.problem.gradient(t.grad, t.theta, nil)
		copy(last, t.theta)
		t.update(rate)
		if err != nil || !t.Kernel.AllFinite(t.theta) || t.interrupted.Load() {
			t.theta = last
			return step, true, err
		}
	}
}

// update sets θ = θ·(1 − α·decay) − α·direction.
func (t *trainer) update(rate float64) {
	if t.ClipNorm > 0 {
		if norm := t.gradNorm(); norm > t.ClipNorm {
			t.Kernel.Scale(t.grad, t.ClipNorm/norm)
		}
	}
	t.updater.Advance()
	if len(t.theta) < kernel.WorthPieces {
		t.updatePiece(0, len(t.theta), rate)
	} else {
		t.Pool.Split(len(t.theta), kernel.Piece, func(from, to int) { t.updatePiece(from, to, rate) })
	}
}

func (t *trainer) updatePiece(from, to int, rate float64) {
	if t.decay != nil {
		t.Kernel.Shrink(t.theta[from:to], t.decay[from:], rate)
	}
	t.updater.Update(t.theta, t.grad, from, to, rate)
}

// gradNorm is the length of the whole gradient.
func (t *trainer) gradNorm() float64 {
	if squares := t.Kernel.Dot(t.grad, t.grad); squares > 1e-200 && squares < 1e300 {
		return math.Sqrt(squares)
	}
	return kernel.Norm(t.grad) // slower, but safe from overflow
}

// Run trains a network, or descends an objective, whose data is nil. The zero onlooker is shown nothing.
func Run(ctx context.Context, h Hardware, r *run.Run, data *dataset.Data, o Progress) (*run.Result, error) {
	t, err := newTrainer(h, r, data)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { t.interrupted.Store(true) })()
	init, records := t.problem.unpack(t.theta), newRecorder(t)
	if o.Report != nil {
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
	defer h.Pool.Untimed()()
	p := t.problem.probe(end.theta)
	p.Run, p.History, p.Init, p.Final = r, records.history, init, t.problem.unpack(end.theta)
	p.Step, p.Record, p.Diverged = end.step, end.record, diverged
	result := p.Measure()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return result, nil
}
