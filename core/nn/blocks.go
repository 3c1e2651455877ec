package nn

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
)

// New returns a network that uses a copy of the weights.
func New(k kernel.Kernel, d Config, w Weights) *Network {
	n := blank(k, d)
	for l, moments := range d.Moments {
		copy(n.layers[l].norm.Mean, moments.Mean)
		copy(n.layers[l].norm.variance, moments.Variance)
	}
	n.Use(n.Pack(w))
	return n
}

func blank(k kernel.Kernel, d Config) *Network {
	n := &Network{Packing: NewPacking(d.Architecture), g: d.G, head: d.Head, k: kernel.Multiplier{Kernel: k}, reference: d.Reference}
	n.layers, n.blockWidth = make([]layer, d.Depth()), blockWidth(d.Architecture)
	input := &n.block.X
	for l := range n.layers {
		layer, inputs := &n.layers[l], d.Sizes[l]+1
		layer.W = kernel.Matrix{Rows: d.Sizes[l+1], Cols: inputs, Stride: kernel.WeightStride(inputs)}
		layer.dW = layer.W
		layer.input, input = input, &layer.withOnes
		if d.normalises(l + 1) {
			layer.norm = newNorm(layer.W.Rows)
		}
	}
	n.allWide = !d.BatchNorm && !slices.ContainsFunc(d.Sizes[1:d.Depth()], func(units int) bool { return units < kernel.Lanes })
	return n
}

// Use makes a packed vector the weights, without copying it.
func (n *Network) Use(theta []float64) {
	n.theta, n.moments = theta, stale
	for l := range n.layers {
		n.layers[l].W.Data = theta[n.starts[l]:]
		if norm := n.layers[l].norm; norm != nil {
			norm.gamma = n.gains(theta, l+1)
		}
	}
}

// Theta returns the weights in use, packed.
func (n *Network) Theta() []float64 { return n.theta }

// sumInto makes a packed vector the sum that backward makes.
func (n *Network) sumInto(grad []float64) {
	for l := range n.layers {
		n.layers[l].dW.Data = grad[n.starts[l]:]
		if norm := n.layers[l].norm; norm != nil {
			norm.dGamma = n.gains(grad, l+1)
		}
	}
}

// blockWidth is how many samples go through at once. It decides the order of the
// sums in dW, so it must depend on the sizes alone. Widths are odd multiples of
// 32, which fill whole tiles and spread a matrix's rows over the cache.
func blockWidth(t Architecture) int {
	switch units := t.units(); {
	case units <= 12: // the lecture's 400 samples in one block
		return 416
	case units <= 44:
		return 224
	case units > 400 && t.Count() < 8*units: // wide but thin: A and dZ alone fill the cache
		return 32
	}
	return 96
}

// Bytes is about how much memory a network needs to take the gradient of a batch.
func Bytes(t Architecture, batch int) int {
	numbers, width := 0, 0
	if t.Depth() > 0 {
		width = blockWidth(t)
	}
	if t.BatchNorm {
		width = 2 * max(width, batch)
	}
	for l := 1; l <= t.Depth(); l++ {
		numbers += 2 * t.Sizes[l] * (kernel.WeightStride(t.Sizes[l-1]+1) + width)
	}
	return 8 * numbers
}

// load points the network at the block of samples from first on, if there are any.
func (n *Network) load(set *dataset.Set, first int, vectors bool) bool {
	m := set.Len() - first
	if !n.BatchNorm || n.moments != ofBatch { // which needs all samples at once
		m = min(m, n.blockWidth)
	}
	if m <= 0 || first > 0 && n.Interrupted != nil && n.Interrupted() {
		return false
	}
	if m != n.block.Len() || vectors != n.vectors {
		n.vectors = vectors
		n.reshape(m)
	}
	n.block.X.View(set.X.Data[first:], set.X.Rows, m, set.X.Stride)
	n.block.Y = set.Y[first:][:kernel.Pad(m)]
	return true
}

// clearPadding zeroes the columns that hold no samples, so that they add nothing to a sum.
func (n *Network) clearPadding(dZ *kernel.Matrix) {
	if dZ.Cols%kernel.Lanes == 0 {
		return
	}
	for i := range dZ.Rows {
		clear(dZ.PaddedRow(i)[dZ.Cols:])
	}
}

// reshape lays out each A and dZ for m samples with their rows adjacent, so that
// an activation function takes a whole layer in one call.
func (n *Network) reshape(m int) {
	stride := kernel.Pad(m)
	if stride > len(n.scratch[0]) {
		n.allocate(stride)
	}
	for l := range n.layers {
		layer, units := &n.layers[l], n.Sizes[l+1]
		data := layer.activations[units*(len(n.scratch[0])-stride):]
		layer.withOnes.View(data, units+1, m, stride)
		layer.A.View(data[:units*stride], units, m, stride)
		layer.dZ.View(layer.dZ.Data[:units*stride], units, m, stride)
		if norm := layer.norm; norm != nil {
			norm.U.View(norm.U.Data[:units*stride], units, m, stride)
		}
		if n.vectors && layer != n.output() {
			layer.withOnes.View(data[:kernel.Pad(units+1)], units+1, 1, 1)
			layer.A.View(data[:kernel.Pad(units)], units, 1, 1)
			layer.dZ.View(layer.dZ.Data[:kernel.Pad(units)], units, 1, 1)
			clear(layer.withOnes.Data)
		}
	}
}

// restoreOne puts back the one and the zeros that follow a vector A, which share its last lanes.
func (l *layer) restoreOne() {
	after := l.withOnes.Data[l.A.Rows:]
	for i := 1; i < len(l.A.Data)-l.A.Rows; i++ {
		after[i] = 0
	}
	after[0] = 1
}

func (n *Network) allocate(stride int) {
	free := kernel.Aligned((2*n.units() + n.Depth() + len(n.scratch)) * stride) // A, dZ and a row of ones for each layer
	take := func(rows int) (taken []float64) {
		taken, free = free[:rows*stride:rows*stride], free[rows*stride:]
		return taken
	}
	for l := range n.layers {
		layer, units := &n.layers[l], n.Sizes[l+1]
		layer.activations, layer.dZ.Data = take(units+1), take(units)
		if layer.norm != nil {
			layer.norm.U.Data = kernel.Aligned(units * stride)
		}
		for j := range stride {
			layer.activations[units*stride+j] = 1
		}
	}
	for i := range n.scratch {
		n.scratch[i] = take(1)
	}
}
