// Package labelled holds labelled examples in the form that a network takes them.
// Making them is the job of package dataset.
package labelled

import "github.com/sweep/sweep/core/kernel"

// A Set holds examples as the lecture does, one to a column. Below the features
// X has a row of ones, which the biases multiply; its padding is zero.
type Set struct {
	X kernel.Matrix // (features + 1, m)
	Y []float64     // the class of each example, counted from 0, or its scaled target; padded
}

// NewSet returns m examples whose features and classes are zero.
func NewSet(features, m int) Set {
	s := Set{X: kernel.NewMatrix(features+1, m), Y: kernel.Aligned(m)}
	for j := range m {
		s.Ones()[j] = 1
	}
	return s
}

// Len is the number of examples.
func (s *Set) Len() int { return s.X.Cols }

// Ones is the last row of X, padded: 1 for each example, and then 0.
func (s *Set) Ones() []float64 { return s.X.PaddedRow(s.X.Rows - 1) }
