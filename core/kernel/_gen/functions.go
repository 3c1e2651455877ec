package main

import "math"

const (
	// Adding roundingShift to a small number rounds it to an integer k and leaves
	// k + 1023 in the lowest bits, which toExponent turns into 2^k.
	roundingShift = 0x1.8p52 + 1023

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
	shifted := fma(x, f.constant(2/math.Ln2), f.constant(roundingShift))
	r := fnma(shifted.minus(f.constant(roundingShift)), f.constant(math.Ln2/2), x)
	r2 := r.times(r)
	p := polynomial(r2, 1, 0.11109935854921822, 0.0010574181192827123).times(r)
	q := polynomial(r2, 1, 0.44443269188254575, 0.0158683154153396)
	s := shifted.toExponent()
	sum, difference := s.plus(f.constant(1)), f.constant(1).minus(s)
	return fnma(difference, q, sum.times(p)).dividedBy(fnma(difference, p, sum.times(q)))
}

// sigmoid is the lecture's ½(1 + tanh(z/2)), which cannot overflow.
func sigmoid(z value) value {
	half := z.f.constant(0.5)
	return fma(tanh(z.times(half)), half, half)
}

// exp is eˣ. Beyond its two limits the result is 0 or +Inf.
func exp(x value) value {
	zero := x.f.constant(0)
	return ifLess(x, zero, expOfNegative(x.atMost(zero)), shiftedExp(x.clamp(0, 710), -64))
}

// expOfNegative is eˣ for x ≤ 0, which is all that training needs.
func expOfNegative(x value) value { return shiftedExp(x.atLeast(x.f.constant(-746)), 64) }

// expFit is a Chebyshev fit of exp r on |r| ≤ ln2/2, with relative error 2e-17.
var expFit = []float64{1, 1, 0.5000000000000001, 0.16666666666666669, 0.04166666666662413, 0.008333333333330062,
	0.0013888888917213717, 0.00019841269863053618, 2.4801521295954376e-05, 2.7557268459997064e-06,
	2.7620088445409746e-07, 2.510038549551032e-08}

// splitExponent writes x = k·ln2 + r, and returns r and 2^(k+shift).
func splitExponent(x value, shift int) (r, power value) {
	f := x.f
	bias := f.constant(roundingShift + float64(shift))
	shifted := fma(x, f.constant(1/math.Ln2), bias)
	k := shifted.minus(bias)
	return fnma(k, f.constant(ln2Low), fnma(k, f.constant(ln2High), x)), shifted.toExponent()
}

// shiftedExp is 2^k·exp r. Near either end 2^k is no normal number, so a factor
// 2^shift moves to it from the fit's coefficients.
func shiftedExp(x value, shift int) value {
	r, power := splitExponent(x, shift)
	fit := tabulate(len(expFit), func(i int) float64 { return math.Ldexp(expFit[i], -shift) })
	return polynomial(r, fit...).times(power)
}

// expMinusOne is eˣ − 1 for x ≤ 0, as 2^k·(exp r − 1) + (2^k − 1), which stays accurate near zero.
func expMinusOne(x value) value {
	r, power := splitExponent(x.atLeast(x.f.constant(-40)), 0)
	return fma(polynomial(r, expFit[1:]...).times(r), power, power.minus(x.f.constant(1)))
}

// lnOfOnePlus is ln(1 + d) for 0 ≤ d ≤ 1, by the series of 2·atanh(s), where s = d/(2+d).
func lnOfOnePlus(d value) value {
	s := d.dividedBy(d.plus(d.f.constant(2)))
	return fnma(s, atanhSeriesTail(s, d, 16), d)
}

// atanhSeriesTail is what s multiplies in 2·atanh(s) = d − s·(d − ⅔s² − ⅖s⁴ − …). That form
// keeps the rounding of s out of the leading term.
func atanhSeriesTail(s, d value, terms int) value {
	s2 := s.times(s)
	return fnma(s2, polynomial(s2, tabulate(terms, func(n int) float64 { return 2 / float64(2*n+3) })...), d)
}

// ln extends lnOfNormal to subnormal numbers, zero, infinity and negatives.
func ln(x value) value {
	f := x.f
	zero := f.constant(0)
	smallestNormal := f.constant(0x1p-1022)
	scaled := ifLess(x, smallestNormal, x.times(f.constant(0x1p54)), x)
	shift := ifLess(x, smallestNormal, f.constant(54), zero)
	y := lnOfNormal(scaled, shift)
	y = ifLess(x, f.constant(math.Inf(1)), y, x)
	y = ifLess(x, f.constant(math.SmallestNonzeroFloat64), f.constant(math.Inf(-1)), y)
	return ifLess(x, zero, f.constant(math.NaN()), y)
}

// lnOfNormal is ln(x / 2^shift) for a normal, not subnormal, x.
// It writes x = 2^k·(1+d) with 1+d within a factor
// √2 of 1, and sums the series of ln(1+d) = 2·atanh(s), where s = d/(2+d).
func lnOfNormal(x, shift value) value {
	f := x.f
	k := x.fromExponent().orBitsOf(0x1p52).minus(f.constant(0x1p52 + 1023)).minus(shift)
	mantissa := x.andBits(1<<52 - 1).orBitsOf(1)
	root2 := f.constant(math.Sqrt2)
	k = ifLess(mantissa, root2, k, k.plus(f.constant(1)))
	d := ifLess(mantissa, root2, mantissa, mantissa.times(f.constant(0.5))).minus(f.constant(1))
	s := d.dividedBy(d.plus(f.constant(2)))
	small := fnma(s, atanhSeriesTail(s, d, 10), k.times(f.constant(ln2Low)))
	return fma(k, f.constant(ln2High), d.plus(small))
}

// normalDistribution returns Φ(z) and the density φ(z). The tail Φ(−a) is exp(−a²/2) times a
// minimax rational fit on 0 ≤ a ≤ 40, with relative error 6e-17.
func normalDistribution(z value) (cumulative, density value) {
	f := z.f
	a := z.abs().atMost(f.constant(40))
	half := a.times(f.constant(-0.5))
	exponent := half.times(a)
	gaussian := expOfNegative(exponent)
	gaussian = fnma(gaussian, fnma(half, a, exponent), gaussian) // restores what rounding took from the exponent
	p := polynomial(a, 0.5, 0.7754921739517704, 0.5949355137810344, 0.2899634856659598, 0.09798047715821127,
		0.023707634184115315, 0.0041072466381953075, 0.0004929824153154132, 3.748392922738237e-05,
		1.3957377767061107e-06)
	q := polynomial(a, 1, 2.348868908706399, 2.563997265169055, 1.717227869061808, 0.7838206717307586,
		0.2557080472174319, 0.06065495304217736, 0.01038929882058408, 0.0012392222570840033,
		9.395827684369068e-05, 3.4985957750713145e-06)
	tail := p.dividedBy(q).times(gaussian)
	cumulative = ifLess(z, f.constant(0), tail, f.constant(1).minus(tail))
	density = gaussian.times(f.constant(1 / (math.Sqrt2 * math.SqrtPi)))
	return cumulative, density
}
