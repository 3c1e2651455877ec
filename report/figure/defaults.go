package figure

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/experiment"
)

// defaults lists the figures that fit a sweep.
func defaults(e *experiment.Experiment) []*manifest.Figure {
	figures := []*manifest.Figure{defaultCurves(e)}
	if slices.ContainsFunc(e.Outcomes, func(o experiment.Outcome) bool { return o.Warmup > 0 || o.Schedule != "constant" }) {
		figures = append(figures, newFigure(curvesKind, scheduleFigure).With(curvesY, run.TextValue("learning_rate")))
	}
	if i := slices.IndexFunc(portraits, func(k *kind) bool { return k.suits(e) }); i >= 0 {
		figures = append(figures, newFigure(portraits[i], portraits[i].Name))
	} else if !slices.ContainsFunc(e.Outcomes, func(o experiment.Outcome) bool { return !o.HasObjective() }) {
		figures = append(figures, newFigure(landscapeKind, "landscape"))
	}
	if flowKind.suits(e) && len(e.Configurations) <= 2 && slices.ContainsFunc(e.Outcomes, func(o experiment.Outcome) bool { return o.Architecture().BatchNorm }) {
		figures = append(figures, newFigure(flowKind, "flow"))
	}
	if e.Sampled {
		figures = append(figures, newFigure(scatterKind, "scatter"))
	} else if len(e.Outcomes) > 1 {
		name := map[string]string{"acc": "accuracy", "rmse": "rmse", "cost": "final_cost"}[mainScore(e.Outcomes)]
		figures = append(figures, newFigure(summaryKind, name))
	}
	numeric := slices.DeleteFunc(slices.Clone(e.Varying), func(k run.Key) bool { return !e.Outcomes.Numeric(k) })
	switch sampled := independentKeys(e, e.Outcomes); {
	case e.Sampled && len(sampled) >= 3:
		figures = append(figures, newFigure(parallelKind, "parallel"))
	case e.Sampled && len(sampled) == 2:
		figures = append(figures, newFigure(scatterKind, "search").With(scatterX, nameOf(sampled[0])).With(scatterY, nameOf(sampled[1])))
	case len(numeric) >= 2:
		figures = append(figures, newFigure(heatmapKind, "heatmap").With(heatmapX, nameOf(numeric[0])).With(heatmapY, nameOf(numeric[1])))
	case len(sampled) >= 2 && len(e.Configurations) >= 12 && !sparse(e.Outcomes, sampled):
		x := widest(e.Outcomes, sampled)
		figures = append(figures, newFigure(heatmapKind, "heatmap").With(heatmapX, nameOf(x)).With(heatmapY, nameOf(widest(e.Outcomes, without(sampled, x)))))
	}
	if e.Selection.IsChoice() && !e.Sampled { // a scatter shows the metric of `select` anyway
		criterion, last := run.TextValue(e.Select.Name), figures[len(figures)-1]
		if last.Kind == &heatmapKind.FigureKind {
			last.With(heatmapValue, criterion)
		} else if e.Select != e.Outcomes[0].HeadlineScore().On(dataset.Val) {
			figures = append(figures, newFigure(summaryKind, "selection").With(summaryY, criterion))
		}
	}
	if metrics := e.Metrics(); len(metrics) > len(run.Metrics) {
		var names []run.Value
		for _, m := range metrics {
			if isGradError(&m.Quantity) && len(names) < 11 { // five layers' worth of markers can be told apart
				names = append(names, run.TextValue(m.Name))
			}
		}
		figures = append(figures, newFigure(summaryKind, "gradient_check").With(summaryY, names...))
	}
	return figures
}

const scheduleFigure = "schedule"

// oneOfEachSchedule leaves out the runs whose learning rates would only lie under those of another.
func oneOfEachSchedule(runs experiment.Outcomes) (kept experiment.Outcomes) {
	var keys []run.Key
	for _, name := range []string{"learning_rate", "schedule", "warmup", "iterations", "batch_size", "samples"} {
		keys = append(keys, manifest.KeyNamed(name))
	}
	for _, alike := range runs.GroupBy(keys...) {
		kept = append(kept, slices.MaxFunc(alike, func(a, b experiment.Outcome) int { return lastStep(a) - lastStep(b) }))
	}
	return kept
}

// portraits are the kinds that show what was learnt. A report gets the first that suits all its runs.
var portraits = []*kind{boundariesKind, confusionKind, fitKind, predictionsKind}

func (k *kind) suits(e *experiment.Experiment) bool {
	runs := make([]*run.Run, len(e.Outcomes))
	for i, o := range e.Outcomes {
		if runs[i] = o.Run; !k.Tasks.AppliesTo(o.Run) {
			return false
		}
	}
	return k.Check == nil || k.Check(newFigure(k, k.Name), runs) == nil
}

func newFigure(k *kind, name string) *manifest.Figure { return manifest.NewFigure(&k.FigureKind, name) }

func nameOf(k run.Key) run.Value { return run.TextValue(k.Name()) }

// defaultCurves shows the held-out cost too, or the network that overfits most would look best.
func defaultCurves(e *experiment.Experiment) *manifest.Figure {
	f, costs := newFigure(curvesKind, "cost"), []run.Value{run.TextValue("cost")}
	for _, split := range comparedSets(e.Outcomes)[1:] {
		costs = append(costs, run.TextValue(split.String()+"_cost"))
	}
	if len(costs) > 1 && penalties(e.Locale, e.Outcomes) != "" {
		costs[0] = run.TextValue("train_cost")
	}
	// With three settings or more, the rows are needed for one of them.
	if len(e.Configurations) > 1 && (e.Sampled || len(independentKeys(e, e.Outcomes)) < 3) {
		f.With(quantitiesOption, run.TextValue("apart"))
	}
	return f.With(curvesY, costs...)
}
