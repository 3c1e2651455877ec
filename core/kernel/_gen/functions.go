package main

import "math"

const (
	// Adding rounder to a small number rounds it to an integer k and leaves
	// k + 1023 in the lowest bits, which toExponent turns into 2^k.
	rounder = 0x1.8p52 + 1023

	// ln2High has few enough bits that its product with any exponent is exact.
	ln2High = 0x1.62e42fep-1
	ln2Low  = math.Ln2 - ln2High
)

// tanh writes x = k·ln2/2 + r, takes tanh r ≈ p/q, and joins the two parts by the
// addition formula in one division: with s = 2^k,
//
//	tanh x = ((1+s)·p − (1−s)·q) / ((1+s)·q − (1−s)·p).
//
// p/q is a minimax fit on |r| ≤ ln2/4, with relative error 6e-18.
func tanh(x value) value {
	f := x.f
	x = x.clamp(-20, 20) // from 19.1 on, tanh rounds to 1
	shifted := fma(x, f.num(2/math.Ln2), f.num(rounder))
	r := fnma(shifted.minus(f.num(rounder)), f.num(math.Ln2/2), x)
	r2 := r.times(r)
	p := polynomial(r2, 1, 0.11109935854921822, 0.0010574181192827123).times(r)
	q := polynomial(r2, 1, 0.44443269188254575, 0.0158683154153396)
	s := shifted.toExponent()
	sum, difference := s.plus(f.num(1)), f.num(1).minus(s)
	return fnma(difference, q, sum.times(p)).over(fnma(difference, p, sum.times(q)))
}

// sigmoid is the lecture's ½(1 + tanh(z/2)), which cannot overflow.
func sigmoid(z value) value {
	half := z.f.num(0.5)
	return fma(tanh(z.times(half)), half, half)
}

// exp is eˣ. Beyond its two limits the result is 0 or +Inf.
func exp(x value) value {
	zero := x.f.num(0)
	return ifLess(x, zero, expOfNegative(x.atMost(zero)), shiftedExp(x.clamp(0, 710), -64))
}

// expOfNegative is eˣ for x ≤ 0, which is all that training needs.
func expOfNegative(x value) value { return shiftedExp(x.atLeast(x.f.num(-746)), 64) }

// expFit is a Chebyshev fit of exp r on |r| ≤ ln2/2, with relative error 2e-17.
var expFit = []float64{1, 1, 0.5000000000000001, 0.16666666666666669, 0.04166666666662413, 0.008333333333330062,
	0.0013888888917213717, 0.00019841269863053618, 2.4801521295954376e-05, 2.7557268459997064e-06,
	2.7620088445409746e-07, 2.510038549551032e-08}

// splitExponent writes x = k·ln2 + r, and returns r and 2^(k+shift).
func splitExponent(x value, shift int) (r, power value) {
	f := x.f
	bias := f.num(rounder + float64(shift))
	shifted := fma(x, f.num(1/math.Ln2), bias)
	k := shifted.minus(bias)
	return fnma(k, f.num(ln2Low), fnma(k, f.num(ln2High), x)), shifted.toExponent()
}

// shiftedExp is 2^k·exp r. Near either end 2^k is no normal number, so a factor
// 2^shift moves to it from the fit's coefficients.
func shiftedExp(x value, shift int) value {
	r, power := splitExponent(x, shift)
	fit := makeEach(len(expFit), func(i int) float64 { return math.Ldexp(expFit[i], -shift) })
	return polynomial(r, fit...).times(power)
}

// expMinusOne is eˣ − 1 for x ≤ 0, as 2^k·(exp r − 1) + (2^k − 1), which stays accurate near zero.
func expMinusOne(x value) value {
	r, power := splitExponent(x.atLeast(x.f.num(-40)), 0)
	return fma(polynomial(r, expFit[1:]...).times(r), power, power.minus(x.f.num(1)))
}

// lnOfOnePlus is ln(1 + d) for 0 ≤ d ≤ 1, by the series of 2·atanh(s), where s = d/(2+d).
func lnOfOnePlus(d value) value {
	s := d.over(d.plus(d.f.num(2)))
	return fnma(s, atanhRest(s, d, 16), d)
}

// atanhRest is what s multiplies in 2·atanh(s) = d − s·(d − ⅔s² − ⅖s⁴ − …). That form
// keeps the rounding of s out of the leading term.
func atanhRest(s, d value, terms int) value {
	s2 := s.times(s)
	return fnma(s2, polynomial(s2, makeEach(terms, func(n int) float64 { return 2 / float64(2*n+3) })...), d)
}

// ln extends lnOfNormal to subnormal numbers, zero, infinity and negatives.
func ln(x value) value {
	f := x.f
	zero, smallestNormal := f.num(0), f.num(0x1p-1022)
	y := lnOfNormal(ifLess(x, smallestNormal, x.times(f.num(0x1p54)), x), ifLess(x, smallestNormal, f.num(54), zero))
	y = ifLess(x, f.num(math.Inf(1)), y, x)
	y = ifLess(x, f.num(math.SmallestNonzeroFloat64), f.num(math.Inf(-1)), y)
	return ifLess(x, zero, f.num(math.NaN()), y)
}

// lnOfNormal is ln(x / 2^shift). It writes x = 2^k·(1+d) with 1+d within a factor
// √2 of 1, and sums the series of ln(1+d) = 2·atanh(s), where s = d/(2+d).
func lnOfNormal(x, shift value) value {
	f := x.f
	k := x.fromExponent().withBitsOf(0x1p52).minus(f.num(0x1p52 + 1023)).minus(shift)
	mantissa, root2 := x.keepBits(1<<52-1).withBitsOf(1), f.num(math.Sqrt2)
	k = ifLess(mantissa, root2, k, k.plus(f.num(1)))
	d := ifLess(mantissa, root2, mantissa, mantissa.times(f.num(0.5))).minus(f.num(1))
	s := d.over(d.plus(f.num(2)))
	small := fnma(s, atanhRest(s, d, 10), k.times(f.num(ln2Low)))
	return fma(k, f.num(ln2High), d.plus(small))
}

// normal returns Φ(z) and the density φ(z). The tail Φ(−a) is exp(−a²/2) times a
// minimax rational fit on 0 ≤ a ≤ 40, with relative error 6e-17.
func normal(z value) (cumulative, density value) {
	f := z.f
	a := z.abs().atMost(f.num(40))
	half := a.times(f.num(-0.5))
	exponent := half.times(a)
	bell := expOfNegative(exponent)
	bell = fnma(bell, fnma(half, a, exponent), bell) // restores what rounding took from the exponent
	p := polynomial(a, 0.5, 0.7754921739517704, 0.5949355137810344, 0.2899634856659598, 0.09798047715821127,
		0.023707634184115315, 0.0041072466381953075, 0.0004929824153154132, 3.748392922738237e-05,
		1.3957377767061107e-06)
	q := polynomial(a, 1, 2.348868908706399, 2.563997265169055, 1.717227869061808, 0.7838206717307586,
		0.2557080472174319, 0.06065495304217736, 0.01038929882058408, 0.0012392222570840033,
		9.395827684369068e-05, 3.4985957750713145e-06)
	tail := p.over(q).times(bell)
	return ifLess(z, f.num(0), tail, f.num(1).minus(tail)), bell.times(f.num(1 / (math.Sqrt2 * math.SqrtPi)))
}
