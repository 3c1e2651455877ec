package nn

import (
	"sweep/core/dataset"
	"sweep/core/kernel"
)

// Predictions are a network's outputs on a set, beside the truth.
type Predictions struct {
	*Output
	A kernel.Matrix // (outputs, samples)
	Y []float64
}

// Predict runs the forward pass on a set.
func (n *Network) Predict(set *dataset.Set) *Predictions {
	p := &Predictions{n.head.Output, kernel.NewMatrix(n.Sizes[n.Depth()], set.Len()), set.Y[:set.Len()]}
	for block := range n.Inspect(set) {
		for i := range p.A.Rows {
			copy(p.A.Row(i)[block.First:], block.A(n.Depth()).Row(i))
		}
	}
	return p
}

// Class is the one that is predicted for sample j.
func (p *Predictions) Class(j int) int { return p.Predicted(&p.A, j) }

// Tallies count, for each class, the samples that are in it, those that are predicted to be, and those that are both.
type Tallies struct{ True, Predicted, Right []float64 }

// NewTallies returns zeros for that many classes.
func NewTallies(classes int) Tallies {
	all := make([]float64, 3*classes)
	return Tallies{all[:classes], all[classes : 2*classes], all[2*classes:]}
}

// Add counts some predictions.
func (t Tallies) Add(p *Predictions) {
	for j, y := range p.Y {
		class := p.Class(j)
		t.True[int(y)]++
		t.Predicted[class]++
		if class == int(y) {
			t.Right[class]++
		}
	}
}
