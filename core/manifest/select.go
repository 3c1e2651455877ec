package manifest

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

func (r *reader) readSelect(n *node) {
	m := r.metric(n)
	switch {
	case m.Name == "": // which is an error already
	case m.OfSplit && m.Split == dataset.Test:
		r.fail(n, "select cannot use %s: a winner chosen on the test set would look better there than it is", m.Name).
			Hint("select by the same val_ metric, with `folds: 5` or `val_fraction: 0.2` under base")
	case !m.OfSplit || m.Split != dataset.Val:
		r.fail(n, "select cannot use %s: only rows that were not trained on show how well a network will do", m.Name).
			Hint("select by a val_ metric, such as val_cost, with `folds: 5` or `val_fraction: 0.2` under base")
	case m.Better == run.Neither:
		r.fail(n, "it is not plain whether a higher or a lower %s is better", m.Name)
	default:
		r.m.Select = m
	}
}

// checkSelect tests the metric that was given against the runs, or else finds the default one.
func (r *reader) checkSelect(given *node) {
	m := r.m
	differ := func(of func(*run.Run) run.Value) bool {
		return slices.ContainsFunc(m.Configurations, func(c []int) bool { return of(&m.Runs[c[0]]) != of(&m.Runs[0]) })
	}
	differIn := func(names ...string) string {
		for _, name := range names {
			if differ(KeyNamed(name).Of) {
				return name
			}
		}
		return ""
	}
	if len(m.Runs) == 0 || given != nil && m.Select == nil || given == nil && m.Runs[0].Shape.Rows[dataset.Val] == 0 {
		return
	}
	// Scores on different problems say nothing about which network is better, and nor do costs in different units.
	problem, unit := differIn("dataset", "label", "task", "formula", "domain", "noise", "classes", "factor"), differIn("loss", "class_weight")
	if m.Runs[0].Task() == run.Regression {
		unit = differIn("standardize", "samples")
	}
	if given == nil {
		m.Select = run.MustMetric("val_cost")
		if unit != "" {
			m.Select = run.MustMetric("val_" + m.Runs[0].MainScore())
		}
	}
	lacking := slices.IndexFunc(m.Runs, func(x run.Run) bool { return m.Select.MissingRequirement(&x) != nil })
	switch {
	case given == nil && (lacking >= 0 || problem != ""):
		m.Select = nil
	case lacking >= 0:
		r.reject("select", diag.Errorf(given.span, "to select by %s, every run needs %s", m.Select.Name, m.Select.MissingRequirement(&m.Runs[lacking])).
			Hint("a validation set comes from `folds: 5` or `val_fraction: 0.2` under base"))
		m.Select = nil
	case given != nil && unit != "" && m.Select.Family == "cost":
		r.reject("select", diag.Errorf(given.span, "costs cannot be compared between runs that differ in %s", unit).Hint("select by val_%s", m.Runs[0].MainScore()))
		m.Select = nil
	case problem != "":
		r.warn(given.span, "the runs differ in %s, so the winner may only have the easiest data", problem)
	}
}
