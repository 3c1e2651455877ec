package experiment

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// An Outcome is a finished run with its metrics.
type Outcome struct {
	*run.Run
	*run.MetricValues

	factors *factorTable // of its experiment, or nil
	row     int          // in factors
}

// Outcomes is a list of finished runs, in the manifest's order.
type Outcomes []Outcome

// Where returns the runs that match a filter.
func (o Outcomes) Where(filter manifest.Filter) Outcomes {
	return lists.Filter(o, func(x Outcome) bool { return filter.Matches(x.Run) })
}

// Count returns how many runs have metrics that pass a test.
func (o Outcomes) Count(test func(*run.MetricValues) bool) int {
	n := 0
	for _, x := range o {
		if test(x.MetricValues) {
			n++
		}
	}
	return n
}

// CountDiverged counts the runs that diverged.
func (o Outcomes) CountDiverged() int { return o.Count((*run.MetricValues).Diverged) }

// CountUnstable counts the runs that ended with a higher cost than they began with.
func (o Outcomes) CountUnstable() int { return o.Count((*run.MetricValues).Unstable) }

// CountNames are the CSV headers of [Outcomes.CountCells].
var CountNames = []string{"repeats", "diverged", "unstable"}

// CountCells returns three CSV cells: the numbers of runs, of diverged runs and of unstable runs.
func (o Outcomes) CountCells() []run.Value {
	return []run.Value{run.IntValue(len(o)), run.IntValue(o.CountDiverged()), run.IntValue(o.CountUnstable())}
}

// MedianRepeat returns the run of median final cost: the lower of two, with diverged runs counted as the highest.
func (o Outcomes) MedianRepeat() Outcome {
	cost := func(x Outcome) float64 {
		if x.Diverged() {
			return math.Inf(1)
		}
		return x.Get(run.Cost)
	}
	sorted := slices.Clone(o)
	slices.SortStableFunc(sorted, func(a, b Outcome) int { return cmp.Compare(cost(a), cost(b)) })
	return sorted[(len(o)-1)/2]
}

// EvenlySpaced keeps up to limit items, evenly spaced from the first to the last.
func EvenlySpaced[T any](items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}
	kept := make([]T, limit)
	for i := range kept {
		kept[i] = items[i*(len(items)-1)/max(1, limit-1)]
	}
	return kept
}
