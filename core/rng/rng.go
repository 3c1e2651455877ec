// Package rng reproduces NumPy's random streams: np.random.default_rng(seed)
// and the older np.random.RandomState(seed).
package rng

import (
	"math/bits"

	"github.com/sweep/sweep/core/kernel"
)

// A Stream is one of NumPy's generators. It is not safe for concurrent use.
type Stream interface {
	// Uniform fills dst from [0, 1), as random() does.
	Uniform(dst []float64)
	// ManyUniform is Uniform with the help of a kernel, for a stream that is to make thousands of draws.
	ManyUniform(k kernel.Kernel, dst []float64)
	// Normal draws from the standard normal distribution.
	Normal() float64

	// halves fills dst, which is not empty, with 32-bit draws.
	halves(dst []uint32)
}

// Permute sets order to what permutation(len(order)) returns.
func Permute(s Stream, order []int32) {
	for i := range order {
		order[i] = int32(i)
	}
	room := make([]uint32, min(len(order), 256))
	for i := len(order) - 1; i > 0; {
		// Each place takes draws until one is small enough, so this many are all needed, and share a mask.
		mask := 1<<bits.Len32(uint32(i)) - 1
		draws, accepted := room[:min(i-mask/2, len(room))], 0
		s.halves(draws)
		for _, draw := range draws { // without a branch, which no CPU could foresee
			draws[accepted] = draw & uint32(mask)
			accepted += 1 + (i-accepted-int(draw&uint32(mask)))>>(bits.UintSize-1)
		}
		for _, j := range draws[:accepted] {
			order[i], order[j] = order[j], order[i]
			i--
		}
	}
}

// unit turns the top 53 of 64 bits into a number in [0, 1).
func unit(word uint64) float64 { return float64(float64(int64(word>>11)) * 0x1p-53) }
