package dataset

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/internal/lists"
)

// A groupSplitter holds out whole groups at random, as GroupShuffleSplit and a shuffled GroupKFold do.
type groupSplitter struct {
	seed  uint32
	ranks []int32 // of each row's group, or −1 if it has none
}

// groupOf makes each row with no group a group by itself, after all the others.
func (s groupSplitter) groupOf(row int32) int32 {
	if s.ranks[row] < 0 {
		return int32(len(s.ranks)) + row
	}
	return s.ranks[row]
}

// groups lists the groups of some rows, in order.
func (s groupSplitter) groups(rows []int32) []int32 {
	return sortedDistinct(lists.Map(rows, s.groupOf))
}

func (s groupSplitter) units(rows []int32) units {
	groups := len(s.groups(rows))
	return units{noun: "group", count: groups, maxFolds: groups}
}

func (s groupSplitter) holdOut(rows []int32, fraction float64) (kept, held []int32) {
	_, heldGroups := shuffleSplitter{seed: s.seed}.holdOut(s.groups(rows), fraction)
	return s.partition(rows, heldGroups)
}

func (s groupSplitter) fold(rows []int32, folds, fold int) (kept, held []int32) {
	_, heldGroups := shuffleSplitter{seed: s.seed}.fold(s.groups(rows), folds, fold)
	return s.partition(rows, heldGroups)
}

func (s groupSplitter) partition(rows, heldGroups []int32) (kept, held []int32) {
	indexOfHeld := lists.Indexes(heldGroups)
	return partition(rows, lists.Map(rows, func(row int32) bool {
		_, isHeld := indexOfHeld[s.groupOf(row)]
		return isHeld
	}))
}

func sortedDistinct[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
