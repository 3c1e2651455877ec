// Package rng reproduces NumPy's random streams: np.random.default_rng(seed)
// and the older np.random.RandomState(seed).
package rng

import "math/bits"

// A Stream is one of NumPy's generators. It is not safe for concurrent use.
type Stream interface {
	// Uniform fills dst from [0, 1), as random() does.
	Uniform(dst []float64)
	// Normal draws from the standard normal distribution.
	Normal() float64

	uint32() uint32
}

// Permute sets order to what permutation(len(order)) returns.
func Permute(s Stream, order []int32) {
	for i := range order {
		order[i] = int32(i)
	}
	for i := len(order) - 1; i > 0; i-- {
		mask := uint32(1)<<bits.Len32(uint32(i)) - 1
		j := s.uint32() & mask
		for j > uint32(i) {
			j = s.uint32() & mask
		}
		order[i], order[j] = order[j], order[i]
	}
}

// unit turns the top 53 of 64 bits into a number in [0, 1).
func unit(word uint64) float64 { return float64(float64(int64(word>>11)) * 0x1p-53) }
