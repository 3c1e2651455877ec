package nn

import (
	"math"
	"slices"
)

// minRadixSortLen is the length from which [sortProbabilities] is faster than a sort by comparisons.
const minRadixSortLen = 256

// sortProbabilities sorts numbers that are not negative, in ascending order. It is a radix sort of their bits, from
// the lowest byte up. With slices.Sort, the AUC would take a third of a short run on many rows and classes.
func sortProbabilities(list []float64) {
	if len(list) < minRadixSortLen {
		slices.Sort(list)
		return
	}
	from, to := list, make([]float64, len(list))
	for shift := 0; shift < 64; shift += 8 { // an even number of passes, so the last writes to list
		var next [257]int // for each digit, the index in to of the next number that has it
		for _, x := range from {
			digit := byte(math.Float64bits(x) >> shift)
			next[int(digit)+1]++
		}
		for digit := range 256 {
			next[digit+1] += next[digit]
		}
		for _, x := range from {
			digit := byte(math.Float64bits(x) >> shift)
			to[next[digit]] = x
			next[digit]++
		}
		from, to = to, from
	}
}
