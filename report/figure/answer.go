package figure

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/experiment"
)

// For lists an experiment's figures: that of its answer, and then the manifest's, or else those that fit its sweep.
func For(e *experiment.Experiment) []*manifest.Figure {
	figures := e.Figures
	if e.DefaultFigures && len(e.Outcomes) > 0 {
		figures = defaults(e)
	}
	if !e.Selection.HasModel() || !e.Selection.Final.ReadsDataFile() || len(figures) == 0 || !e.DefaultFigures && e.Select == nil {
		return figures
	}
	k := confusionKind
	if e.Selection.Final.Task() == run.Regression {
		k = predictionsKind
	}
	lead := newFigure(k, k.Name)
	lead.OfFinalModel = true
	taken := func(f *manifest.Figure) bool { return manifest.FileKey(f.Name) == lead.Name }
	if e.DefaultFigures { // one for each configuration would help nobody
		figures = slices.DeleteFunc(figures, taken)
	}
	for slices.ContainsFunc(figures, taken) {
		lead.Name = "final_" + lead.Name
	}
	return append([]*manifest.Figure{lead}, figures...)
}

// scored is the set whose rows a figure judges a run on. Only the answer, which is past choosing, gets the test set ahead of validation.
func (s *scene) scored(o experiment.Outcome) dataset.Split {
	if s.spec.OfFinalModel && o.Shape.Rows[dataset.Test] > 0 {
		return dataset.Test
	}
	return o.EvaluationSplit()
}
