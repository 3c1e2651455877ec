package train

import (
	"sweep/core/kernel"
	"sweep/core/run"
)

// An optimizer sets next to the weights after one step. It keeps its own moments.
type optimizer func(next, theta, grad []float64)

func newOptimizer(k kernel.Kernel, s *run.Settings, parameters int) optimizer {
	switch s.Optimizer {
	case "momentum":
		mean := kernel.Aligned(parameters)
		return func(next, theta, grad []float64) { k.Momentum(next, theta, grad, mean, s.LearningRate, s.Beta1) }
	case "rmsprop":
		square := kernel.Aligned(parameters)
		return func(next, theta, grad []float64) {
			k.RMSProp(next, theta, grad, square, s.LearningRate, s.Beta2, s.Epsilon)
		}
	case "adam":
		mean, square := kernel.Aligned(parameters), kernel.Aligned(parameters)
		unbias1, unbias2 := biasCorrection(s.Beta1), biasCorrection(s.Beta2)
		return func(next, theta, grad []float64) {
			k.Adam(next, theta, grad, mean, square, s.LearningRate, s.Beta1, s.Beta2, s.Epsilon, unbias1(), unbias2())
		}
	}
	return func(next, theta, grad []float64) { k.Descend(next, theta, grad, s.LearningRate) }
}

// biasCorrection yields 1/(1−βᵗ) for t = 1, 2, ….
func biasCorrection(beta float64) func() float64 {
	power := 1.0
	return func() float64 {
		if power > 0x1p-60 { // smaller powers change nothing, and end up subnormal
			power = float64(power * beta)
		}
		return 1 / (1 - power)
	}
}
