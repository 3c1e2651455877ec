package nn

import (
	"math"

	"github.com/sweep/sweep/core/kernel"
)

// A Penalty is the L2 and L1 regularization λ₂/2m·ΣW² + λ₁/m·Σ|W|, which leaves out b and γ.
// A nil Penalty is none.
type Penalty struct {
	packing                Packing
	l1, l2, m              float64
	l1Strength, l2Strength []float64 // λ₁/m and λ₂/m for each weight, packed; nil if zero
}

// NewPenalty returns the penalty for m training samples, or nil if l1 and l2 are zero.
func NewPenalty(packing Packing, l1, l2 float64, m int) *Penalty {
	if l1 == 0 && l2 == 0 {
		return nil
	}
	p := &Penalty{packing: packing, l1: l1, l2: l2, m: float64(m)}
	if l1 != 0 {
		p.l1Strength = packing.WeightMask(l1 / p.m)
	}
	if l2 != 0 {
		p.l2Strength = packing.WeightMask(l2 / p.m)
	}
	return p
}

// Value is what the penalty adds to the cost.
func (p *Penalty) Value(theta []float64) (value float64) {
	if p == nil {
		return 0
	}
	if p.l2Strength != nil {
		value = float64(p.l2 / (2 * p.m) * p.packing.sumSquares(theta, 1, p.packing.Depth()))
	}
	for i, strength := range p.l1Strength {
		value += float64(strength * math.Abs(theta[i]))
	}
	return value
}

// addGradient adds the penalty's gradient to grad, from one index up to another.
func (p *Penalty) addGradient(k kernel.Kernel, grad, theta []float64, from, to int) {
	if p != nil && p.l2Strength != nil {
		k.AddL2Gradient(grad[from:], theta[from:to], p.l2Strength[from:])
	}
	if p != nil && p.l1Strength != nil {
		k.AddL1Gradient(grad[from:], theta[from:to], p.l1Strength[from:])
	}
}

// addDerivative adds the penalty's derivative by θ[i] to the loss's, for the gradient check.
// It is in closed form, since in a finite difference a large penalty would round the loss's part away.
func (p *Penalty) addDerivative(derivative float64, i int, theta float64) float64 {
	if p != nil && p.l2Strength != nil {
		derivative = math.FMA(p.l2Strength[i], theta, derivative)
	}
	if p != nil && p.l1Strength != nil {
		derivative += math.Copysign(p.l1Strength[i], theta)
	}
	return derivative
}

// nearKink reports whether the gradient check's step takes θ[i] across 0, where the L1 penalty has no derivative.
func (p *Penalty) nearKink(i int, theta float64) bool {
	return p != nil && p.l1Strength != nil && p.l1Strength[i] != 0 && math.Abs(theta) <= checkEpsilon
}
