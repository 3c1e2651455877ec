package nn

import (
	"math"

	"sweep/core/kernel"
)

// A Penalty is λ/2m·ΣW², which leaves out the biases. A nil Penalty is none.
type Penalty struct {
	packing Packing
	halfL2  float64
	l2      []float64 // λ/m for each weight, packed
}

// NewPenalty returns the penalty for m training examples.
func NewPenalty(p Packing, l2 float64, m int) *Penalty {
	if l2 == 0 {
		return nil
	}
	return &Penalty{p, l2 / float64(2*m), p.OnWeights(l2 / float64(m))}
}

// Value is what the penalty adds to the cost.
func (p *Penalty) Value(theta []float64) float64 {
	if p == nil {
		return 0
	}
	return float64(p.halfL2 * p.packing.squares(theta, 1, p.packing.Depth()))
}

func (p *Penalty) addGradient(k kernel.Kernel, grad, theta []float64) {
	if p != nil {
		k.AddDecay(grad, theta, p.l2)
	}
}

// addDifference adds the two-sided difference of the penalty in θ[i], in closed form, to that of the loss.
func (p *Penalty) addDifference(ofLoss float64, i int, theta float64) float64 {
	if p == nil {
		return ofLoss
	}
	return math.FMA(p.l2[i], theta, ofLoss)
}
