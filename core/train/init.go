package train

import (
	"math"

	"sweep/core/nn"
	"sweep/core/rng"
	"sweep/core/run"
)

func newStream(s *run.Settings) rng.Stream {
	if s.RNG == "mt19937" {
		return rng.MT19937(uint32(s.Seed))
	}
	return rng.PCG64(uint64(s.Seed))
}

func initialWeights(r *run.Run, random rng.Stream) nn.Weights {
	if r.Weights != nil {
		return r.Weights.Weights(r.Layout())
	}
	weights := nn.NewWeights(r.Layout())
	for l := 1; l <= weights.Depth(); l++ {
		W := weights.W(l)
		for i := range W.Data {
			switch inputs := float64(W.Cols); r.Init {
			case "constant":
				W.Data[i] = r.InitScale
			case "random":
				W.Data[i] = random.Normal() * r.InitScale
			case "xavier":
				W.Data[i] = random.Normal() * math.Sqrt(1/inputs)
			case "he":
				W.Data[i] = random.Normal() * math.Sqrt(2/inputs)
			}
		}
	}
	return weights
}
