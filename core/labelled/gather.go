package labelled

import (
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/parallel"
)

// Gather fills s with the chosen examples of another set: example j of s becomes example chosen[j].
func (s *Set) Gather(from *Set, chosen []int32) {
	gather := func(dst, src []float64) {
		dst = dst[:len(chosen)]
		for j, example := range chosen {
			dst[j] = src[example]
		}
	}
	for i := range s.X.Rows - 1 {
		gather(s.X.Row(i), from.X.Row(i))
	}
	gather(s.Y, from.Y)
}

// Transposed returns a copy of the set with each example in a row, and its Y last. Gathering from
// a large Set misses the CPU's cache at every number, where this copy is read a row at a time.
func (s *Set) Transposed(pool *parallel.Pool) kernel.Matrix {
	m, width := s.Len(), s.X.Rows
	rows := kernel.Matrix{Data: kernel.Aligned(m * width), Rows: m, Cols: width, Stride: width}
	pool.Split(m, 8*kernel.Lanes, func(from, to int) {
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

// GatherRows is [Set.Gather] from the matrix that [Set.Transposed] returns.
func (s *Set) GatherRows(from *kernel.Matrix, chosen []int32, pool *parallel.Pool) {
	features := from.Cols - 1
	if features*len(chosen) < kernel.MinParallelLen {
		pool = nil
	}
	pool.Split(features, featuresPerJob, func(first, end int) {
		kernel.Transpose(s.X.RowRange(first, end), func(j int) []float64 { return from.Row(int(chosen[j]))[first:end] })
	})
	for j, example := range chosen {
		s.Y[j] = from.Row(int(example))[features]
	}
}
