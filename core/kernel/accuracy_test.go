package kernel

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

const precision = 200

func exact(x float64) *big.Float     { return new(big.Float).SetPrec(precision).SetFloat64(x) }
func add(a, b *big.Float) *big.Float { return new(big.Float).Add(a, b) }
func sub(a, b *big.Float) *big.Float { return new(big.Float).Sub(a, b) }
func mul(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }
func quo(a, b *big.Float) *big.Float { return new(big.Float).Quo(a, b) }

// exactExpm1 sums the series at x/2²⁰, and doubles back with e²ˣ − 1 = (eˣ − 1)(eˣ + 1).
func exactExpm1(x *big.Float) *big.Float {
	small := mul(x, exact(0x1p-20))
	total, term := small, small
	for n := 2.0; n < 16; n++ {
		term = quo(mul(term, small), exact(n))
		total = add(total, term)
	}
	for range 20 {
		total = mul(total, add(total, exact(2)))
	}
	return total
}

func exactExp(x *big.Float) *big.Float {
	if x.Sign() < 0 {
		return quo(exact(1), exactExp(new(big.Float).Neg(x)))
	}
	return add(exactExpm1(x), exact(1))
}

func exactTanh(x *big.Float) *big.Float {
	e := exactExpm1(mul(x, exact(2)))
	return quo(e, add(e, exact(2)))
}

func exactSigmoid(z float64) *big.Float { return quo(exact(1), add(exact(1), exactExp(exact(-z)))) }

func exactLog(x float64) *big.Float {
	fraction, exponent := math.Frexp(x)
	y := exact(math.Log(fraction) + float64(exponent)*math.Ln2)
	for range 2 { // Newton's method
		y = add(y, sub(quo(exact(x), exactExp(y)), exact(1)))
	}
	return y
}

var rootTwoPi = new(big.Float).SetPrec(precision).Sqrt(mul(exact(4), halfPi()))

// exactNormal returns Φ and φ: by the series near the middle, and by Laplace's continued fraction in the tails.
func exactNormal(z float64) (cumulative, density *big.Float) {
	density = quo(exactExp(mul(exact(z), exact(-z/2))), rootTwoPi)
	if a := math.Abs(z); a > 5 {
		fraction := exact(a)
		for n := 100.0; n > 0; n-- {
			fraction = add(exact(a), quo(exact(n), fraction))
		}
		if z < 0 {
			return quo(density, fraction), density
		}
		return sub(exact(1), quo(density, fraction)), density
	}
	total, term := exact(z), exact(z)
	for n := 3.0; n < 220; n += 2 {
		term = quo(mul(term, mul(exact(z), exact(z))), exact(n))
		total = add(total, term)
	}
	return add(exact(0.5), mul(density, total)), density
}

func exactGELUTanh(z float64) (a, slope *big.Float) {
	c := quo(exact(2), rootTwoPi)
	x := exact(z)
	half := exact(0.5)
	cubic := mul(exact(0.044715), mul(x, x))
	t := exactTanh(mul(mul(c, x), add(exact(1), cubic)))
	gate := mul(half, add(exact(1), t))
	innerSlope := mul(c, add(exact(1), mul(exact(3), cubic)))
	tanhSlope := sub(exact(1), mul(t, t))
	return mul(x, gate), add(gate, mul(mul(mul(half, x), tanhSlope), innerSlope))
}

// exactSoftplus sums ln(1 + e) = 2·(s + s³/3 + …), where e = exp(−|z|) and s = e/(2 + e).
func exactSoftplus(z float64) *big.Float {
	e := exactExp(exact(-math.Abs(z)))
	s := quo(e, add(exact(2), e))
	total := exact(max(z, 0))
	power := add(s, s)
	for n := 1.0; n < 60; n += 2 {
		total = add(total, quo(power, exact(n)))
		power = mul(power, mul(s, s))
	}
	return total
}

