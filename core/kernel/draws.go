package kernel

import "math"

// Leaps holds the constants for PCG64's next draws: j + 1 steps take its state s to aⱼ·s + cⱼ.
type Leaps struct{ a0, a1, a2, a3, c0, c1, c2 [MostLeaps]float64 }

// MostLeaps is how many draws [Kernel.Draw] makes at once.
const MostLeaps = 128

func limbs(word uint64) (low, high float64) {
	return math.Float64frombits(word << 32 >> 32), math.Float64frombits(word >> 32)
}

// Set gives aⱼ and cⱼ, each as a high and a low word.
func (l *Leaps) Set(j int, aHigh, aLow, cHigh, cLow uint64) {
	l.a0[j], l.a1[j] = limbs(aLow)
	l.a2[j], l.a3[j] = limbs(aHigh)
	l.c0[j], l.c1[j] = limbs(cLow)
	l.c2[j] = math.Float64frombits(cHigh)
}

// Draws reports whether [Kernel.Draw] is faster than a plain loop.
func (k Kernel) Draws() bool { return k == AVX2 || k == AVX512 }

// Draw fills a padded vector with the uniform draws that follow a state.
func (k Kernel) Draw(dst []float64, l *Leaps, high, low uint64) {
	mustMatch(len(dst) <= MostLeaps)
	s0, s1 := limbs(low)
	s2, s3 := limbs(high)
	k.pcg(first(dst, len(dst)), &l.a0[0], &l.a1[0], &l.a2[0], &l.a3[0], &l.c0[0], &l.c1[0], &l.c2[0], len(dst), s0, s1, s2, s3)
}
