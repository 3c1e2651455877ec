package nn

import (
	"sweep/core/dataset"
	"sweep/core/kernel"
)

// New returns a network with a copy of the weights and g in its hidden layers.
func New(k kernel.Kernel, g kernel.Activation, w Weights) *Network {
	n := &Network{k: kernel.Multiplier{Kernel: k}, g: g, sizes: w.Sizes, layers: make([]layer, w.Depth()), blockWidth: blockWidth(w.Sizes)}
	total, input := 0, &n.block.X
	for l := range n.layers {
		layer, units, inputs := &n.layers[l], w.Sizes[l+1], w.Sizes[l]+1
		layer.W = kernel.Matrix{Rows: units, Cols: inputs, Stride: kernel.WeightStride(inputs)}
		layer.dW, layer.offset = layer.W, total
		layer.input, input = input, &layer.withOnes
		total += units * layer.W.Stride
	}
	n.Grad = kernel.Aligned(total)
	n.SwapTheta(kernel.Aligned(total))
	for l := range n.layers {
		layer, W, b := &n.layers[l], w.W(l+1), w.B(l+1)
		layer.dW.Data = n.Grad[layer.offset:]
		for i := range W.Rows {
			row := layer.W.Row(i)
			copy(row, W.Row(i))
			row[W.Cols] = b[i]
		}
	}
	return n
}

// blockWidth is how many samples go through at once. It decides the order of the
// sums in dW, so it must depend on the sizes alone. Widths are odd multiples of
// 32, which fill whole tiles and spread a matrix's rows over the cache.
func blockWidth(sizes []int) int {
	units := 0
	for _, n := range sizes[1:] {
		units += n
	}
	switch {
	case units <= 12: // the lecture's 400 samples in one block
		return 416
	case units <= 44:
		return 224
	case units > 400 && CountParameters(sizes) < 8*units: // wide but thin: A and dZ alone fill the cache
		return 32
	}
	return 96
}

// Bytes is about how much memory a network of these sizes needs to take a gradient.
func Bytes(sizes []int) int {
	numbers := 0
	for l := 1; l < len(sizes); l++ {
		numbers += 2 * sizes[l] * (kernel.WeightStride(sizes[l-1]+1) + blockWidth(sizes))
	}
	return 8 * numbers
}

// SwapTheta makes theta, laid out as Theta is, the weights, and returns the old ones.
func (n *Network) SwapTheta(theta []float64) (old []float64) {
	old, n.Theta = n.Theta, theta
	for l := range n.layers {
		n.layers[l].W.Data = theta[n.layers[l].offset:]
	}
	return old
}

// Weights returns a copy of the current weights.
func (n *Network) Weights() Weights { return n.Unpack(n.Theta) }

// Unpack copies a vector that is laid out as Theta is.
func (n *Network) Unpack(packed []float64) Weights {
	w := NewWeights(n.sizes)
	for l := range n.layers {
		source, W, b := n.layers[l].W, w.W(l+1), w.B(l+1)
		source.Data = packed[n.layers[l].offset:]
		for i := range W.Rows {
			copy(W.Row(i), source.Row(i))
			b[i] = source.Row(i)[W.Cols]
		}
	}
	return w
}

// Decay returns a vector laid out as Theta is, with rate for each weight and 0 for each bias.
func (n *Network) Decay(rate float64) []float64 {
	decay := kernel.Aligned(len(n.Theta))
	for _, layer := range n.layers {
		for i := range layer.W.Rows {
			for j := range layer.W.Cols - 1 {
				decay[layer.offset+i*layer.W.Stride+j] = rate
			}
		}
	}
	return decay
}

// load points the network at the block of samples from first on, if there are any.
func (n *Network) load(set *dataset.Set, first int) bool {
	m := min(n.blockWidth, set.Len()-first)
	if m <= 0 || first > 0 && n.Interrupted != nil && n.Interrupted() {
		return false
	}
	if m != n.block.Len() {
		n.reshape(m)
	}
	n.block.X.View(set.X.Data[first:], set.X.Rows, m, set.X.Stride)
	n.block.Y = set.Y[first:][:kernel.Pad(m)]
	return true
}

// reshape lays out each A and dZ for m samples with their rows adjacent, so that
// an activation function takes a whole layer in one call.
func (n *Network) reshape(m int) {
	stride := kernel.Pad(m)
	if stride > len(n.scratch[0]) {
		n.allocate(stride)
	}
	for l := range n.layers {
		layer, units := &n.layers[l], n.sizes[l+1]
		data := layer.activations[units*(len(n.scratch[0])-stride):]
		layer.withOnes.View(data, units+1, m, stride)
		layer.A.View(data[:units*stride], units, m, stride)
		layer.dZ.View(layer.dZ.Data[:units*stride], units, m, stride)
	}
}

func (n *Network) allocate(stride int) {
	total := len(n.scratch)
	for _, units := range n.sizes[1:] {
		total += 2*units + 1
	}
	free := kernel.Aligned(total * stride)
	take := func(rows int) (taken []float64) {
		taken, free = free[:rows*stride:rows*stride], free[rows*stride:]
		return taken
	}
	for l := range n.layers {
		layer, units := &n.layers[l], n.sizes[l+1]
		layer.activations, layer.dZ.Data = take(units+1), take(units)
		for j := range stride {
			layer.activations[units*stride+j] = 1
		}
	}
	for i := range n.scratch {
		n.scratch[i] = take(1)
	}
}
