package nn

import (
	"iter"
	"slices"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/labelled"
)

// A Block gives access to the forward pass on Len consecutive samples of a set, from index First on.
// Layers count from 1. Its matrices are valid until the next block.
type Block struct {
	First, Len int
	network    *Network
}

// Inspect runs the forward pass on a set, and yields each block.
func (n *Network) Inspect(set *labelled.Set) iter.Seq[Block] {
	n.useReferenceStats()
	return n.forwardBlocks(set, new(pass))
}

// inspectWithSlopes is [Network.Inspect], and stores g′(Z) of each hidden layer too.
func (n *Network) inspectWithSlopes(set *labelled.Set) iter.Seq[Block] {
	n.useReferenceStats()
	return n.forwardBlocks(set, &pass{storesSlopes: true})
}

// forwardBlocks is [Network.Inspect] with whichever statistics batch norm is now using.
func (n *Network) forwardBlocks(set *labelled.Set, p *pass) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for start := 0; n.loadBlock(set, start, false); start += n.block.Len() {
			n.forward(p)
			if !yield(Block{First: start, Len: n.block.Len(), network: n}) {
				return
			}
		}
	}
}

// A returns the activations of layer l; for the last layer, the network's output.
func (b Block) A(l int) *kernel.Matrix { return &b.network.layer(l).A }

// Z returns the pre-activations of layer l. They are valid until the next call.
func (b Block) Z(l int) *kernel.Matrix { return b.network.recomputeZ(l) }

// recomputeZ computes layer l's Z again, since the forward pass overwrites it with A. It is valid until the next call.
func (n *Network) recomputeZ(l int) *kernel.Matrix {
	layer := n.layer(l)
	A, Z := &layer.A, &n.recomputedZ
	if cap(Z.Data) < len(A.Data) {
		Z.Data = kernel.Aligned(len(A.Data))
	}
	Z.SetView(Z.Data[:len(A.Data)], A.Rows, A.Cols, A.Stride)
	n.affine(Z, layer)
	return Z
}

// DeadUnits counts the hidden units whose slope g′(z) is zero for every sample.
func (n *Network) DeadUnits(set *labelled.Set) int {
	dead := 0
	alive := make([][]bool, len(n.layers)) // by layer and unit
	for l := 1; l < len(n.layers); l++ {
		alive[l] = make([]bool, n.Sizes[l])
		dead += n.Sizes[l]
	}
	nonzero := func(slope float64) bool { return slope != 0 }
	for range n.inspectWithSlopes(set) {
		for l := 1; l < len(n.layers); l++ {
			for i := range alive[l] {
				if !alive[l][i] && slices.ContainsFunc(n.layer(l).slope().Row(i), nonzero) {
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

// Saturated returns the fraction of hidden activations whose slope g′(z) is under 1% of its peak.
func (n *Network) Saturated(set *labelled.Set) float64 {
	threshold := 0.01 * n.g.PeakSlope()
	saturated, total := 0, 0
	for range n.inspectWithSlopes(set) {
		for l := 1; l < len(n.layers); l++ {
			slopes := n.layer(l).slope()
			total += slopes.Rows * slopes.Cols
			for i := range slopes.Rows {
				for _, slope := range slopes.Row(i) {
					if slope < threshold {
						saturated++
					}
				}
			}
		}
	}
	return float64(saturated) / float64(total)
}
