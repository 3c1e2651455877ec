package dataset

import (
	"math"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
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
	Train: {key: "train", title: "training"},
	Val:   {key: "val", title: "validation"},
	Test:  {key: "test", title: "test"},
}

// String is the split's name in settings and metrics.
func (s Split) String() string { return splitNames[s].key }

// Title is its name in a sentence, as in "the training set".
func (s Split) Title() words.English { return splitNames[s].title }

// SetName is its name with the word "set", as in "training set".
func (s Split) SetName() words.Phrase { return words.Say("%s set", s.Title()) }

// SplitNames lists each split's [Split.String].
func SplitNames() (names []string) {
	for split := range Splits {
		names = append(names, split.String())
	}
	return names
}

// splitSizes says how many rows each set gets, of some rows that are to be divided and some that are already for testing.
func (s Spec) splitSizes(rows, testRows int) (sizes [Splits]int, err error) {
	sizes[Train] = rows
	sizes[Test] = testRows
	holdOut := func(split Split, fraction float64) error {
		sizes[split] = int(math.Ceil(fraction * float64(sizes[Train])))
		if sizes[split] == sizes[Train] {
			setting := split.String() + "_fraction"
			return tabular.Blame(setting,
				diag.Newf("a %s of %v leaves none of the %s for training",
					setting, fraction, humanize.Count(sizes[Train], "row")).
					Hint("lower it; 0 means no %s set", split.Title()))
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
		return sizes, tabular.Blame("folds",
			diag.Newf("%s cannot be made from %s",
				humanize.Count(s.Folds, "fold"), humanize.Count(sizes[Train], "training row")).
				Hint("each fold needs a row of its own; 5 or 10 folds are usual"))
	case s.Folds > 0:
		sizes[Val] = partSize(sizes[Train], s.Folds, s.Fold-1)
		sizes[Train] -= sizes[Val]
	case s.ValFraction > 0:
		err = holdOut(Val, s.ValFraction)
	}
	return sizes, err
}

// split divides some rows among the sets, as scikit-learn does. The testRows are already for testing.
func (s Spec) split(raw *rawData, rows, testRows []int32) (sets [Splits][]int32, err error) {
	sizes, err := s.splitSizes(len(rows), len(testRows))
	if err != nil {
		return sets, err
	}
	var method splitter = shuffleSplitter{seed: s.Seed}
	if s.Stratify && raw.label.Classes != nil {
		method = stratifiedSplitter{seed: s.Seed, classOf: func(row int32) int { return int(raw.target(row)) }}
	}
	sets[Train] = rows
	sets[Test] = testRows
	if s.TestFraction > 0 {
		sets[Train], sets[Test] = method.holdOut(rows, sizes[Test])
	}
	if s.Folds > 0 {
		sets[Train], sets[Val] = method.fold(sets[Train], s.Folds, s.Fold-1)
	} else if s.ValFraction > 0 {
		sets[Train], sets[Val] = method.holdOut(sets[Train], sizes[Val])
	}
	return sets, nil
}

// subsample keeps as many of a file's training rows as samples says. Every size has the same shuffle, so the sets nest.
func (s Spec) subsample(rows []int32) []int32 {
	if s.Samples > 0 && s.Samples < len(rows) {
		rows, _ = shuffleSplitter{seed: s.Seed}.holdOut(rows, len(rows)-s.Samples)
	}
	return rows
}

// partSize is the size of one part, from 0, of n things in nearly equal parts. The first parts take the remainder.
func partSize(n, parts, part int) int { return (n + parts - 1 - part) / parts }
