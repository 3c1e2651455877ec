package kernel

import "math"

// The routines in this file take padded vectors of equal length. To keep clear of
// slow subnormal numbers, decaying weights under 2⁻⁹⁰⁰ become zero.

// Scale sets x = factor·x.
func (k Kernel) Scale(x []float64, factor float64) { k.scale(first(x, len(x)), len(x), factor) }

// AddDecay sets grad += decay ⊙ w.
func (k Kernel) AddDecay(grad, w, decay []float64) {
	n := len(w)
	k.addDecay(first(grad, n), first(w, n), first(decay, n), n)
}

// AddSign sets grad += pull ⊙ sign(w).
func (k Kernel) AddSign(grad, w, pull []float64) {
	n := len(w)
	k.addSign(first(grad, n), first(w, n), first(pull, n), n)
}

// Shrink sets w = w ⊙ (1 − rate·decay).
func (k Kernel) Shrink(w, decay []float64, rate float64) {
	n := len(w)
	k.shrink(first(w, n), first(decay, n), n, rate)
}

// AllFinite reports whether x holds neither a NaN nor an infinity.
func (k Kernel) AllFinite(x []float64) bool {
	// No sum that either enters is finite. Eight sums at once hide their latency.
	var sums [8]float64
	part := len(x) / len(sums) &^ (Lanes - 1)
	if part > 0 {
		k.addMulT(&sums[0], first(x, len(x)), &x[0], 0, 0, part*wordBytes, 1, len(sums), part)
	}
	total := sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7]
	if rest := x[len(sums)*part:]; len(rest) > 0 {
		total += k.Dot(rest, rest)
	}
	if Finite(total) {
		return true
	}
	for _, v := range x { // the products may overflow where the numbers do not
		if !Finite(v) {
			return false
		}
	}
	return true
}

// Finite reports whether x is neither a NaN nor an infinity.
func Finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
