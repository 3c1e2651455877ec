package dataset

import (
	"maps"
	"math"
	"slices"

	"github.com/sweep/sweep/core/rng"
)

// strata splits rows so that each part keeps the classes' shares, draw for draw as scikit-learn
// does. It also takes classes of one row, which scikit-learn refuses.
type strata struct {
	Spec
	classOf func(row int32) int
}

// places lists where among the rows each class is, and the classes in order of first appearance.
func (s strata) places(rows []int32) (of map[int][]int, classes []int) {
	of = map[int][]int{}
	for i, row := range rows {
		class := s.classOf(row)
		if of[class] == nil {
			classes = append(classes, class)
		}
		of[class] = append(of[class], i)
	}
	return of, classes
}

// holdOut is train_test_split with stratify.
func (s strata) holdOut(rows []int32, n int) (kept, held []int32) {
	places, classes := s.places(rows)
	slices.Sort(classes)
	sizes := make([]int, len(classes))
	for k, class := range classes {
		sizes[k] = len(places[class])
	}
	r := rng.MT19937(s.Seed)
	keep := apportion(len(rows)-n, sizes, len(rows), r)
	for k := range sizes {
		sizes[k] -= keep[k]
	}
	apportion(n, sizes, n, r) // it gives each class what is left, but may draw where a share rounds down
	for k, class := range classes {
		for i, place := range shuffled(places[class], r) {
			if i < keep[k] {
				kept = append(kept, rows[place])
			} else {
				held = append(held, rows[place])
			}
		}
	}
	return shuffled(kept, r), shuffled(held, r)
}

// apportion shares out n in proportion to sizes, by largest remainders, with ties drawn by lot.
func apportion(n int, sizes []int, total int, r rng.Stream) []int {
	shares, tied, left := make([]int, len(sizes)), map[float64][]int{}, n
	for k, size := range sizes {
		whole, remainder := math.Modf(float64(size) / float64(total) * float64(n))
		shares[k], tied[remainder], left = int(whole), append(tied[remainder], k), left-int(whole)
	}
	for _, remainder := range slices.Backward(slices.Sorted(maps.Keys(tied))) {
		if left == 0 {
			break
		}
		for _, k := range shuffled(tied[remainder], r)[:min(left, len(tied[remainder]))] {
			shares[k]++
			left--
		}
	}
	return shares
}

// fold marks the rows of one fold of StratifiedKFold, which deals the rows out class by class.
func (s strata) fold(rows []int32) []bool {
	places, classes := s.places(rows)
	r, marks, dealt := rng.MT19937(s.Seed), make([]bool, len(rows)), 0
	for _, class := range classes {
		folds := make([]int, len(places[class]))
		for i := range folds {
			folds[i] = (dealt + i) % s.Folds
		}
		dealt += len(folds)
		slices.Sort(folds)
		for i, fold := range shuffled(folds, r) {
			marks[places[class][i]] = fold == s.Fold-1
		}
	}
	return marks
}
