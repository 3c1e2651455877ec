package dataset

import (
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/parallel"
)

// Gather fills s with the chosen examples of another set, one for each of its own.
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

// TrainingRows returns a copy of the training set with each example in a row, and its Y last. Gathering
// from a large [Set] waits for memory at every number, where this is read a row at a time.
func (d *Data) TrainingRows(t *parallel.Pool) *kernel.Matrix {
	d.makeRows.Do(func() {
		set := &d.Sets[Train]
		d.rows = kernel.Matrix{Data: kernel.Aligned(set.Len() * set.X.Rows), Rows: set.Len(), Cols: set.X.Rows, Stride: set.X.Rows}
		t.Split(set.Len(), 8*kernel.Lanes, func(from, to int) {
			kernel.Transpose(d.rows.Between(from, to), func(feature int) []float64 {
				if feature == set.X.Rows-1 {
					return set.Y[from:to]
				}
				return set.X.Row(feature)[from:to]
			})
		})
	})
	return &d.rows
}

// gatherPiece is long enough for the CPU to see that a row is read in order, and to fetch ahead.
const gatherPiece = 200

// GatherRows is [Set.Gather] from [Data.TrainingRows].
func (s *Set) GatherRows(from *kernel.Matrix, chosen []int32, t *parallel.Pool) {
	features := from.Cols - 1
	gather := func(first, end int) {
		kernel.Transpose(s.X.Between(first, end), func(j int) []float64 { return from.Row(int(chosen[j]))[first:end] })
	}
	if features*len(chosen) < kernel.WorthPieces {
		t = nil
	}
	t.Split(features, gatherPiece, gather)
	for j, example := range chosen {
		s.Y[j] = from.Row(int(example))[features]
	}
}
