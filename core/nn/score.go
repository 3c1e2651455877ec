package nn

import (
	"math"

	"github.com/sweep/sweep/core/kernel"
)

// A Score is the mean loss and the accuracy on a set.
type Score struct {
	Cost, Accuracy float64
	Clipped        float64 // what clipping took from Cost; at most the largest float64
}

func (s Score) per(m int) Score {
	return Score{s.Cost / float64(m), s.Accuracy / float64(m), min(s.Clipped/float64(m), math.MaxFloat64)}
}

func (s *Score) add(more Score) {
	s.Cost, s.Accuracy, s.Clipped = s.Cost+more.Cost, s.Accuracy+more.Accuracy, s.Clipped+more.Clipped
}

// score adds up the current block's losses and correct predictions.
func (n *Network) score() Score {
	ones, weights := n.block.Ones(), n.sampleWeights()
	loss, hit := n.scratch[0][:len(ones)], n.scratch[1][:len(ones)]
	n.head.each(n, loss)
	n.head.hits(n, hit)
	clear(loss[n.block.Len():]) // the padding may have overflowed where no sample has
	return Score{n.k.Dot(loss, weights), n.k.Dot(hit, ones), n.clipped(loss, weights)}
}

// clipped is by how much the block's exact losses exceed the given ones.
func (n *Network) clipped(loss, weights []float64) (excess float64) {
	ceiling := n.head.ceiling
	if n.head.exact == nil || n.k.Dot(loss, loss) < ceiling*ceiling { // a quick way to see that none is that large
		return 0
	}
	var Z *kernel.Matrix
	for j, clipped := range loss[:n.block.Len()] {
		if !(clipped > ceiling) {
			continue
		}
		if Z == nil {
			Z = n.z(len(n.layers))
		}
		exact := n.head.exact(Z, j, n.block.Y[j])
		if !kernel.Finite(exact) {
			return math.Inf(1)
		}
		excess += float64(weights[j] * max(0, exact-clipped))
	}
	return excess
}
