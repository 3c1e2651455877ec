package nn

import (
	"math"
	"sync/atomic"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/parallel"
)

const (
	// worthAMate is the least work of a forward pass, in multiply-adds, for each core that shares it.
	worthAMate = 1 << 18
	// unitWork is about what an activation costs in those.
	unitWork = 24
	// A dW larger than this is too slow to hand from core to core, and the team shares each product instead.
	largestShared = 1 << 15
	// matesBytes bounds the mates' memory, which no estimate of a run's can know of.
	matesBytes = 64 << 20
)

// SetPool lets the network use a team's cores, which changes none of its results.
func (n *Network) SetPool(t *parallel.Pool) { n.k.Team = t }

// through does a pass on every block of a set.
func (n *Network) through(set *dataset.Set, p *pass) {
	if set.Len() > n.blockWidth {
		if mates := n.matesFor(set, p); mates > 1 {
			n.share(set, *p, mates)
			return
		}
	}
	vectors := p.backward && set.Len() == 1 && n.allWide && p.Dropout == nil && p.Bug != NoSlope
	for first := 0; n.load(set, first, vectors); first += n.block.Len() {
		n.take(p, first)
	}
}

// matesFor is how many networks should take the blocks of a set side by side.
func (n *Network) matesFor(set *dataset.Set, p *pass) int {
	if p.backward && (n.BatchNorm || len(n.theta) > largestShared) {
		return 1
	}
	units := n.units()
	blocks, work := (set.Len()+n.blockWidth-1)/n.blockWidth, set.Len()*(len(n.theta)+unitWork*units)
	return n.k.Team.Grow(min(blocks, work/worthAMate, matesBytes/(8*n.blockWidth*(n.Sizes[0]+3*units))))
}

// share has mates take the blocks in order. They wait their turn to add to each sum, so it has the bits that one would get.
func (n *Network) share(set *dataset.Set, p pass, mates int) {
	for len(n.mates) < mates {
		n.mates = append(n.mates, blank(n.k.Kernel, Config{Architecture: n.Architecture, G: n.g, Head: n.head}))
	}
	var taken atomic.Int64
	order := &turns{n.k.Team, make([]paddedCount, len(n.layers)+1)}
	n.k.Team.Each(mates, func(_, i int) {
		defer order.abandonOnPanic()
		mate := n.mates[i]
		mate.follow(n, order)
		for n.Interrupted == nil || !n.Interrupted() {
			first := int(taken.Add(1)-1) * n.blockWidth
			if !mate.load(set, first, false) {
				return
			}
			mate.take(&p, first)
		}
	})
}

// follow makes a mate work with its leader's weights, moments and gradient.
func (n *Network) follow(leader *Network, order *turns) {
	n.Use(leader.theta)
	n.moments, n.turns = leader.moments, order
	for l := range n.layers {
		mine, theirs := &n.layers[l], &leader.layers[l]
		mine.dW.Data = theirs.dW.Data
		if mine.norm != nil {
			mine.norm.Mean, mine.norm.variance = theirs.norm.Mean, theirs.norm.variance
		}
	}
}

// awaitDW waits until layer l's dW has all samples before first.
func (n *Network) awaitDW(l, first int) {
	if n.turns == nil {
		return
	}
	n.turns.await(l, first)
	// This changes nothing, but fetches dW from the last core in one stream. The product would wait for each line.
	dW := &n.layers[l].dW
	if lines := dW.Rows * dW.Stride / kernel.Lanes; lines > 1 {
		n.k.Scale(dW.Data[:lines*kernel.Lanes], 1)
	}
}

// turns counts the samples that are in each of some sums. A network that works alone has nil.
type turns struct {
	team *parallel.Pool
	sums []paddedCount
}

type paddedCount struct {
	atomic.Int64
	_ [120]byte // so that no two share a cache line
}

func (t *turns) await(sum, first int) {
	if t != nil {
		t.team.Await(func() bool { return t.sums[sum].Load() >= int64(first) })
	}
}

func (t *turns) end(sum, samples int) {
	if t != nil {
		t.sums[sum].Add(int64(samples))
	}
}

// abandonOnPanic, when deferred, keeps the others from waiting for a block that will never come.
func (t *turns) abandonOnPanic() {
	if cause := recover(); cause != nil {
		for sum := range t.sums {
			t.end(sum, math.MaxInt32)
		}
		panic(cause)
	}
}
