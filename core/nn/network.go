// Package nn is the network: forward pass, cost and backpropagation, as the
// lecture writes them. Samples are columns.
//
// Two things differ from the blackboard. A layer's input carries a row of ones
// and its W a last column of biases, so that W·A + b is one product. And the
// samples go through in blocks small enough to stay in the CPU's cache.
package nn

import (
	"sweep/core/dataset"
	"sweep/core/kernel"
)

// A Network computes with one set of weights. It is not safe for concurrent use.
type Network struct {
	k      kernel.Multiplier
	g      kernel.Activation
	sizes  []int
	layers []layer

	// Theta holds every layer's W and Grad every dW, padded alike with zeros.
	Theta, Grad []float64

	// Interrupted, if set, is asked between blocks; once it says yes, results are meaningless.
	Interrupted func() bool

	blockWidth int
	block      dataset.Set // the samples now in the layers
	scratch    [4][]float64
}

type layer struct {
	W, dW kernel.Matrix // (units, inputs + 1)
	input *kernel.Matrix
	A     kernel.Matrix // (units, samples)
	// dZ holds g′(Z) after the forward pass, and ∂J/∂Z after the backward pass.
	dZ kernel.Matrix

	withOnes    kernel.Matrix // A as the next layer's input
	activations []float64     // A ends where the row of ones begins, whatever the block's width
	offset      int           // of W in Theta
}

// forward leaves each layer's A and g′(Z) for the current block.
func (n *Network) forward(drop *Dropout, first int) {
	for l := range n.layers {
		layer := &n.layers[l]
		n.k.Mul(&layer.A, &layer.W, layer.input) // Z = W·A + b
		switch {
		case l < len(n.layers)-1:
			n.k.Activate(n.g, layer.A.Data, layer.dZ.Data) // A = g(Z)
			drop.apply(n.k.Kernel, l, layer, first)
		case layer.A.Rows == 1:
			n.k.Activate(kernel.Sigmoid, layer.A.Data, layer.dZ.Data)
		default:
			n.k.Softmax(&layer.A, n.scratch[0])
		}
	}
}

// backward adds the current block's share to every dW. The division by m comes at the end.
func (n *Network) backward() {
	n.outputError() // dZ = A − Y
	for l := len(n.layers) - 1; l >= 0; l-- {
		layer := &n.layers[l]
		n.k.AddMulT(&layer.dW, &layer.dZ, layer.input) // dW = dZ·Aᵀ, db = Σ dZ
		if l > 0 {
			n.k.TimesTMul(&n.layers[l-1].dZ, &layer.W, &layer.dZ) // dZ = (Wᵀ·dZ) ⊙ g′(Z)
		}
	}
}

func (n *Network) output() *layer { return &n.layers[len(n.layers)-1] }

func (n *Network) outputError() {
	out, m := n.output(), n.block.Len()
	if out.A.Rows == 1 {
		n.k.Difference(out.dZ.Data, out.A.Data, n.block.Y)
	} else {
		copy(out.dZ.Data, out.A.Data)
		for j, class := range n.block.Y[:m] {
			out.dZ.Data[int(class)*out.dZ.Stride+j]--
		}
	}
	if m%kernel.Lanes != 0 { // the padding holds no samples, and must add nothing
		for i := range out.dZ.Rows {
			clear(out.dZ.PaddedRow(i)[m:])
		}
	}
}

// A Score is the mean cross-entropy and the accuracy on a set.
type Score struct{ Cost, Accuracy float64 }

// addScore adds up the current block's losses and correct predictions.
func (n *Network) addScore(sum *Score) {
	P, y := &n.output().A, n.block.Y
	loss, hit, p := n.scratch[0][:P.Stride], n.scratch[1][:P.Stride], P.Data
	if P.Rows > 1 { // −log p of the true class is the same loss, with y = 1
		p, y = n.scratch[2][:P.Stride], n.block.Ones()
		for j, class := range n.block.Y {
			p[j] = P.Data[int(class)*P.Stride+j]
		}
	}
	n.k.Score(loss, hit, p, y)
	if P.Rows > 1 {
		for j, class := range n.block.Y {
			hit[j] = 0
			if Predicted(P, j) == int(class) {
				hit[j] = 1
			}
		}
	}
	sum.Cost += n.k.Dot(loss, n.block.Ones())
	sum.Accuracy += n.k.Dot(hit, n.block.Ones())
}

// Predicted is the class that column j of the output favours; the first, in a tie.
func Predicted(P *kernel.Matrix, j int) (class int) {
	best := P.Data[j]
	if P.Rows == 1 && best > 0.5 {
		return 1
	}
	for i := 1; i < P.Rows; i++ {
		if p := P.Data[i*P.Stride+j]; p > best {
			class, best = i, p
		}
	}
	return class
}

func (s Score) per(m int) Score { return Score{s.Cost / float64(m), s.Accuracy / float64(m)} }

// Evaluate scores the network on a set that is not empty.
func (n *Network) Evaluate(set *dataset.Set) Score {
	var sum Score
	for first := 0; n.load(set, first); first += n.blockWidth {
		n.forward(nil, first)
		n.addScore(&sum)
	}
	return sum.per(set.Len())
}

// A Bug is a mistake in backpropagation, made on purpose for the gradient check to find.
type Bug int

// The bugs, in the order of [BugNames].
const (
	NoBug   Bug = iota
	NoSlope     // forgets g′(Z)
	NoMean      // forgets 1/m
)

// BugNames lists the values of the backprop_bug setting.
var BugNames = []string{"none", "no_slope", "no_mean"}

// Backprop says how to take a gradient. The zero value is plain backpropagation.
type Backprop struct {
	Bug     Bug
	Dropout *Dropout
	Decay   []float64 // from [Network.Decay], for L2
}

// Gradient sets Grad to the gradient of the cost on a batch. If score is not nil,
// it receives the score of the forward pass, which saves a second one.
func (n *Network) Gradient(batch *dataset.Set, how *Backprop, score *Score) {
	var sum Score
	clear(n.Grad)
	for first := 0; n.load(batch, first); first += n.blockWidth {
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
		n.k.Scale(n.Grad, 1/float64(batch.Len()))
	}
	if how.Decay != nil {
		n.k.AddDecay(n.Grad, n.Theta, how.Decay) // dW += (λ/m)·W
	}
	if score != nil {
		*score = sum.per(batch.Len())
	}
}

// forgetSlopes replaces g′(Z) by 1, still masked by dropout.
func (n *Network) forgetSlopes(drop *Dropout, first int) {
	for l := range len(n.layers) - 1 {
		slopes := n.layers[l].dZ
		for i := range slopes.Data {
			slopes.Data[i] = 1
		}
		unused := kernel.Repeated(n.scratch[3][:slopes.Stride], slopes.Rows)
		drop.apply(n.k.Kernel, l, &layer{A: unused, dZ: slopes}, first)
	}
}
