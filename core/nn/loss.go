package nn

import (
	"slices"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/internal/lists"
)

// A Loss is a loss function and its gradient. Its functions work on the current block.
type Loss struct {
	Name               string
	ClassificationOnly bool // it applies to classification only

	// perSample writes the loss of each sample.
	perSample func(n *Network, losses []float64)
	// gradient sets the last layer's dZ = ∂loss/∂Z.
	gradient func(n *Network)

	// unclipped, if set, computes the loss of sample j from its logits, without the clipping of perSample.
	unclipped func(Z *kernel.Matrix, j int, y float64) float64
	// clipThreshold is a value that every clipped loss exceeds.
	clipThreshold float64
}

// Losses lists every loss. A new entry is a new value of the setting.
var Losses = []*Loss{CrossEntropy, SquaredError}

// CrossEntropy is −log p of the true class, with p clipped at 1e-12 as in the lecture.
var CrossEntropy = &Loss{
	Name:               "cross_entropy",
	ClassificationOnly: true,
	perSample: func(n *Network, losses []float64) {
		p, y := n.head.likelihood(n)
		n.k.CrossEntropy(losses, p, y)
	},
	gradient:      func(n *Network) { n.head.residual(n) }, // dZ = A − Y
	unclipped:     crossEntropyFromLogits,
	clipThreshold: 27.6, // just under −log 1e-12
}

// crossEntropyFromLogits returns log Σ exp(z) − z[y] over column j of Z, without overflow.
func crossEntropyFromLogits(Z *kernel.Matrix, j int, y float64) float64 {
	logits := make([]float64, 0, 16)
	if Z.Rows == 1 { // a sigmoid is the softmax of (0, z)
		logits = append(logits, 0)
	}
	for i := range Z.Rows {
		logits = append(logits, Z.Row(i)[j])
	}
	largest := slices.Max(logits)
	sum := 0.0
	for _, z := range logits {
		sum += kernel.Exp(z - largest)
	}
	return kernel.Log(sum) + (largest - logits[int(y)])
}

// SquaredError is ½Σ(ŷ − y)².
var SquaredError = &Loss{
	Name: "mse",
	perSample: func(n *Network, losses []float64) {
		n.head.residual(n)
		residual := &n.output().dZ
		n.k.ColumnDots(losses, residual, residual)
		n.k.Scale(losses, 0.5)
	},
	gradient: func(n *Network) {
		n.head.residual(n) // dA = A − Y
		n.head.backward(n) // dZ = dA ⊙ g′(Z)
	},
}

// LossNames lists the names in [Losses].
func LossNames() []string { return lists.Map(Losses, func(loss *Loss) string { return loss.Name }) }
