package train

import (
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
)

// fitting is the problem of fitting a network to data.
type fitting struct {
	Hardware
	data     *dataset.Data
	network  *nn.Network
	backprop nn.Backprop
	batches  *batches
}

// newFitting starts the network at the initial weights, which are the first thing drawn.
func newFitting(h Hardware, r *run.Run, data *dataset.Data, interrupted func() bool) *fitting {
	random := newStream(&r.Settings)
	init := initialWeights(r, random)
	f := &fitting{Hardware: h, data: data, network: nn.New(h.Kernel, r.NetworkConfig(data), init), batches: newBatches(data, r, random, h.Pool)}
	f.network.SetPool(h.Pool)
	f.network.Interrupted = interrupted
	f.backprop = nn.Backprop{Bug: r.Bug(), Penalty: r.Penalty(f.network.Packing)}
	if r.KeepProb < 1 && len(r.Hidden) > 0 {
		f.backprop.Dropout = nn.NewDropout(r.KeepProb, r.Hidden, r.BatchLen())
	}
	return f
}

func (f *fitting) nextBatch() *dataset.Set {
	batch := f.batches.next()
	f.backprop.Dropout.Draw(f.Kernel, f.batches.random, batch.Len())
	return batch
}

func (f *fitting) descend(rate float64) { f.network.Descend(f.nextBatch(), &f.backprop, rate) }

func (f *fitting) gradient(grad, theta []float64, m *run.StepRecord) {
	batch := f.nextBatch()
	f.network.Use(theta)
	if m == nil {
		f.network.Gradient(grad, batch, &f.backprop, nil)
		return
	}
	score := &m.Scores[dataset.Train]
	f.network.Gradient(grad, batch, &f.backprop, score)
	penalty := f.backprop.Penalty.Value(theta)
	m.BatchCost = score.Cost + penalty
	if !f.batches.whole() || f.backprop.Dropout != nil || f.network.BatchNorm { // or else the step's own forward pass gives the score
		*score = f.evaluate(f.batches.all)
	}
	m.Cost = score.Cost + penalty
}

func (f *fitting) examine(m *run.StepRecord) {
	m.Packing, m.Unit = f.network.Packing, f.data.Unit()
	for split := dataset.Train + 1; split < dataset.Splits; split++ {
		if set := &f.data.Sets[split]; set.Len() > 0 {
			m.Scores[split] = f.evaluate(set)
		}
	}
}

func (f *fitting) evaluate(set *dataset.Set) nn.Score {
	defer f.Pool.Untimed()()
	return f.network.Evaluate(set)
}

func (f *fitting) onWeights(x float64) []float64 { return f.network.OnWeights(x) }

func (f *fitting) unpack(theta []float64) nn.Weights { return f.network.Unpack(theta) }

func (f *fitting) probe(theta []float64) *run.Evaluator {
	f.network.Use(theta)
	return &run.Evaluator{Data: f.data, Network: f.network, Backprop: f.backprop}
}
