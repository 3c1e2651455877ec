package nn

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
)

// checkStep is the ε of the lecture's two-sided difference.
const checkStep = 1e-7

// CheckGradient compares backpropagation with [J(θ+ε) − J(θ−ε)] / 2ε. It returns
// ‖numeric − analytic‖ / (‖numeric‖ + ‖analytic‖) over everything, and for each
// of [Weights.Parameters]. A parameter whose nudge takes some unit, or itself under L1, across a kink
// has no derivative to compare, and is left out.
func (n *Network) CheckGradient(set *dataset.Set, how *Backprop) (overall float64, each []float64) {
	analytic, numeric := n.Zeros(), n.Zeros()
	n.Gradient(analytic, set, how, nil)
	var slopesAbove, slopesBelow []float64
	for _, i := range n.places() {
		if n.Interrupted != nil && n.Interrupted() {
			return math.NaN(), nil
		}
		theta := n.theta[i]
		n.theta[i] = theta + checkStep
		above := n.exactCost(set, &slopesAbove)
		n.theta[i] = theta - checkStep
		below := n.exactCost(set, &slopesBelow)
		n.theta[i] = theta
		numeric[i] = how.Penalty.addDifference((above-below)/(2*checkStep), i, theta)
		if !slices.Equal(slopesAbove, slopesBelow) || how.Penalty.kinked(i, theta) {
			numeric[i], analytic[i] = 0, 0
		}
	}
	byBackprop := n.Unpack(analytic).Parameters()
	for i, p := range n.Unpack(numeric).Parameters() {
		each = append(each, relativeError(p.Data, byBackprop[i].Data))
	}
	return relativeError(numeric, analytic), each
}

// places lists the elements of a packed vector that are not padding.
func (p *Packing) places() (places []int) {
	ones := NewWeights(p.Architecture)
	for i := range ones.Values {
		ones.Values[i] = 1
	}
	for i, x := range p.Pack(ones) {
		if x == 1 {
			places = append(places, i)
		}
	}
	return places
}

// exactCost is the cost without clipping, which would flatten it and fail a
// correct gradient. It notes the slopes of a kinked g.
func (n *Network) exactCost(set *dataset.Set, slopes *[]float64) (cost float64) {
	*slopes = (*slopes)[:0]
	for block := range n.blocks(set, &pass{keepsSlopes: true}) {
		for l := 1; l < len(n.layers) && n.g.Kinked(); l++ {
			for i := range n.Sizes[l] {
				*slopes = append(*slopes, n.slope(l).Row(i)...)
			}
		}
		if n.head.exact == nil {
			cost += n.score().Cost
			continue
		}
		Z, weights := block.Z(len(n.layers)), n.sampleWeights()
		for j, y := range n.block.Y[:block.Len] {
			cost += float64(weights[j] * n.head.exact(Z, j, y))
		}
	}
	return cost / float64(set.Len())
}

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
