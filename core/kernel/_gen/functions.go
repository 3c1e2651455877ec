package main

import "math"

// roundingShift is a number that, added to a small one, rounds that to an integer k and
// leaves k + the exponent's bias in the lowest bits, which toExponent turns into 2^k.
func (p *precision) roundingShift() float64 {
	return math.Ldexp(1.5, p.mantissaBits) + float64(p.exponentBias)
}

// ln2Low is ln 2 − ln2High.
func (p *precision) ln2Low() float64 {
	const ln2Rest = math.Ln2 - 0x1.62e42fep-1 // in a constant, so that no bit of ln 2 is lost
	return (0x1.62e42fep-1 - p.ln2High) + ln2Rest
}

func tanh(x value) value {
	if x.f.precision == single {
		return rationalTanh(x)
	}
	return reducedTanh(x)
}

// rationalTanh is x·p(x²)/q(x²), a minimax fit on |x| ≤ 8.2 with relative error 1e-8, which is enough for float32.
// Both are scaled so that p's last coefficient is 1, which saves a multiplication.
func rationalTanh(x value) value {
	const firstOne = 0x1.00fd52p+3 // the least x for which the result is 1; for none before is it more
	x = x.clamp(-firstOne, firstOne)
	x2 := fma(x, x, x.f.constant(0x1p-60)) // the constant changes no result, and keeps x² from being subnormal
	p := polynomial(x2, 1<<26, 9015722, 238870.6, 1455.0433, 1)
	q := polynomial(x2, 1<<26, 31385340, 1752808.4, 22756.06, 56.342022)
	return p.times(x).dividedBy(q)
}

// reducedTanh writes x = k·ln2/2 + r, takes tanh r ≈ p/q, and joins the two parts by the
// addition formula in one division: with s = 2^k,
//
//	tanh x = ((1+s)·p − (1−s)·q) / ((1+s)·q − (1−s)·p).
//
// p/q is a minimax fit on |r| ≤ ln2/4, with relative error 6e-18.
func reducedTanh(x value) value {
	f := x.f
	x = x.clamp(-20, 20) // from 19.1 on, tanh rounds to 1
	shifted := fma(x, f.constant(2/math.Ln2), f.constant(f.roundingShift()))
	r := fnma(shifted.minus(f.constant(f.roundingShift())), f.constant(math.Ln2/2), x)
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

// exp is eˣ, in float64. Beyond its two limits the result is 0 or +Inf.
func exp(x value) value {
	zero := x.f.constant(0)
	return ifLess(x, zero, expOfNegative(x.atMost(zero)), shiftedExp(x.clamp(0, 710), -64))
}

// expOfNegative is eˣ for x ≤ 0, which is all that training needs. In float32 it is 0 under e⁻³⁵ (6e-16):
// a confident softmax gives many smaller results, and their products would be subnormal.
func expOfNegative(x value) value {
	f := x.f
	if f.precision == single {
		least := f.constant(-35)
		return ifLess(x, least, f.constant(0), shiftedExp(x.atLeast(least), 0))
	}
	return shiftedExp(x.atLeast(f.constant(-746)), 64)
}

// splitExponent writes x = k·ln2 + r, and returns r and 2^(k+shift).
func splitExponent(x value, shift int) (r, power value) {
	f := x.f
	bias := f.constant(f.roundingShift() + float64(shift))
	shifted := fma(x, f.constant(1/math.Ln2), bias)
	k := shifted.minus(bias)
	return fnma(k, f.constant(f.ln2Low()), fnma(k, f.constant(f.ln2High), x)), shifted.toExponent()
}

// shiftedExp is 2^k·exp r. Near either end 2^k is no normal number, so a factor
// 2^shift moves to it from the fit's coefficients.
func shiftedExp(x value, shift int) value {
	r, power := splitExponent(x, shift)
	fit := tabulate(len(x.f.expFit), func(i int) float64 { return math.Ldexp(x.f.expFit[i], -shift) })
	return polynomial(r, fit...).times(power)
}

// expMinusOne is eˣ − 1 for x ≤ 0, as 2^k·(exp r − 1) + (2^k − 1), which stays accurate near zero.
func expMinusOne(x value) value {
	r, power := splitExponent(x.atLeast(x.f.constant(-40)), 0)
	return fma(polynomial(r, x.f.expFit[1:]...).times(r), power, power.minus(x.f.constant(1)))
}

// lnOfOnePlus is ln(1 + d) for 0 ≤ d ≤ 1, by the series of 2·atanh(s), where s = d/(2+d).
func lnOfOnePlus(d value) value {
	s := d.dividedBy(d.plus(d.f.constant(2)))
	return fnma(s, atanhSeriesTail(s, d, d.f.lnOfOnePlusTerms), d)
}

// atanhSeriesTail is what s multiplies in 2·atanh(s) = d − s·(d − ⅔s² − ⅖s⁴ − …). That form
// keeps the rounding of s out of the leading term.
func atanhSeriesTail(s, d value, terms int) value {
	s2 := s.times(s)
	return fnma(s2, polynomial(s2, tabulate(terms, func(n int) float64 { return 2 / float64(2*n+3) })...), d)
}

// ln extends lnOfNormal, in float64, to subnormal numbers, zero, infinity and negatives.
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
	unit := math.Ldexp(1, f.mantissaBits) // a number whose last bit is worth 1
	k := x.fromExponent().orBitsOf(unit).minus(f.constant(unit + float64(f.exponentBias))).minus(shift)
	mantissa := x.andBits(1<<f.mantissaBits - 1).orBitsOf(1)
	root2 := f.constant(math.Sqrt2)
	k = ifLess(mantissa, root2, k, k.plus(f.constant(1)))
	d := ifLess(mantissa, root2, mantissa, mantissa.times(f.constant(0.5))).minus(f.constant(1))
	s := d.dividedBy(d.plus(f.constant(2)))
	small := fnma(s, atanhSeriesTail(s, d, f.lnTerms), k.times(f.constant(f.ln2Low())))
	return fma(k, f.constant(f.ln2High), d.plus(small))
}

// normalDistribution returns Φ(z) and the density φ(z).
func normalDistribution(z value) (cumulative, density value) {
	f := z.f
	a := z.abs().atMost(f.constant(f.tailEnd))
	half := a.times(f.constant(-0.5))
	exponent := half.times(a)
	gaussian := expOfNegative(exponent)
	gaussian = fnma(gaussian, fnma(half, a, exponent), gaussian) // restores what rounding took from the exponent
	p := polynomial(a, f.tailNumerator...)
	q := polynomial(a, f.tailDenominator...)
	tail := p.dividedBy(q).times(gaussian)
	cumulative = ifLess(z, f.constant(0), tail, f.constant(1).minus(tail))
	density = gaussian.times(f.constant(1 / (math.Sqrt2 * math.SqrtPi)))
	return cumulative, density
}
