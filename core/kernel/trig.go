package kernel

import (
	"math"
	"math/big"
	"sync"
)

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	if x == 0 {
		return x
	}
	return shiftedSine(x, 0)
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 { return shiftedSine(x, 1) }

// shiftedSine returns sin(x + quarterTurns·π/2) from the Taylor series about the
// nearest multiple of π/2.
func shiftedSine(x float64, quarterTurns int) float64 {
	if !Finite(x) {
		return math.NaN()
	}
	quadrant, r := reduceAngle(x)
	quadrant += quarterTurns
	r2 := r * r
	var y float64
	if quadrant&1 == 0 {
		y = math.FMA(r*r2, horner(r2, sineSeries[:]), r)
	} else {
		y = math.FMA(r2, horner(r2, cosineSeries[:]), 1)
	}
	if quadrant&2 != 0 {
		return -y
	}
	return y
}

var (
	sineSeries = [...]float64{-1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800, 1. / 6227020800,
		-1. / 1307674368000, 1. / 355687428096000}
	cosineSeries = [...]float64{-1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800, 1. / 479001600,
		-1. / 87178291200, 1. / 20922789888000}
)

// horner evaluates the polynomial coefficients[0] + coefficients[1]·x + ….
func horner(x float64, coefficients []float64) float64 {
	sum := 0.0
	for i := len(coefficients) - 1; i >= 0; i-- {
		sum = math.FMA(sum, x, coefficients[i])
	}
	return sum
}

// reduceAngle writes x = quadrant·π/2 + r with |r| ≤ π/4. Only quadrant mod 4 is kept.
func reduceAngle(x float64) (quadrant int, r float64) {
	if math.Abs(x) > 1<<40 {
		return reduceHugeAngle(x)
	}
	const (
		high   = 0x1.921fb54442d18p0
		middle = 0x1.1a62633145c07p-54
		low    = math.Pi/2 - high - middle
	)
	k := math.Round(x * (2 / math.Pi))
	return int(int64(k) & 3), math.FMA(-k, low, math.FMA(-k, middle, math.FMA(-k, high, x)))
}

// hugePrecision covers the 1,024 bits before the point and plenty after it.
const hugePrecision = 1200

// reduceHugeAngle is [reduceAngle] in arbitrary precision, for an x too large for three float64 parts of π/2.
func reduceHugeAngle(x float64) (quadrant int, r float64) {
	turns := new(big.Float).SetPrec(hugePrecision).SetFloat64(x)
	turns.Quo(turns, halfPi())
	k, _ := new(big.Float).Add(turns, big.NewFloat(math.Copysign(0.5, x))).Int(nil)
	turns.Sub(turns, new(big.Float).SetInt(k))
	r, _ = turns.Mul(turns, halfPi()).Float64()
	return int(k.And(k, big.NewInt(3)).Int64()), r
}

// halfPi sums Euler's series π/2 = Σ n!/(2n+1)!!, which gains a bit with each term.
var halfPi = sync.OnceValue(func() *big.Float {
	term := new(big.Float).SetPrec(hugePrecision).SetInt64(1)
	sum := new(big.Float).Copy(term)
	for n := 1.0; n < hugePrecision; n++ {
		term.Mul(term, big.NewFloat(n)).Quo(term, big.NewFloat(2*n+1))
		sum.Add(sum, term)
	}
	return sum
})
