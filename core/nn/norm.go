package nn

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/kernel"
)

// normEpsilon is added to the variance, as in PyTorch.
const normEpsilon = 1e-5

// A norm is the batch norm of one layer: Z = γ·(W·A − mean)/√(variance + ε) + b.
// Its vectors have a number for each unit.
type norm struct {
	kernel.Normal // U is W·A, and Inverse is 1/√(variance + ε)
	variance      []float64
	gamma, dGamma []float64 // views of θ and of the gradient

	work [4][]float64
}

func newNorm(units int) *norm {
	b := &norm{Normal: kernel.Normal{Mean: kernel.Aligned(units), Inverse: kernel.Aligned(units)}, variance: kernel.Aligned(units)}
	for i := range b.work {
		b.work[i] = kernel.Aligned(units)
	}
	return b
}

// A momentSource says where the means and variances come from.
type momentSource int

const (
	stale       momentSource = iota
	ofBatch                  // as in training
	ofReference              // as in every measurement and prediction
)

// withoutBias sets U = W·A.
func (n *Network) withoutBias(layer *layer) {
	W, A := layer.W, *layer.input
	W.Cols, A.Rows = W.Cols-1, A.Rows-1
	n.k.Mul(&layer.norm.U, &W, &A)
}

// measure takes the moments of each row of U.
func (n *Network) measure(b *norm) {
	ones, m := n.block.Ones(), float64(n.block.Len())
	n.k.RowSums(b.Mean, &b.U, ones)
	n.k.Scale(b.Mean, 1/m)
	n.k.SumSquares(b.variance, &b.Normal, ones)
	n.k.Scale(b.variance, 1/m)
}

func (n *Network) normalise(Z *kernel.Matrix, layer *layer) {
	b, beta := layer.norm, layer.norm.work[0]
	n.withoutBias(layer)
	if n.moments == ofBatch {
		n.measure(b)
	}
	for i := range Z.Rows {
		b.Inverse[i], beta[i] = 1/math.Sqrt(b.variance[i]+normEpsilon), layer.W.Row(i)[layer.W.Cols-1]
	}
	n.k.Rescale(Z, &b.Normal, b.gamma, beta)
}

// backThroughNorm sets the layer's dγ, db and dW, and turns its dZ into the derivative by W·A.
func (n *Network) backThroughNorm(layer *layer, dZ *kernel.Matrix) {
	b, ones, m := layer.norm, n.block.Ones(), float64(dZ.Cols)
	db, gain, level, along := b.work[0], b.work[1], b.work[2], b.work[3]
	n.k.RowSums(db, dZ, ones)                   // db = Σ dZ
	n.k.SumAlong(b.dGamma, dZ, &b.Normal, ones) // dγ = Σ dZ ⊙ normal
	for i := range dZ.Rows {
		gain[i], level[i], along[i] = b.gamma[i]*b.Inverse[i], db[i]*(1/m), b.dGamma[i]*(1/m)
	}
	n.k.Project(dZ, &b.Normal, gain, level, along) // dZ = γ/σ·(dZ − db/m − normal·dγ/m)
	n.clearPadding(dZ)
	n.k.MulT(&layer.dW, dZ, layer.input, false) // dW = dZ·Aᵀ
	for i := range dZ.Rows {
		layer.dW.Row(i)[layer.dW.Cols-1] = db[i]
	}
}

// Moments are the mean and the variance of W·A in each unit of a layer.
type Moments struct {
	Mean     []float64 `json:"mean"`
	Variance []float64 `json:"variance"`
}

// Moments returns those that predictions use in each hidden layer, or nil without batch norm.
func (n *Network) Moments() (all []Moments) {
	n.calibrate()
	for _, layer := range n.layers {
		if b := layer.norm; b != nil {
			all = append(all, Moments{slices.Clone(b.Mean[:layer.W.Rows]), slices.Clone(b.variance[:layer.W.Rows])})
		}
	}
	return all
}

// calibrate takes the moments of the reference set, unless the network has them. A layer's
// depend on those below it, so each takes a pass; that keeps the memory to one block's.
func (n *Network) calibrate() {
	if !n.BatchNorm || n.moments == ofReference || n.reference == nil {
		return
	}
	n.moments = ofReference
	for l := range n.layers[:len(n.layers)-1] {
		layer, b := &n.layers[l], n.layers[l].norm
		mean, squares := make([]float64, layer.W.Rows), make([]float64, layer.W.Rows)
		for first := 0; n.load(n.reference, first, false); first += n.block.Len() {
			for below := range l {
				n.hidden(below, new(pass), first)
			}
			n.withoutBias(layer)
			n.measure(b)
			m, share := float64(n.block.Len()), float64(n.block.Len())/float64(first+n.block.Len())
			for i := range mean { // Chan's rule for pooling two sets
				shift := b.Mean[i] - mean[i]
				mean[i] += float64(shift * share)
				squares[i] += float64(b.variance[i]*m) + float64(shift*shift*share*float64(first))
			}
		}
		for i := range mean {
			b.Mean[i], b.variance[i] = mean[i], squares[i]/float64(n.reference.Len())
		}
	}
}
