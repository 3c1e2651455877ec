package rng

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/kernel"
)

const stateWords = 624

// mersenneTwister is Matsumoto and Nishimura's MT19937.
type mersenneTwister struct {
	state    [stateWords]uint32
	next     int // the index of the first unused word
	buffer   [128]uint32
	spare    float64 // the polar method yields normals in pairs
	hasSpare bool
}

// MT19937 returns the stream of np.random.RandomState(seed).
func MT19937(seed uint32) Stream {
	t := &mersenneTwister{next: stateWords}
	for i := range t.state {
		t.state[i] = seed
		seed = 1812433253*(seed^seed>>30) + uint32(i+1)
	}
	return t
}

// twist computes the next 624 words of the state.
func (t *mersenneTwister) twist() {
	const middleOffset = 397
	s := &t.state
	recurrence := func(word, next, far uint32) uint32 {
		y := word&0x80000000 | next&0x7fffffff
		return far ^ y>>1 ^ -(y&1)&0x9908b0df
	}
	for i := range stateWords - middleOffset { // in three parts, so that no index needs to wrap
		s[i] = recurrence(s[i], s[i+1], s[i+middleOffset])
	}
	for i := stateWords - middleOffset; i < stateWords-1; i++ {
		s[i] = recurrence(s[i], s[i+1], s[i+middleOffset-stateWords])
	}
	s[stateWords-1] = recurrence(s[stateWords-1], s[0], s[middleOffset-1])
	t.next = 0
}

func (t *mersenneTwister) fillUint32(dst []uint32) {
	for len(dst) > 0 {
		if t.next == stateWords {
			t.twist()
		}
		words := t.state[t.next:][:min(len(dst), stateWords-t.next)]
		for i, y := range words {
			y ^= y >> 11
			y ^= y << 7 & 0x9d2c5680
			y ^= y << 15 & 0xefc60000
			dst[i] = y ^ y>>18
		}
		dst = dst[len(words):]
		t.next += len(words)
	}
}

func (t *mersenneTwister) Uniform(dst []float64) {
	for part := range slices.Chunk(dst, len(t.buffer)/2) {
		t.fillUint32(t.buffer[:2*len(part)])
		for i := range part {
			part[i] = toUnitInterval(uint64(t.buffer[2*i]>>5)<<37 | uint64(t.buffer[2*i+1]>>6)<<11)
		}
	}
}

func (t *mersenneTwister) UniformVectorized(_ kernel.Kernel, dst []float64) { t.Uniform(dst) }

// Normal uses Marsaglia's polar method.
func (t *mersenneTwister) Normal() float64 {
	if t.hasSpare {
		t.hasSpare = false
		return t.spare
	}
	for {
		var u [2]float64
		t.Uniform(u[:])
		x, y := math.FMA(2, u[0], -1), math.FMA(2, u[1], -1)
		if r2 := float64(x*x) + float64(y*y); r2 < 1 && r2 > 0 {
			scale := math.Sqrt(-2 * kernel.Log(r2) / r2)
			t.spare = scale * x
			t.hasSpare = true
			return scale * y
		}
	}
}
