package nn

import (
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/labelled"
)

// A Trace is a copy of every matrix that one gradient is computed from, for the whole batch.
// The lists have a matrix for each layer, from index 0 for layer 1.
type Trace struct {
	X                 kernel.Matrix
	Y                 []float64
	Z, A, DZ          []kernel.Matrix
	Masks             []kernel.Matrix // of the hidden layers, with dropout: 1 where a unit is kept
	Cost              float64         // with any penalty
	Weights, Gradient Weights
}

// TraceGradient is [NetworkOf.Gradient], and returns all that it computes. The network must have no batch norm.
func (n *NetworkOf[T]) TraceGradient(batch *labelled.SetOf[T], options Backprop[T]) *Trace {
	m := batch.Len()
	trace := &Trace{X: newDenseMatrix(n.Sizes[0], m), Y: toFloat64(batch.Y[:m]), Weights: n.Unpack(n.theta)}
	copyColumns(&trace.X, &batch.X, 0)
	for _, units := range n.Sizes[1:] {
		trace.Z = append(trace.Z, newDenseMatrix(units, m))
		trace.A = append(trace.A, newDenseMatrix(units, m))
		trace.DZ = append(trace.DZ, newDenseMatrix(units, m))
	}
	if options.Dropout != nil {
		trace.Masks = options.Dropout.masks(m)
	}
	var score Score
	grad := n.Zeros()
	options.trace = trace
	n.Gradient(grad, batch, &options, &score)
	trace.Cost = score.Cost + n.PenaltyValue()
	trace.Gradient = n.Unpack(grad)
	return trace
}

// traceBlock copies the current block's matrices, after a backward pass that has stored the slopes and so kept each A.
func (n *NetworkOf[T]) traceBlock(trace *Trace) {
	for i := range n.layers {
		copyColumns(&trace.Z[i], n.recomputeZ(i+1), n.blockStart)
		copyColumns(&trace.A[i], &n.layers[i].A, n.blockStart)
		copyColumns(&trace.DZ[i], &n.layers[i].dZ, n.blockStart)
	}
}

// masks returns the masks of the last draw, for m samples.
func (d *Dropout[T]) masks(m int) []kernel.Matrix {
	var masks []kernel.Matrix
	for _, draws := range d.draws {
		mask := newDenseMatrix(draws.Rows, m)
		for i := range mask.Rows {
			for j, draw := range draws.Row(i)[:m] {
				if draw < d.keep {
					mask.Row(i)[j] = 1
				}
			}
		}
		masks = append(masks, mask)
	}
	return masks
}

// newDenseMatrix returns a matrix of zeros without padding.
func newDenseMatrix(rows, cols int) kernel.Matrix {
	return kernel.Matrix{Data: make([]float64, rows*cols), Rows: rows, Cols: cols, Stride: cols}
}

// copyColumns copies as many rows of src as dst has, into dst's columns from first on.
func copyColumns[T kernel.Float](dst *kernel.Matrix, src *kernel.MatrixOf[T], first int) {
	for i := range dst.Rows {
		for j, x := range src.Row(i) {
			dst.Row(i)[first+j] = float64(x)
		}
	}
}
