package experiment

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/core/run"
)

// Criterion is the metric that ranks the configurations, for the terminal, the tables and every figure.
// It is `select`; without that there is no winner, and it is the training cost. It is never measured on test rows.
func (e *Experiment) Criterion() *run.Metric {
	switch {
	case e.Select != nil:
		return e.Select
	case slices.ContainsFunc(e.Outcomes, func(o Outcome) bool { return o.HasObjective() }):
		return run.Cost
	}
	return run.MustMetric("train_cost")
}

// Rank orders configurations by their mean of a metric, the best first. The earlier one wins a tie.
// A configuration is left out if any of its repeats lacks the metric, as one that diverged does.
func Rank(configurations []Outcomes, criterion *run.Metric) []Outcomes {
	type entry struct {
		position int
		score    float64 // higher is better
	}
	var entries []entry
	for i, repeats := range configurations {
		score := float64(criterion.Better) * repeats.Mean(criterion)
		if !math.IsNaN(score) {
			entries = append(entries, entry{i, score})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(b.score, a.score), a.position-b.position)
	})
	ranked := make([]Outcomes, len(entries))
	for i, entry := range entries {
		ranked[i] = configurations[entry.position]
	}
	return ranked
}
