package nn

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/kernel"
)

// A Architecture says which parameters there are.
type Architecture struct {
	Sizes     []int // inputs, the units of each hidden layer, outputs
	BatchNorm bool
	// Variables are those of a formula that is descended in place of a network.
	Variables []string
}

// Depth counts the layers that have weights. They are numbered from 1, as in the lecture.
func (t Architecture) Depth() int { return max(0, len(t.Sizes)-1) }

// units counts those of every layer, the last included.
func (t Architecture) units() (n int) {
	for _, size := range t.Sizes[1:] {
		n += size
	}
	return n
}

// A ParamKind is what a parameter does in its layer. It is the start of its name.
type ParamKind string

// The roles.
const (
	Weight ParamKind = "W"
	Bias   ParamKind = "b"
	Gamma  ParamKind = "gamma"
)

// A Parameter is one matrix of weights, one column of biases or gains, or a variable.
type Parameter struct {
	Kind  ParamKind
	Layer int // 0 for a variable, whose role is its name
	kernel.Matrix
}

// Name is "W1", "b1" and so on.
func (p Parameter) Name() string {
	if p.Layer == 0 {
		return string(p.Kind)
	}
	return string(p.Kind) + strconv.Itoa(p.Layer)
}

func (t Architecture) normalises(l int) bool { return t.BatchNorm && l < t.Depth() }

// Shapes yields the parameters in order, without their numbers.
func (t Architecture) Shapes(yield func(Parameter) bool) {
	shape := func(role ParamKind, l, rows, cols int) bool {
		return yield(Parameter{role, l, kernel.Matrix{Rows: rows, Cols: cols, Stride: cols}})
	}
	for l := 1; l <= t.Depth(); l++ {
		if !shape(Weight, l, t.Sizes[l], t.Sizes[l-1]) || !shape(Bias, l, t.Sizes[l], 1) || t.normalises(l) && !shape(Gamma, l, t.Sizes[l], 1) {
			return
		}
	}
	for _, name := range t.Variables {
		if !shape(ParamKind(name), 0, 1, 1) {
			return
		}
	}
}

// Count is how many numbers are learnt.
func (t Architecture) Count() (n int) {
	for p := range t.Shapes {
		n += p.Rows * p.Cols
	}
	return n
}

// Weights holds a network's parameters, or one number for each of them.
type Weights struct {
	Architecture
	Values []float64 // each parameter in turn, row by row
}

// NewWeights returns zeros.
func NewWeights(t Architecture) Weights { return Weights{t, make([]float64, t.Count())} }

// Parameters views the values as W1, b1, W2, b2, ….
func (w Weights) Parameters() []Parameter { return slices.Collect(w.All) }

// All yields the [Weights.Parameters].
func (w Weights) All(yield func(Parameter) bool) {
	rest := w.Values
	for p := range w.Shapes {
		p.Data, rest = rest[:p.Rows*p.Cols], rest[p.Rows*p.Cols:]
		if !yield(p) {
			return
		}
	}
}

func (w Weights) find(role ParamKind, l int) kernel.Matrix {
	for p := range w.All {
		if p.Kind == role && p.Layer == l {
			return p.Matrix
		}
	}
	panic("nn: no such parameter")
}

// W views the weights of layer l, shaped (units, inputs).
func (w Weights) W(l int) kernel.Matrix { return w.find(Weight, l) }

// B views the biases of layer l.
func (w Weights) B(l int) []float64 { return w.find(Bias, l).Data }

// Norm is the Euclidean length of all weights together, without the biases.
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
