package train

import (
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/rng"
)

// batches deals out a set in a new random order each epoch. The last batch of an epoch may be short.
type batches struct {
	all         *dataset.Set
	random      rng.Stream
	order, left []int32
	full, short dataset.Set
}

func newBatches(all *dataset.Set, size int, random rng.Stream) *batches {
	b := &batches{all: all, random: random}
	if m, features := all.Len(), all.X.Rows-1; size < m {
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
	batch.Gather(b.all, b.left[:batch.Len()])
	b.left = b.left[batch.Len():]
	return batch
}
