// Package labelled holds labelled examples in the form that a network takes them.
// Making them is the job of package dataset.
package labelled

import "github.com/sweep/sweep/core/kernel"

// A Set is a [SetOf] float64s, which is how all data is made.
type Set = SetOf[float64]

// A SetOf holds examples as the lecture does, one to a column. Below the features
// X has a row of ones, which the biases multiply; its padding is zero.
type SetOf[T kernel.Float] struct {
	X kernel.MatrixOf[T] // (features + 1, m)
	Y []T                // the class of each example, counted from 0, or its scaled target; padded
}

// NewSet returns m examples whose features and classes are zero.
func NewSet(features, m int) Set { return NewSetOf[float64](features, m) }

// NewSetOf is [NewSet] in any precision.
func NewSetOf[T kernel.Float](features, m int) SetOf[T] {
	s := SetOf[T]{X: kernel.NewMatrix[T](features+1, m), Y: kernel.Aligned[T](m)}
	for j := range m {
		s.Ones()[j] = 1
	}
	return s
}

// Len is the number of examples.
func (s *SetOf[T]) Len() int { return s.X.Cols }

// Ones is the last row of X, padded: 1 for each example, and then 0.
func (s *SetOf[T]) Ones() []T { return s.X.PaddedRow(s.X.Rows - 1) }

// Rounded returns the set itself if T is float64, and otherwise a rounded copy.
func Rounded[T kernel.Float](k kernel.Of[T], set *Set) *SetOf[T] {
	if same, isFloat64 := any(set).(*SetOf[T]); isFloat64 {
		return same
	}
	rounded := new(SetOf[T])
	rounded.Round(k, set, 0, set.Len(), new([]T))
	return rounded
}

// Round makes s a rounded copy of m examples of another set, from index start on. It keeps them in memory, which it grows as needed.
func (s *SetOf[T]) Round(k kernel.Of[T], from *Set, start, m int, memory *[]T) {
	rows := from.X.Rows
	stride := kernel.Pad[T](m) | kernel.Lanes[T]() // as in [kernel.NewMatrix]
	if len(*memory) < (rows+1)*stride {
		*memory = kernel.Aligned[T]((rows + 1) * stride)
	}
	s.X.SetView(*memory, rows, m, stride)
	s.Y = (*memory)[rows*stride:][:kernel.Pad[T](m)]
	round := func(dst []T, src []float64) {
		k.Round(dst, src[start:start+m])
		clear(dst[m:])
	}
	for i := range rows {
		round(s.X.PaddedRow(i), from.X.Row(i))
	}
	round(s.Y, from.Y)
}
