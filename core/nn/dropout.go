package nn

import (
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/rng"
)

// Dropout is inverted dropout: it keeps each hidden unit, for each sample, with probability keep, and
// divides what it keeps by that. A nil Dropout keeps everything.
type Dropout[T kernel.Float] struct {
	keep      T
	draws     []kernel.MatrixOf[T] // uniform in [0, 1]; (units, samples) for each hidden layer
	unrounded []float64            // one row of draws, for float32
}

// NewDropout returns the dropout for hidden layers of these sizes, and batches of up to m samples.
func NewDropout[T kernel.Float](keep float64, hidden []int, m int) *Dropout[T] {
	d := &Dropout[T]{keep: T(keep), unrounded: make([]float64, m)}
	for _, units := range hidden {
		d.draws = append(d.draws, kernel.NewMatrix[T](units, m))
	}
	return d
}

// Draw draws new masks for a batch of m samples. NumPy draws a whole layer row
// by row, so the draws cannot be made block by block.
func (d *Dropout[T]) Draw(k kernel.Kernel, random rng.Stream, m int) {
	if d == nil {
		return
	}
	for l := range d.draws {
		for i := range d.draws[l].Rows {
			row := d.draws[l].Row(i)[:m]
			if same, isFloat64 := any(row).([]float64); isFloat64 {
				random.UniformVectorized(k, same)
				continue
			}
			random.UniformVectorized(k, d.unrounded[:m])
			kernel.Of[T](k).Round(row, d.unrounded[:m])
		}
	}
}

// applyDropout masks A and g′(Z) of hidden layer l, for the current block.
func (n *NetworkOf[T]) applyDropout(d *Dropout[T], l int) {
	draws := d.draws[l-1]
	draws.Data = draws.Data[n.blockStart:]
	layer := n.layer(l)
	n.k.Dropout(&layer.A, layer.slope(), &draws, d.keep)
}
