package nn

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/core/kernel"
)

// Weights holds a network's parameters, or one number for each of them.
type Weights struct {
	Sizes  []int     // inputs, the units of each hidden layer, outputs
	Values []float64 // W1 row by row, b1, W2, b2, …
}

// LayerSizes lists a network's sizes. Two classes share one sigmoid output.
func LayerSizes(features int, hidden []int, classes int) []int {
	if classes == 2 {
		classes = 1
	}
	return slices.Concat([]int{features}, hidden, []int{classes})
}

// CountParameters is the number of weights and biases in a network of these sizes.
func CountParameters(sizes []int) (n int) {
	for l := 1; l < len(sizes); l++ {
		n += sizes[l] * (sizes[l-1] + 1)
	}
	return n
}

// NewWeights returns zeros.
func NewWeights(sizes []int) Weights { return Weights{sizes, make([]float64, CountParameters(sizes))} }

// Depth counts the layers that have weights. They are numbered from 1, as in the lecture.
func (w Weights) Depth() int { return len(w.Sizes) - 1 }

// W views the weights of layer l, shaped (units, inputs).
func (w Weights) W(l int) kernel.Matrix {
	units, inputs := w.Sizes[l], w.Sizes[l-1]
	return kernel.Matrix{Data: w.Values[CountParameters(w.Sizes[:l]):][:units*inputs], Rows: units, Cols: inputs, Stride: inputs}
}

// B views the biases of layer l.
func (w Weights) B(l int) []float64 {
	end := CountParameters(w.Sizes[:l+1])
	return w.Values[end-w.Sizes[l] : end]
}

// A Parameter is one matrix of weights or one column of biases.
type Parameter struct {
	Name string
	kernel.Matrix
}

// Parameters views W1, b1, W2, b2, … in that order.
func (w Weights) Parameters() []Parameter {
	list := make([]Parameter, 0, 2*w.Depth())
	for l := 1; l <= w.Depth(); l++ {
		biases := kernel.Matrix{Data: w.B(l), Rows: w.Sizes[l], Cols: 1, Stride: 1}
		list = append(list, Parameter{ParameterName(2*l - 2), w.W(l)}, Parameter{ParameterName(2*l - 1), biases})
	}
	return list
}

// ParameterName names element i of [Weights.Parameters].
func ParameterName(i int) string { return fmt.Sprintf("%c%d", "Wb"[i%2], i/2+1) }

// Norm is the Euclidean length of all weights together, without the biases.
func (w Weights) Norm() float64 {
	matrices := make([][]float64, w.Depth())
	for l := range matrices {
		matrices[l] = w.W(l + 1).Data
	}
	return kernel.Norm(matrices...)
}

// DistinctUnits counts the units of layer l that differ at all in weights or bias.
func (w Weights) DistinctUnits(l int) int {
	W, b := w.W(l), w.B(l)
	units := make([]int, W.Rows)
	for i := range units {
		units[i] = i
	}
	compare := func(i, j int) int { return cmp.Or(slices.Compare(W.Row(i), W.Row(j)), cmp.Compare(b[i], b[j])) }
	slices.SortFunc(units, compare)
	return len(slices.CompactFunc(units, func(i, j int) bool { return compare(i, j) == 0 }))
}
