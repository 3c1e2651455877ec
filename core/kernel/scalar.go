package kernel

import "math"

// Exp returns eˣ.
func Exp(x float64) float64 {
	exp64Portable(&x, 1)
	return x
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	log64Portable(&x, 1)
	return x
}

// Pow returns xʸ. Small integer powers are plain products, so that x^2 is x·x.
func Pow(x, y float64) float64 {
	isInteger := y == math.Trunc(y)
	switch {
	case isInteger && y < 0 && y >= -64:
		return 1 / Pow(x, -y)
	case isInteger && y >= 0 && y <= 64:
		power := 1.0
		for n := int(y); n > 0; n /= 2 { // by repeated squaring
			if n%2 == 1 {
				power *= x
			}
			x *= x
		}
		return power
	case y == 0.5:
		return math.Sqrt(x)
	case isInteger && x < 0:
		return Pow(-1, math.Mod(y, 2)) * Pow(-x, y)
	}
	return Exp(y * Log(x))
}

// Norm returns √Σx² over all the vectors, without overflowing on the way. A norm
// too large for a float64 comes back as the largest one.
func Norm[T Float](vectors ...[]T) float64 {
	var largestBits uint64
	for _, v := range vectors {
		for _, x := range v {
			largestBits = max(largestBits, math.Float64bits(math.Abs(float64(x)))) // ordered as magnitudes, with NaN on top
		}
	}
	largest := math.Float64frombits(largestBits)
	if largest == 0 || !Finite(largest) {
		return largest
	}
	_, exponent := math.Frexp(largest)
	scale := math.Ldexp(1, -max(exponent, -1000))
	sum := 0.0
	for _, v := range vectors {
		for _, x := range v {
			scaled := float64(x) * scale
			sum = math.FMA(scaled, scaled, sum)
		}
	}
	return min(math.Sqrt(sum)/scale, math.MaxFloat64)
}

// Finite reports whether x is neither a NaN nor an infinity.
func Finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
