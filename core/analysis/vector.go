// Package analysis has the mathematics behind the figures: principal directions, ROC curves, bias and variance,
// and measurements inside a network. It draws nothing and trains nothing.
package analysis

import (
	"math"
	"slices"
)

// Dot is the inner product of two vectors. Each product is rounded, so that every CPU gives the same bits.
func Dot(a, b []float64) float64 {
	sum := 0.0
	for i, x := range a {
		sum += float64(x * b[i])
	}
	return sum
}

// AddScaled sets dst += factor·v.
func AddScaled(dst []float64, factor float64, v []float64) {
	for i, x := range v {
		dst[i] += float64(factor * x)
	}
}

// Difference returns a − b.
func Difference(a, b []float64) []float64 {
	difference := slices.Clone(a)
	AddScaled(difference, -1, b)
	return difference
}

// Mean returns the mean of some vectors, of which there is at least one.
func Mean(vectors [][]float64) []float64 {
	mean := make([]float64, len(vectors[0]))
	for _, v := range vectors {
		AddScaled(mean, 1/float64(len(vectors)), v)
	}
	return mean
}

// MaxAbs is the largest absolute value in a vector.
func MaxAbs(v []float64) float64 {
	largest := 0.0
	for _, x := range v {
		largest = max(largest, math.Abs(x))
	}
	return largest
}
