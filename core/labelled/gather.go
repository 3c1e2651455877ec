package labelled

import (
	"sync"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/parallel"
)

// Gather fills s with the chosen examples of another set: example j of s becomes example chosen[j].
func (s *SetOf[T]) Gather(from *Set, chosen []int32) {
	gather := func(dst []T, src []float64) {
		dst = dst[:len(chosen)]
		for j, example := range chosen {
			dst[j] = T(src[example])
		}
	}
	for i := range s.X.Rows - 1 {
		gather(s.X.Row(i), from.X.Row(i))
	}
	gather(s.Y, from.Y)
}

// A TransposeCache keeps a set's transposes, one for each precision. The zero value is empty, and safe for concurrent use.
type TransposeCache struct {
	mutex     sync.Mutex
	inFloat64 kernel.MatrixOf[float64]
	inFloat32 kernel.MatrixOf[float32]
}

// CachedTranspose returns a set's transpose in T, which it makes on first use.
func CachedTranspose[T kernel.Float](cache *TransposeCache, set *Set, pool *parallel.Pool) *kernel.MatrixOf[T] {
	cache.mutex.Lock()
	defer cache.mutex.Unlock()
	rows, isFloat64 := any(&cache.inFloat64).(*kernel.MatrixOf[T])
	if !isFloat64 {
		rows = any(&cache.inFloat32).(*kernel.MatrixOf[T])
	}
	if rows.Data == nil {
		*rows = transposed[T](set, pool)
	}
	return rows
}

// transposed returns a copy of the set with each example in a row, and its Y last. Gathering from
// a large Set misses the CPU's cache at every number, where this copy is read a row at a time.
func transposed[T kernel.Float](s *Set, pool *parallel.Pool) kernel.MatrixOf[T] {
	m, width := s.Len(), s.X.Rows
	rows := kernel.MatrixOf[T]{Data: kernel.Aligned[T](m * width), Rows: m, Cols: width, Stride: width}
	pool.Split(m, 64, func(from, to int) {
		kernel.Transpose(rows.RowRange(from, to), func(feature int) []float64 {
			if feature == width-1 {
				return s.Y[from:to]
			}
			return s.X.Row(feature)[from:to]
		})
	})
	return rows
}

// featuresPerJob is enough for the CPU to see that a row is read in order, and to prefetch it.
const featuresPerJob = 200

// GatherRows is [SetOf.Gather] from the matrix that [CachedTranspose] returns.
func (s *SetOf[T]) GatherRows(from *kernel.MatrixOf[T], chosen []int32, pool *parallel.Pool) {
	features := from.Cols - 1
	if features*len(chosen) < kernel.MinParallelLen {
		pool = nil
	}
	pool.Split(features, featuresPerJob, func(first, end int) {
		kernel.Transpose(s.X.RowRange(first, end), func(j int) []T { return from.Row(int(chosen[j]))[first:end] })
	})
	for j, example := range chosen {
		s.Y[j] = from.Row(int(example))[features]
	}
}
