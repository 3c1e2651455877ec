package run

import (
	"math"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/nn"
)

// A Evaluator is a run at the end of training, where its metrics are measured.
type Evaluator struct {
	Run      *Run
	Data     *dataset.Data // nil for an objective, as is the network
	Network  *nn.Network   // with the final weights
	Backprop nn.Backprop

	History     History
	Init, Final nn.Weights
	Step        int // of the final weights
	Record      int // which describes them, unless the run diverged
	Diverged    bool

	result      *Result
	predictions [dataset.Splits]*nn.Predictions
}

// Measure takes every metric.
func (p *Evaluator) Measure() *Result {
	p.result = &Result{MetricValues: p.Run.newMeasures(), History: p.History, Init: p.Init, Final: p.Final}
	p.result.step[0] = float64(p.Step)
	for split, rows := range p.Run.Shape.Rows {
		p.result.Counts[split] = nn.NewConfusionCounts(p.Run.Shape.Classes)
		if !p.Diverged && rows > 0 {
			p.predictions[split] = p.Network.Predict(&p.Data.Sets[split])
			p.result.Counts[split].Add(p.predictions[split])
		}
	}
	for i, m := range Metrics {
		p.result.values[i] = math.NaN()
		if m.AppliesTo(p.Run) && (!p.Diverged || m.OfDiverged) {
			p.result.values[i] = m.measure(p)
		}
	}
	return p.result
}

// recorded measures a metric that the history has too.
func recorded(column string) func(p *Evaluator) float64 {
	return func(p *Evaluator) float64 { return p.History.Column(column)[p.Record] }
}

func (p *Evaluator) train() *dataset.Set { return &p.Data.Sets[dataset.Train] }

// atStart measures with the initial weights.
func (p *Evaluator) atStart(measure func(p *Evaluator) float64) float64 {
	p.Network.Use(p.Network.Pack(p.Init))
	defer p.Network.Use(p.Network.Pack(p.Final))
	return measure(p)
}

// UnstableRise is the share by which the cost must rise for a run to be unstable.
const UnstableRise = 0.05

func (p *Evaluator) status() float64 {
	if p.Diverged {
		return diverged
	}
	if costs := p.History.Column("unclipped_cost"); costs[p.Record] > costs[0]+float64(UnstableRise*math.Abs(costs[0])) {
		return unstable
	}
	return ok
}

func (p *Evaluator) divergedAt() float64 {
	if p.Diverged {
		return float64(p.Step)
	}
	return math.NaN()
}

func (p *Evaluator) stepsToTarget() float64 {
	for i, accuracy := range p.History.Column(p.Run.TargetOn + "_acc") {
		if accuracy >= p.Run.TargetAcc {
			return p.History.Steps()[i]
		}
	}
	return math.Inf(1)
}

func (p *Evaluator) saturated() float64 { return p.Network.Saturated(p.train()) }

// checkedSamples is how many training examples the gradient check uses.
const checkedSamples = 10

func (p *Evaluator) checkGradient() float64 {
	first := make([]int32, min(checkedSamples, p.train().Len()))
	for i := range first {
		first[i] = int32(i)
	}
	few := dataset.NewSet(p.Run.Shape.Features, len(first))
	few.Gather(p.train(), first)
	overall, each := p.Network.CheckGradient(&few, &nn.Backprop{Bug: p.Backprop.Bug, Penalty: p.Backprop.Penalty})
	copy(p.result.gradErrors, each)
	return overall
}
