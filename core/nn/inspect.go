package nn

import (
	"iter"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
)

// A Block shows the forward pass on some adjacent samples. Layers count from 1.
// Its matrices are valid until the next block.
type Block struct {
	First, Len int
	n          *Network
}

// Inspect runs the forward pass on a set, block by block.
func (n *Network) Inspect(set *dataset.Set) iter.Seq[Block] {
	n.calibrate()
	return n.blocks(set, new(pass))
}

// inspectSlopes is like [Network.Inspect], for [Network.slope].
func (n *Network) inspectSlopes(set *dataset.Set) iter.Seq[Block] {
	n.calibrate()
	return n.blocks(set, &pass{keepsSlopes: true})
}

func (n *Network) blocks(set *dataset.Set, p *pass) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for first := 0; n.load(set, first, false); first += n.block.Len() {
			n.forward(p, first)
			if !yield(Block{first, n.block.Len(), n}) {
				return
			}
		}
	}
}

// A is the output of layer l; for the last layer, the probabilities.
func (b Block) A(l int) *kernel.Matrix { return &b.n.layers[l-1].A }

// slope is g′(Z) of hidden layer l.
func (n *Network) slope(l int) *kernel.Matrix { return &n.layers[l-1].dZ }

// Z computes the input of layer l's activation again, since the forward pass
// overwrites it. It is valid until the next call.
func (b Block) Z(l int) *kernel.Matrix { return b.n.z(l) }

func (n *Network) z(l int) *kernel.Matrix {
	layer, Z := &n.layers[l-1], &n.spare
	if cap(Z.Data) < len(layer.A.Data) {
		Z.Data = kernel.Aligned(len(layer.A.Data))
	}
	Z.View(Z.Data[:len(layer.A.Data)], layer.A.Rows, layer.A.Cols, layer.A.Stride)
	n.affine(Z, layer)
	return Z
}

// DeadUnits counts the hidden units whose slope is zero for every sample.
func (n *Network) DeadUnits(set *dataset.Set) (dead int) {
	alive := make([][]bool, len(n.layers)-1)
	for l := range alive {
		alive[l] = make([]bool, n.Sizes[l+1])
		dead += len(alive[l])
	}
	for range n.inspectSlopes(set) {
		for l := range alive {
			for i := range alive[l] {
				if !alive[l][i] && slices.ContainsFunc(n.slope(l+1).Row(i), func(slope float64) bool { return slope != 0 }) {
					alive[l][i] = true
					dead--
				}
			}
		}
		if dead == 0 {
			break
		}
	}
	return dead
}

// Saturated is the share of hidden outputs whose slope is under 1% of its peak.
func (n *Network) Saturated(set *dataset.Set) float64 {
	flat, all, threshold := 0, 0, 0.01*n.g.PeakSlope()
	for range n.inspectSlopes(set) {
		for l := 1; l < len(n.layers); l++ {
			slopes := n.slope(l)
			all += slopes.Rows * slopes.Cols
			for i := range slopes.Rows {
				for _, slope := range slopes.Row(i) {
					if slope < threshold {
						flat++
					}
				}
			}
		}
	}
	return float64(flat) / float64(all)
}
