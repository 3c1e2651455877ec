package nn

import (
	"github.com/sweep/sweep/core/kernel"
)

// A Head is the end of a network: what its last layer computes, and how that is judged.
type Head struct {
	*Output
	*Loss
	// ClassWeights, if set, multiplies the loss of each sample by that of its class.
	ClassWeights []float64
}

// Balanced weighs classes of these sizes so that each counts equally.
func Balanced(counts []int) []float64 {
	all, present := 0, 0
	for _, n := range counts {
		all, present = all+n, present+min(n, 1)
	}
	weights := make([]float64, len(counts))
	for class, n := range counts {
		weights[class] = float64(all) / float64(present*max(n, 1))
	}
	return weights
}

// sampleWeights has one for each sample of the block, and zeros in the padding.
func (n *Network) sampleWeights() []float64 {
	ones := n.block.Ones()
	if n.head.ClassWeights == nil {
		return ones
	}
	weights := n.scratch[3][:len(ones)]
	for j, class := range n.block.Y {
		weights[j] = ones[j] * n.head.ClassWeights[int(class)]
	}
	return weights
}

// outputError sets the last layer's dZ, with zeros in the padding.
func (n *Network) outputError() {
	dZ := &n.output().dZ
	n.head.slope(n)
	if n.head.ClassWeights != nil {
		weights := n.sampleWeights()
		for i := range dZ.Rows {
			n.k.Product(dZ.PaddedRow(i), dZ.PaddedRow(i), weights)
		}
	}
	n.clearPadding(dZ)
}

// An Output is the activation of the last layer. Its functions work on the current block.
type Output struct {
	Name string
	// Units is how many the layer has for that many classes.
	Units func(classes int) int
	// Predicted is the class that column j of A favours; the first, in a tie.
	Predicted func(A *kernel.Matrix, j int) int

	activate   func(n *Network)                  // A = g(Z), in place
	residual   func(n *Network)                  // dZ = A − Y
	likelihood func(n *Network) (p, y []float64) // such that y·p + (1−y)·(1−p) is the probability of the true class
	back       func(n *Network)                  // turns dZ from a derivative by A into one by Z
	hits       func(n *Network, hit []float64)   // 1 for each sample that is classified correctly
}

// OutputFor gives two classes one sigmoid, more a softmax, and a quantity, which has none, a linear unit.
func OutputFor(classes int) *Output {
	switch classes {
	case 0:
		return Linear
	case 2:
		return Sigmoid
	}
	return Softmax
}

// Linear gives a quantity. It has no classes to predict.
var Linear = &Output{
	Name:     "linear",
	Units:    func(int) int { return 1 },
	activate: func(*Network) {},
	residual: subtractY,
	back:     func(*Network) {},
	hits:     func(_ *Network, hit []float64) { clear(hit) },
}

func subtractY(n *Network) { n.k.Difference(n.output().dZ.Data, n.output().A.Data, n.block.Y) }

// Sigmoid gives the probability of the second of two classes.
var Sigmoid = &Output{
	Name:  "sigmoid",
	Units: func(int) int { return 1 },
	Predicted: func(A *kernel.Matrix, j int) int {
		if A.Data[j] > 0.5 {
			return 1
		}
		return 0
	},
	activate:   func(n *Network) { n.k.Activate(kernel.Sigmoid, n.output().A.Data, nil) },
	residual:   subtractY,
	back:       func(n *Network) { n.k.ThroughSigmoid(n.output().dZ.Data, n.output().A.Data) },
	likelihood: func(n *Network) (p, y []float64) { return n.output().A.Data, n.block.Y },
	hits:       func(n *Network, hit []float64) { n.k.Agree(hit, n.output().A.Data, n.block.Y) },
}

// Softmax gives the probability of each class.
var Softmax = &Output{
	Name:      "softmax",
	Units:     func(classes int) int { return classes },
	Predicted: largest,
	activate:  func(n *Network) { n.k.Softmax(&n.output().A, n.scratch[0]) },
	residual: func(n *Network) {
		A, dZ := &n.output().A, &n.output().dZ
		copy(dZ.Data, A.Data)
		for j, class := range n.block.Y[:A.Cols] {
			dZ.Data[int(class)*dZ.Stride+j]--
		}
	},
	back: func(n *Network) { n.k.ThroughSoftmax(&n.output().dZ, &n.output().A, n.scratch[2]) },
	likelihood: func(n *Network) (p, y []float64) {
		A := &n.output().A
		p = n.scratch[2][:A.Stride]
		for j, class := range n.block.Y {
			p[j] = A.Data[int(class)*A.Stride+j]
		}
		return p, n.block.Ones()
	},
	hits: func(n *Network, hit []float64) {
		clear(hit)
		for j, class := range n.block.Y {
			if largest(&n.output().A, j) == int(class) {
				hit[j] = 1
			}
		}
	},
}

func largest(A *kernel.Matrix, j int) (row int) {
	best := A.Data[j]
	for i := 1; i < A.Rows; i++ {
		if a := A.Data[i*A.Stride+j]; a > best {
			row, best = i, a
		}
	}
	return row
}
