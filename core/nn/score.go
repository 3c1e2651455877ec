package nn

import (
	"math"

	"github.com/sweep/sweep/core/kernel"
)

// A Score is the mean loss and the accuracy on a set.
type Score struct {
	Cost, Accuracy float64
	Clipped        float64 // how much higher Cost would be without clipping; at most the largest float64
}

// mean divides a total over m samples by m.
func (s Score) mean(m int) Score {
	return Score{
		Cost:     s.Cost / float64(m),
		Accuracy: s.Accuracy / float64(m),
		Clipped:  min(s.Clipped/float64(m), math.MaxFloat64),
	}
}

func (s *Score) add(other Score) {
	s.Cost += other.Cost
	s.Accuracy += other.Accuracy
	s.Clipped += other.Clipped
}

// blockScore returns the current block's total loss and its number of correct predictions.
func (n *Network) blockScore() Score {
	ones := n.block.Ones()
	weights := n.sampleWeights()
	losses := n.losses[:len(ones)]
	correct := n.correct[:len(ones)]
	n.head.perSample(n, losses)
	n.head.markCorrect(n, correct)
	clear(losses[n.block.Len():]) // the padding may have overflowed where no sample has
	return Score{
		Cost:     n.k.Dot(losses, weights),
		Accuracy: n.k.Dot(correct, ones),
		Clipped:  n.lossRemovedByClipping(losses, weights),
	}
}

// lossRemovedByClipping returns the weighted sum by which the block's unclipped losses exceed the given ones.
func (n *Network) lossRemovedByClipping(losses, weights []float64) float64 {
	threshold := n.head.clipThreshold
	if n.head.unclipped == nil || n.k.Dot(losses, losses) < threshold*threshold { // then no loss is that large
		return 0
	}
	var Z *kernel.Matrix
	removed := 0.0
	for j, loss := range losses[:n.block.Len()] {
		if loss <= threshold || math.IsNaN(loss) {
			continue
		}
		if Z == nil {
			Z = n.recomputeZ(len(n.layers))
		}
		unclipped := n.head.unclipped(Z, j, n.block.Y[j])
		if !kernel.Finite(unclipped) {
			return math.Inf(1)
		}
		removed += float64(weights[j] * max(0, unclipped-loss))
	}
	return removed
}
