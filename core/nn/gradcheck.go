package nn

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/labelled"
)

// checkEpsilon is the ε of the lecture's two-sided difference.
const checkEpsilon = 1e-7

// CheckGradient compares backpropagation with [J(θ+ε) − J(θ−ε)] / 2ε. It returns the relative error
// ‖numeric − analytic‖ / (‖numeric‖ + ‖analytic‖) of the whole gradient, and of each of [Weights.Parameters].
//
// A number is left out if a step of ε takes some unit across a kink of g, or itself across
// the kink of an L1 penalty: there is then no derivative to compare with.
func (n *Network) CheckGradient(set *labelled.Set, options *Backprop) (overall float64, perParameter []float64) {
	analytic, numeric := n.Zeros(), n.Zeros()
	n.Gradient(analytic, set, options, nil)
	var slopesAbove, slopesBelow []float64
	for _, i := range n.parameterIndices() {
		if n.interrupted() {
			return math.NaN(), nil
		}
		theta := n.theta[i]
		n.theta[i] = theta + checkEpsilon
		costAbove := n.unclippedCost(set, &slopesAbove)
		n.theta[i] = theta - checkEpsilon
		costBelow := n.unclippedCost(set, &slopesBelow)
		n.theta[i] = theta

		if !slices.Equal(slopesAbove, slopesBelow) || options.Penalty.nearKink(i, theta) {
			analytic[i] = 0
			continue
		}
		numeric[i] = options.Penalty.addDerivative((costAbove-costBelow)/(2*checkEpsilon), i, theta)
	}
	analyticParameters := n.Unpack(analytic).Parameters()
	for i, p := range n.Unpack(numeric).Parameters() {
		perParameter = append(perParameter, relativeError(p.Data, analyticParameters[i].Data))
	}
	return relativeError(numeric, analytic), perParameter
}

// unclippedCost returns the mean loss without clipping, which would flatten it and fail
// a correct gradient. If g has a kink, it also sets slopes to g′(z) of every unit and sample.
func (n *Network) unclippedCost(set *labelled.Set, slopes *[]float64) float64 {
	*slopes = (*slopes)[:0]
	total := 0.0
	for block := range n.forwardBlocks(set, &pass{storesSlopes: true}) {
		if n.g.HasKink() {
			*slopes = n.appendSlopes(*slopes)
		}
		if n.head.unclipped == nil {
			total += n.blockScore().Cost
			continue
		}
		Z := block.Z(len(n.layers))
		weights := n.sampleWeights()
		for j, y := range n.block.Y[:block.Len] {
			total += float64(weights[j] * n.head.unclipped(Z, j, y))
		}
	}
	return total / float64(set.Len())
}

// appendSlopes appends the stored g′(z) of every hidden unit and every sample of the current block.
func (n *Network) appendSlopes(slopes []float64) []float64 {
	for l := 1; l < len(n.layers); l++ {
		for i := range n.Sizes[l] {
			slopes = append(slopes, n.layer(l).slope().Row(i)...)
		}
	}
	return slopes
}

// relativeError returns ‖a − b‖ / (‖a‖ + ‖b‖), or 0 if both are zero.
func relativeError(a, b []float64) float64 {
	size := kernel.Norm(a) + kernel.Norm(b)
	if size == 0 {
		return 0
	}
	difference := make([]float64, len(a))
	for i := range a {
		difference[i] = a[i] - b[i]
	}
	return kernel.Norm(difference) / size
}
