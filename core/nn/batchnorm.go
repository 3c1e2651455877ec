package nn

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/kernel"
)

// normEpsilon is added to the variance, as in PyTorch.
const normEpsilon = 1e-5

// A batchNorm holds the batch normalization of one layer. Its vectors have a number for each unit.
//
//	U = W·A
//	Û = (U − mean) / √(variance + ε)
//	Z = γ·Û + b
type batchNorm struct {
	kernel.Normalized // U, its mean, and 1/√(variance + ε)
	variance          []float64
	gamma, dGamma     []float64 // views of θ and of the gradient

	b, db                  []float64 // the last columns of W and of dW, as contiguous vectors
	scale, meanDZ, meanDZU []float64 // scratch for the backward pass
}

func newBatchNorm(units int) *batchNorm {
	vector := func() []float64 { return kernel.Aligned(units) }
	return &batchNorm{
		Normalized: kernel.Normalized{Mean: vector(), InvStd: vector()},
		variance:   vector(),
		b:          vector(),
		db:         vector(),
		scale:      vector(),
		meanDZ:     vector(),
		meanDZU:    vector(),
	}
}

// A statsSource says which samples batch norm's means and variances come from.
type statsSource int

const (
	staleStats     statsSource = iota // the weights have changed since they were computed
	batchStats                        // the current batch, as in training
	referenceStats                    // the reference set, as in every measurement and prediction
)

// batchNormForward sets Z = γ·Û + b.
func (n *Network) batchNormForward(Z *kernel.Matrix, layer *layer) {
	norm := layer.norm
	n.multiplyWithoutBias(layer) // U = W·A
	if n.statsSource == batchStats {
		n.computeBlockStats(norm)
	}
	for i := range Z.Rows {
		norm.InvStd[i] = 1 / math.Sqrt(norm.variance[i]+normEpsilon)
		norm.b[i] = layer.W.Row(i)[layer.W.Cols-1]
	}
	n.k.BatchNormForward(Z, &norm.Normalized, norm.gamma, norm.b)
}

// batchNormBackward sets the layer's dγ, db and dW, and overwrites dZ with dU = ∂J/∂U.
func (n *Network) batchNormBackward(layer *layer, dZ *kernel.Matrix) {
	norm := layer.norm
	ones := n.block.Ones()
	m := float64(dZ.Cols)
	n.k.RowSums(norm.db, dZ, ones)                                  // db = Σ dZ
	n.k.SumTimesNormalized(norm.dGamma, dZ, &norm.Normalized, ones) // dγ = Σ dZ ⊙ Û

	// dU = γ/√(variance + ε) · (dZ − db/m − Û·dγ/m)
	for i := range dZ.Rows {
		norm.scale[i] = norm.gamma[i] * norm.InvStd[i]
		norm.meanDZ[i] = norm.db[i] * (1 / m)
		norm.meanDZU[i] = norm.dGamma[i] * (1 / m)
	}
	n.k.BatchNormBackward(dZ, &norm.Normalized, norm.scale, norm.meanDZ, norm.meanDZU)
	clearPadding(dZ)

	n.k.MulT(&layer.dW, dZ, layer.input, false) // dW = dU·Aᵀ
	for i := range dZ.Rows {
		layer.dW.Row(i)[layer.dW.Cols-1] = norm.db[i]
	}
}

// multiplyWithoutBias sets the layer's U = W·A.
func (n *Network) multiplyWithoutBias(layer *layer) {
	W, A := layer.W, *layer.input
	W.Cols-- // leaves out b
	A.Rows-- // and the row of ones
	n.k.Mul(&layer.norm.U, &W, &A)
}

// computeBlockStats sets the mean and the variance of each row of U, over the current block.
func (n *Network) computeBlockStats(norm *batchNorm) {
	ones := n.block.Ones()
	m := float64(n.block.Len())
	n.k.RowSums(norm.Mean, &norm.U, ones)
	n.k.Scale(norm.Mean, 1/m)
	n.k.SumSquaredDeviations(norm.variance, &norm.Normalized, ones)
	n.k.Scale(norm.variance, 1/m)
}

// NormStats are the statistics of one layer's batch norm: the mean and the variance of W·A in each unit.
type NormStats struct {
	Mean     []float64 `json:"mean"`
	Variance []float64 `json:"variance"`
}

// Moments returns the statistics that predictions use in each hidden layer, or nil without batch norm.
func (n *Network) Moments() []NormStats {
	n.useReferenceStats()
	var all []NormStats
	for _, layer := range n.layers {
		if layer.norm == nil {
			continue
		}
		units := layer.W.Rows
		all = append(all, NormStats{
			Mean:     slices.Clone(layer.norm.Mean[:units]),
			Variance: slices.Clone(layer.norm.variance[:units]),
		})
	}
	return all
}

// useReferenceStats switches batch norm to the statistics of the reference set, and computes them if they are stale.
func (n *Network) useReferenceStats() {
	if !n.BatchNorm || n.statsSource == referenceStats || n.reference == nil {
		return
	}
	n.statsSource = referenceStats
	for l := 1; l < len(n.layers); l++ {
		n.computeReferenceStats(l)
	}
}

// computeReferenceStats sets layer l's mean and variance over the reference set. They depend on those of the
// earlier layers, so each layer takes a pass of its own; that keeps the memory to one block's.
func (n *Network) computeReferenceStats(l int) {
	layer := n.layer(l)
	norm := layer.norm
	mean := make([]float64, layer.W.Rows)
	sumSquares := make([]float64, layer.W.Rows) // of the deviations from the mean
	for start := 0; n.loadBlock(n.reference, start, false); start += n.block.Len() {
		for earlier := 1; earlier < l; earlier++ {
			n.forwardHidden(earlier, new(pass))
		}
		n.multiplyWithoutBias(layer)
		n.computeBlockStats(norm)
		m := float64(n.block.Len())
		fraction := m / float64(start+n.block.Len())
		for i := range mean { // Chan's formula for the statistics of two sets together
			delta := norm.Mean[i] - mean[i]
			mean[i] += float64(delta * fraction)
			sumSquares[i] += float64(norm.variance[i]*m) + float64(delta*delta*fraction*float64(start))
		}
	}
	for i := range mean {
		norm.Mean[i] = mean[i]
		norm.variance[i] = sumSquares[i] / float64(n.reference.Len())
	}
}
