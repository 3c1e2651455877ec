package nn

import (
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/rng"
)

// Dropout is inverted dropout: it keeps each hidden unit, for each sample, with probability keep, and
// divides what it keeps by that. A nil Dropout keeps everything.
type Dropout struct {
	keep  float64
	draws []kernel.Matrix // uniform in [0, 1); (units, samples) for each hidden layer
}

// NewDropout returns the dropout for hidden layers of these sizes, and batches of up to m samples.
func NewDropout(keep float64, hidden []int, m int) *Dropout {
	d := &Dropout{keep: keep}
	for _, units := range hidden {
		d.draws = append(d.draws, kernel.NewMatrix(units, m))
	}
	return d
}

// Draw draws new masks for a batch of m samples. NumPy draws a whole layer row
// by row, so the draws cannot be made block by block.
func (d *Dropout) Draw(k kernel.Kernel, random rng.Stream, m int) {
	if d == nil {
		return
	}
	for l := range d.draws {
		for i := range d.draws[l].Rows {
			random.UniformVectorized(k, d.draws[l].Row(i)[:m])
		}
	}
}

// applyDropout masks A and g′(Z) of hidden layer l, for the current block.
func (n *Network) applyDropout(d *Dropout, l int) {
	draws := d.draws[l-1]
	draws.Data = draws.Data[n.blockStart:]
	layer := n.layer(l)
	n.k.Dropout(&layer.A, layer.slope(), &draws, d.keep)
}
