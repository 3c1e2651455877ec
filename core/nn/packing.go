package nn

import (
	"math"

	"github.com/sweep/sweep/core/kernel"
)

// A Packing lays all parameters out in one vector θ, as the kernels want them: each W
// with its b as a last column, and its rows padded with zeros. Any γ follows its W.
// A gradient is packed alike.
type Packing[T kernel.Float] struct {
	Architecture
	offsets []int // the index in θ at which each layer starts, and then the length of θ
}

// NewPacking returns the packing of an architecture.
func NewPacking[T kernel.Float](a Architecture) Packing[T] {
	p := Packing[T]{Architecture: a, offsets: make([]int, a.Depth()+1)}
	for l := 1; l <= a.Depth(); l++ {
		p.offsets[l] = p.offsets[l-1] + a.Sizes[l]*kernel.WeightStride[T](a.Sizes[l-1]+1)
		if a.hasBatchNorm(l) {
			p.offsets[l] += kernel.Pad[T](a.Sizes[l])
		}
	}
	return p
}

// Zeros returns a packed vector of zeros.
func (p *Packing[T]) Zeros() []T { return kernel.Aligned[T](p.offsets[len(p.offsets)-1]) }

// view returns layer l's W, b or γ as a view of a packed vector.
func (p *Packing[T]) view(theta []T, kind ParamKind, l int) kernel.MatrixOf[T] {
	inputs := p.Sizes[l-1]
	stride := kernel.WeightStride[T](inputs + 1)
	m := kernel.MatrixOf[T]{Data: theta[p.offsets[l-1]:], Rows: p.Sizes[l], Cols: inputs, Stride: stride}
	switch kind {
	case Bias:
		m.Data = m.Data[inputs:]
		m.Cols = 1
	case Gamma:
		m.SetView(p.gamma(theta, l), p.Sizes[l], 1, 1)
	}
	return m
}

// gamma returns layer l's γ, padded, as a view of a packed vector.
func (p *Packing[T]) gamma(theta []T, l int) []T {
	return theta[p.offsets[l]-kernel.Pad[T](p.Sizes[l]) : p.offsets[l]]
}

// forEachRow calls visit with each row of the weights, and the same row in a packed vector.
func (p *Packing[T]) forEachRow(theta []T, w Weights, visit func(packed []T, row []float64)) {
	for parameter := range w.All {
		packed := p.view(theta, parameter.Kind, parameter.Layer)
		for i := range parameter.Rows {
			visit(packed.Row(i), parameter.Row(i))
		}
	}
}

// Pack copies weights into a new packed vector.
func (p *Packing[T]) Pack(w Weights) []T {
	theta := p.Zeros()
	p.forEachRow(theta, w, func(packed []T, row []float64) {
		for j, x := range row {
			packed[j] = roundToFinite[T](x)
		}
	})
	return theta
}

// roundToFinite rounds a weight to T. One that is too large for a float32 becomes the largest, so that weights stay finite.
func roundToFinite[T kernel.Float](x float64) T {
	if kernel.PrecisionOf[T]() == kernel.Float32 {
		x = max(-math.MaxFloat32, min(x, math.MaxFloat32))
	}
	return T(x)
}

// Unpack undoes [Packing.Pack].
func (p *Packing[T]) Unpack(theta []T) Weights {
	w := NewWeights(p.Architecture)
	p.forEachRow(theta, w, func(packed []T, row []float64) {
		for j, x := range packed {
			row[j] = float64(x)
		}
	})
	return w
}

// WeightMask returns a packed vector with x for every element of a W, and 0 for all else.
func (p *Packing[T]) WeightMask(x float64) []T {
	theta := p.Zeros()
	for l := 1; l <= p.Depth(); l++ {
		W := p.view(theta, Weight, l)
		for i := range W.Rows {
			fill(W.Row(i), T(x))
		}
	}
	return theta
}

// parameterIndices lists the indices of a packed vector that are not padding.
func (p *Packing[T]) parameterIndices() []int {
	ones := NewWeights(p.Architecture)
	fill(ones.Values, 1)
	var indices []int
	for i, x := range p.Pack(ones) {
		if x == 1 {
			indices = append(indices, i)
		}
	}
	return indices
}

// sumSquares is ΣW² over the layers from first to last. It may overflow.
func (p *Packing[T]) sumSquares(theta []T, first, last int) (sum float64) {
	for l := first; l <= last; l++ {
		W := p.view(theta, Weight, l)
		for i := range W.Rows {
			row := 0.0
			for _, w := range W.Row(i) {
				row += float64(float64(w) * float64(w))
			}
			sum += row
		}
	}
	return sum
}

// Norm is √ΣW² over the layers from first to last of a packed vector.
func (p *Packing[T]) Norm(theta []T, first, last int) float64 {
	if sum := p.sumSquares(theta, first, last); sum > 1e-200 && sum < 1e300 {
		return math.Sqrt(sum)
	}
	var rows [][]T // slower, but safe from overflow
	for l := first; l <= last; l++ {
		W := p.view(theta, Weight, l)
		for i := range W.Rows {
			rows = append(rows, W.Row(i))
		}
	}
	return kernel.Norm(rows...)
}
