package nn

import (
	"math"
	"slices"

	"sweep/core/dataset"
	"sweep/core/kernel"
)

// checkStep is the ε of the lecture's two-sided difference.
const checkStep = 1e-7

// CheckGradient compares backpropagation with [J(θ+ε) − J(θ−ε)] / 2ε. It returns
// ‖numeric − analytic‖ / (‖numeric‖ + ‖analytic‖) over everything, and for each
// of [Weights.Parameters]. A parameter whose nudge takes some unit across a kink
// has no derivative to compare, and is left out.
func (n *Network) CheckGradient(set *dataset.Set, how *Backprop) (overall float64, each []float64) {
	n.Gradient(set, how, nil)
	analytic, numeric := slices.Clone(n.Grad), make([]float64, len(n.Grad))
	var slopesAbove, slopesBelow []float64
	for _, layer := range n.layers {
		for k := range layer.W.Rows * layer.W.Cols {
			if n.Interrupted != nil && n.Interrupted() {
				return math.NaN(), nil
			}
			i := layer.offset + k/layer.W.Cols*layer.W.Stride + k%layer.W.Cols
			theta := n.Theta[i]
			n.Theta[i] = theta + checkStep
			above := n.exactCost(set, &slopesAbove)
			n.Theta[i] = theta - checkStep
			below := n.exactCost(set, &slopesBelow)
			n.Theta[i] = theta
			numeric[i] = (above - below) / (2 * checkStep)
			if how.Decay != nil { // the two-sided difference of ½·decay·θ², in closed form
				numeric[i] = math.FMA(how.Decay[i], theta, numeric[i])
			}
			if !slices.Equal(slopesAbove, slopesBelow) {
				numeric[i], analytic[i] = 0, 0
			}
		}
	}
	byBackprop := n.Unpack(analytic).Parameters()
	for i, p := range n.Unpack(numeric).Parameters() {
		each = append(each, relativeError(p.Data, byBackprop[i].Data))
	}
	return relativeError(numeric, analytic), each
}

// exactCost is the cross-entropy from the logits, without clipping, which would
// flatten it and fail a correct gradient. It notes the slopes of a kinked g.
func (n *Network) exactCost(set *dataset.Set, slopes *[]float64) (cost float64) {
	*slopes = (*slopes)[:0]
	logits := make([]float64, max(2, n.output().W.Rows))
	for block := range n.Inspect(set) {
		for l := 1; l < len(n.layers) && n.g.Kinked(); l++ {
			for i := range n.sizes[l] {
				*slopes = append(*slopes, block.Slope(l).Row(i)...)
			}
		}
		Z := block.Z(len(n.layers))
		for j := range block.Len {
			for i := range Z.Rows { // a sigmoid is the softmax of (0, z)
				logits[len(logits)-Z.Rows+i] = Z.Row(i)[j]
			}
			largest, sum := slices.Max(logits), 0.0
			for _, z := range logits {
				sum += kernel.Exp(z - largest)
			}
			cost += kernel.Log(sum) + (largest - logits[int(set.Y[block.First+j])])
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
