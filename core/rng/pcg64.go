package rng

import (
	"math/bits"

	"github.com/sweep/sweep/core/kernel"
)

type uint128 struct{ high, low uint64 }

func (a uint128) plus(b uint128) uint128 {
	low, carry := bits.Add64(a.low, b.low, 0)
	high, _ := bits.Add64(a.high, b.high, carry)
	return uint128{high, low}
}

func (a uint128) times(b uint128) uint128 {
	high, low := bits.Mul64(a.low, b.low)
	return uint128{high + a.high*b.low + a.low*b.high, low}
}

// A step of the congruence takes the state to state·multiplier + increment.
var multiplier = uint128{0x2360ed051fc65da4, 0x4385df649fccf645}

func (a uint128) output() uint64 { return bits.RotateLeft64(a.high^a.low, -int(a.high>>58)) }

// pcg is O'Neill's 128-bit permuted congruential generator with XSL-RR output.
type pcg struct {
	state, increment uint128
	spare            uint32 // a 64-bit draw serves two 32-bit ones
	hasSpare         bool
	leaps            *leaps
}

// PCG64 returns the stream of np.random.default_rng(seed).
func PCG64(seed uint64) Stream {
	w := seedSequence(seed)
	increment := uint128{w[2]<<1 | w[3]>>63, w[3]<<1 | 1}
	return &pcg{state: increment.plus(uint128{w[0], w[1]}).times(multiplier).plus(increment), increment: increment}
}

// seedSequence spreads a seed over four words, as np.random.SeedSequence does.
func seedSequence(seed uint64) (words [4]uint64) {
	hasher := func(key, multiplier uint32) func(uint32) uint32 {
		return func(x uint32) uint32 {
			x ^= key
			key *= multiplier
			x *= key
			return x ^ x>>16
		}
	}
	hash := hasher(0x43b0d7e5, 0x931e8875)
	pool := [4]uint32{hash(uint32(seed)), hash(uint32(seed >> 32)), hash(0), hash(0)}
	for from := range pool {
		for to := range pool {
			if from != to {
				mixed := 0xca01f9dd*pool[to] - 0x4973f715*hash(pool[from])
				pool[to] = mixed ^ mixed>>16
			}
		}
	}
	hash = hasher(0x8b51f9dd, 0x58f38ded)
	for i := range 8 {
		words[i/2] |= uint64(hash(pool[i%4])) << (32 * (i % 2))
	}
	return words
}

func (p *pcg) uint64() uint64 {
	p.state = p.state.times(multiplier).plus(p.increment)
	return p.state.output()
}

func (p *pcg) halves(dst []uint32) {
	if p.hasSpare {
		dst[0], dst, p.hasSpare = p.spare, dst[1:], false
	}
	state := p.state
	for i := 0; i < len(dst); i += 2 {
		state = state.times(multiplier).plus(p.increment)
		word := state.output()
		dst[i] = uint32(word)
		if i+1 < len(dst) {
			dst[i+1] = uint32(word >> 32)
		} else {
			p.spare, p.hasSpare = uint32(word>>32), true
		}
	}
	p.state = state
}

// Uniform takes two steps at a time from one state, so that they overlap.
func (p *pcg) Uniform(dst []float64) {
	state, two := p.state, leap{multiplier, p.increment}.onward(p.increment)
	for ; len(dst) >= 2; dst = dst[2:] {
		dst[0] = unit(state.times(multiplier).plus(p.increment).output())
		state = two.from(state)
		dst[1] = unit(state.output())
	}
	if p.state = state; len(dst) == 1 {
		dst[0] = unit(p.uint64())
	}
}

// A leap is some steps in one.
type leap struct{ multiplier, increment uint128 }

func (l leap) from(state uint128) uint128 { return state.times(l.multiplier).plus(l.increment) }

// onward is one step longer.
func (l leap) onward(increment uint128) leap {
	return leap{l.multiplier.times(multiplier), l.increment.times(multiplier).plus(increment)}
}

// leaps go from a state to each of the next.
type leaps struct {
	kernel.Leaps
	of [kernel.MostLeaps]leap
}

func (p *pcg) ManyUniform(k kernel.Kernel, dst []float64) {
	if p.leaps == nil && k.Draws() {
		p.leaps = new(leaps)
		for j, l := 0, (leap{multiplier, p.increment}); j < kernel.MostLeaps; j, l = j+1, l.onward(p.increment) {
			p.leaps.of[j] = l
			p.leaps.Set(j, l.multiplier.high, l.multiplier.low, l.increment.high, l.increment.low)
		}
	}
	for k.Draws() && len(dst) >= kernel.Lanes {
		n := min(len(dst), kernel.MostLeaps) &^ (kernel.Lanes - 1)
		k.Draw(dst[:n], &p.leaps.Leaps, p.state.high, p.state.low)
		p.state, dst = p.leaps.of[n-1].from(p.state), dst[n:]
	}
	if len(dst) > 0 {
		p.Uniform(dst)
	}
}
