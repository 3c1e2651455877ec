package kernel

// The routines in this file take padded vectors of equal length. To keep clear of
// slow subnormal numbers, decaying weights under 2⁻⁹⁰⁰ (2⁻¹⁰⁰ in float32) become zero.

// Scale sets x = factor·x.
func (k Of[T]) Scale(x []T, factor T) {
	k.scale(vectorPointer(x, len(x)), len(x), factor)
}

// AddL2Gradient sets grad += strength ⊙ w.
func (k Of[T]) AddL2Gradient(grad, w, strength []T) {
	n := len(w)
	k.addL2Gradient(vectorPointer(grad, n), vectorPointer(w, n), vectorPointer(strength, n), n)
}

// AddL1Gradient sets grad += strength ⊙ sign(w).
func (k Of[T]) AddL1Gradient(grad, w, strength []T) {
	n := len(w)
	k.addL1Gradient(vectorPointer(grad, n), vectorPointer(w, n), vectorPointer(strength, n), n)
}

// DecayWeights sets w = w ⊙ (1 − rate·decay).
func (k Of[T]) DecayWeights(w, decay []T, rate T) {
	n := len(w)
	k.decayWeights(vectorPointer(w, n), vectorPointer(decay, n), n, rate)
}

// AllFinite reports whether x holds neither a NaN nor an infinity.
func (k Of[T]) AllFinite(x []T) bool {
	// A sum of products is not finite if one of its factors is not. Eight independent sums hide the latency.
	var sums [8]T
	part := len(x) / len(sums) &^ (Lanes[T]() - 1)
	if part > 0 {
		k.addMulT(&sums[0], vectorPointer(x, len(x)), &x[0], 0, 0, part*sizeOf[T](), 1, len(sums), part)
	}
	total := sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7]
	if rest := x[len(sums)*part:]; len(rest) > 0 {
		total += k.Dot(rest, rest)
	}
	if Finite(float64(total)) {
		return true
	}
	for _, v := range x { // the products may overflow where the numbers do not
		if !Finite(float64(v)) {
			return false
		}
	}
	return true
}
