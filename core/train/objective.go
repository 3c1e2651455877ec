package train

import (
	"slices"

	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/run"
)

// An objectiveProblem is the [problem] of minimizing a formula. θ holds its variables, always in float64.
type objectiveProblem struct {
	architecture      nn.Architecture
	graph             *expr.Graph
	variableNodes     []int     // the index in the graph of each variable
	values, gradients []float64 // of each node
	noise             float64   // the standard deviation of what is added to the gradient
	random            rng.Stream
}

// newObjectiveProblem returns the problem of a run's objective, and θ at its starting point.
func newObjectiveProblem(r *run.Run) (problem[float64], []float64, error) {
	graph, err := r.ObjectiveGraph()
	if err != nil {
		return nil, nil, err
	}
	p := &objectiveProblem{
		architecture: r.Architecture(),
		graph:        graph,
		values:       make([]float64, len(graph.Nodes)),
		gradients:    make([]float64, len(graph.Nodes)),
		noise:        r.Noise,
		random:       newStream(&r.Settings),
	}
	for _, name := range p.architecture.Variables {
		p.variableNodes = append(p.variableNodes, graph.Variable(name))
	}
	theta := kernel.Aligned[float64](len(p.variableNodes))
	copy(theta, r.Start.Numbers())
	return p, theta, nil
}

func (p *objectiveProblem) gradient(grad, theta []float64, record *run.StepRecord) {
	for i, node := range p.variableNodes {
		p.values[node] = theta[i]
	}
	cost := p.graph.Forward(p.values)
	p.graph.BackwardInto(p.gradients, p.values)
	for i, node := range p.variableNodes {
		grad[i] = p.gradients[node]
		if p.noise > 0 {
			grad[i] += float64(p.noise * p.random.Normal())
		}
	}
	if record != nil {
		record.Cost = cost
		record.BatchCost = cost
	}
}

func (p *objectiveProblem) completeRecord(_ *run.StepRecord, _, _ []float64) {}

func (p *objectiveProblem) decayVector(decay float64) []float64 {
	vector := kernel.Aligned[float64](len(p.variableNodes))
	for i := range p.variableNodes {
		vector[i] = decay
	}
	return vector
}

func (p *objectiveProblem) unpack(theta []float64) nn.Weights {
	return nn.Weights{Architecture: p.architecture, Values: slices.Clone(theta[:len(p.variableNodes)])}
}

func (p *objectiveProblem) evaluator([]float64) *run.Evaluator { return new(run.Evaluator) }
