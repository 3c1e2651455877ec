package experiment

import (
	"math"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/display"
)

// Sentences say which configuration won, by how much, and how its final network does on the test set.
func (s *Selection) Sentences(locale words.Locale) []string {
	if s.Winner == nil {
		criterion := locale.DisplayName(s.experiment.Criterion().Name)
		sentence := locale.Say("There is no winner: every configuration has a repeat that diverged or has no %s.", criterion)
		return []string{humanize.Printable(sentence)}
	}
	var sentences []string
	if s.IsChoice() {
		sentences = append(sentences, s.describeWinner(locale), s.describeLead(locale))
	}
	trainingRows := s.Final.Shape.Rows[dataset.Train]
	if s.refitted {
		sentences = append(sentences, locale.Say("It was trained once more on all %s, for %s.",
			locale.Count(trainingRows, "training row"), locale.Count(s.Final.Iterations, "step")))
	} else if len(s.Winner) > 1 {
		sentences = append(sentences, locale.Say("The network kept is the repeat of median cost."))
	}
	if class := positiveClass(s.experiment.Batch, s.Final.Run); class != nil && s.Final.Threshold != run.DefaultThreshold {
		threshold := run.RealValue(s.Final.Threshold).In(locale)
		sentences = append(sentences, locale.Say("The answer is \"%s\" where its probability is above %s.", class, threshold))
	}
	switch {
	case s.Final.Diverged():
		sentences = append(sentences, locale.Say("That diverged, so there is no model."))
	case s.test == nil:
		sentences = append(sentences, locale.Say("There is no test set to score it on."))
	default:
		sentences = append(sentences, s.describeTestScore(locale)...)
	}
	return lists.Map(sentences, humanize.Printable)
}

// describeWinner names the winner, with the number that chose it, written as the tables write it.
func (s *Selection) describeWinner(locale words.Locale) string {
	criterion := s.experiment.Criterion()
	winner := s.experiment.ConfigurationName(s.Winner[0].Run)
	metric := locale.DisplayName(criterion.Name)
	if class := positiveClass(s.experiment.Batch, s.Winner[0].Run); class != nil && criterion.DescribesPositive() {
		metric = locale.Say("%s (of \"%s\")", metric, class)
	}
	score := display.Format(locale, criterion.Unit, s.Winner.Mean(criterion))
	if len(s.Winner) == 1 {
		return locale.Say("The best is %s, with %s %s.", winner, metric, score)
	}
	repeats := locale.Count(len(s.Winner), "repeat")
	return locale.Say("The best is %s, with %s %s, the mean of %s.", winner, metric, score, repeats)
}

// describeLead compares the winner's lead over the runner-up with the standard deviation of the winner's repeats.
func (s *Selection) describeLead(locale words.Locale) string {
	criterion := s.experiment.Criterion()
	if s.RunnerUp == nil {
		return locale.Say("Every other configuration has a repeat that diverged or has no %s.", locale.DisplayName(criterion.Name))
	}
	format := func(x float64) string { return display.FormatDigits(locale, criterion.Unit, x, 3) }
	runnerUp := s.experiment.ConfigurationName(s.RunnerUp[0].Run)
	lead := math.Abs(s.Winner.Mean(criterion) - s.RunnerUp.Mean(criterion))
	if len(s.Winner) == 1 {
		return locale.Say("It leads %s by %s. With one repeat there is no telling whether that is luck; use `folds`.",
			runnerUp, format(lead))
	}
	spread := s.Winner.standardDeviation(criterion)
	if lead > spread {
		return locale.Say("Its lead over %s, %s, exceeds the spread of its repeats, %s.", runnerUp, format(lead), format(spread))
	}
	return locale.Say("Its lead over %s, %s, is within the spread of its repeats, %s, so either may be the better.",
		runnerUp, format(lead), format(spread))
}

// describeTestScore gives the final network's test score beside the baseline's, and any reason to doubt it.
func (s *Selection) describeTestScore(locale words.Locale) []string {
	metric := s.Final.HeadlineScore().On(dataset.Test)
	rows := locale.Count(s.Final.Shape.Rows[dataset.Test], "test row")
	score := display.Format(locale, metric.Unit, s.Final.Get(metric))
	baseline := display.Format(locale, metric.Unit, s.test.baselineScore)
	sentences := []string{
		locale.Say("On the %s: %s %s, against %s for always answering %s.", rows, metric.Family, score, baseline, s.test.baselineAnswer),
	}
	if class := s.test.rarest; class != nil {
		sentences = append(sentences, locale.Say("The classes are unequal. Of the %s of the rarest, \"%s\", it finds %s: recall %s, F1 %s.",
			locale.Count(class.rows, "test row"), class.name, humanize.Int(class.found),
			display.Percent(class.recall, 1), display.Percent(class.f1, 1)))
	}
	if class := s.test.positive; class != nil {
		sentences = append(sentences, locale.Say("Of the %s of the positive class, \"%s\", it finds %s: recall %s, F1 %s.",
			locale.Count(class.rows, "test row"), class.name, humanize.Int(class.found),
			display.Percent(class.recall, 1), display.Percent(class.f1, 1)))
	}
	if s.IsChoice() && s.Final.ReadsDataFile() && s.Winner.Vary(run.DataSeedSetting.Key()) {
		sentences = append(sentences,
			locale.Say("These rows were validation rows under another data_seed, so that score may be too kind. Use `folds` in its place."))
	}
	return sentences
}
