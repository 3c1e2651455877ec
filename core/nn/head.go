package nn

import (
	"github.com/sweep/sweep/core/kernel"
)

// A Head is the end of a network: the activation function of its last layer, and the loss.
type Head struct {
	*Output
	*Loss
	// ClassWeights, if set, multiplies the loss of each sample by the weight of its class.
	ClassWeights []float64
}

// BalancedClassWeights returns the weights with which classes of these sizes count equally in the cost.
func BalancedClassWeights(counts []int) []float64 {
	samples, classesPresent := 0, 0
	for _, count := range counts {
		samples += count
		if count > 0 {
			classesPresent++
		}
	}
	weights := make([]float64, len(counts))
	for class, count := range counts {
		weights[class] = float64(samples) / float64(classesPresent*max(count, 1))
	}
	return weights
}

// sampleWeights returns the weight of each sample's loss in the current block, and zeros in the padding.
func (n *Network) sampleWeights() []float64 {
	ones := n.block.Ones()
	if n.head.ClassWeights == nil {
		return ones
	}
	weights := n.lossWeights[:len(ones)]
	for j, class := range n.block.Y {
		weights[j] = ones[j] * n.head.ClassWeights[int(class)]
	}
	return weights
}

// outputGradient sets and returns the last layer's dZ = ∂loss/∂Z, with zeros in the padding.
func (n *Network) outputGradient() *kernel.Matrix {
	dZ := &n.output().dZ
	n.head.gradient(n)
	if n.head.ClassWeights != nil {
		weights := n.sampleWeights()
		for i := range dZ.Rows {
			n.k.Product(dZ.PaddedRow(i), dZ.PaddedRow(i), weights)
		}
	}
	clearPadding(dZ)
	return dZ
}

// An Output is the activation function of the last layer. Its functions work on that layer, for the current block.
type Output struct {
	Name string
	// Units returns the size of the last layer for that many classes.
	Units func(classes int) int
	// PredictedClass returns the most probable class in column j of A; the first, in a tie. It is nil for a regression.
	PredictedClass func(A *kernel.Matrix, j int) int

	// activate sets A = g(Z), in place.
	activate func(n *Network)
	// residual sets dZ = A − Y.
	residual func(n *Network)
	// backward turns dZ from ∂loss/∂A into ∂loss/∂Z.
	backward func(n *Network)
	// likelihood returns p and y such that y·p + (1−y)·(1−p) is each sample's probability of its true class.
	likelihood func(n *Network) (p, y []float64)
	// markCorrect writes 1 for each sample that is classified correctly, and 0 for the others.
	markCorrect func(n *Network, correct []float64)
}

// OutputFor returns [Linear] for a regression, which has 0 classes, [Sigmoid] for two classes and [Softmax] for more.
func OutputFor(classes int) *Output {
	switch classes {
	case 0:
		return Linear
	case 2:
		return Sigmoid
	}
	return Softmax
}

// Linear is the output of a regression: one unit, with A = Z.
var Linear = &Output{
	Name:        "linear",
	Units:       func(int) int { return 1 },
	activate:    func(*Network) {},
	residual:    subtractY,
	backward:    func(*Network) {},
	markCorrect: func(_ *Network, correct []float64) { clear(correct) },
}

// subtractY sets dZ = A − Y for a last layer of one unit.
func subtractY(n *Network) { n.k.Difference(n.output().dZ.Data, n.output().A.Data, n.block.Y) }

// Sigmoid is the output for two classes: one unit, which gives the probability of class 1.
var Sigmoid = &Output{
	Name:  "sigmoid",
	Units: func(int) int { return 1 },
	PredictedClass: func(A *kernel.Matrix, j int) int {
		if A.Data[j] > 0.5 {
			return 1
		}
		return 0
	},
	activate:    func(n *Network) { n.k.Activate(kernel.Sigmoid, n.output().A.Data, nil) },
	residual:    subtractY,
	backward:    func(n *Network) { n.k.SigmoidBackward(n.output().dZ.Data, n.output().A.Data) },
	likelihood:  func(n *Network) (p, y []float64) { return n.output().A.Data, n.block.Y },
	markCorrect: func(n *Network, correct []float64) { n.k.MarkCorrect(correct, n.output().A.Data, n.block.Y) },
}

// Softmax is the output for three classes or more: a unit for each, which gives its probability.
var Softmax = &Output{
	Name:           "softmax",
	Units:          func(classes int) int { return classes },
	PredictedClass: argmax,
	activate:       func(n *Network) { n.k.Softmax(&n.output().A, n.scratch) },
	residual: func(n *Network) {
		A, dZ := &n.output().A, &n.output().dZ
		copy(dZ.Data, A.Data)
		for j, class := range n.block.Y[:A.Cols] {
			dZ.Data[int(class)*dZ.Stride+j]-- // a one-hot Y has its 1 in this row
		}
	},
	backward: func(n *Network) { n.k.SoftmaxBackward(&n.output().dZ, &n.output().A, n.scratch) },
	likelihood: func(n *Network) (p, y []float64) {
		A := &n.output().A
		p = n.scratch[:A.Stride]
		for j, class := range n.block.Y {
			p[j] = A.Data[int(class)*A.Stride+j]
		}
		return p, n.block.Ones()
	},
	markCorrect: func(n *Network, correct []float64) {
		clear(correct)
		for j, class := range n.block.Y {
			if argmax(&n.output().A, j) == int(class) {
				correct[j] = 1
			}
		}
	},
}

// argmax returns the row of the largest number in column j; the first, in a tie.
func argmax(A *kernel.Matrix, j int) (row int) {
	largest := A.Data[j]
	for i := 1; i < A.Rows; i++ {
		if a := A.Data[i*A.Stride+j]; a > largest {
			row, largest = i, a
		}
	}
	return row
}
