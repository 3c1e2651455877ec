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

// A Design is all of a network but its weights.
type Design struct {
	Layout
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
	scratch    [4][]float64
	spare      [2]kernel.Matrix
}

type layer struct {
	W, dW kernel.Matrix // (units, inputs + 1)
	input *kernel.Matrix
	A     kernel.Matrix // (units, samples)
	// dZ holds g′(Z) after the forward pass, and ∂J/∂Z after the backward pass.
	dZ   kernel.Matrix
	norm *norm // nil without batch norm

	withOnes    kernel.Matrix // A as the next layer's input
	activations []float64     // A ends where the row of ones begins, whatever the block's width
}

// forward leaves each layer's A and g′(Z) for the current block.
func (n *Network) forward(drop *Dropout, first int) {
	for l := range len(n.layers) - 1 {
		n.hidden(l, drop, first)
	}
	n.affine(&n.output().A, n.output())
	n.head.activate(n) // Ŷ = sigmoid(Z), softmax(Z) or Z
}

func (n *Network) hidden(l int, drop *Dropout, first int) {
	layer := &n.layers[l]
	n.affine(&layer.A, layer)                      // Z = W·A + b
	n.k.Activate(n.g, layer.A.Data, layer.dZ.Data) // A = g(Z)
	drop.apply(n.k.Kernel, l, layer, first)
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
func (n *Network) backward() {
	n.outputError() // dZ = A − Y, for the cross-entropy
	for l := len(n.layers) - 1; l >= 0; l-- {
		layer := &n.layers[l]
		if layer.norm != nil {
			n.backThroughNorm(layer)
		} else {
			n.k.AddMulT(&layer.dW, &layer.dZ, layer.input) // dW = dZ·Aᵀ, db = Σ dZ
		}
		if l > 0 {
			n.k.TimesTMul(&n.layers[l-1].dZ, &layer.W, &layer.dZ) // dZ = (Wᵀ·dZ) ⊙ g′(Z)
		}
	}
}

func (n *Network) output() *layer { return &n.layers[len(n.layers)-1] }

// Evaluate scores the network on a set that is not empty.
func (n *Network) Evaluate(set *dataset.Set) Score {
	var sum Score
	n.calibrate()
	for first := 0; n.load(set, first); first += n.block.Len() {
		n.forward(nil, first)
		n.addScore(&sum)
	}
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
	var sum Score
	n.startGradient(grad)
	n.moments = ofBatch
	for first := 0; n.load(batch, first); first += n.block.Len() {
		n.forward(how.Dropout, first)
		if score != nil {
			n.addScore(&sum)
		}
		if how.Bug == NoSlope {
			n.forgetSlopes(how.Dropout, first)
		}
		n.backward()
	}
	if how.Bug != NoMean && batch.Len() > 1 {
		n.k.Scale(grad, 1/float64(batch.Len()))
	}
	how.Penalty.addGradient(n.k.Kernel, grad, n.theta) // dW += (λ₂·W + λ₁·sign W)/m
	if score != nil {
		*score = sum.per(batch.Len())
	}
}
