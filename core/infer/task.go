package infer

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
)

const (
	// MaxClasses is the most classes that a dataset may have.
	MaxClasses = 1000
	// maxLikelyClasses is the most values that a column may have and look like classes.
	maxLikelyClasses = 20
	// maxUnequalClasses is the most whole numbers that are classes, without a question, where their sizes are unlike.
	maxUnequalClasses = 10
	// maxPlainClasses is the most whole numbers that are classes whatever their sizes.
	maxPlainClasses = 4
)

// mostDiffer reports whether a column has too many distinct values for its rows to be classes or categories.
func mostDiffer(distinct, rows int) bool {
	return distinct > 2 && (distinct == rows || rows >= 10 && 2*distinct > rows)
}

// chooseTask takes the task from the settings, else from the file's declaration, else from the label's values.
// The reason completes "because", and is nil if the task was set or is plain.
func (s *Selection) chooseTask() (task Task, reason words.Phrase, err error) {
	t := s.table
	switch declared := t.Columns[s.labelColumn].Declared.Type; {
	case s.options.Task != GuessTask:
		return s.options.Task, nil, nil
	case s.isSetCategorical(s.labelColumn):
		return Classify, nil, nil
	case declared == tabular.Categories, declared == tabular.Text:
		stats := countColumn(t, s.labelColumn, lists.UpTo[int32](t.Rows()))
		if !mostDiffer(stats.distinct(), stats.numbers+stats.words) { // or they cannot be learnt as classes
			return Classify, nil, nil
		}
	case declared == tabular.Numbers:
		return Regress, words.Say("the file declares it numeric"), nil
	}
	task, reason = guessTask(t, s.labelColumn)
	if task == GuessTask {
		return 0, nil, tabular.Blame("task",
			diag.Newf("%s, column %d (%s): the label could be classes or a quantity: %s",
				t.Path, s.Label.Position, s.Label.Name, reason).
				Hint("set `task: classification` if they are codes, or `task: regression` if they count or rate something"))
	}
	return task, reason, nil
}

// guessTask judges a label by its values. It returns GuessTask if they could be either classes or a quantity.
func guessTask(t *tabular.Table, label int) (Task, words.Phrase) {
	gaps := gapWords(&t.Columns[label], numeric)
	rowsOf := map[float64]float64{}
	numbers, texts := 0, 0
	for row := int32(0); int(row) < t.Rows() && len(rowsOf) <= MaxClasses; row++ {
		switch value := t.Value(row, label); {
		case !tabular.IsWord(value):
			rowsOf[value]++
			numbers++
		case !gaps.has(value):
			texts++
		}
	}
	values := slices.Sorted(maps.Keys(rowsOf))
	switch {
	case texts >= numbers || len(values) <= 2:
		return Classify, nil
	case len(values) > MaxClasses:
		return Regress, words.Say("it has over %s", words.Count(MaxClasses, "value"))
	case mostDiffer(len(values), numbers):
		return Regress, words.Say("most of its values differ")
	case slices.ContainsFunc(values, hasFraction):
		return Regress, words.Say("it has %s, with fractions", words.Count(len(values), "value"))
	case len(values) <= maxPlainClasses:
		return Classify, nil
	}
	return guessTaskOfWholeNumbers(values, lists.Map(values, func(value float64) float64 { return rowsOf[value] }))
}

// guessTaskOfWholeNumbers judges sorted values by their sizes, which are how many rows have each. Counts and
// ratings grow rarer away from a peak, and thin out. Classes are of like sizes, or else of sizes in no order.
func guessTaskOfWholeNumbers(values, sizes []float64) (Task, words.Phrase) {
	n := len(values)
	count := words.Count(n, "whole number")
	smallest, largest := slices.Min(sizes), slices.Max(sizes)
	question := words.Verbatim(fmt.Sprintf("it has %s, on %.0f to %.0f rows each", count, smallest, largest))
	if n > maxLikelyClasses {
		const fewRows = 5
		inARow := (values[0] == 0 || values[0] == 1) && values[n-1]-values[0] == float64(n-1)
		switch {
		case inARow && (largest-smallest <= 1 || areAlike(sizes) && mean(sizes) >= 2*fewRows):
			return Classify, words.Say("it has %s, on like numbers of rows", count)
		case smallest < fewRows:
			return Regress, words.Say("it has %s, some on few rows", count)
		}
		return GuessTask, question
	}

	// Classes that are numbered by size fall from one end too, but seldom to a tenth.
	couldBeBySize := (sizes[0] == largest || sizes[n-1] == largest) && 10*smallest > largest
	switch onePeak := hasOnePeak(sizes); {
	case areAlike(sizes):
		return Classify, words.Say("it has %s, on like numbers of rows", count)
	case onePeak && !couldBeBySize:
		return Regress, words.Say("it has %s, which grow rarer away from the commonest", count)
	case !onePeak && n <= maxUnequalClasses:
		return Classify, words.Say("it has %s, common and rare in no order", count)
	}
	return GuessTask, question
}

// areAlike reports whether some sizes vary by no more than chance and a quarter of their mean.
func areAlike(sizes []float64) bool {
	average := mean(sizes)
	degreesOfFreedom := float64(len(sizes) - 1)
	variance := 0.0
	for _, size := range sizes {
		variance += float64((size-average)*(size-average)) / degreesOfFreedom
	}
	// Counts drawn with equal chances have their mean as variance. This is two standard errors above it.
	byChance := float64(average * (1 + float64(2*math.Sqrt(2/degreesOfFreedom))))
	return variance <= byChance+float64(average*average)/16
}

// hasOnePeak reports whether some sizes fall on both sides of the largest, with no rise that is beyond chance.
func hasOnePeak(sizes []float64) bool {
	const standardErrors = 2.5
	peak := slices.Index(sizes, slices.Max(sizes))
	for _, step := range []int{-1, 1} {
		lowest := sizes[peak]
		for i := peak; i >= 0 && i < len(sizes); i += step {
			if sizes[i]-lowest > standardErrors*math.Sqrt(sizes[i]+lowest) {
				return false
			}
			lowest = min(lowest, sizes[i])
		}
	}
	return true
}

func mean(numbers []float64) float64 {
	sum := 0.0
	for _, x := range numbers {
		sum += x
	}
	return sum / float64(len(numbers))
}

// checkQuantity refuses a regression's label unless it is all numbers, and they vary.
func (s *Selection) checkQuantity() error {
	t, label := s.table, s.labelColumn
	if err := findStrayWord(t, label, s.Rows, "the label"); err != nil {
		if t.IsMostlyWords(label) {
			return tabular.Blame("task", err.Hint("set `task: classification`, or another `label`"))
		}
		return tabular.Blame("dataset", err.Hint("correct the cell, or empty it to drop the row"))
	}
	first := t.Value(s.Rows[0], label)
	if lists.All(s.Rows, func(row int32) bool { return t.Value(row, label) == first }) {
		return s.labelError("has one value only")
	}
	return nil
}
