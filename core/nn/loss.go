package nn

import (
	"slices"

	"github.com/sweep/sweep/core/kernel"
)

// A Loss says how wrong an output is. Its functions work on the current block.
type Loss struct {
	Name            string
	OfProbabilities bool // it cannot judge a quantity

	each  func(n *Network, loss []float64) // the loss of each sample
	slope func(n *Network)                 // sets the last layer's dZ = ∂loss/∂Z
	// A loss that each clips at some ceiling also has an exact form, from column j of the logits.
	ceiling float64
	exact   func(Z *kernel.Matrix, j int, y float64) float64
}

// Losses lists every loss. A new entry is a new value of the setting.
var Losses = []*Loss{CrossEntropy, SquaredError}

// CrossEntropy is −log p of the true class, with p clipped at 1e-12 as in the lecture.
var CrossEntropy = &Loss{
	Name: "cross_entropy", OfProbabilities: true,
	each: func(n *Network, loss []float64) {
		p, y := n.head.likelihood(n)
		n.k.CrossEntropy(loss, p, y)
	},
	slope:   func(n *Network) { n.head.residual(n) },
	ceiling: 27.6,
	exact: func(Z *kernel.Matrix, j int, y float64) float64 {
		logits := make([]float64, 0, 16)
		if Z.Rows == 1 { // a sigmoid is the softmax of (0, z)
			logits = append(logits, 0)
		}
		for i := range Z.Rows {
			logits = append(logits, Z.Row(i)[j])
		}
		most, sum := slices.Max(logits), 0.0
		for _, z := range logits {
			sum += kernel.Exp(z - most)
		}
		return kernel.Log(sum) + (most - logits[int(y)])
	},
}

// SquaredError is ½Σ(ŷ − y)².
var SquaredError = &Loss{
	Name: "mse",
	each: func(n *Network, loss []float64) {
		n.head.residual(n)
		n.k.ColumnDots(loss, &n.output().dZ, &n.output().dZ)
		n.k.Scale(loss, 0.5)
	},
	slope: func(n *Network) {
		n.head.residual(n)
		n.head.back(n)
	},
}

// LossNames lists the names in [Losses].
func LossNames() (names []string) {
	for _, loss := range Losses {
		names = append(names, loss.Name)
	}
	return names
}
