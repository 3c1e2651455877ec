package nn

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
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

// ConfusionCounts count, for each class, the samples that are in it, those that are predicted to be, and those that are both.
type ConfusionCounts struct{ True, Predicted, Right []float64 }

// NewConfusionCounts returns zeros for that many classes.
func NewConfusionCounts(classes int) ConfusionCounts {
	all := make([]float64, 3*classes)
	return ConfusionCounts{all[:classes], all[classes : 2*classes], all[2*classes:]}
}

// Add counts some predictions, if they are of classes.
func (t ConfusionCounts) Add(p *Predictions) {
	if p.Predicted == nil {
		return
	}
	for j, y := range p.Y {
		class := p.Class(j)
		t.True[int(y)]++
		t.Predicted[class]++
		if class == int(y) {
			t.Right[class]++
		}
	}
}

// MeanAbsoluteError is that of a quantity.
func (p *Predictions) MeanAbsoluteError() (sum float64) {
	for j, y := range p.Y {
		sum += math.Abs(p.A.Data[j] - y)
	}
	return sum / float64(len(p.Y))
}

// R2 is 1 − Σ(ŷ − y)² / Σ(y − ȳ)², or NaN where y does not vary.
func (p *Predictions) R2() float64 {
	mean, errors, spread := 0.0, 0.0, 0.0
	for _, y := range p.Y {
		mean += y
	}
	mean /= float64(len(p.Y))
	for j, y := range p.Y {
		errors, spread = math.FMA(p.A.Data[j]-y, p.A.Data[j]-y, errors), math.FMA(y-mean, y-mean, spread)
	}
	if slices.Min(p.Y) == slices.Max(p.Y) {
		return math.NaN()
	}
	return 1 - errors/spread
}

// Ranked sorts the probabilities of one output: those of the samples that have its class, and those of the rest.
func (p *Predictions) Ranked(output int) (own, others []float64) {
	class, all := output, make([]float64, len(p.Y))
	if p.Output == Sigmoid {
		class = 1
	}
	own, end := all[:0], len(all)
	for j, a := range p.A.Row(output) {
		if int(p.Y[j]) == class {
			own = append(own, a)
		} else {
			end--
			all[end] = a
		}
	}
	sortProbabilities(own)
	sortProbabilities(all[end:])
	return own, all[end:]
}

// sortProbabilities sorts a long list by its bytes, lowest first, which orders numbers that are
// not negative. Comparing them would take as long as some runs train for.
func sortProbabilities(list []float64) {
	if len(list) < 256 {
		slices.Sort(list)
		return
	}
	from, to := list, make([]float64, len(list))
	for shift := 0; shift < 64; shift += 8 {
		var starts [257]int
		for _, x := range from {
			starts[int(byte(math.Float64bits(x)>>shift))+1]++
		}
		for digit := range 256 {
			starts[digit+1] += starts[digit]
		}
		for _, x := range from {
			digit := byte(math.Float64bits(x) >> shift)
			to[starts[digit]] = x
			starts[digit]++
		}
		from, to = to, from
	}
}

// AUC is the chance that a sample of a class gets more of its probability than a sample of another
// does, with ties counting half. It is the mean over the outputs whose class some samples have and some lack.
func (p *Predictions) AUC() float64 {
	sum, outputs := 0.0, 0.0
	for output := range p.A.Rows {
		own, others := p.Ranked(output)
		if slices.ContainsFunc(p.A.Row(output), math.IsNaN) {
			return math.NaN()
		}
		halfWins, below, upTo := 0, 0, 0
		for _, a := range own {
			for below < len(others) && others[below] < a {
				below++
			}
			for upTo < len(others) && others[upTo] <= a {
				upTo++
			}
			halfWins += below + upTo
		}
		if pairs := len(own) * len(others); pairs > 0 {
			sum, outputs = sum+float64(halfWins)/float64(2*pairs), outputs+1
		}
	}
	return sum / outputs
}
