package experiment

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
)

// An Selection is the network that an experiment ends with: the winner, or the only configuration on a file.
type Selection struct {
	Winner   Outcomes // nil if every configuration has a repeat that diverged
	RunnerUp Outcomes // nil if there is none
	Final    Outcome  // the winner's median repeat, or with folds its refit

	e       *Experiment
	refit   bool
	guess   words.Phrase // the answer that ignores the inputs
	guessed float64

	// With unequal classes: the rarest, how many test rows have it, are given it, and both.
	rare                            words.Phrase
	rareRows, rareCalled, rareFound float64
}

// Mean is that of a metric over the runs, or NaN if any lacks it.
func (o Outcomes) Mean(m *run.Metric) float64 {
	if numbers := o.Numbers(m); len(numbers) == len(o) {
		return mean(numbers)
	}
	return math.NaN()
}

// deviation is the sample standard deviation of a metric.
func (o Outcomes) deviation(m *run.Metric) float64 {
	differences, centre := o.Numbers(m), o.Mean(m)
	for i := range differences {
		differences[i] -= centre
	}
	return kernel.Norm(differences) / math.Sqrt(float64(len(o)-1))
}

// SelectWinner chooses the winner, by validation alone, and makes its final network.
func (e *Experiment) SelectWinner(ctx context.Context) error {
	a := &Selection{e: e}
	switch {
	case len(e.Failures) > 0 || len(e.Outcomes) == 0: // a winner among the rest might not be the winner
		return nil
	case e.Select != nil:
		ranked := Rank(e.Configurations, e.Select)
		if len(ranked) > 0 {
			a.Winner = ranked[0]
		}
		if len(ranked) > 1 {
			a.RunnerUp = ranked[1]
		}
	case len(e.Configurations) == 1 && e.Outcomes[0].ReadsDataFile() && e.Outcomes.Diverged() == 0:
		a.Winner = e.Outcomes
	default:
		return nil
	}
	e.Selection = a
	if a.Winner == nil {
		return nil
	}
	if err := a.finish(ctx); err != nil {
		e.Selection = nil
		return fmt.Errorf("%s: the final network could not be trained: %w", e.Path, err)
	}
	return nil
}

func (a *Selection) finish(ctx context.Context) error {
	a.Final = a.Winner.MedianRepeat()
	a.refit = a.Final.Folds > 0
	if a.refit {
		whole, err := a.Final.Refit(int(a.Winner.MedianRange(run.MustMetric("best_step")).Median))
		if err != nil {
			return err
		}
		result, err := a.e.Batch.LoadOrTrain(ctx, whole)
		if err != nil {
			return err
		}
		a.Final = Outcome{Run: whole, MetricValues: &result.MetricValues}
	}
	data, err := a.e.Batch.Data(a.Final.Run)
	if err != nil || a.Final.Shape.Rows[dataset.Test] == 0 {
		return err
	}
	a.guess, a.guessed = words.Say("the mean"), a.Final.BaselineScore(data, dataset.Test, a.Final.MainScore())
	if a.Final.Task() != run.Classification {
		return nil
	}
	counts := data.ClassCounts(dataset.Train)
	a.guess = display.ShortName(data.ClassName(slices.Index(counts, slices.Max(counts))))
	result, err := a.e.Batch.Result(ctx, a.Final.Run)
	if err != nil {
		return err
	}
	if rare, test := slices.Index(counts, slices.Min(counts)), result.Counts[dataset.Test]; a.e.UnequalClasses() && test.True[rare] > 0 {
		a.rare, a.rareRows, a.rareCalled, a.rareFound = display.ShortName(data.ClassName(rare)), test.True[rare], test.Predicted[rare], test.Correct[rare]
	}
	return nil
}

// Won reports whether some repeats are the winner's.
func (a *Selection) Won(repeats Outcomes) bool {
	return a != nil && a.Winner != nil && a.Winner[0].Run == repeats[0].Run
}

// IsChoice reports whether the winner beat others.
func (a *Selection) IsChoice() bool {
	return a != nil && a.Winner != nil && len(a.e.Configurations) > 1
}

// HasModel reports whether there is a network to save.
func (a *Selection) HasModel() bool { return a != nil && a.Winner != nil && !a.Final.Diverged() }

