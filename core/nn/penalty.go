package nn

import (
	"math"

	"github.com/sweep/sweep/core/kernel"
)

// A Penalty is the L2 and L1 regularization λ₂/2m·ΣW² + λ₁/m·Σ|W|, which leaves out b and γ. The zero value is none.
type Penalty struct {
	L1, L2  float64
	Samples int // m, the size of the training set
}

// penaltyStrengths holds λ₁/m and λ₂/m for each weight, packed. A vector is nil if its λ is zero.
type penaltyStrengths[T kernel.Float] struct{ l1, l2 []T }

// preparePenalty makes the strengths, which a network that only predicts can do without.
func (n *NetworkOf[T]) preparePenalty() {
	if n.strengths != nil {
		return
	}
	n.strengths = new(penaltyStrengths[T])
	p := n.config.Penalty
	if p.L1 != 0 {
		n.strengths.l1 = n.WeightMask(p.L1 / float64(p.Samples))
	}
	if p.L2 != 0 {
		n.strengths.l2 = n.WeightMask(p.L2 / float64(p.Samples))
	}
}

// PenaltyValue is what the penalty adds to the cost.
func (n *NetworkOf[T]) PenaltyValue() (value float64) {
	n.preparePenalty()
	if p := n.config.Penalty; p.L2 != 0 {
		value = float64(p.L2 / (2 * float64(p.Samples)) * n.sumSquares(n.theta, 1, n.Depth()))
	}
	for i, strength := range n.strengths.l1 {
		value += float64(float64(strength) * math.Abs(float64(n.theta[i])))
	}
	return value
}

// addPenaltyGradient adds the penalty's gradient to grad, from one index up to another.
func (n *NetworkOf[T]) addPenaltyGradient(grad []T, from, to int) {
	if l2 := n.strengths.l2; l2 != nil {
		n.k.AddL2Gradient(grad[from:], n.theta[from:to], l2[from:])
	}
	if l1 := n.strengths.l1; l1 != nil {
		n.k.AddL1Gradient(grad[from:], n.theta[from:to], l1[from:])
	}
}

// addPenaltyDerivative adds the penalty's derivative by θ[i] to the loss's, for the gradient check.
// It is in closed form, since in a finite difference a large penalty would round the loss's part away.
func (n *NetworkOf[T]) addPenaltyDerivative(derivative float64, i int, theta float64) float64 {
	if l2 := n.strengths.l2; l2 != nil {
		derivative = math.FMA(float64(l2[i]), theta, derivative)
	}
	if l1 := n.strengths.l1; l1 != nil {
		derivative += math.Copysign(float64(l1[i]), theta)
	}
	return derivative
}

// nearPenaltyKink reports whether the gradient check's step takes θ[i] across 0, where the L1 penalty has no derivative.
func (n *NetworkOf[T]) nearPenaltyKink(i int, theta float64) bool {
	l1 := n.strengths.l1
	return l1 != nil && l1[i] != 0 && math.Abs(theta) <= checkEpsilon
}
