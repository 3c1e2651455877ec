package train

import (
	"slices"

	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/run"
)

// objective is the problem of descending a formula. θ holds its variables.
type objective struct {
	layout         nn.Architecture
	graph          *expr.Graph
	nodes          []int // of each variable
	values, slopes []float64
	noise          float64
	random         rng.Stream
}

func newObjective(r *run.Run) (*objective, []float64, error) {
	graph, err := r.ObjectiveGraph()
	if err != nil {
		return nil, nil, err
	}
	o := &objective{layout: r.Architecture(), graph: graph, noise: r.Noise, random: newStream(&r.Settings)}
	o.values, o.slopes = make([]float64, len(graph.Nodes)), make([]float64, len(graph.Nodes))
	for _, name := range o.layout.Variables {
		o.nodes = append(o.nodes, graph.Variable(name))
	}
	theta := kernel.Aligned(len(o.nodes))
	copy(theta, r.Start.Values())
	return o, theta, nil
}

func (o *objective) gradient(grad, theta []float64, m *run.StepRecord) {
	for i, node := range o.nodes {
		o.values[node] = theta[i]
	}
	cost := o.graph.Forward(o.values)
	o.graph.BackwardInto(o.slopes, o.values)
	for i, node := range o.nodes {
		grad[i] = o.slopes[node]
		if o.noise > 0 {
			grad[i] += float64(o.noise * o.random.Normal())
		}
	}
	if m != nil {
		m.Cost, m.BatchCost = cost, cost
	}
}

func (o *objective) examine(*run.StepRecord) {}

func (o *objective) onWeights(x float64) []float64 {
	all := kernel.Aligned(len(o.nodes))
	copy(all, slices.Repeat([]float64{x}, len(o.nodes)))
	return all
}

func (o *objective) unpack(theta []float64) nn.Weights {
	return nn.Weights{Architecture: o.layout, Values: slices.Clone(theta[:len(o.nodes)])}
}

func (o *objective) probe([]float64) *run.Evaluator { return new(run.Evaluator) }
