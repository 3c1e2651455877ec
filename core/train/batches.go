package train

import (
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/labelled"
	"github.com/sweep/sweep/core/parallel"
	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/run"
)

// A batchSampler cuts the training set into batches, in a new random order each epoch.
// The last batch of an epoch may be short.
type batchSampler[T kernel.Float] struct {
	set       *labelled.Set
	fullBatch *labelled.SetOf[T] // nil with mini-batches
	random    rng.Stream
	order     []int32 // this epoch's permutation of the samples
	remaining []int32 // the end of order, which no batch has had yet

	batch, shortBatch labelled.SetOf[T] // are filled again for each batch

	transposed *kernel.MatrixOf[T] // the set with a sample in each row, if that is faster to gather from
	pool       *parallel.Pool
}

func newBatchSampler[T kernel.Float](h Hardware, r *run.Run, data *dataset.Data, random rng.Stream) *batchSampler[T] {
	s := &batchSampler[T]{set: &data.Sets[dataset.Train], random: random, pool: h.Pool}
	if r.CopiesTrainingSet() {
		s.transposed = labelled.CachedTranspose[T](&data.TrainingTransposes, s.set, h.Pool)
	}
	m, size := s.set.Len(), r.BatchLen()
	if size == m {
		s.fullBatch = labelled.Rounded(kernel.Of[T](h.Kernel), s.set)
		return s
	}
	features := s.set.X.Rows - 1
	s.order = make([]int32, m)
	s.batch = labelled.NewSetOf[T](features, size)
	s.shortBatch = labelled.NewSetOf[T](features, m%size)
	return s
}

// isFullBatch reports whether every batch is the whole training set.
func (s *batchSampler[T]) isFullBatch() bool { return s.fullBatch != nil }

// next returns the next batch, which is valid until the following call.
func (s *batchSampler[T]) next() *labelled.SetOf[T] {
	if s.isFullBatch() {
		return s.fullBatch
	}
	if len(s.remaining) == 0 {
		rng.Permute(s.random, s.order)
		s.remaining = s.order
	}
	batch := &s.batch
	if len(s.remaining) < batch.Len() {
		batch = &s.shortBatch
	}
	chosen := s.remaining[:batch.Len()]
	s.remaining = s.remaining[batch.Len():]
	if s.transposed == nil {
		batch.Gather(s.set, chosen)
	} else {
		batch.GatherRows(s.transposed, chosen, s.pool)
	}
	return batch
}
