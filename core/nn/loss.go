package nn

import (
	"slices"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/internal/lists"
)

// A Loss is a loss function.
type Loss struct {
	Name               string
	ClassificationOnly bool // it applies to classification only
}

// Losses lists every loss. A new entry is a new value of the setting, and needs a case in each of the two methods below.
var Losses = []*Loss{CrossEntropy, SquaredError}

// CrossEntropy is −log p of the true class, with p clipped as in the lecture.
var CrossEntropy = &Loss{Name: "cross_entropy", ClassificationOnly: true}

// SquaredError is ½Σ(ŷ − y)².
var SquaredError = &Loss{Name: "mse"}

// LossNames lists the names in [Losses].
func LossNames() []string { return lists.Map(Losses, func(loss *Loss) string { return loss.Name }) }

// sampleLosses returns the loss of each sample in the current block, with zeros in the padding.
func (n *NetworkOf[T]) sampleLosses() []T {
	losses := n.losses[:len(n.block.Y)]
	switch n.config.Head.Loss {
	case CrossEntropy:
		p, y := n.likelihood()
		n.k.CrossEntropy(losses, p, y)
	case SquaredError:
		residual := n.residual()
		n.k.ColumnDots(losses, residual, residual)
		n.k.Scale(losses, 0.5)
	}
	clear(losses[n.block.Len():]) // the padding may have overflowed where no sample has
	return losses
}

// outputGradient sets and returns the last layer's dZ = ∂loss/∂Z, with zeros in the padding.
func (n *NetworkOf[T]) outputGradient() (dZ *kernel.MatrixOf[T]) {
	switch n.config.Head.Loss {
	case CrossEntropy:
		dZ = n.residual() // dZ = A − Y
	case SquaredError:
		dZ = n.residual()       // dA = A − Y
		n.backThroughOutput(dZ) // dZ = dA ⊙ g′(Z)
	}
	if n.config.Head.ClassWeights != nil {
		weights := n.sampleWeights()
		for i := range dZ.Rows {
			n.k.Product(dZ.PaddedRow(i), dZ.PaddedRow(i), weights)
		}
	}
	clearPadding(dZ)
	return dZ
}

// crossEntropyFromLogits returns log Σ exp(z) − z[y] over column j of Z, without overflow.
func crossEntropyFromLogits[T kernel.Float](Z *kernel.MatrixOf[T], j int, y T) float64 {
	logits := make([]float64, 0, 16)
	if Z.Rows == 1 { // a sigmoid is the softmax of (0, z)
		logits = append(logits, 0)
	}
	for i := range Z.Rows {
		logits = append(logits, float64(Z.Row(i)[j]))
	}
	largest := slices.Max(logits)
	sum := 0.0
	for _, z := range logits {
		sum += kernel.Exp(z - largest)
	}
	return kernel.Log(sum) + (largest - logits[int(y)])
}
