package figure

import (
	"slices"

	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/canvas"
	"sweep/report/table"
)

func checkMetrics(f *manifest.Figure, o *manifest.Option, runs []*run.Run) *diag.Error {
	for _, name := range f.Texts(o) {
		m := run.MustMetric(name)
		if m.Unit == run.Word {
			return f.Errorf(o, "%s is a word, which cannot be plotted", name).Hint("diverged runs are marked in every figure")
		}
		if err := checkMeasured(f, o, &m.Quantity, runs); err != nil {
			return err
		}
	}
	return nil
}

// checkMeasured refuses a quantity that no run has.
func checkMeasured(f *manifest.Figure, o *manifest.Option, q *run.Quantity, runs []*run.Run) *diag.Error {
	if !slices.ContainsFunc(runs, func(r *run.Run) bool { return q.Lack(r) == "" }) {
		return f.Errorf(o, "%s needs %s, and these runs have none", q.Name, q.Lack(runs[0]))
	}
	return nil
}

func isGradError(q *run.Quantity) bool { return q.Family == run.GradErrorFamily }

// metrics returns those that an option names, or else the headline score of each set that any run has.
func (s *scene) metrics(o *manifest.Option) (metrics []*run.Metric) {
	for _, name := range s.spec.Texts(o) {
		metrics = append(metrics, run.MustMetric(name))
	}
	for _, m := range run.Metrics {
		if !s.spec.Has(o) && m.OfSplit && m.Headline && slices.ContainsFunc(s.chosen, func(o table.Outcome) bool { return m.Lack(o.Run) == "" }) {
			metrics = append(metrics, m)
		}
	}
	if metrics == nil { // an objective has no sets
		return []*run.Metric{run.Cost}
	}
	return metrics
}

// quantityAxis is the axis that some quantities share: named for their family, if they have one.
func quantityAxis(quantities []*run.Quantity) canvas.Axis {
	a, family := canvas.Axis{Percent: true, Whole: true}, quantities[0].Family
	for _, q := range quantities {
		a.Label = joined(", ", a.Label, q.Title)
		a.Percent, a.Whole = a.Percent && q.Unit == run.Share, a.Whole && q.Unit == run.Count
		if q.Family != family {
			family = ""
		}
	}
	if len(quantities) > 1 && family != "" {
		a.Label = family
	}
	return a
}

// explain notes which runs lack one of the quantities, and where two costs are not alike.
func (s *scene) explain(quantities []*run.Quantity) {
	var penalised, bare bool
	for _, q := range quantities {
		if i := slices.IndexFunc(s.chosen, func(o table.Outcome) bool { return q.Lack(o.Run) != "" }); i >= 0 && q.OfSplit {
			s.note("Runs without %s have no %s.", q.Lack(s.chosen[i].Run), q.Title)
		}
		if q.Family == run.Cost.Family {
			penalised, bare = penalised || !q.OfSplit, bare || q.OfSplit && q.Split != dataset.Train
		}
	}
	if penalised && bare && slices.ContainsFunc(s.chosen, func(o table.Outcome) bool { return o.L2 > 0 }) {
		s.note("The cost includes the L2 penalty and the held-out cost does not; train_cost is the one to compare.")
	}
}

// spreadColumns names what [spreadCells] returns.
var spreadColumns = slices.Concat([]string{"metric"}, table.CountNames, []string{"median", "min", "max", "bound"})

func spreadCells(runs table.Outcomes, m *run.Metric) []run.Value {
	spread, bound := runs.Spread(m), run.Value{}
	if runs.Bounded(m) {
		bound = run.TextValue("upper")
	}
	return slices.Concat([]run.Value{run.TextValue(m.Name)}, runs.Counts(),
		[]run.Value{m.Unit.Value(spread.Median), m.Unit.Value(spread.Min), m.Unit.Value(spread.Max), bound})
}
