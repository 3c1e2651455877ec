package nn

import (
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/rng"
)

// Dropout keeps each hidden unit, for each sample, with probability keep, and
// divides what it keeps by that. A nil Dropout keeps everything.
type Dropout struct {
	keep  float64
	draws []kernel.Matrix // (units, samples) for each hidden layer
}

// NewDropout makes room for batches of up to m samples.
func NewDropout(keep float64, hidden []int, m int) *Dropout {
	d := &Dropout{keep: keep}
	for _, units := range hidden {
		d.draws = append(d.draws, kernel.NewMatrix(units, m))
	}
	return d
}

// Draw chooses the units for a batch of m samples. NumPy draws a whole layer row
// by row, so the draws cannot be made block by block.
func (d *Dropout) Draw(k kernel.Kernel, random rng.Stream, m int) {
	if d == nil {
		return
	}
	for l := range d.draws {
		for i := range d.draws[l].Rows {
			random.ManyUniform(k, d.draws[l].Row(i)[:m])
		}
	}
}

// apply masks A and g′(Z) of hidden layer l for the block that starts at sample first.
func (d *Dropout) apply(k kernel.Kernel, l int, layer *layer, first int) {
	if d == nil {
		return
	}
	draws := d.draws[l]
	draws.Data = draws.Data[first:]
	k.Dropout(&layer.A, &layer.dZ, &draws, d.keep)
}
