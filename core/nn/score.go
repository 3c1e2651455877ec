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

// blockScore returns the current block's total loss and its number of correct predictions. It sums in float64.
func (n *NetworkOf[T]) blockScore() Score {
	losses := kernel.Widen(n.sampleLosses(), &n.wideLosses)
	weights := kernel.Widen(n.sampleWeights(), &n.wideWeights)
	return Score{
		Cost:     kernel.Of[float64](n.k.Of).Dot(losses, weights),
		Accuracy: n.countCorrect(),
		Clipped:  n.lossRemovedByClipping(losses, weights),
	}
}

// clipThresholds has, for each precision, a loss just under that of a clipped probability: 27.6 and 15.9.
var clipThresholds = [...]float64{
	kernel.Float64: math.Floor(10*MaxCrossEntropy(kernel.Float64)) / 10,
	kernel.Float32: math.Floor(10*MaxCrossEntropy(kernel.Float32)) / 10,
}

// MaxCrossEntropy is the loss of a sample whose probability is clipped.
func MaxCrossEntropy(p kernel.Precision) float64 { return -kernel.Log(p.ProbabilityClip()) }

// lossRemovedByClipping returns the weighted sum by which the block's unclipped losses exceed the given ones.
func (n *NetworkOf[T]) lossRemovedByClipping(losses, weights []float64) float64 {
	threshold := clipThresholds[kernel.PrecisionOf[T]()]
	if n.config.Head.Loss != CrossEntropy {
		return 0
	}
	if kernel.Of[float64](n.k.Of).Dot(losses, losses) < threshold*threshold { // then no loss is that large
		return 0
	}
	var Z *kernel.MatrixOf[T]
	removed := 0.0
	for j, loss := range losses[:n.block.Len()] {
		if loss <= threshold || math.IsNaN(loss) {
			continue
		}
		if Z == nil {
			Z = n.recomputeZ(len(n.layers))
		}
		unclipped := crossEntropyFromLogits(Z, j, n.block.Y[j])
		if !kernel.Finite(unclipped) {
			return math.Inf(1)
		}
		removed += float64(weights[j] * max(0, unclipped-loss))
	}
	return removed
}
