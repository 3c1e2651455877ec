package figure

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

func checkMetrics(f *manifest.Figure, o *manifest.Option, runs []*run.Run) *diag.Error {
	for _, m := range f.Metrics(o) {
		if m.Unit == run.Word {
			return f.Errorf(o, "%s is a word, which cannot be plotted", m.Name).Hint("diverged runs are marked in every figure")
		}
		if err := checkMeasured(f, o, &m.Quantity, runs); err != nil {
			return err
		}
	}
	return nil
}

// checkMeasured refuses a quantity that no run has.
func checkMeasured(f *manifest.Figure, o *manifest.Option, q *run.Quantity, runs []*run.Run) *diag.Error {
	if !slices.ContainsFunc(runs, func(r *run.Run) bool { return q.MissingRequirement(r) == nil }) {
		return f.Errorf(o, "%s needs %s, and these runs have none", q.Name, q.MissingRequirement(runs[0]))
	}
	return nil
}

func isGradError(q *run.Quantity) bool { return q.Family == run.GradErrorFamily }

// metrics returns those that an option names, or else the main score on the training set and the held-out one.
func (s *scene) metrics(o *manifest.Option) (metrics []*run.Metric) {
	if s.spec.Has(o) {
		return s.spec.Metrics(o)
	}
	if slices.ContainsFunc(s.chosen, func(o experiment.Outcome) bool { return o.HasObjective() }) {
		return []*run.Metric{run.Cost}
	}
	for _, split := range comparedSets(s.chosen) {
		metrics = append(metrics, run.MustMetric(split.String()+"_"+mainScore(s.chosen)))
	}
	return metrics
}

// mainScore is the one that the runs share: "acc", "rmse", or else "cost".
func mainScore(runs experiment.Outcomes) string {
	if slices.ContainsFunc(runs, func(o experiment.Outcome) bool { return o.HasObjective() || o.Task() != runs[0].Task() }) {
		return "cost"
	}
	return runs[0].MainScore()
}

// comparedSets lists the training set, and those that the runs are compared on.
func comparedSets(runs experiment.Outcomes) []dataset.Split {
	splits := []dataset.Split{dataset.Train}
	for _, o := range runs {
		splits = distinct(append(splits, o.EvaluationSplit()))
	}
	slices.Sort(splits)
	return splits
}

// quantityAxis is the axis that some quantities share: named for their family, if they have one.
func (s *scene) quantityAxis(quantities []*run.Quantity) canvas.Axis {
	a, family := canvas.Axis{Percent: true, Integer: true}, quantities[0].Family
	for _, q := range quantities {
		a.Label = s.locale.Join(", ", a.Label, q.DisplayName(s.locale))
		a.Percent, a.Integer = a.Percent && q.Unit == run.Fraction, a.Integer && q.Unit == run.Count
		if q.Family != family {
			family = ""
		}
	}
	if len(quantities) > 1 && family != "" {
		a.Label = s.locale.DisplayNameOr(string(family), s.say(family))
	}
	return a
}

// setsScale reports whether a quantity has a say in making an axis logarithmic. A training error that
// falls to nothing has none beside a held-out one, which it would flatten.
func setsScale(q *run.Quantity, all []*run.Quantity) bool {
	heldOut := func(q *run.Quantity) bool { return q.HasSplit && q.Split != dataset.Train }
	return heldOut(q) || !slices.ContainsFunc(all, heldOut)
}

// explain notes which runs lack one of the quantities, and where two costs are not alike.
func (s *scene) explain(quantities []*run.Quantity) {
	var withPenalty, bare bool
	for _, q := range quantities {
		if i := slices.IndexFunc(s.chosen, func(o experiment.Outcome) bool { return q.MissingRequirement(o.Run) != nil }); i >= 0 && !isGradError(q) {
			s.note("Runs without %s have no %s.", q.MissingRequirement(s.chosen[i].Run), q.DisplayName(s.locale))
		}
		if q.Family == run.Cost.Family {
			withPenalty, bare = withPenalty || !q.HasSplit, bare || q.HasSplit && q.Split != dataset.Train
		}
	}
	if penalty := penalties(s.locale, s.chosen); withPenalty && bare && penalty != "" {
		s.note("The cost includes the %s penalty and the held-out cost does not; train_cost is the one to compare.", penalty)
	}
}

// penalties names those that any run has.
func penalties(locale words.Locale, runs experiment.Outcomes) string {
	var l1, l2 string
	for _, o := range runs {
		if o.L1 > 0 {
			l1 = "L1"
		}
		if o.L2 > 0 {
			l2 = "L2"
		}
	}
	return locale.Join(" and ", l1, l2)
}

// spreadColumns names what [spreadCells] returns.
var spreadColumns = slices.Concat([]string{"metric"}, experiment.CountNames, []string{"median", "min", "max", "bound"})

func spreadCells(runs experiment.Outcomes, m *run.Metric) []run.Value {
	spread, bound := runs.MedianRange(m), run.Value{}
	if runs.Bounded(m) {
		bound = run.TextValue("upper")
	}
	return slices.Concat([]run.Value{run.TextValue(m.Name)}, runs.Counts(),
		[]run.Value{m.Unit.Value(spread.Median), m.Unit.Value(spread.Min), m.Unit.Value(spread.Max), bound})
}
