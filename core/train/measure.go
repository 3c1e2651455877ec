package train

import (
	"math"

	"sweep/core/dataset"
	"sweep/core/kernel"
	"sweep/core/nn"
	"sweep/core/run"
)

// checkedSamples is how many training examples the gradient check uses.
const checkedSamples = 10

// record appends a step to the history, unless its costs are no longer finite.
func (t *trainer) record(step int, train nn.Score, previousCost float64) (finite bool) {
	test := nn.Score{Cost: math.NaN(), Accuracy: math.NaN()}
	if t.data.Sets[dataset.Test].Len() > 0 {
		if test = t.network.Evaluate(&t.data.Sets[dataset.Test]); !kernel.Finite(test.Cost) {
			return false
		}
	}
	if !kernel.Finite(train.Cost) {
		return false
	}
	if !kernel.Finite(previousCost) {
		previousCost = math.NaN()
	}
	t.result.History = append(t.result.History, run.Record{
		Step: float64(step), Cost: train.Cost, PreviousCost: previousCost, TrainAcc: train.Accuracy,
		TestCost: test.Cost, TestAcc: test.Accuracy, WeightNorm: t.weightNorm(),
	})
	return true
}

func (t *trainer) weightNorm() float64 {
	if squares := t.network.SquaredNorm(); squares > 1e-200 && squares < 1e300 {
		return math.Sqrt(squares)
	}
	return t.network.Weights().Norm() // slower, but safe from overflow
}

func (t *trainer) saturated() float64 {
	if len(t.Hidden) == 0 || t.G().PeakSlope() == 0 {
		return math.NaN()
	}
	return t.network.Saturated(&t.data.Sets[dataset.Train])
}

func (t *trainer) measureStart() {
	t.result.SaturatedInit = t.saturated()
	if !t.GradientCheck {
		return
	}
	first := make([]int32, min(checkedSamples, t.data.Sets[dataset.Train].Len()))
	for i := range first {
		first[i] = int32(i)
	}
	few := dataset.NewSet(len(t.data.Features), len(first))
	few.Gather(&t.data.Sets[dataset.Train], first)
	overall, each := t.network.CheckGradient(&few, &nn.Backprop{Bug: t.backprop.Bug, Decay: t.backprop.Decay})
	t.result.GradErrors = append([]float64{overall}, each...)
}

func (t *trainer) measureEnd() {
	r := &t.result
	r.Final = t.network.Weights()
	r.Saturated, r.DistinctUnits, r.DeadUnits = t.saturated(), math.NaN(), math.NaN()
	if len(t.Hidden) > 0 {
		r.DistinctUnits = float64(r.Final.DistinctUnits(1))
		if t.G() == kernel.ReLU {
			r.DeadUnits = float64(t.network.DeadUnits(&t.data.Sets[dataset.Train]))
		}
	}
	if len(r.History) > 0 {
		r.FirstCost, r.Last = r.History[0].Cost, r.History[len(r.History)-1]
	}
	r.StepsToTarget = math.Inf(1)
	for _, record := range r.History {
		if t.TargetOn == "train" && record.TrainAcc >= t.TargetAcc || t.TargetOn == "test" && record.TestAcc >= t.TargetAcc {
			r.StepsToTarget = record.Step
			break
		}
	}
}
