package run

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/nn"
)

// A Run is one training job.
type Run struct {
	Settings
	Case string // "" without cases
	ID   ID

	// The files that the settings name, or nil.
	Table   *dataset.Table
	Weights *WeightFile
}

// Head returns the network's output function and its loss.
func (r *Run) Head() nn.Head {
	return nn.Head{Output: nn.OutputFor(r.Shape.Classes), Loss: r.lossFunction()}
}

// Architecture says which parameters the run learns.
func (r *Run) Architecture() nn.Architecture {
	if r.HasObjective() {
		return nn.Architecture{Variables: r.Start.Names()}
	}
	outputs := nn.OutputFor(r.Shape.Classes).Units(r.Shape.Classes)
	return nn.Architecture{
		Sizes:     slices.Concat([]int{r.Shape.Features}, r.Hidden, []int{outputs}),
		BatchNorm: r.BatchNorm && len(r.Hidden) > 0,
	}
}

// NetworkConfig describes the run's network, apart from its weights.
func (r *Run) NetworkConfig(data *dataset.Data) nn.Config {
	config := nn.Config{
		Architecture: r.Architecture(),
		Activation:   r.HiddenActivation(),
		Head:         r.Head(),
		Reference:    &data.Sets[dataset.Train],
	}
	if r.ClassWeight == "balanced" && r.Task() == Classification {
		config.Head.ClassWeights = nn.Balanced(data.ClassCounts(dataset.Train))
	}
	return config
}

// Penalty returns the L1 and L2 penalty that the run's cost adds to the loss.
func (r *Run) Penalty(packing nn.Packing) *nn.Penalty {
	return nn.NewPenalty(packing, r.L1, r.L2, r.Shape.Rows[dataset.Train])
}
