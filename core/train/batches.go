package train

import (
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/parallel"
	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/run"
)

// batches deals out a set in a new random order each epoch. The last batch of an epoch may be short.
type batches struct {
	all         *dataset.Set
	random      rng.Stream
	order, left []int32
	full, short dataset.Set

	rows *kernel.Matrix // all, with an example in each row, if that is worth having
	team *parallel.Pool
}

func newBatches(data *dataset.Data, r *run.Run, random rng.Stream, t *parallel.Pool) *batches {
	b := &batches{all: &data.Sets[dataset.Train], random: random, team: t}
	if r.GathersRows() {
		b.rows = data.TrainingRows(t)
	}
	if m, features, size := b.all.Len(), b.all.X.Rows-1, r.BatchLen(); size < m {
		b.order = make([]int32, m)
		b.full, b.short = dataset.NewSet(features, size), dataset.NewSet(features, m%size)
	}
	return b
}

// whole reports whether every batch is the whole set.
func (b *batches) whole() bool { return b.order == nil }

func (b *batches) next() *dataset.Set {
	if b.whole() {
		return b.all
	}
	if len(b.left) == 0 {
		rng.Permute(b.random, b.order)
		b.left = b.order
	}
	batch := &b.full
	if len(b.left) < batch.Len() {
		batch = &b.short
	}
	if b.rows == nil {
		batch.Gather(b.all, b.left[:batch.Len()])
	} else {
		batch.GatherRows(b.rows, b.left[:batch.Len()], b.team)
	}
	b.left = b.left[batch.Len():]
	return batch
}
