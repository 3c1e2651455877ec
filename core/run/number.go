package run

import (
	"math"
	"strconv"
	"strings"
)

// Round rounds x to that many significant decimal digits.
func Round(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // an overflow gives infinity
	return rounded
}

// formatReal writes the fewest digits that give x exactly, with an exponent only if x is very small or large.
func formatReal(x float64) string { return string(appendReal(nil, x)) }

// appendReal appends what formatReal returns.
func appendReal(out []byte, x float64) []byte {
	size := math.Abs(x)
	switch {
	case math.IsInf(x, 1):
		return append(out, "never"...)
	case size == 0 || size >= 1e-4 && size < 1e15:
		return strconv.AppendFloat(out, x, 'f', -1, 64)
	}
	return append(out, TidyExponent(strconv.FormatFloat(x, 'e', -1, 64))...)
}

// TidyExponent turns 1e-08 into 1e-8, and 1e+20 into 1e20.
func TidyExponent(number string) string { return exponentReplacer.Replace(number) }

var exponentReplacer = strings.NewReplacer("e-0", "e-", "e+0", "e", "e+", "e")