// ulps measures an error in units of T's last place at the true value, or at floor if that is larger.
func ulps[T Float](got float64, want *big.Float, floor float64) float64 {
	size, _ := new(big.Float).Abs(want).Float64()
	size = max(size, floor, pick[T](0, 0x1p-126))
	lastPlace := scaledTo[T](math.Nextafter(size, math.Inf(1)) - size)
	distance, _ := quo(sub(exact(got), want), exact(lastPlace)).Float64()
	return math.Abs(distance)
}

// testInputs are spread evenly over a range, and over every binade that it holds.
func testInputs(low, high float64) (xs []float64) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		xs = append(xs, low+(high-low)*random.Float64(), max(low, -3)+(3-max(low, -3))*random.Float64())
	}
	for exponent := -1074; exponent < 1024; exponent += 3 {
		for _, x := range []float64{math.Ldexp(1+random.Float64(), exponent), -math.Ldexp(1+random.Float64(), exponent)} {
			if x >= low && x <= high {
				xs = append(xs, x)
			}
		}
	}
	return xs
}

// activate returns g(z) and g′(z), computed in T.
func activate[T Float](g Activation, z float64) (a, slope float64) {
	values, slopes := Aligned[T](1), Aligned[T](1)
	values[0] = T(z)
	Of[T](Best()).Activate(g, values, slopes)
	return float64(values[0]), float64(slopes[0])
}

// The other kernels give the same bits as the one that is measured here.
// A floor of 1 is for the lecture's formulas that add to 1 or subtract from it,
// such as 1 − a², and so are accurate only beside 1, in NumPy too.
func TestWorstErrorInULP(t *testing.T) {
	inBothPrecisions(t, testWorstErrorInULP[float64], testWorstErrorInULP[float32])
}

func testWorstErrorInULP[T Float](t *testing.T) {
	valueOf := func(g Activation) func(float64) float64 {
		return func(z float64) float64 { a, _ := activate[T](g, z); return a }
	}
	slopeOf := func(g Activation) func(float64) float64 {
		return func(z float64) float64 { _, slope := activate[T](g, z); return slope }
	}
	expOfNegative := func(x float64) float64 {
		value := T(min(x, 0))
		Of[T](Portable).expOfNegative(&value, 1)
		return float64(value)
	}
	clip := PrecisionOf[T]().ProbabilityClip()
	exactSigmoidSlope := func(z float64) *big.Float { return mul(exactSigmoid(z), exactSigmoid(-z)) }
	for _, c := range []struct {
		name                    string
		f                       func(float64) float64
		low, high, floor, limit float64
		exact                   func(float64) *big.Float
	}{
		{"exp", Exp, -745, 709.7, 0, 1, func(x float64) *big.Float { return exactExp(exact(x)) }},
		{"exp of the softmax", expOfNegative, pick[T](-745, -35), 0, 0, pick[T](1, 1.5), func(x float64) *big.Float {
			return exactExp(exact(min(x, 0)))
		}},
		{"log", Log, 5e-324, math.MaxFloat64, 0, 1.5, exactLog},
		{"tanh", valueOf(Tanh), -25, 25, 0, pick[T](4, 5.5), func(z float64) *big.Float { return exactTanh(exact(z)) }},
		{"tanh′", slopeOf(Tanh), -25, 25, 1, pick[T](3, 5.5), func(z float64) *big.Float {
			a := exactTanh(exact(z))
			return sub(exact(1), mul(a, a))
		}},
		{"sigmoid", valueOf(Sigmoid), -50, 50, 1, pick[T](1, 1.5), exactSigmoid},
		{"sigmoid′", slopeOf(Sigmoid), -50, 50, 1, pick[T](1, 1.5), exactSigmoidSlope},
		{"gelu", valueOf(GELU), -45, 45, pick[T](1e-305, 1e-7), 8, func(z float64) *big.Float {
			cumulative, _ := exactNormal(z)
			return mul(exact(z), cumulative)
		}},
		{"gelu′", slopeOf(GELU), -45, 45, 1, 2, func(z float64) *big.Float {
			cumulative, density := exactNormal(z)
			return add(cumulative, mul(exact(z), density))
		}},
		{"gelu_tanh", valueOf(GELUTanh), -12, 12, 1, 5, func(z float64) *big.Float {
			a, _ := exactGELUTanh(z)
			return a
		}},
		{"gelu_tanh′", slopeOf(GELUTanh), -12, 12, 1, 60, func(z float64) *big.Float {
			_, slope := exactGELUTanh(z)
			return slope
		}},
		{"elu", valueOf(ELU), -50, 50, 0, 2, func(z float64) *big.Float { // eᶻ − 1 = 2t/(1 − t), which does not cancel
			t := exactTanh(quo(exact(min(z, 0)), exact(2)))
			return add(exact(max(z, 0)), quo(add(t, t), sub(exact(1), t)))
		}},
		{"elu′", slopeOf(ELU), -50, 50, 1, 1, func(z float64) *big.Float { return exactExp(exact(min(z, 0))) }},
		{"softplus", valueOf(Softplus), pick[T](-700, -35), 700, 0, 3, exactSoftplus},
		{"softplus′", slopeOf(Softplus), -50, 50, 1, 1, exactSigmoid},
		// The error of silu is z times the sigmoid's.
		{"silu", valueOf(SiLU), -12, 12, 1, 12, func(z float64) *big.Float { return mul(exact(z), exactSigmoid(z)) }},
		{"silu′", slopeOf(SiLU), -12, 12, 1, 12, func(z float64) *big.Float {
			return add(exactSigmoid(z), mul(exact(z), exactSigmoidSlope(z)))
		}},
		{"cross-entropy", crossEntropyOf[T], 0, 1, 0, 1.5, func(p float64) *big.Float {
			return new(big.Float).Neg(exactLog(min(max(p, clip), 1-clip)))
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if (c.name == "exp" || c.name == "log") && PrecisionOf[T]() == Float32 {
				t.Skip("it is computed in float64 alone")
			}
			worst, where := 0.0, 0.0
			for _, x := range testInputs(c.low, c.high) {
				x = float64(T(x))
				if e := ulps[T](c.f(x), c.exact(x), c.floor); e > worst {
					worst, where = e, x
				}
			}
			t.Logf("worst error %.2f ulp, at %g", worst, where)
			if worst > c.limit {
				t.Errorf("the limit is %g ulp", c.limit)
			}
		})
	}
}

