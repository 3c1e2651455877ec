package figure

import (
	"slices"

	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/table"
)

// For lists an experiment's figures: the manifest's, or else those that fit its sweep.
func For(e *table.Experiment) []*manifest.Figure {
	if !e.ChooseFigures || len(e.Outcomes) == 0 {
		return e.Figures
	}
	figures := []*manifest.Figure{defaultCurves(e), manifest.NewFigure(&boundariesKind.FigureKind, "boundaries")}
	if slices.ContainsFunc(e.Outcomes, func(o table.Outcome) bool { return !o.Shape.Planar }) {
		figures[1] = manifest.NewFigure(&confusionKind.FigureKind, "confusion")
	}
	if len(e.Outcomes) > 1 {
		figures = append(figures, manifest.NewFigure(&summaryKind.FigureKind, "accuracy"))
		for _, k := range searchedKeys(e) {
			figures = append(figures, manifest.NewFigure(&summaryKind.FigureKind, "accuracy_"+k.Name()).With(summaryX, nameOf(k)))
		}
	}
	numeric := slices.DeleteFunc(slices.Clone(e.Varying), func(k run.Key) bool { return !e.Outcomes.Numeric(k) })
	if len(numeric) >= 2 {
		figures = append(figures, manifest.NewFigure(&heatmapKind.FigureKind, "heatmap").With(heatmapX, nameOf(numeric[0])).With(heatmapY, nameOf(numeric[1])))
	}
	if metrics := e.Metrics(); len(metrics) > len(run.Metrics) {
		var names []run.Value
		for _, m := range metrics {
			if isGradError(&m.Quantity) && len(names) < 11 { // five layers' worth of markers can be told apart
				names = append(names, run.TextValue(m.Name))
			}
		}
		figures = append(figures, manifest.NewFigure(&summaryKind.FigureKind, "gradient_check").With(summaryY, names...))
	}
	return figures
}

// searchedKeys lists the settings that were sampled along with the one on the summary's axis.
func searchedKeys(e *table.Experiment) []run.Key {
	if slices.Contains(e.Varying, run.CaseKey) || !sparse(e.Outcomes, e.Varying) {
		return nil
	}
	x := widest(e.Outcomes, e.Varying)
	return unexplained(e, e.Outcomes, []run.Key{x})
}

func nameOf(k run.Key) run.Value { return run.TextValue(k.Name()) }

// defaultCurves gives the key with fewest values a panel each, where one panel would be crowded.
func defaultCurves(e *table.Experiment) *manifest.Figure {
	f := manifest.NewFigure(&curvesKind.FigureKind, "cost")
	if len(e.Varying) < 2 || len(e.Configurations) <= 6 {
		return f
	}
	values := func(k run.Key) int { return len(e.Outcomes.GroupBy(k)) }
	fewest := slices.MinFunc(e.Varying, func(a, b run.Key) int { return values(a) - values(b) })
	if values(fewest) <= 8 && len(e.Configurations) > values(fewest)+len(e.Outcomes.GroupBy(e.Remaining(e.Outcomes, fewest)...)) {
		f.With(manifest.Columns, nameOf(fewest))
	}
	return f
}