// Sentences say what won, how clearly, and how it does on the test set.
func (a *Selection) Sentences(locale words.Locale) (sentences []string) {
	say := func(format words.English, arguments ...any) {
		sentences = append(sentences, diag.Printable(locale.Say(format, arguments...)))
	}
	switch {
	case a.Winner == nil:
		say("There is no winner: every configuration has a repeat that diverged or has no %s.", locale.DisplayName(a.e.Select.Name))
		return sentences
	case a.IsChoice():
		a.sayChoice(locale, say)
	}
	if a.refit {
		say("It was trained once more on all %s, for %s.", locale.Count(a.Final.Shape.Rows[dataset.Train], "training row"), locale.Count(a.Final.Iterations, "step"))
	} else if len(a.Winner) > 1 {
		say("The network kept is the repeat of median cost.")
	}
	switch {
	case a.Final.Diverged():
		say("That diverged, so there is no model. Lower the learning rate.")
	case a.Final.Shape.Rows[dataset.Test] == 0:
		say("There is no test set to score it on.")
	default:
		a.sayTest(locale, say)
	}
	return sentences
}

func (a *Selection) sayChoice(locale words.Locale, say func(format words.English, arguments ...any)) {
	m := a.e.Select
	write := func(x float64) string { return display.FormatDigits(locale, m.Unit, x, 3) }
	best, score := display.Assignments(locale, a.Winner[0].Run, a.e.Varying), write(a.Winner.Mean(m))
	if len(a.Winner) > 1 {
		say("The best is %s, with %s %s, the mean of %s.", best, locale.DisplayName(m.Name), score, locale.Count(len(a.Winner), "repeat"))
	} else {
		say("The best is %s, with %s %s.", best, locale.DisplayName(m.Name), score)
	}
	if a.RunnerUp == nil {
		say("Every other configuration has a repeat that diverged.")
		return
	}
	next, lead := display.Assignments(locale, a.RunnerUp[0].Run, a.e.Varying), math.Abs(a.Winner.Mean(m)-a.RunnerUp.Mean(m))
	switch spread := a.Winner.deviation(m); {
	case len(a.Winner) == 1:
		say("It leads %s by %s. With one repeat there is no telling whether that is luck; use `folds`.", next, write(lead))
	case lead > spread:
		say("Its lead over %s, %s, exceeds the spread of its repeats, %s.", next, write(lead), write(spread))
	default:
		say("Its lead over %s, %s, is within the spread of its repeats, %s, so either may be the better.", next, write(lead), write(spread))
	}
}

func (a *Selection) sayTest(locale words.Locale, say func(format words.English, arguments ...any)) {
	final := a.Final
	main := run.MustMetric("test_" + final.MainScore())
	say("On the %s: %s %s, against %s for always answering %s.",
		locale.Count(final.Shape.Rows[dataset.Test], "test row"), main.Family, display.Format(locale, main.Unit, final.Get(main)), display.Format(locale, main.Unit, a.guessed), a.guess)
	if a.rare != nil {
		say("The classes are unequal. Of the %s of the rarest, \"%s\", it finds %s: recall %s, F1 %s.", locale.Count(int(a.rareRows), "test row"), a.rare,
			diag.Grouped(int(a.rareFound)), display.Percent(a.rareFound/a.rareRows, 1), display.Percent(2*a.rareFound/(a.rareRows+a.rareCalled), 1))
	}
	if a.IsChoice() && final.ReadsDataFile() && a.Winner.Vary(run.Key{Setting: run.Lookup("data_seed")}) {
		say("These rows were validation rows under another data_seed, so that score is a little too kind. Use `folds` in its place.")
	}
}

// UnequalClasses reports whether a file has half as many rows again of one class as of another.
func (e *Experiment) UnequalClasses() bool {
	first := e.Outcomes[0]
	if !first.ReadsDataFile() || first.Task() != run.Classification {
		return false
	}
	data, err := e.Batch.Data(first.Run)
	if err != nil {
		return false
	}
	counts := data.ClassCounts(dataset.Train)
	return 2*slices.Max(counts) >= 3*slices.Min(counts) && slices.Max(counts) >= slices.Min(counts)+20 // a small file's split alone may do less
}
