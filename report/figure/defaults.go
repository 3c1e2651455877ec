package figure

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/compare"
	"github.com/sweep/sweep/report/figure/heldout"
	"github.com/sweep/sweep/report/figure/history"
	"github.com/sweep/sweep/report/figure/inside"
	"github.com/sweep/sweep/report/figure/landscape"
	"github.com/sweep/sweep/report/figure/plane"
	"github.com/sweep/sweep/report/figure/scene"
)

// For lists an experiment's figures: that of its final model, and then the manifest's, or else the default ones.
func For(e *experiment.Experiment) []*manifest.Figure {
	figures := e.Figures
	if e.DefaultFigures && len(e.Outcomes) > 0 {
		figures = defaultFigures(e)
	}
	wanted := len(figures) > 0 && (e.DefaultFigures || e.Select != nil)
	if !wanted || !e.Selection.HasModel() || !e.Selection.Final.ReadsDataFile() {
		return figures
	}

	final := newDefault(heldout.Confusion)
	if e.Selection.Final.Task() == run.Regression {
		final = newDefault(heldout.Predictions)
	}
	final.OfFinalModel = true
	hasItsName := func(f *manifest.Figure) bool { return manifest.FileKey(f.Name) == final.Name }
	if e.DefaultFigures { // the same for every other configuration would help nobody
		figures = slices.DeleteFunc(figures, hasItsName)
	}
	for slices.ContainsFunc(figures, hasItsName) {
		final.Name = "final_" + final.Name
	}
	return append([]*manifest.Figure{final}, figures...)
}

// newDefault returns a figure that is named for its kind.
func newDefault(k *scene.Kind) *manifest.Figure { return newNamedDefault(k, k.Name) }

func newNamedDefault(k *scene.Kind, name string) *manifest.Figure {
	f := manifest.NewFigure(&k.FigureKind, name)
	f.IsDefault = true
	return f
}

// defaultFigures lists the figures that fit a sweep.
func defaultFigures(e *experiment.Experiment) []*manifest.Figure {
	anyRun := func(test func(experiment.Outcome) bool) bool { return slices.ContainsFunc(e.Outcomes, test) }
	figures := []*manifest.Figure{defaultCurves(e)}
	if anyRun(func(o experiment.Outcome) bool { return o.Warmup > 0 || o.Schedule != "constant" }) {
		rate := run.TextValue(run.LearningRateColumn.Name)
		figures = append(figures, newNamedDefault(history.Curves, "schedule").With(history.YOption, rate))
	}
	if k := modelKind(e); k != nil {
		figures = append(figures, newDefault(k))
	} else if !anyRun(func(o experiment.Outcome) bool { return o.HasData() }) {
		figures = append(figures, newDefault(landscape.Landscape))
	}
	hasBatchNorm := func(o experiment.Outcome) bool { return o.Architecture().BatchNorm }
	if len(e.Configurations) <= 2 && anyRun(hasBatchNorm) && canDraw(inside.Flow, e) {
		figures = append(figures, newDefault(inside.Flow))
	}
	if e.Sampled {
		figures = append(figures, searchFigures(e)...)
	} else {
		figures = append(figures, gridFigures(e)...)
	}
	if errors := gradientErrorNames(e); errors != nil {
		figures = append(figures, newNamedDefault(compare.Summary, "gradient_check").With(compare.SummaryY, errors...))
	}
	return figures
}

// defaultCurves shows the held-out cost too, or else the network that overfits most would look best.
func defaultCurves(e *experiment.Experiment) *manifest.Figure {
	columns := lists.Map(scene.ComparedSplits(e.Outcomes...), run.MeanLoss.Column)
	if len(columns) == 1 || scene.Penalties(e.Outcomes) == nil { // with a penalty, `cost` is unlike a held-out one
		columns[0] = run.CostColumn
	}
	names := lists.Map(columns, func(c *run.Column) run.Value { return run.TextValue(c.Name) })
	f := newNamedDefault(history.Curves, "cost").With(history.YOption, names...)
	// With three settings or more, the rows are needed for one of them.
	if len(e.Configurations) > 1 && (e.Sampled || len(independentKeys(e)) < 3) {
		f.With(history.QuantitiesOption, run.TextValue("apart"))
	}
	return f
}

