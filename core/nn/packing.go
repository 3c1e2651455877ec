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
	starts []int // of each layer, and then the end
}

// NewPacking returns the packing of a layout.
func NewPacking(t Architecture) Packing {
	p := Packing{t, make([]int, t.Depth()+1)}
	for l := 1; l <= t.Depth(); l++ {
		p.starts[l] = p.starts[l-1] + t.Sizes[l]*kernel.WeightStride(t.Sizes[l-1]+1)
		if t.normalises(l) {
			p.starts[l] += kernel.Pad(t.Sizes[l])
		}
	}
	return p
}

// Zeros returns a new packed vector.
func (p *Packing) Zeros() []float64 { return kernel.Aligned(p.starts[len(p.starts)-1]) }

// view finds a parameter in a packed vector.
func (p *Packing) view(theta []float64, role ParamKind, l int) kernel.Matrix {
	inputs := p.Sizes[l-1]
	m := kernel.Matrix{Data: theta[p.starts[l-1]:], Rows: p.Sizes[l], Cols: inputs, Stride: kernel.WeightStride(inputs + 1)}
	switch role {
	case Bias:
		m.Data, m.Cols = m.Data[inputs:], 1
	case Gamma:
		m.Data, m.Cols, m.Stride = p.gains(theta, l), 1, 1
	}
	return m
}

func (p *Packing) gains(theta []float64, l int) []float64 {
	return theta[p.starts[l]-kernel.Pad(p.Sizes[l]) : p.starts[l]]
}

// eachRow pairs the rows of the weights with their places in a packed vector.
func (p *Packing) eachRow(theta []float64, w Weights, visit func(packed, row []float64)) {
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
	p.eachRow(theta, w, func(packed, row []float64) { copy(packed, row) })
	return theta
}

// Unpack undoes [Packing.Pack].
func (p *Packing) Unpack(theta []float64) Weights {
	w := NewWeights(p.Architecture)
	p.eachRow(theta, w, func(packed, row []float64) { copy(row, packed) })
	return w
}

// OnWeights returns a packed vector with x for every element of a W, and 0 for all else.
func (p *Packing) OnWeights(x float64) []float64 {
	theta := p.Zeros()
	for l := 1; l <= p.Depth(); l++ {
		W := p.view(theta, Weight, l)
		for i := range W.Rows {
			row := W.Row(i)
			for j := range row {
				row[j] = x
			}
		}
	}
	return theta
}

// squares is ΣW² over some layers. It may overflow.
func (p *Packing) squares(theta []float64, first, last int) (sum float64) {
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

// Norm is √ΣW² over some layers of a packed vector.
func (p *Packing) Norm(theta []float64, first, last int) float64 {
	if squares := p.squares(theta, first, last); squares > 1e-200 && squares < 1e300 {
		return math.Sqrt(squares)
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
