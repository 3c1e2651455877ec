package run

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
)

// Refit returns the run on all its training rows, with none held out for validation. With
// patience there is then nothing to watch, so it takes that many steps of the same schedule.
func (r *Run) Refit(steps int) (*Run, error) {
	whole := *r
	whole.Set(Lookup("folds"), IntValue(0))
	whole.Set(Lookup("val_fraction"), RealValue(0))
	whole.Set(Lookup("patience"), IntValue(0))
	if r.TargetOn == dataset.Val.String() {
		whole.TargetOn = dataset.Train.String()
	}
	if r.Patience > 0 {
		whole.Set(Lookup("iterations"), IntValue(steps))
		if formula := cmp.Or(namedSchedules[r.Schedule], r.Schedule); strings.Contains(formula, "progress") {
			whole.Schedule = strings.ReplaceAll(formula, "progress", fmt.Sprintf("(step/%d)", max(1, r.Iterations)))
		}
	}
	whole.ApplyDefaults()
	shape, err := whole.DataSpec().Shape()
	whole.SetShape(shape)
	whole.Identify()
	return &whole, err
}

// BaselineScore is a score on a set of the best answer that ignores the inputs: the
// commonest class of the training rows, or their mean.
func (r *Run) BaselineScore(data *dataset.Data, split dataset.Split, name string) float64 {
	d := r.NetworkConfig(data)
	d.Architecture = nn.Architecture{Sizes: []int{d.Sizes[0], d.Sizes[d.Depth()]}}
	w, train := nn.NewWeights(d.Architecture), &data.Sets[dataset.Train]
	if r.Task() == Regression {
		w.B(1)[0] = kernel.Best().Dot(train.Y, train.Ones()) / float64(train.Len())
	} else {
		counts := data.ClassCounts(dataset.Train)
		logShare := func(class int) float64 {
			return kernel.Log(max(1e-9, float64(counts[class])) / max(1e-9, float64(counts[0])))
		}
		for unit, b := 0, w.B(1); unit < len(b); unit++ {
			b[unit] = logShare(unit + len(counts) - len(b)) // a lone sigmoid is that of the second class
		}
	}
	return scoreNamed(nn.New(kernel.Best(), d, w), &data.Sets[split], name, data.Unit(), r.Shape.Classes)
}

// Baseline is a score on a split of the best prediction that ignores the inputs.
func (r *Run) Baseline(data *dataset.Data, score *Score, split dataset.Split) float64 {
	return r.BaselineScore(data, split, score.Name)
}

func scoreNamed(network *nn.Network, set *dataset.Set, name string, unit float64, classes int) float64 {
	for _, s := range scores {
		switch {
		case s.Name != name:
		case s.recorded != nil:
			return s.recorded(network.Evaluate(set), unit)
		default:
			predictions, tallies := network.Predict(set), nn.NewConfusionCounts(classes)
			tallies.Add(predictions)
			return s.final(predictions, tallies, unit)
		}
	}
	return math.NaN()
}
