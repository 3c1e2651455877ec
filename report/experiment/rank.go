package experiment

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// Criterion is the metric that ranks the configurations, for the terminal, the tables and every figure.
// It is `select`; without that there is no winner, and it is the training cost. It is never measured on test rows.
func (e *Experiment) Criterion() *run.Metric {
	if e.Select != nil {
		return e.Select
	}
	trainCost := run.MeanLoss.On(dataset.Train)
	if lists.All(e.Outcomes, func(x Outcome) bool { return trainCost.AppliesTo(x.Run) }) {
		return trainCost
	}
	return run.Cost
}

// Rank orders configurations by their mean of a metric, the best first. The earlier one wins a tie.
// A configuration is left out if any of its repeats lacks the metric, as one that diverged does.
func Rank(configurations []Outcomes, criterion *run.Metric) []Outcomes {
	type entry struct {
		index int
		score float64 // higher is better
	}
	var entries []entry
	for i, repeats := range configurations {
		score := float64(criterion.Better) * repeats.Mean(criterion)
		if !math.IsNaN(score) {
			entries = append(entries, entry{index: i, score: score})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(b.score, a.score), a.index-b.index)
	})
	return lists.Map(entries, func(x entry) Outcomes { return configurations[x.index] })
}
