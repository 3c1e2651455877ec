package run

import (
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
)

// Baseline is the score on a split of the best prediction that ignores the inputs: the
// commonest class of the training rows, or their mean.
func (r *Run) Baseline(data *dataset.Data, score *Score, split dataset.Split) float64 {
	network := r.constantNetwork(data)
	if score.fromRecord != nil {
		return score.fromRecord(network.Evaluate(&data.Sets[split]), data.TargetScale())
	}
	predictions := predictSplit(network, data, split)
	return score.ofPredictions(&predictions)
}

// constantNetwork returns one layer with weights of zero, whose biases predict the mean of the
// training rows, or the share of each class among them.
func (r *Run) constantNetwork(data *dataset.Data) nn.Network {
	config := r.NetworkConfig(data)
	config.Head.Threshold = DefaultThreshold // or it might answer the rarer class
	config.Precision = kernel.Float64        // the baseline is the same for runs of any precision
	outputs := config.Sizes[config.Depth()]
	config.Architecture = nn.Architecture{Sizes: []int{r.Shape.Features, outputs}}
	weights := nn.NewWeights(config.Architecture)
	biases := weights.B(1)
	if r.Task() == Regression {
		train := &data.Sets[dataset.Train]
		biases[0] = kernel.Dot(train.Y, train.Ones()) / float64(train.Len())
	} else {
		counts := data.ClassCounts(dataset.Train)
		firstClass := len(counts) - outputs // a lone sigmoid output is that of the second class
		for unit := range biases {
			odds := max(1e-9, float64(counts[firstClass+unit])) / max(1e-9, float64(counts[0]))
			biases[unit] = kernel.Log(odds)
		}
	}
	return nn.New(kernel.Best(), config, weights)
}
