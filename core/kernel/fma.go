//go:build !wasm

package kernel

import "math"

// fma64 returns a·b + c, rounded once.
func fma64(a, b, c float64) float64 { return math.FMA(a, b, c) }

// fma32 returns a·b + c, rounded once. In float64 the product is exact, but the sum is rounded, and rounding that
// again goes wrong if it lies halfway between two float32s. Such a sum is first moved toward the exact one.
func fma32(a, b, c float32) float32 {
	const bitsBelowHalf = 1<<28 - 1 // of a float32's last place
	product, addend := float64(a)*float64(b), float64(c)
	sum := product + addend
	if math.Float64bits(sum)&bitsBelowHalf != 0 {
		return float32(sum)
	}
	// Knuth's two-sum gives what rounding took away. It is NaN if the sum is not finite.
	addendPart := sum - product
	lost := (product - (sum - addendPart)) + (addend - addendPart)
	if lost > 0 || lost < 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return float32(sum)
}
