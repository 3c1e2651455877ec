package scene

import (
	"slices"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/experiment"
)

// Distinct returns the items without repetitions, in order of first appearance.
func Distinct[T comparable](items []T) []T {
	var unique []T
	for _, item := range items {
		if !slices.Contains(unique, item) {
			unique = append(unique, item)
		}
	}
	return unique
}

// Without returns the keys that are not among the others.
func Without(keys []run.Key, others ...run.Key) []run.Key {
	return lists.Filter(keys, func(k run.Key) bool { return !slices.Contains(others, k) })
}

// Ordered groups runs by the keys. The numbers of a single key come in order of size.
func Ordered(runs experiment.Outcomes, keys ...run.Key) []experiment.Outcomes {
	if len(keys) != 1 || len(runs) == 0 {
		return runs.GroupBy(keys...)
	}
	groups := runs.GroupSorted(keys[0])
	if keys[0] == run.BatchSizeSetting.Key() && groups[0][0].BatchSize == 0 { // the full batch is the largest
		return append(groups[1:], groups[0])
	}
	return groups
}

// MostValues returns the first of the keys that has most values among the runs.
func MostValues(runs experiment.Outcomes, keys []run.Key) run.Key {
	return slices.MaxFunc(keys, func(a, b run.Key) int { return runs.CountGroups(a) - runs.CountGroups(b) })
}

// Sparse reports whether the runs fill at most half of the grid of the keys' values, as a random search does.
func Sparse(runs experiment.Outcomes, keys ...run.Key) bool {
	cells := 1.0
	for _, k := range keys {
		cells *= float64(runs.CountGroups(k))
	}
	return cells >= 2*float64(runs.CountGroups(keys...))
}

// NotDiverged returns the runs that did not diverge.
func NotDiverged(runs experiment.Outcomes) experiment.Outcomes {
	return lists.Filter(runs, func(o experiment.Outcome) bool { return !o.Diverged() })
}

// ConfigurationKeys lists the case and the swept settings, except those that make repeats.
func (in Input) ConfigurationKeys() []run.Key {
	return lists.Filter(in.Keys, func(k run.Key) bool { return !k.MakesRepeats() })
}

// GivenPanelKeys lists the keys of `rows` and `columns`.
func (in Input) GivenPanelKeys() []run.Key { return in.Spec.Keys(manifest.Rows, manifest.Columns) }

// Remaining lists the keys that still tell the runs' configurations apart, once the known ones are given.
func (in Input) Remaining(known ...run.Key) []run.Key {
	groups := in.Runs.CountGroups(known...)
	return lists.Filter(Without(in.Varying, known...), func(k run.Key) bool {
		return in.Runs.CountGroups(append(slices.Clip(known), k)...) > groups
	})
}

// IndependentKeys lists the keys in which the runs differ, apart from the settings that follow from their case.
func (in Input) IndependentKeys() []run.Key {
	varying := lists.Filter(in.Varying, in.Runs.Vary)
	if slices.Contains(varying, run.CaseKey) {
		return append([]run.Key{run.CaseKey}, in.Remaining(run.CaseKey)...)
	}
	return varying
}