// crossEntropyOf returns the loss of a sample whose true class gets probability p.
func crossEntropyOf[T Float](p float64) float64 {
	losses, ps, ys := Aligned[T](1), Aligned[T](1), Aligned[T](1)
	ps[0], ys[0] = T(p), 1
	Of[T](Best()).CrossEntropy(losses, ps, ys)
	return float64(losses[0])
}

// sameBits reports whether x and y are equal to the bit, or both NaN.
func sameBits[T Float](x, y T) bool {
	a, b := float64(x), float64(y)
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

// Package math is itself good to about one unit in the last place of 1.
func TestSinAndCosAgreeWithMath(t *testing.T) {
	for _, x := range append(testInputs(-100, 100), testInputs(-1e300, 1e300)[2900:]...) {
		if math.Abs(Sin(x)-math.Sin(x)) > 4e-16 || math.Abs(Cos(x)-math.Cos(x)) > 4e-16 {
			t.Fatalf("at %g: sin %g and cos %g, want %g and %g", x, Sin(x), Cos(x), math.Sin(x), math.Cos(x))
		}
	}
}

// The error of exp(y·log x) grows with the size of the exponent, which is at most 400 here.
func TestPowAgreesWithMath(t *testing.T) {
	for _, x := range []float64{0, 0.3, 1, 2, -2, -0.7, 41.5} {
		for _, y := range []float64{0, 1, 2, 3, -1, -2, 0.5, 1.5, -0.25, 65, 100, -101} {
			if got, want := Pow(x, y), math.Pow(x, y); !sameBits(got, want) && !(math.Abs(got/want-1) < 1e-13) {
				t.Errorf("Pow(%g, %g) = %g, want %g", x, y, got, want)
			}
		}
	}
}

func TestNormSurvivesExtremes(t *testing.T) {
	for _, scale := range []float64{0x1p-1060, 1, 0x1p1000} {
		if got := Norm([]float64{3 * scale}, []float64{-4 * scale}); got != 5*scale {
			t.Errorf("Norm at scale %g = %g", scale, got)
		}
	}
}

func TestNaNIsNeverSwallowed(t *testing.T) {
	inBothPrecisions(t, testNaNIsNeverSwallowed[float64], testNaNIsNeverSwallowed[float32])
}

func testNaNIsNeverSwallowed[T Float](t *testing.T) {
	if !math.IsNaN(crossEntropyOf[T](math.NaN())) {
		t.Error("clipping hid a NaN probability")
	}
	for _, k := range kernelsOf[T]() {
		for row := range 3 {
			z := MatrixOf[T]{Data: Aligned[T](3 * Lanes[T]()), Rows: 3, Cols: 1, Stride: Lanes[T]()}
			z.Row(row)[0] = T(math.NaN())
			k.Softmax(&z, Aligned[T](Lanes[T]()))
			for i := range 3 {
				if !math.IsNaN(float64(z.Row(i)[0])) {
					t.Errorf("%s: softmax with a NaN in row %d gave %g in row %d", k, row, z.Row(i)[0], i)
				}
			}
		}
		next, grad := Aligned[T](1), Aligned[T](1)
		grad[0] = T(math.NaN())
		u := NewUpdater(k, Adam, 1, Hyperparameters{Beta1: 0.9, Beta2: 0.9, Epsilon: 1e-8})
		u.BeginStep()
		u.Update(next, grad, 0, Lanes[T](), 0.1)
		if k.AllFinite(next) {
			t.Errorf("%s: Adam hid a NaN gradient", k)
		}
	}
}

func TestSpecialValues(t *testing.T) {
	inBothPrecisions(t, testSpecialValues[float64], testSpecialValues[float32])
}

func testSpecialValues[T Float](t *testing.T) {
	huge := T(pick[T](1e100, 1e12))
	inf, nan := T(math.Inf(1)), T(math.NaN())
	minusZero := T(math.Copysign(0, -1))
	xs := []T{0, minusZero, inf, -inf, nan, huge, -huge}
	// The gelus are NaN at −∞ because their formulas multiply it by zero, in NumPy too.
	for g, want := range map[Activation][]T{
		Linear:    xs,
		Sigmoid:   {0.5, 0.5, 1, 0, nan, 1, 0},
		Tanh:      {0, minusZero, 1, -1, nan, 1, -1},
		ReLU:      {0, minusZero, inf, 0, nan, huge, 0},
		LeakyReLU: {0, minusZero, inf, -inf, nan, huge, 0.01 * -huge},
		GELU:      {0, minusZero, inf, nan, nan, huge, minusZero},
		GELUTanh:  {0, minusZero, inf, nan, nan, huge, minusZero},
	} {
		for _, k := range kernelsOf[T]() {
			z := Aligned[T](len(xs))
			copy(z, xs)
			k.Activate(g, z, Aligned[T](len(z)))
			for i, x := range xs {
				if !sameBits(z[i], want[i]) {
					t.Errorf("%s: %s(%g) = %g, want %g", k, g, x, z[i], want[i])
				}
			}
		}
	}
}

func TestSpecialValuesOfExpAndLog(t *testing.T) {
	huge := 1e100
	inf, nan := math.Inf(1), math.NaN()
	minusZero := math.Copysign(0, -1)
	xs := []float64{0, minusZero, inf, -inf, nan, huge, -huge}
	for i, x := range xs {
		if want := []float64{1, 1, inf, 0, nan, inf, 0}[i]; !sameBits(Exp(x), want) {
			t.Errorf("Exp(%g) = %g, want %g", x, Exp(x), want)
		}
		got, want := Log(x), math.Log(x)
		if !sameBits(got, want) && math.Abs(got/want-1) > 1e-15 || math.IsNaN(got) != math.IsNaN(want) {
			t.Errorf("Log(%g) = %g, want %g", x, got, want)
		}
	}
}
