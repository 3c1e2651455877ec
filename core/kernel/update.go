package kernel

import "math"

// The routines in this file take padded vectors of equal length. To keep clear of
// slow subnormal numbers, decaying weights under 2⁻⁹⁰⁰ become zero.

// Scale sets x = factor·x.
func (k Kernel) Scale(x []float64, factor float64) {
	k.scale(vectorPointer(x, len(x)), len(x), factor)
}

// AddL2Gradient sets grad += strength ⊙ w.
func (k Kernel) AddL2Gradient(grad, w, strength []float64) {
	n := len(w)
	k.addL2Gradient(vectorPointer(grad, n), vectorPointer(w, n), vectorPointer(strength, n), n)
}

// AddL1Gradient sets grad += strength ⊙ sign(w).
func (k Kernel) AddL1Gradient(grad, w, strength []float64) {
	n := len(w)
	k.addL1Gradient(vectorPointer(grad, n), vectorPointer(w, n), vectorPointer(strength, n), n)
}

// DecayWeights sets w = w ⊙ (1 − rate·decay).
func (k Kernel) DecayWeights(w, decay []float64, rate float64) {
	n := len(w)
	k.decayWeights(vectorPointer(w, n), vectorPointer(decay, n), n, rate)
}

// AllFinite reports whether x holds neither a NaN nor an infinity.
func (k Kernel) AllFinite(x []float64) bool {
	// A sum of products is not finite if one of its factors is not. Eight independent sums hide the latency.
	var sums [8]float64
	part := len(x) / len(sums) &^ (Lanes - 1)
	if part > 0 {
		k.addMulT(&sums[0], vectorPointer(x, len(x)), &x[0], 0, 0, part*wordBytes, 1, len(sums), part)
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
