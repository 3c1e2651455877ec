package nn

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/kernel"
)

// An Architecture gives a network's layer sizes, and so the shapes of its parameters.
type Architecture struct {
	Sizes     []int // inputs, the units of each hidden layer, outputs
	BatchNorm bool
	// Variables is set in place of Sizes for a run that minimizes a formula. It names its variables.
	Variables []string
}

// Depth counts the layers that have weights. They are numbered from 1, as in the lecture.
func (a Architecture) Depth() int { return max(0, len(a.Sizes)-1) }

// totalUnits counts the units of all hidden layers and the output layer.
func (a Architecture) totalUnits() (n int) {
	for _, size := range a.Sizes[1:] {
		n += size
	}
	return n
}

// A ParamKind is a parameter's name without the number of its layer.
type ParamKind string

// The kinds of parameter. Gamma is batch norm's scale.
const (
	Weight ParamKind = "W"
	Bias   ParamKind = "b"
	Gamma  ParamKind = "gamma"
)

// A Parameter is one matrix of weights, one column of biases or of γ, or a variable.
type Parameter struct {
	Kind  ParamKind
	Layer int // 0 for a variable, whose kind is its name
	kernel.Matrix
}

// Name is "W1", "b1" and so on.
func (p Parameter) Name() string {
	if p.Layer == 0 {
		return string(p.Kind)
	}
	return string(p.Kind) + strconv.Itoa(p.Layer)
}

// hasBatchNorm reports whether layer l has batch norm. The output layer never has.
func (a Architecture) hasBatchNorm(l int) bool { return a.BatchNorm && l < a.Depth() }

// Shapes yields the parameters in order, with their shapes but no data.
func (a Architecture) Shapes(yield func(Parameter) bool) {
	shape := func(kind ParamKind, l, rows, cols int) Parameter {
		return Parameter{Kind: kind, Layer: l, Matrix: kernel.Matrix{Rows: rows, Cols: cols, Stride: cols}}
	}
	for l := 1; l <= a.Depth(); l++ {
		units, inputs := a.Sizes[l], a.Sizes[l-1]
		if !yield(shape(Weight, l, units, inputs)) || !yield(shape(Bias, l, units, 1)) {
			return
		}
		if a.hasBatchNorm(l) && !yield(shape(Gamma, l, units, 1)) {
			return
		}
	}
	for _, name := range a.Variables {
		if !yield(shape(ParamKind(name), 0, 1, 1)) {
			return
		}
	}
}

// Count returns the number of trainable parameters.
func (a Architecture) Count() (n int) {
	for p := range a.Shapes {
		n += p.Rows * p.Cols
	}
	return n
}

// Weights holds a network's parameters, or one number for each of them.
type Weights struct {
	Architecture
	Values []float64 // each parameter in turn, row by row
}

// NewWeights returns weights that are all zero.
func NewWeights(a Architecture) Weights {
	return Weights{Architecture: a, Values: make([]float64, a.Count())}
}

// Parameters returns W1, b1, W2, b2, … as views of the values.
func (w Weights) Parameters() []Parameter { return slices.Collect(w.All) }

// All yields the [Weights.Parameters].
func (w Weights) All(yield func(Parameter) bool) {
	rest := w.Values
	for p := range w.Shapes {
		size := p.Rows * p.Cols
		p.Data = rest[:size]
		rest = rest[size:]
		if !yield(p) {
			return
		}
	}
}

// find returns a view of layer l's W, b or γ.
func (w Weights) find(kind ParamKind, l int) kernel.Matrix {
	for p := range w.All {
		if p.Kind == kind && p.Layer == l {
			return p.Matrix
		}
	}
	panic("nn: no such parameter")
}

// W returns a view of the weights of layer l, shaped (units, inputs).
func (w Weights) W(l int) kernel.Matrix { return w.find(Weight, l) }

// B returns a view of the biases of layer l.
func (w Weights) B(l int) []float64 { return w.find(Bias, l).Data }

// Norm is the Euclidean norm of all weights together, without the biases.
func (w Weights) Norm() float64 {
	var matrices [][]float64
	for p := range w.All {
		if p.Kind == Weight && p.Layer > 0 {
			matrices = append(matrices, p.Data)
		}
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
