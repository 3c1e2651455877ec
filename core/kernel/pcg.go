package kernel

import "math"

// MaxPCGDraws is the most draws that one call of [Kernel.PCGUniform] makes.
const MaxPCGDraws = 128

// PCGJumps holds the jump-ahead constants of a PCG64 stream: j + 1 steps take its state s to aⱼ·s + cⱼ.
// They are split into 32-bit limbs from the lowest, except that c2 is the whole high word.
type PCGJumps struct{ a0, a1, a2, a3, c0, c1, c2 [MaxPCGDraws]float64 }

// limbs returns the two 32-bit halves of a word, each as the bits of a float64.
func limbs(word uint64) (low, high float64) {
	return math.Float64frombits(word << 32 >> 32), math.Float64frombits(word >> 32)
}

// Set stores aⱼ and cⱼ, each given as a high and a low word.
func (p *PCGJumps) Set(j int, aHigh, aLow, cHigh, cLow uint64) {
	p.a0[j], p.a1[j] = limbs(aLow)
	p.a2[j], p.a3[j] = limbs(aHigh)
	p.c0[j], p.c1[j] = limbs(cLow)
	p.c2[j] = math.Float64frombits(cHigh)
}

// HasVectorPCG reports whether [Kernel.PCGUniform] is faster than a plain loop.
func (k Kernel) HasVectorPCG() bool { return k == AVX2 || k == AVX512 }

// PCGUniform fills a padded vector with the uniform draws that follow a 128-bit state of PCG64.
func (k Kernel) PCGUniform(dst []float64, p *PCGJumps, stateHigh, stateLow uint64) {
	mustMatch(len(dst) <= MaxPCGDraws)
	s0, s1 := limbs(stateLow)
	s2, s3 := limbs(stateHigh)
	Of[float64](k).pcg(vectorPointer(dst, len(dst)), &p.a0[0], &p.a1[0], &p.a2[0], &p.a3[0], &p.c0[0], &p.c1[0], &p.c2[0],
		len(dst), s0, s1, s2, s3)
}
