package main

// pcgRoutine makes n uniform draws of PCG64 in the vector lanes: the state after j steps is
// aⱼ·s + cⱼ, modulo 2¹²⁸.
// Numbers come in 32-bit limbs from the lowest, except that c2 is the whole high word.
//
// It is for x86 alone. Two lanes do not make up for multiplying limb by limb.
func pcgRoutine() routine {
	arrays := []string{"dst", "a0", "a1", "a2", "a3", "c0", "c1", "c2"}
	state := []string{"s0", "s1", "s2", "s3"}
	r := elementwiseRoutine("pcg", arrays, state, func(f *formula) {
		times := func(a, s string) value { return apply(opMulHalves, f.load(a), f.scalar(s)) }
		plus := func(a, b value) value { return apply(opAddWords, a, b) }
		const lowHalf = 1<<32 - 1

		limb0 := plus(times("a0", "s0"), f.load("c0"))
		half := plus(plus(times("a0", "s1"), f.load("c1")), limb0.shifted(-32))
		limb1 := plus(times("a1", "s0"), half.andBits(lowHalf))
		low := apply(opOr, limb1.shifted(32), limb0.andBits(lowHalf))
		high := plus(plus(half.shifted(-32), limb1.shifted(-32)), f.load("c2"))
		high = plus(plus(plus(high, times("a1", "s1")), times("a2", "s0")), times("a0", "s2"))
		limb3 := plus(plus(plus(times("a3", "s0"), times("a2", "s1")), times("a1", "s2")), times("a0", "s3"))
		high = plus(high, limb3.shifted(32))
		word := apply(opRotateRight, apply(opXor, high, low), high.shifted(-58))

		// The top 53 bits over 2⁵³: 52 of them as the fraction of a 1, and the last as that of a 2⁻¹².
		top52 := word.shifted(-12).orBitsOf(1).minus(f.constant(1 + 0x1p-12))
		f.store("dst", top52.plus(word.andBits(1<<11).orBitsOf(0x1p-12)))
	})
	r.onlyX86 = true
	r.onlyFloat64 = true
	return r
}
