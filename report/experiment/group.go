package experiment

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// GroupKey returns a map key that is equal for runs with equal values of the keys.
func GroupKey(r *run.Run, keys []run.Key) string {
	var text []byte
	for _, k := range keys {
		text = k.Of(r).Append(text)
		text = append(text, 0)
	}
	return string(text)
}

// groupIndices returns the index of each run's group, and the number of groups. Runs with equal values of the
// keys are one group, and groups are numbered in order of first appearance.
func (o Outcomes) groupIndices(keys []run.Key) (indices []int, count int) {
	indices = make([]int, len(o))
	count = min(1, len(o))
	for _, k := range keys { // each key splits the groups that the keys before it made
		if count == len(o) {
			break
		}
		codes, levels := o.encode(k)
		for i, code := range codes {
			indices[i] = indices[i]*levels + int(code)
		}
		count = renumber(indices, count*levels)
	}
	return indices, count
}

// renumber replaces labels, which are below limit, by 0, 1, 2, … in order of first appearance.
// It returns how many different labels there are.
func renumber(labels []int, limit int) int {
	if limit > 4*len(labels) { // a table of all possible labels would be mostly empty
		codes, count := factorize(labels)
		for i, code := range codes {
			labels[i] = int(code)
		}
		return count
	}
	count := 0
	codes := slices.Repeat([]int{-1}, limit)
	for i, label := range labels {
		if codes[label] < 0 {
			codes[label] = count
			count++
		}
		labels[i] = codes[label]
	}
	return count
}

// GroupBy splits the runs by their values of the keys. The groups are in order of first appearance.
func (o Outcomes) GroupBy(keys ...run.Key) []Outcomes {
	if len(o) == 0 {
		return nil
	}
	indices, count := o.groupIndices(keys)
	if count == 1 {
		return []Outcomes{slices.Clip(o)}
	}
	groups := make([]Outcomes, count)
	for i := range groups {
		groups[i] = make(Outcomes, 0, len(o)/count) // in a grid, groups are of one size
	}
	for i, index := range indices {
		groups[index] = append(groups[index], o[i])
	}
	return groups
}

// CountGroups returns how many groups [Outcomes.GroupBy] would make.
func (o Outcomes) CountGroups(keys ...run.Key) int {
	_, count := o.groupIndices(keys)
	return count
}

// GroupSorted is [Outcomes.GroupBy] for one key, with the groups in ascending order if its values are numbers.
func (o Outcomes) GroupSorted(k run.Key) []Outcomes {
	groups := o.GroupBy(k)
	value := func(group Outcomes) run.Value { return k.Of(group[0].Run) }
	if lists.All(groups, func(group Outcomes) bool { return value(group).IsNumber() }) {
		slices.SortFunc(groups, func(a, b Outcomes) int { return cmp.Compare(value(a).Number(), value(b).Number()) })
	}
	return groups
}

// Vary reports whether the runs have more than one value of a key.
func (o Outcomes) Vary(k run.Key) bool {
	if len(o) == 0 {
		return false
	}
	first := k.Of(o[0].Run)
	return slices.ContainsFunc(o, func(x Outcome) bool { return k.Of(x.Run) != first })
}

// Numeric reports whether every run's value of a key is a number.
func (o Outcomes) Numeric(k run.Key) bool {
	return lists.All(o, func(x Outcome) bool { return k.Of(x.Run).IsNumber() })
}
