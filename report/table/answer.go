package table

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
)

// An Answer is the network that an experiment ends with: the winner, or the only configuration on a file.
type Answer struct {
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

// Conclude chooses the winner, by validation alone, and makes its final network.
func (e *Experiment) Conclude(ctx context.Context) error {
	a := &Answer{e: e}
	switch {
	case len(e.Failures) > 0 || len(e.Outcomes) == 0: // a winner among the rest might not be the winner
		return nil
	case e.Select != nil:
		a.rank()
	case len(e.Configurations) == 1 && e.Outcomes[0].ReadsData() && e.Outcomes.Diverged() == 0:
		a.Winner = e.Outcomes
	default:
		return nil
	}
	e.Answer = a
	if a.Winner == nil {
		return nil
	}
	if err := a.finish(ctx); err != nil {
		e.Answer = nil
		return fmt.Errorf("%s: the final network could not be trained: %w", e.Path, err)
	}
	return nil
}

// rank finds the two best means. The earlier configuration wins a tie.
func (a *Answer) rank() {
	best, second := math.Inf(-1), math.Inf(-1)
	for _, repeats := range a.e.Configurations {
		switch merit := float64(a.e.Select.Better) * repeats.Mean(a.e.Select); {
		case merit > best:
			a.Winner, a.RunnerUp, best, second = repeats, a.Winner, merit, best
		case merit > second:
			a.RunnerUp, second = repeats, merit
		}
	}
}

func (a *Answer) finish(ctx context.Context) error {
	a.Final = a.Winner.MedianRepeat()
	a.refit = a.Final.Folds > 0
	if a.refit {
		whole, err := a.Final.Refit(int(a.Winner.Spread(run.MustMetric("best_step")).Median))
		if err != nil {
			return err
		}
		result, err := a.e.Batch.Extra(ctx, whole)
		if err != nil {
			return err
		}
		a.Final = Outcome{Run: whole, Measures: &result.Measures}
	}
	data, err := a.e.Batch.Data(a.Final.Run)
	if err != nil || a.Final.Shape.Rows[dataset.Test] == 0 {
		return err
	}
	a.guess, a.guessed = words.Say("the mean"), a.Final.Guessed(data, dataset.Test, a.Final.MainScore())
	if a.Final.Task() != run.Classification {
		return nil
	}
	counts := data.ClassCounts(dataset.Train)
	a.guess = brief(data.ClassName(slices.Index(counts, slices.Max(counts))))
	result, err := a.e.Batch.Result(ctx, a.Final.Run)
	if err != nil {
		return err
	}
	if rare, test := slices.Index(counts, slices.Min(counts)), result.Tallies[dataset.Test]; a.e.unequalClasses() && test.True[rare] > 0 {
		a.rare, a.rareRows, a.rareCalled, a.rareFound = brief(data.ClassName(rare)), test.True[rare], test.Predicted[rare], test.Right[rare]
	}
	return nil
}

func brief(name words.Phrase) words.Phrase {
	return func(v words.Voice) string { return diag.Shorten(name.In(v), 40) }
}

// Won reports whether some repeats are the winner's.
func (a *Answer) Won(repeats Outcomes) bool {
	return a != nil && a.Winner != nil && a.Winner[0].Run == repeats[0].Run
}

// isChoice reports whether the winner beat others.
func (a *Answer) isChoice() bool { return a != nil && a.Winner != nil && len(a.e.Configurations) > 1 }

// HasModel reports whether there is a network to save.
func (a *Answer) HasModel() bool { return a != nil && a.Winner != nil && !a.Final.Diverged() }

// Sentences say what won, how clearly, and how it does on the test set.
func (a *Answer) Sentences(v words.Voice) (sentences []string) {
	say := func(format words.English, arguments ...any) {
		sentences = append(sentences, diag.Printable(v.Say(format, arguments...)))
	}
	switch {
	case a.Winner == nil:
		say("There is no winner: every configuration has a repeat that diverged or has no %s.", v.Shown(a.e.Select.Name))
		return sentences
	case a.isChoice():
		a.sayChoice(v, say)
	}
	if a.refit {
		say("It was trained once more on all %s, for %s.", v.Count(a.Final.Shape.Rows[dataset.Train], "training row"), v.Count(a.Final.Iterations, "step"))
	} else if len(a.Winner) > 1 {
		say("The network kept is the repeat of median cost.")
	}
	switch {
	case a.Final.Diverged():
		say("That diverged, so there is no model. Lower the learning rate.")
	case a.Final.Shape.Rows[dataset.Test] == 0:
		say("There is no test set to score it on.")
	default:
		a.sayTest(v, say)
	}
	return sentences
}

func (a *Answer) sayChoice(v words.Voice, say func(format words.English, arguments ...any)) {
	m := a.e.Select
	write := func(x float64) string { return formatDigits(v, m.Unit, x, 3) }
	best, score := Assignments(v, a.Winner[0].Run, a.e.Varying), write(a.Winner.Mean(m))
	if len(a.Winner) > 1 {
		say("The best is %s, with %s %s, the mean of %s.", best, v.Shown(m.Name), score, v.Count(len(a.Winner), "repeat"))
	} else {
		say("The best is %s, with %s %s.", best, v.Shown(m.Name), score)
	}
	if a.RunnerUp == nil {
		say("Every other configuration has a repeat that diverged.")
		return
	}
	next, lead := Assignments(v, a.RunnerUp[0].Run, a.e.Varying), math.Abs(a.Winner.Mean(m)-a.RunnerUp.Mean(m))
	switch spread := a.Winner.deviation(m); {
	case len(a.Winner) == 1:
		say("It leads %s by %s. With one repeat there is no telling whether that is luck; use `folds`.", next, write(lead))
	case lead > spread:
		say("Its lead over %s, %s, exceeds the spread of its repeats, %s.", next, write(lead), write(spread))
	default:
		say("Its lead over %s, %s, is within the spread of its repeats, %s, so either may be the better.", next, write(lead), write(spread))
	}
}

func (a *Answer) sayTest(v words.Voice, say func(format words.English, arguments ...any)) {
	final := a.Final
	main := run.MustMetric("test_" + final.MainScore())
	say("On the %s: %s %s, against %s for always answering %s.",
		v.Count(final.Shape.Rows[dataset.Test], "test row"), main.Family, Format(v, main.Unit, final.Get(main)), Format(v, main.Unit, a.guessed), a.guess)
	if a.rare != nil {
		say("The classes are unequal. Of the %s of the rarest, \"%s\", it finds %s: recall %s, F1 %s.", v.Count(int(a.rareRows), "test row"), a.rare,
			diag.Grouped(int(a.rareFound)), Percent(a.rareFound/a.rareRows, 1), Percent(2*a.rareFound/(a.rareRows+a.rareCalled), 1))
	}
	if a.isChoice() && final.ReadsData() && a.Winner.Vary(run.Key{Setting: run.Lookup("data_seed")}) {
		say("These rows were validation rows under another data_seed, so that score is a little too kind. Use `folds` in its place.")
	}
}

// unequalClasses reports whether a file has half as many rows again of one class as of another.
func (e *Experiment) unequalClasses() bool {
	first := e.Outcomes[0]
	if !first.ReadsData() || first.Task() != run.Classification {
		return false
	}
	data, err := e.Batch.Data(first.Run)
	if err != nil {
		return false
	}
	counts := data.ClassCounts(dataset.Train)
	return 2*slices.Max(counts) >= 3*slices.Min(counts) && slices.Max(counts) >= slices.Min(counts)+20 // a small file's split alone may do less
}
