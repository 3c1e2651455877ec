package rng

import (
	"math/bits"

	"github.com/sweep/sweep/core/kernel"
)

// A uint128 is an integer modulo 2¹²⁸.
type uint128 struct{ high, low uint64 }

func (a uint128) plus(b uint128) uint128 {
	low, carry := bits.Add64(a.low, b.low, 0)
	high, _ := bits.Add64(a.high, b.high, carry)
	return uint128{high: high, low: low}
}

func (a uint128) times(b uint128) uint128 {
	high, low := bits.Mul64(a.low, b.low)
	return uint128{high: high + a.high*b.low + a.low*b.high, low: low}
}

// A step of the linear congruential generator takes the state to state·multiplier + increment.
var multiplier = uint128{high: 0x2360ed051fc65da4, low: 0x4385df649fccf645}

// output is PCG's XSL-RR function, which turns a state into 64 random bits.
func (a uint128) output() uint64 { return bits.RotateLeft64(a.high^a.low, -int(a.high>>58)) }

// pcg is O'Neill's 128-bit permuted congruential generator with XSL-RR output.
type pcg struct {
	state, increment uint128
	spare            uint32 // a 64-bit draw serves two 32-bit ones
	hasSpare         bool
	jumpTable        *jumpTable // built on first use
}

// PCG64 returns the stream of np.random.default_rng(seed).
func PCG64(seed uint64) Stream {
	w := seedSequence(seed)
	increment := uint128{high: w[2]<<1 | w[3]>>63, low: w[3]<<1 | 1}
	state := increment.plus(uint128{high: w[0], low: w[1]})
	return &pcg{state: state.times(multiplier).plus(increment), increment: increment}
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

// uint64 takes a step and returns 64 random bits.
func (p *pcg) uint64() uint64 {
	p.state = p.state.times(multiplier).plus(p.increment)
	return p.state.output()
}

func (p *pcg) fillUint32(dst []uint32) {
	if p.hasSpare {
		dst[0] = p.spare
		dst = dst[1:]
		p.hasSpare = false
	}
	state := p.state
	for i := 0; i < len(dst); i += 2 {
		state = state.times(multiplier).plus(p.increment)
		word := state.output()
		dst[i] = uint32(word)
		if i+1 < len(dst) {
			dst[i+1] = uint32(word >> 32)
		} else {
			p.spare = uint32(word >> 32)
			p.hasSpare = true
		}
	}
	p.state = state
}

// Uniform computes two steps at a time from one state, so that the CPU overlaps them.
func (p *pcg) Uniform(dst []float64) {
	state := p.state
	twoSteps := p.oneStep().extended(p.increment)
	for ; len(dst) >= 2; dst = dst[2:] {
		dst[0] = toUnitInterval(state.times(multiplier).plus(p.increment).output())
		state = twoSteps.apply(state)
		dst[1] = toUnitInterval(state.output())
	}
	p.state = state
	if len(dst) == 1 {
		dst[0] = toUnitInterval(p.uint64())
	}
}

// A jump advances a state by several steps at once, to state·multiplier + increment.
type jump struct{ multiplier, increment uint128 }

// oneStep returns the jump of a single step.
func (p *pcg) oneStep() jump { return jump{multiplier: multiplier, increment: p.increment} }

// apply returns the state after the jump.
func (j jump) apply(state uint128) uint128 { return state.times(j.multiplier).plus(j.increment) }

// extended returns the jump that is one step longer, in a stream with that increment.
func (j jump) extended(increment uint128) jump {
	return jump{multiplier: j.multiplier.times(multiplier), increment: j.increment.times(multiplier).plus(increment)}
}

// A jumpTable holds the jumps of 1, 2, … steps.
type jumpTable struct {
	forKernel kernel.PCGJumps
	jumps     [kernel.MaxPCGDraws]jump
}

func (p *pcg) newJumpTable() *jumpTable {
	table := new(jumpTable)
	j := p.oneStep()
	for i := range table.jumps {
		table.jumps[i] = j
		table.forKernel.Set(i, j.multiplier.high, j.multiplier.low, j.increment.high, j.increment.low)
		j = j.extended(p.increment)
	}
	return table
}

func (p *pcg) UniformVectorized(k kernel.Kernel, dst []float64) {
	if p.jumpTable == nil && k.HasVectorPCG() {
		p.jumpTable = p.newJumpTable()
	}
	for k.HasVectorPCG() && len(dst) >= kernel.Lanes[float64]() {
		n := min(len(dst), kernel.MaxPCGDraws) &^ (kernel.Lanes[float64]() - 1)
		k.PCGUniform(dst[:n], &p.jumpTable.forKernel, p.state.high, p.state.low)
		p.state = p.jumpTable.jumps[n-1].apply(p.state)
		dst = dst[n:]
	}
	if len(dst) > 0 {
		p.Uniform(dst)
	}
}
