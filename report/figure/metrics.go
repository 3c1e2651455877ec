package figure

import (
	"slices"
	"strings"

	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/table"
)

func checkMetrics(f *manifest.Figure, o *manifest.Option, runs []*run.Run) *diag.Error {
	for _, name := range f.Texts(o) {
		if name == "status" {
			return f.Errorf(o, "status is a word, which cannot be plotted").Hint("diverged runs are marked in every figure")
		}
		if isGradError(name) && !slices.ContainsFunc(runs, func(r *run.Run) bool { return r.GradientCheck }) {
			return f.Errorf(o, "%s needs `gradient_check: true`", name)
		}
	}
	return checkTestSet(f, o, runs)
}

func isGradError(name string) bool { return strings.HasPrefix(name, "grad_error") }

// metrics returns those that an option names, or else the accuracies that the runs have.
func (s *scene) metrics(o *manifest.Option) (metrics []*run.Metric) {
	accuracies := []string{"train_acc", "test_acc"}
	if s.chosen[0].Shape.Rows[dataset.Test] == 0 {
		accuracies = accuracies[:1]
	}
	for _, name := range s.spec.Texts(o, accuracies...) {
		m := run.MustMetric(name) // checked when the manifest was read
		metrics = append(metrics, m)
	}
	return metrics
}

func checkTestSet(f *manifest.Figure, o *manifest.Option, runs []*run.Run) *diag.Error {
	for _, name := range f.Texts(o) {
		if strings.HasPrefix(name, "test") && !slices.ContainsFunc(runs, func(r *run.Run) bool { return r.Shape.Rows[dataset.Test] > 0 }) {
			return f.Errorf(o, "%s needs a test set, and these runs have none", name)
		}
	}
	return nil
}

// spreadColumns names what [spreadCells] returns.
var spreadColumns = []string{"metric", "repeats", "diverged", "median", "min", "max"}

func spreadCells(runs table.Outcomes, m *run.Metric) []run.Value {
	spread := runs.Spread(m)
	return []run.Value{run.TextValue(m.Name), run.WholeValue(len(runs)), run.WholeValue(runs.Diverged()),
		m.Unit.Value(spread.Median), m.Unit.Value(spread.Min), m.Unit.Value(spread.Max)}
}
