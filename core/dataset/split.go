package dataset

import (
	"math"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/words"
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

var splitNames = [Splits]struct {
	key   string
	title words.English
}{
	Train: {"train", "training"},
	Val:   {"val", "validation"},
	Test:  {"test", "test"},
}

// String is the split's name in settings and metrics.
func (s Split) String() string { return splitNames[s].key }

// Title is its name in a sentence, as in "the training set".
func (s Split) Title() words.English { return splitNames[s].title }

// Set is its name with the word "set".
func (s Split) Set() words.Phrase { return words.Say("%s set", s.Title()) }

// splitSizes says how many rows each set gets, of some that are to be divided and some that are set apart for testing.
func (s Spec) splitSizes(rows, apart int) (sizes [Splits]int, err error) {
	sizes[Train], sizes[Test] = rows, apart
	holdOut := func(split Split, share float64) error {
		sizes[split] = int(math.Ceil(share * float64(sizes[Train])))
		if sizes[split] == sizes[Train] {
			return problem(split.String()+"_fraction", diag.Newf("a %s_fraction of %v leaves none of the %s for training",
				split, share, diag.Count(sizes[Train], "row")).Hint("lower it; 0 means no %s set", split.Title()))
		}
		sizes[Train] -= sizes[split]
		return nil
	}
	if s.TestFraction > 0 {
		if err := holdOut(Test, s.TestFraction); err != nil {
			return sizes, err
		}
	}
	switch {
	case s.Folds > sizes[Train]:
		return sizes, problem("folds", diag.Newf("%s cannot be made from %s", diag.Count(s.Folds, "fold"), diag.Count(sizes[Train], "training row")).
			Hint("each fold needs a row of its own; 5 or 10 folds are usual"))
	case s.Folds > 0:
		sizes[Val] = share(sizes[Train], s.Folds, s.Fold-1)
		sizes[Train] -= sizes[Val]
	case s.ValFraction > 0:
		err = holdOut(Val, s.ValFraction)
	}
	return sizes, err
}

// split divides the rows as scikit-learn does, with the seed as each step's random_state.
func (s Spec) split(rows, apart []int32, classOf func(row int32) int) (sets [Splits][]int32, err error) {
	sizes, err := s.splitSizes(len(rows), len(apart))
	if err != nil {
		return sets, err
	}
	holdOut, fold := s.holdOut, s.fold
	if s.Stratify && classOf != nil {
		holdOut, fold = strata{s, classOf}.holdOut, strata{s, classOf}.fold
	}
	sets[Train], sets[Test] = rows, apart
	if s.TestFraction > 0 {
		sets[Train], sets[Test] = holdOut(rows, sizes[Test])
	}
	if s.Folds > 0 {
		sets[Train], sets[Val] = partition(sets[Train], fold(sets[Train]))
	} else if s.ValFraction > 0 {
		sets[Train], sets[Val] = holdOut(sets[Train], sizes[Val])
	}
	return sets, nil
}

// fewer keeps as many of a file's training rows as samples says. Every size has the same shuffle, so the sets nest.
func (s Spec) fewer(rows []int32) []int32 {
	if s.Samples > 0 && s.Samples < len(rows) {
		rows, _ = s.holdOut(rows, len(rows)-s.Samples)
	}
	return rows
}

// holdOut is train_test_split.
func (s Spec) holdOut(rows []int32, n int) (kept, held []int32) {
	rows = shuffled(rows, rng.MT19937(s.Seed))
	return rows[n:], rows[:n]
}

// fold marks the rows of one fold of KFold.
func (s Spec) fold(rows []int32) []bool {
	held := make([]bool, 0, len(rows))
	for fold := range s.Folds {
		for range share(len(rows), s.Folds, fold) {
			held = append(held, fold == s.Fold-1)
		}
	}
	marks := make([]bool, len(rows))
	for i, place := range shuffled(upTo(len(rows)), rng.MT19937(s.Seed)) {
		marks[place] = held[i]
	}
	return marks
}

func partition(rows []int32, marks []bool) (unmarked, marked []int32) {
	for i, row := range rows {
		if marks[i] {
			marked = append(marked, row)
		} else {
			unmarked = append(unmarked, row)
		}
	}
	return unmarked, marked
}

func upTo(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

// shuffled is NumPy's permutation(items).
func shuffled[T any](items []T, r rng.Stream) []T {
	order, result := make([]int32, len(items)), make([]T, len(items))
	rng.Permute(r, order)
	for i, from := range order {
		result[i] = items[from]
	}
	return result
}

// SplitNames lists each split's [Split.String].
func SplitNames() (names []string) {
	for split := range Splits {
		names = append(names, split.String())
	}
	return names
}
