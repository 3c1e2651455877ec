package manifest

import (
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
)

// readSelect reads the metric that chooses the winner. It returns nil after an error.
func (r *reader) readSelect(n *node) *run.Metric {
	metric := r.readMetric(n)
	switch {
	case metric == invalidMetric: // which is an error already
	case metric.HasSplit && metric.Split == dataset.Test:
		r.errorAt(n, "select cannot use %s: a winner chosen on the test set would look better there than it is", metric.Name).
			Hint("select by the same val_ metric, with `folds: 5` or `val_fraction: 0.2` under base")
	case !metric.HasSplit || metric.Split != dataset.Val:
		r.errorAt(n, "select cannot use %s: only rows that were not trained on show how well a network will do", metric.Name).
			Hint("select by a val_ metric, such as val_cost, with `folds: 5` or `val_fraction: 0.2` under base")
	case metric.Better == run.Neither:
		r.errorAt(n, "it is not plain whether a higher or a lower %s is better", metric.Name)
	default:
		return metric
	}
	return nil
}

// checkSelect tests the metric that `select` gives against the runs. If given is nil, it finds the default one.
func (r *reader) checkSelect(given *node) {
	m := r.m
	if len(m.Runs) == 0 {
		return
	}
	if given == nil {
		m.Select = m.defaultSelect()
		return
	}
	if m.Select == nil { // which is an error already
		return
	}
	if err := m.whySelectFails(); err != nil {
		r.rejectOrOmit("select", diag.At(given.span, err))
		m.Select = nil
	} else if setting := m.differenceInProblem(); setting != nil {
		r.warn(given.span, "the runs differ in %s, so the winner may only have the easiest data", setting.Name)
	}
}

// defaultSelect is val_cost, or the headline score if costs cannot be compared. It is nil if nothing can choose.
func (m *Manifest) defaultSelect() *run.Metric {
	metric := run.MeanLoss.On(dataset.Val)
	if m.missingFromSomeRun(metric) != nil || m.differenceInProblem() != nil {
		return nil
	}
	if m.differenceInCostUnit() != nil {
		metric = m.Runs[0].HeadlineScore().On(dataset.Val)
	}
	if m.missingFromSomeRun(metric) != nil {
		return nil
	}
	return metric
}

// whySelectFails returns an error if the metric in m.Select cannot rank the runs.
func (m *Manifest) whySelectFails() *diag.Error {
	if missing := m.missingFromSomeRun(m.Select); missing != nil {
		return diag.Newf("to select by %s, every run needs %s", m.Select.Name, missing).
			Hint("a validation set comes from `folds: 5` or `val_fraction: 0.2` under base")
	}
	if setting := m.differenceInCostUnit(); setting != nil && m.Select.UsesCost() {
		return diag.Newf("costs cannot be compared between runs that differ in %s", setting.Name).
			Hint("select by %s", m.Runs[0].HeadlineScore().On(dataset.Val).Name)
	}
	return nil
}

// missingFromSomeRun says what the first run without a metric would need, or returns nil if all have it.
func (m *Manifest) missingFromSomeRun(metric *run.Metric) words.Phrase {
	for i := range m.Runs {
		if missing := metric.MissingRequirement(&m.Runs[i]); missing != nil {
			return missing
		}
	}
	return nil
}

// differenceInProblem returns a setting that gives the runs different problems to solve, or nil.
// Scores on different problems do not show which network is better.
func (m *Manifest) differenceInProblem() *run.Setting {
	return m.firstVarying(run.DatasetSetting, run.LabelSetting, run.TaskSetting, run.FormulaSetting,
		run.DomainSetting, run.NoiseSetting, run.ClassesSetting, run.FactorSetting)
}

// differenceInCostUnit returns a setting that puts the runs' costs in different units, or nil.
func (m *Manifest) differenceInCostUnit() *run.Setting {
	if m.Runs[0].Task() == run.Regression { // its target is scaled by the deviation of the training rows
		return m.firstVarying(run.LossSetting, run.StandardizeSetting, run.SamplesSetting)
	}
	return m.firstVarying(run.LossSetting, run.ClassWeightSetting)
}

// firstVarying returns the first of the settings whose value differs between configurations, or nil.
func (m *Manifest) firstVarying(settings ...*run.Setting) *run.Setting {
	for _, setting := range settings {
		first := setting.Get(&m.Runs[0].Settings)
		for _, repeats := range m.Configurations {
			if setting.Get(&m.Runs[repeats[0]].Settings) != first {
				return setting
			}
		}
	}
	return nil
}
