package rng

import (
	"math"

	"github.com/sweep/sweep/core/kernel"
)

const twisterWords = 624

// mersenneTwister is Matsumoto and Nishimura's MT19937.
type mersenneTwister struct {
	state    [twisterWords]uint32
	next     int
	spare    float64 // the polar method yields normals in pairs
	hasSpare bool
}

// MT19937 returns the stream of np.random.RandomState(seed).
func MT19937(seed uint32) Stream {
	t := &mersenneTwister{next: twisterWords}
	for i := range t.state {
		t.state[i] = seed
		seed = 1812433253*(seed^seed>>30) + uint32(i+1)
	}
	return t
}

func (t *mersenneTwister) twist() {
	for i := range t.state {
		y := t.state[i]&0x80000000 | t.state[(i+1)%twisterWords]&0x7fffffff
		t.state[i] = t.state[(i+397)%twisterWords] ^ y>>1 ^ (y&1)*0x9908b0df
	}
	t.next = 0
}

func (t *mersenneTwister) uint32() uint32 {
	if t.next == twisterWords {
		t.twist()
	}
	y := t.state[t.next]
	t.next++
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

func (t *mersenneTwister) Uniform(dst []float64) {
	for i := range dst {
		high, low := uint64(t.uint32()>>5), uint64(t.uint32()>>6)
		dst[i] = unit(high<<37 | low<<11)
	}
}

func (t *mersenneTwister) ManyUniform(_ kernel.Kernel, dst []float64) { t.Uniform(dst) }

func (t *mersenneTwister) halves(dst []uint32) {
	for i := range dst {
		dst[i] = t.uint32()
	}
}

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
			t.spare, t.hasSpare = scale*x, true
			return scale * y
		}
	}
}
