package train

import (
	"math"

	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/run"
)

// newStream returns the run's random number generator, seeded.
func newStream(s *run.Settings) rng.Stream {
	if s.RNG == "mt19937" {
		return rng.MT19937(uint32(s.Seed))
	}
	return rng.PCG64(uint64(s.Seed))
}

// initialWeights returns the weights at step 0: those of the run's weight file, or else new ones as its init says.
func initialWeights(r *run.Run, random rng.Stream) nn.Weights {
	if r.Weights != nil {
		return r.Weights.Weights(r.Architecture())
	}
	weights := nn.NewWeights(r.Architecture())
	for p := range weights.All {
		fanIn := float64(p.Cols)
		for i := range p.Data {
			switch {
			case p.Kind == nn.Gamma:
				p.Data[i] = 1
			case p.Kind == nn.Bias, r.Init == "zeros":
				p.Data[i] = 0
			case r.Init == "constant":
				p.Data[i] = r.InitScale
			case r.Init == "random":
				p.Data[i] = random.Normal() * r.InitScale
			case r.Init == "xavier":
				p.Data[i] = random.Normal() * math.Sqrt(1/fanIn)
			case r.Init == "he":
				p.Data[i] = random.Normal() * math.Sqrt(2/fanIn)
			}
		}
	}
	return weights
}
