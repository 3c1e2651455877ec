package nn

import (
	"math"

	"github.com/sweep/sweep/core/kernel"
)

// A Packing lays all parameters out in one vector θ, as the kernels want them: each W
// with its b as a last column, and its rows padded with zeros. Any γ follows its W.
// A gradient is packed alike.
type Packing struct {
	Architecture
	offsets []int // the index in θ at which each layer starts, and then the length of θ
}

// NewPacking returns the packing of an architecture.
func NewPacking(a Architecture) Packing {
	p := Packing{Architecture: a, offsets: make([]int, a.Depth()+1)}
	for l := 1; l <= a.Depth(); l++ {
		p.offsets[l] = p.offsets[l-1] + a.Sizes[l]*kernel.WeightStride(a.Sizes[l-1]+1)
		if a.hasBatchNorm(l) {
			p.offsets[l] += kernel.Pad(a.Sizes[l])
		}
	}
	return p
}

// Zeros returns a packed vector of zeros.
func (p *Packing) Zeros() []float64 { return kernel.Aligned(p.offsets[len(p.offsets)-1]) }

// view returns layer l's W, b or γ as a view of a packed vector.
func (p *Packing) view(theta []float64, kind ParamKind, l int) kernel.Matrix {
	inputs := p.Sizes[l-1]
	stride := kernel.WeightStride(inputs + 1)
	m := kernel.Matrix{Data: theta[p.offsets[l-1]:], Rows: p.Sizes[l], Cols: inputs, Stride: stride}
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
func (p *Packing) gamma(theta []float64, l int) []float64 {
	return theta[p.offsets[l]-kernel.Pad(p.Sizes[l]) : p.offsets[l]]
}

// forEachRow calls visit with each row of the weights, and the same row in a packed vector.
func (p *Packing) forEachRow(theta []float64, w Weights, visit func(packed, row []float64)) {
	for parameter := range w.All {
		packed := p.view(theta, parameter.Kind, parameter.Layer)
		for i := range parameter.Rows {
			visit(packed.Row(i), parameter.Row(i))
		}
	}
}

// Pack copies weights into a new packed vector.
func (p *Packing) Pack(w Weights) []float64 {
	theta := p.Zeros()
	p.forEachRow(theta, w, func(packed, row []float64) { copy(packed, row) })
	return theta
}

// Unpack undoes [Packing.Pack].
func (p *Packing) Unpack(theta []float64) Weights {
	w := NewWeights(p.Architecture)
	p.forEachRow(theta, w, func(packed, row []float64) { copy(row, packed) })
	return w
}

// WeightMask returns a packed vector with x for every element of a W, and 0 for all else.
func (p *Packing) WeightMask(x float64) []float64 {
	theta := p.Zeros()
	for l := 1; l <= p.Depth(); l++ {
		W := p.view(theta, Weight, l)
		for i := range W.Rows {
			fill(W.Row(i), x)
		}
	}
	return theta
}

// parameterIndices lists the indices of a packed vector that are not padding.
func (p *Packing) parameterIndices() []int {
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
func (p *Packing) sumSquares(theta []float64, first, last int) (sum float64) {
	for l := first; l <= last; l++ {
		W := p.view(theta, Weight, l)
		for i := range W.Rows {
			row := 0.0
			for _, w := range W.Row(i) {
				row += float64(w * w)
			}
			sum += row
		}
	}
	return sum
}

// Norm is √ΣW² over the layers from first to last of a packed vector.
func (p *Packing) Norm(theta []float64, first, last int) float64 {
	if sum := p.sumSquares(theta, first, last); sum > 1e-200 && sum < 1e300 {
		return math.Sqrt(sum)
	}
	var rows [][]float64 // slower, but safe from overflow
	for l := first; l <= last; l++ {
		W := p.view(theta, Weight, l)
		for i := range W.Rows {
			rows = append(rows, W.Row(i))
		}
	}
	return kernel.Norm(rows...)
}
