package dataset

import (
	"math"

	"sweep/core/diag"
	"sweep/core/rng"
)

// A Split is one of the sets that a dataset's rows are divided among.
type Split int

// The splits, and their number. Only Train is sure to have rows.
const (
	Train Split = iota
	Val
	Test
	Splits
)

var splitNames = [Splits]struct{ key, title string }{
	Train: {"train", "training"},
	Val:   {"val", "validation"},
	Test:  {"test", "test"},
}

// String is the split's name in settings and metrics.
func (s Split) String() string { return splitNames[s].key }

// Title is its name in a sentence, as in "the training set".
func (s Split) Title() string { return splitNames[s].title }

// splitSizes says how many of a file's rows each set gets.
func (s Spec) splitSizes(rows int) (sizes [Splits]int, err error) {
	sizes[Test] = int(math.Ceil(s.TestFraction * float64(rows)))
	sizes[Train] = rows - sizes[Test]
	if sizes[Train] < 1 {
		return sizes, problem("test_fraction", diag.Newf("a test_fraction of %v leaves none of the %s for training",
			s.TestFraction, diag.Count(rows, "row")).Hint("lower it; 0 means no test set"))
	}
	return sizes, nil
}

// split divides the rows as scikit-learn's train_test_split does.
func (s Spec) split(rows []int32, sizes [Splits]int) [Splits][]int32 {
	if sizes[Test] == 0 {
		return [Splits][]int32{Train: rows}
	}
	order := make([]int32, len(rows))
	rng.Permute(rng.MT19937(s.Seed), order)
	for i, from := range order {
		order[i] = rows[from]
	}
	return [Splits][]int32{Train: order[sizes[Test]:], Test: order[:sizes[Test]]}
}

// SplitNames lists each split's [Split.String].
func SplitNames() (names []string) {
	for split := range Splits {
		names = append(names, split.String())
	}
	return names
}
