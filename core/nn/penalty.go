package nn

import (
	"math"

	"github.com/sweep/sweep/core/kernel"
)

// A Penalty is λ₂/2m·ΣW² + λ₁/m·Σ|W|, which leaves out biases and gains. A nil Penalty is none.
type Penalty struct {
	packing     Packing
	l1, l2, m   float64
	pull, decay []float64 // λ₁/m and λ₂/m for each weight, packed; nil if zero
}

// NewPenalty returns the penalty for m training examples.
func NewPenalty(packing Packing, l1, l2 float64, m int) *Penalty {
	if l1 == 0 && l2 == 0 {
		return nil
	}
	p := &Penalty{packing: packing, l1: l1, l2: l2, m: float64(m)}
	if l1 != 0 {
		p.pull = packing.OnWeights(l1 / p.m)
	}
	if l2 != 0 {
		p.decay = packing.OnWeights(l2 / p.m)
	}
	return p
}

// Value is what the penalty adds to the cost.
func (p *Penalty) Value(theta []float64) (value float64) {
	if p == nil {
		return 0
	}
	if p.decay != nil {
		value = float64(p.l2 / (2 * p.m) * p.packing.squares(theta, 1, p.packing.Depth()))
	}
	for i, pull := range p.pull {
		value += float64(pull * math.Abs(theta[i]))
	}
	return value
}

func (p *Penalty) addGradient(k kernel.Kernel, grad, theta []float64, from, to int) {
	if p != nil && p.decay != nil {
		k.AddDecay(grad[from:], theta[from:to], p.decay[from:])
	}
	if p != nil && p.pull != nil {
		k.AddSign(grad[from:], theta[from:to], p.pull[from:])
	}
}

// addDifference adds the two-sided difference of the penalty in θ[i] to that of the loss.
// It is in closed form, since a large penalty would round the loss's share away.
func (p *Penalty) addDifference(difference float64, i int, theta float64) float64 {
	if p != nil && p.decay != nil {
		difference = math.FMA(p.decay[i], theta, difference)
	}
	if p != nil && p.pull != nil {
		difference += math.Copysign(p.pull[i], theta)
	}
	return difference
}

// kinked reports whether the gradient check's nudge takes θ[i] across the corner of |W|.
func (p *Penalty) kinked(i int, theta float64) bool {
	return p != nil && p.pull != nil && p.pull[i] != 0 && math.Abs(theta) <= checkStep
}
