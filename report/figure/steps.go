package figure

import (
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/experiment"
)

var atOption = &manifest.Option{
	Name: "at", Doc: "Steps to show, as in `[0, 100, 1000]`. Default: the last.", Form: manifest.Several,
	Field: run.Field{Kind: run.Integer, Range: run.Range{Max: run.MaxIterations}},
}

// steps returns the steps of `at` that a run reached, with its last step standing in for any later.
func (s *scene) steps(o experiment.Outcome) (steps []int) {
	last := o.Step()
	for _, v := range s.spec.Values(atOption) {
		if step := min(int(v.Int), last); !slices.Contains(steps, step) {
			steps = append(steps, step)
		}
	}
	if steps == nil {
		return []int{last}
	}
	return steps
}

func checkSteps(f *manifest.Figure, runs []*run.Run) *diag.Error {
	longest := slices.MaxFunc(runs, func(a, b *run.Run) int { return a.Iterations - b.Iterations }).Iterations
	for _, step := range f.Values(atOption) {
		if int(step.Int) > longest {
			return f.Errorf(atOption, "step %s is past the end of training, at %s", diag.Grouped(int(step.Int)), diag.Grouped(longest))
		}
	}
	return nil
}
