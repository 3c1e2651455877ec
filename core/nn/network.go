// Package nn is the network: forward pass, cost and backpropagation, as the
// lecture writes them. Samples are columns.
//
// Two things differ from the blackboard. A layer's input carries a row of ones
// and its W a last column of biases, so that W·A + b is one product. And the
// samples go through in blocks small enough to stay in the CPU's cache.
package nn

import (
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
)

// A Config is all of a network but its weights.
type Config struct {
	Architecture
	G    kernel.Activation // of the hidden layers
	Head Head
	// Reference is the set whose moments batch norm uses outside of training. Without it, Moments are.
	Reference *dataset.Set
	Moments   []Moments
}

// A Network is the room to compute in, for whatever weights it is told to [Network.Use].
// It is not safe for concurrent use.
type Network struct {
	Packing
	g      kernel.Activation
	head   Head
	k      kernel.Multiplier
	layers []layer
	theta  []float64

	reference *dataset.Set
	moments   momentSource

	// Interrupted, if set, is asked between blocks; once it says yes, results are meaningless.
	Interrupted func() bool

	blockWidth int
	block      dataset.Set // the samples now in the layers
	allWide    bool        // every hidden layer fills the lanes of a vector
	vectors    bool        // the block is one sample, and the hidden layers hold it without lanes of padding
	scratch    [4][]float64
	spare      kernel.Matrix

	mates []*Network // which take blocks side by side, for [Network.share]
	turns *turns     // of a mate
}

type layer struct {
	W, dW kernel.Matrix // (units, inputs + 1)
	input *kernel.Matrix
	A     kernel.Matrix // (units, samples)
	// dZ holds g′(Z) after a forward pass that keeps it. The backward pass puts ∂J/∂Z there, or in A.
	dZ   kernel.Matrix
	norm *norm // nil without batch norm

	withOnes    kernel.Matrix // A as the next layer's input
	activations []float64     // A ends where the row of ones begins, whatever the block's width
}

// A pass says what to do with each block of a set. The zero value is the forward pass alone.
type pass struct {
	Backprop
	keepsSlopes bool
	backward    bool
	sum         *Score // if not nil, the blocks' scores are added to it
	descends    bool   // backward changes W at this rate, in place of setting dW
	rate        float64
}

// take does a pass on the current block, which starts at sample first.
func (n *Network) take(p *pass, first int) {
	n.forward(p, first)
	if p.sum != nil {
		score := n.score()
		n.turns.await(len(n.layers), first)
		p.sum.add(score)
		n.turns.end(len(n.layers), n.block.Len())
	}
	if p.Bug == NoSlope {
		n.forgetSlopes(p.Dropout, first)
	}
	if p.backward {
		n.backward(p, first)
	}
}

// forward leaves each layer's A for the current block.
func (n *Network) forward(p *pass, first int) {
	for l := range len(n.layers) - 1 {
		n.hidden(l, p, first)
	}
	n.affine(&n.output().A, n.output())
	n.head.activate(n) // Ŷ = sigmoid(Z), softmax(Z) or Z
}

func (n *Network) hidden(l int, p *pass, first int) {
	layer := &n.layers[l]
	var slope []float64
	if p.keepsSlopes {
		slope = layer.dZ.Data
	}
	n.affine(&layer.A, layer)              // Z = W·A + b
	n.k.Activate(n.g, layer.A.Data, slope) // A = g(Z)
	p.Dropout.apply(n.k.Kernel, l, layer, first)
	if n.vectors {
		layer.restoreOne()
	}
}

// affine computes a layer's Z.
func (n *Network) affine(Z *kernel.Matrix, layer *layer) {
	if layer.norm != nil {
		n.normalise(Z, layer) // Z = γ·norm(W·A) + b
		return
	}
	n.k.Mul(Z, &layer.W, layer.input)
}

