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

// A trainer is a run in progress.
type trainer struct {
	*run.Run
	k    kernel.Kernel
	data *dataset.Data

	network   *nn.Network
	backprop  nn.Backprop
	batches   *batches
	optimizer optimizer
	next      []float64 // the weights after this step, kept apart until known to be finite

	result      run.Result
	interrupted atomic.Bool
}

func newTrainer(k kernel.Kernel, r *run.Run, data *dataset.Data) *trainer {
	t := &trainer{Run: r, k: k, data: data}
	random := newStream(&r.Settings)
	t.result.Init = initialWeights(r, random)
	t.network = nn.New(k, r.G(), t.result.Init)
	t.network.Interrupted = t.interrupted.Load
	t.next = kernel.Aligned(len(t.network.Theta))
	t.optimizer = newOptimizer(k, &r.Settings, len(t.next))
	t.batches = newBatches(&data.Sets[dataset.Train], r.Batch(), random)
	t.backprop.Bug = r.Bug()
	if r.L2 > 0 {
		t.backprop.Decay = t.network.Decay(r.L2 / float64(data.Sets[dataset.Train].Len()))
	}
	if r.KeepProb < 1 && len(r.Hidden) > 0 {
		t.backprop.Dropout = nn.NewDropout(r.KeepProb, r.Hidden, r.Batch())
	}
	return t
}

// Run trains a network. The only error is that of a cancelled context.
func Run(ctx context.Context, k kernel.Kernel, r *run.Run, data *dataset.Data) (*run.Result, error) {
	t := newTrainer(k, r, data)
	defer context.AfterFunc(ctx, func() { t.interrupted.Store(true) })()
	t.result.History = make([]run.Record, 0, r.Records())
	t.measureStart()
	t.result.DivergedAt = t.descend(nil)
	t.measureEnd()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := t.result // a copy lets the trainer's memory go
	return &result, nil
}

// WeightsAt repeats a run to return its weights at the given steps. A step past the
// end, or past divergence, gets the last finite weights.
func WeightsAt(ctx context.Context, k kernel.Kernel, r *run.Run, data *dataset.Data, steps []int) ([]nn.Weights, error) {
	short := *r
	short.Iterations, short.RecordEvery = min(slices.Max(steps), r.Iterations), run.MaxIterations
	t := newTrainer(k, &short, data)
	defer context.AfterFunc(ctx, func() { t.interrupted.Store(true) })()
	taken, pending := map[int]nn.Weights{}, slices.Compact(slices.Sorted(slices.Values(steps)))
	t.descend(func(step int) {
		if len(pending) > 0 && pending[0] == step {
			taken[step], pending = t.network.Weights(), pending[1:]
		}
	})
	for _, step := range pending {
		taken[step] = t.network.Weights()
	}
	weights := make([]nn.Weights, len(steps))
	for i, step := range steps {
		weights[i] = taken[step]
	}
	return weights, ctx.Err()
}

// descend is the training loop. It returns the step at which it diverged, or NaN.
func (t *trainer) descend(watch func(step int)) (divergedAt float64) {
	// Without mini-batches or dropout, a step's own forward pass gives the cost.
	plain := t.batches.whole() && t.backprop.Dropout == nil
	previousCost, nextRecord := math.NaN(), 0
	for step := 0; !t.interrupted.Load(); step++ {
		if watch != nil {
			watch(step)
		}
		last, measured := step == t.Iterations, step >= nextRecord-1
		var score nn.Score
		switch {
		case last:
			score = t.network.Evaluate(&t.data.Sets[dataset.Train])
		case !measured:
			t.gradient(nil)
		case plain:
			t.gradient(&score)
		default:
			score = t.network.Evaluate(&t.data.Sets[dataset.Train])
			t.gradient(nil)
		}
		if measured {
			score.Cost += t.penalty()
			if step == nextRecord {
				if !t.record(step, score, previousCost) {
					return float64(step)
				}
				nextRecord = min(step+t.RecordEvery, t.Iterations)
			}
			previousCost = score.Cost
		}
		if last {
			break
		}
		t.optimizer(t.next, t.network.Theta, t.network.Grad)
		if !t.k.AllFinite(t.next) {
			return float64(step)
		}
		t.next = t.network.SwapTheta(t.next)
	}
	return math.NaN()
}

func (t *trainer) gradient(score *nn.Score) {
	batch := t.batches.next()
	if t.backprop.Dropout != nil {
		t.backprop.Dropout.Draw(t.batches.random, batch.Len())
	}
	t.network.Gradient(batch, &t.backprop, score)
}

// penalty is λ/2m·ΣW².
func (t *trainer) penalty() float64 {
	if t.L2 == 0 {
		return 0
	}
	return float64(t.L2 / float64(2*t.data.Sets[dataset.Train].Len()) * t.network.SquaredNorm())
}