func independentKeys(e *experiment.Experiment) []run.Key {
	return scene.Input{Runs: e.Outcomes, Varying: e.Varying}.IndependentKeys()
}

func keyValue(k run.Key) run.Value { return run.TextValue(k.Name()) }

// modelKind is the first kind that shows what was learnt and can draw all the runs, or nil.
func modelKind(e *experiment.Experiment) *scene.Kind {
	for _, k := range []*scene.Kind{plane.Boundaries, heldout.Confusion, plane.Fit, heldout.Predictions} {
		if canDraw(k, e) {
			return k
		}
	}
	return nil
}

// canDraw reports whether a kind, without options, accepts all of an experiment's runs.
func canDraw(k *scene.Kind, e *experiment.Experiment) bool {
	runs := lists.Map(e.Outcomes, func(o experiment.Outcome) *run.Run { return o.Run })
	return lists.All(runs, k.Tasks.AppliesTo) && (k.Check == nil || k.Check(newDefault(k), runs) == nil)
}

// searchFigures compare the configurations of a random search. They show the metric of `select` by default.
func searchFigures(e *experiment.Experiment) []*manifest.Figure {
	figures := []*manifest.Figure{newDefault(compare.Scatter)}
	keys := independentKeys(e)
	switch {
	case len(keys) == 2:
		search := newNamedDefault(compare.Scatter, "search")
		search.With(compare.ScatterX, keyValue(keys[0])).With(compare.ScatterY, keyValue(keys[1]))
		figures = append(figures, search)
	case len(keys) > 2:
		figures = append(figures, newDefault(compare.Parallel))
	}
	return figures
}

// gridFigures compare the configurations of a grid. If one of those won, some figure shows the metric that chose it.
func gridFigures(e *experiment.Experiment) []*manifest.Figure {
	if len(e.Outcomes) == 1 {
		return nil
	}
	score := compare.SharedScore(e.Outcomes)
	name := "final_cost"
	switch score {
	case run.Accuracy:
		name = "accuracy"
	case run.RMSE:
		name = "rmse"
	}
	figures := []*manifest.Figure{newNamedDefault(compare.Summary, name)}
	heatmap := defaultHeatmap(e)
	if heatmap != nil {
		figures = append(figures, heatmap)
	}
	if !e.Selection.IsChoice() {
		return figures
	}
	criterion := run.TextValue(e.Select.Name)
	if heatmap != nil {
		heatmap.With(compare.HeatmapValue, criterion)
	} else if e.Select != score.On(dataset.Val) {
		figures = append(figures, newNamedDefault(compare.Summary, "selection").With(compare.SummaryY, criterion))
	}
	return figures
}

// defaultHeatmap is over the first two numeric settings, or the two with most values in a large grid. It may be nil.
func defaultHeatmap(e *experiment.Experiment) *manifest.Figure {
	numeric := lists.Filter(e.Varying, e.Outcomes.Numeric)
	keys := independentKeys(e)
	var x, y run.Key
	switch {
	case len(numeric) >= 2:
		x, y = numeric[0], numeric[1]
	case len(keys) >= 2 && len(e.Configurations) >= 12 && !scene.Sparse(e.Outcomes, keys...):
		x = scene.MostValues(e.Outcomes, keys)
		y = scene.MostValues(e.Outcomes, scene.Without(keys, x))
	default:
		return nil
	}
	return newDefault(compare.Heatmap).With(compare.HeatmapX, keyValue(x)).With(compare.HeatmapY, keyValue(y))
}

// gradientErrorNames names the first errors of the gradient check, or none if no run was checked.
func gradientErrorNames(e *experiment.Experiment) []run.Value {
	const limit = 11 // the overall error, and five layers' worth of markers
	metrics := e.Metrics()
	if len(metrics) == len(run.Metrics) { // none is of a single parameter
		return nil
	}
	metrics = lists.Filter(metrics, func(m *run.Metric) bool { return scene.IsGradientError(&m.Quantity) })
	return lists.Map(metrics[:min(limit, len(metrics))], func(m *run.Metric) run.Value { return run.TextValue(m.Name) })
}
