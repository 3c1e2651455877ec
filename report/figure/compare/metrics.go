// Package compare draws the final metrics of configurations against their settings.
package compare

import (
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

// checkMetrics refuses the metrics of some options that cannot be plotted.
func checkMetrics(f *manifest.Figure, runs []*run.Run, options ...*manifest.Option) *diag.Error {
	for _, o := range options {
		for _, m := range f.Metrics(o) {
			if m.Unit == run.Word {
				return f.Errorf(o, "%s is a word, which cannot be plotted", m.Name).
					Hint("diverged runs are marked in every figure")
			}
			if err := scene.CheckMeasured(f, o, &m.Quantity, runs); err != nil {
				return err
			}
		}
	}
	return nil
}

// SharedScore is the headline score of all the runs, or else their mean loss. It is nil if any has no data.
func SharedScore(runs experiment.Outcomes) *run.Score {
	shared := runs[0].HeadlineScore()
	for _, o := range runs {
		score := o.HeadlineScore()
		if score == nil {
			return nil
		}
		if score != shared {
			shared = run.MeanLoss
		}
	}
	return shared
}

// metricsOrDefault returns the metrics that an option names, or else those of [defaultMetrics].
func metricsOrDefault(f *manifest.Figure, o *manifest.Option, runs experiment.Outcomes) []*run.Metric {
	if f.Has(o) {
		return f.Metrics(o)
	}
	return defaultMetrics(runs)
}

// defaultMetrics are the runs' shared score on the training set and then on the held-out ones, or else their cost.
func defaultMetrics(runs experiment.Outcomes) []*run.Metric {
	score := SharedScore(runs)
	if score == nil {
		return []*run.Metric{run.Cost}
	}
	return lists.Map(scene.ComparedSplits(runs...), score.On)
}

func quantitiesOf(metrics []*run.Metric) []*run.Quantity {
	return lists.Map(metrics, func(m *run.Metric) *run.Quantity { return &m.Quantity })
}

// A statistic is how a figure reduces the repeats of a configuration to one number.
type statistic struct {
	mean        bool // or else it is the median
	anyDiverged bool
}

// chooseStatistic takes the mean for a figure that shows the metric whose mean chose the winner, and else the median.
func chooseStatistic(s *scene.Scene, shown ...*run.Metric) statistic {
	return statistic{
		mean:        slices.ContainsFunc(shown, func(m *run.Metric) bool { return choseWinner(s, m) }),
		anyDiverged: s.Runs.CountDiverged() > 0,
	}
}

// of reduces a metric over some repeats. A median leaves out those that diverged, and a mean is then NaN.
func (st statistic) of(repeats experiment.Outcomes, m *run.Metric) float64 {
	if st.mean {
		return repeats.Mean(m)
	}
	return repeats.MedianRange(m).Median
}

// describeRuns says what the statistic is taken over.
func (st statistic) describeRuns(s *scene.Scene, repeats experiment.Outcomes) string {
	runs := s.Locale.Count(len(repeats), "run")
	if st.anyDiverged && !st.mean {
		return s.Say("%s, less any that diverged", runs)
	}
	return runs
}

// summaryColumns names what [summaryRow] returns.
var summaryColumns = slices.Concat([]string{"metric"}, experiment.CountNames, []string{"median", "min", "max", "bound"})

// summaryRow is a row of the CSV file for one metric of a configuration.
func summaryRow(repeats experiment.Outcomes, m *run.Metric) []run.Value {
	spread := repeats.MedianRange(m)
	var bound run.Value
	if repeats.HaveUpperBounds(m) {
		bound = run.TextValue("upper")
	}
	numbers := []run.Value{m.Unit.Value(spread.Median), m.Unit.Value(spread.Min), m.Unit.Value(spread.Max), bound}
	return slices.Concat([]run.Value{run.TextValue(m.Name)}, repeats.CountCells(), numbers)
}

// choseWinner reports whether there is a winner, and the metric is the one that chose it.
func choseWinner(s *scene.Scene, m *run.Metric) bool {
	return s.Winner != nil && m.Name == s.Criterion.Name // a formula may have been parsed twice
}

// isWinner reports whether some runs are all the repeats of the winner.
func isWinner(s *scene.Scene, repeats experiment.Outcomes) bool {
	return len(repeats) == len(s.Winner) && repeats[0].Run == s.Winner[0].Run
}

func winnerEntry(s *scene.Scene) canvas.LegendEntry {
	label := s.Say("winner by %s", s.Criterion.DisplayName(s.Locale))
	return canvas.LegendEntry{Label: label, Pen: paint.WinnerPen(s.Theme)}
}

// offScaleNames label the places beyond an axis: for a target that was never reached, and for a run that diverged.
func offScaleNames(s *scene.Scene) (never, diverged string) {
	return s.Say("never"), display.Status(s.Locale, "diverged")
}
