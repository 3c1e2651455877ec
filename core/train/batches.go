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
type batchSampler struct {
	set       *labelled.Set
	random    rng.Stream
	order     []int32 // this epoch's permutation of the samples; nil if every batch is the whole set
	remaining []int32 // the end of order, which no batch has had yet

	batch, shortBatch labelled.Set // are filled again for each batch

	transposed *kernel.Matrix // the set with a sample in each row, if that is faster to gather from
	pool       *parallel.Pool
}

func newBatchSampler(data *dataset.Data, r *run.Run, random rng.Stream, pool *parallel.Pool) *batchSampler {
	s := &batchSampler{set: &data.Sets[dataset.Train], random: random, pool: pool}
	if r.CopiesTrainingSet() {
		s.transposed = data.TrainingRows(pool)
	}
	m, size := s.set.Len(), r.BatchLen()
	if size < m {
		features := s.set.X.Rows - 1
		s.order = make([]int32, m)
		s.batch = labelled.NewSet(features, size)
		s.shortBatch = labelled.NewSet(features, m%size)
	}
	return s
}

// isFullBatch reports whether every batch is the whole training set.
func (s *batchSampler) isFullBatch() bool { return s.order == nil }

// next returns the next batch, which is valid until the following call.
func (s *batchSampler) next() *labelled.Set {
	if s.isFullBatch() {
		return s.set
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
