package dataset

import (
	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/internal/lists"
)

// A splitter is one way to hold out rows, draw for draw as scikit-learn does with its seed as the random_state.
type splitter interface {
	// units counts the parts of some rows that cannot be divided.
	units(rows []int32) units
	// holdOut holds out a fraction, as train_test_split does.
	holdOut(rows []int32, fraction float64) (kept, held []int32)
	// fold holds out one fold, counted from 0, for cross-validation.
	fold(rows []int32, folds, fold int) (kept, held []int32)
}

// units are the rows, groups or times that a splitter keeps whole.
type units struct {
	noun     string
	count    int
	maxFolds int
}

func rowUnits(rows int) units { return units{noun: "row", count: rows, maxFolds: rows} }

// A shuffleSplitter holds out rows at random. Its folds are those of a shuffled KFold.
type shuffleSplitter struct{ seed uint32 }

func (s shuffleSplitter) units(rows []int32) units { return rowUnits(len(rows)) }

func (s shuffleSplitter) holdOut(rows []int32, fraction float64) (kept, held []int32) {
	n := shareOf(len(rows), fraction)
	rows = shuffled(rows, rng.MT19937(s.seed))
	return rows[n:], rows[:n]
}

func (s shuffleSplitter) fold(rows []int32, folds, fold int) (kept, held []int32) {
	start := 0
	for earlier := range fold {
		start += partSize(len(rows), folds, earlier)
	}
	order := shuffled(lists.UpTo[int32](len(rows)), rng.MT19937(s.seed))
	isHeld := make([]bool, len(rows))
	for _, i := range order[start:][:partSize(len(rows), folds, fold)] {
		isHeld[i] = true
	}
	return partition(rows, isHeld)
}

// partition divides rows by isHeld, and keeps their order.
func partition(rows []int32, isHeld []bool) (kept, held []int32) {
	for i, row := range rows {
		if isHeld[i] {
			held = append(held, row)
		} else {
			kept = append(kept, row)
		}
	}
	return kept, held
}

// shuffled is NumPy's permutation(items).
func shuffled[T any](items []T, random rng.Stream) []T {
	order := make([]int32, len(items))
	rng.Permute(random, order)
	return lists.Map(order, func(i int32) T { return items[i] })
}