// backward adds the current block's share to every dW. The division by m comes at the end.
func (n *Network) backward(p *pass, first int) {
	n.outputError() // dZ = A − Y, for the cross-entropy
	dZ := &n.output().dZ
	for l := len(n.layers) - 1; l >= 0; l-- {
		layer := &n.layers[l]
		if layer.norm != nil {
			n.backThroughNorm(layer, dZ)
		} else if !p.descends {
			n.awaitDW(l, first)
			n.k.MulT(&layer.dW, dZ, layer.input, first > 0) // dW = dZ·Aᵀ, db = Σ dZ
			n.turns.end(l, n.block.Len())
		}
		var below *kernel.Matrix
		if l > 0 {
			below = n.backTo(&n.layers[l-1], &layer.W, dZ, p) // dZ = (Wᵀ·dZ) ⊙ g′(Z)
		}
		if p.descends {
			n.k.Descend(&layer.W, dZ, layer.input, p.rate) // W −= α·dZ·Aᵀ
		}
		dZ = below
	}
}

// backTo returns a hidden layer's dZ, from the W and the dZ of the layer above.
func (n *Network) backTo(layer *layer, W, above *kernel.Matrix, p *pass) (dZ *kernel.Matrix) {
	dZ = &layer.dZ
	if p.keepsSlopes {
		n.k.TimesTMul(dZ, W, above)
		return dZ
	}
	if !p.descends { // A is then done with, and is in the cache already
		dZ = &layer.A
	}
	n.k.TMulThrough(n.g, dZ, &layer.A, W, above)
	return dZ
}

func (n *Network) output() *layer { return &n.layers[len(n.layers)-1] }

// Evaluate scores the network on a set that is not empty.
func (n *Network) Evaluate(set *dataset.Set) Score {
	var sum Score
	n.calibrate()
	n.through(set, &pass{sum: &sum})
	return sum.per(set.Len())
}

// Backprop says how to take a gradient. The zero value is plain backpropagation.
type Backprop struct {
	Bug     Bug
	Dropout *Dropout
	Penalty *Penalty
}

// Gradient sets grad, packed as the weights are, to the gradient of the cost on a batch.
// If score is not nil, it receives the score of the forward pass, which saves a second one.
func (n *Network) Gradient(grad []float64, batch *dataset.Set, how *Backprop, score *Score) {
	p := pass{Backprop: *how, keepsSlopes: n.needsSlopes(how), backward: true, sum: score}
	if score != nil {
		*score = Score{}
	}
	n.sumInto(grad)
	n.moments = ofBatch
	n.through(batch, &p)
	if score != nil {
		*score = score.per(batch.Len())
	}
	m := batch.Len()
	if how.Bug == NoMean {
		m = 1
	}
	if len(grad) < kernel.WorthPieces {
		n.finish(grad, m, how.Penalty, 0, len(grad))
	} else {
		penalty, m := how.Penalty, m
		n.k.Team.Split(len(grad), kernel.Piece, func(from, to int) { n.finish(grad, m, penalty, from, to) })
	}
}

func (n *Network) needsSlopes(how *Backprop) bool {
	return how.Dropout != nil || how.Bug == NoSlope || !n.g.SlopeFollows()
}

// Descend takes a step of gradient descent on one sample, with neither a penalty nor batch norm.
// It stores no gradient, which would take as long as all the rest.
func (n *Network) Descend(sample *dataset.Set, how *Backprop, rate float64) {
	n.through(sample, &pass{Backprop: *how, keepsSlopes: n.needsSlopes(how), backward: true, descends: true, rate: rate})
}

// finish turns a piece of the sum over m samples into the gradient.
func (n *Network) finish(grad []float64, m int, penalty *Penalty, from, to int) {
	if m > 1 {
		n.k.Scale(grad[from:to], 1/float64(m))
	}
	penalty.addGradient(n.k.Kernel, grad, n.theta, from, to) // dW += (λ₂·W + λ₁·sign W)/m
}
