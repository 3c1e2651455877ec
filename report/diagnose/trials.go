package diagnose

import (
	"context"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/experiment"
)

// The budget for trying changes in one experiment, in the units of [run.Run.EstimatedWork].
// It never depends on the clock or the cache, so the advice is the same on every machine and in every call.
const (
	BudgetShare = 0.1 // of the work of the experiment's own runs

	workPerSecond    = 1e11 // on a fast core
	MinBudgetSeconds = 0.2  // so that a few short runs get advice too
	MaxBudgetSeconds = 30   // since one process does the trying, even for a sweep that a cluster trained
)

// budget returns the work that trying may take for an experiment.
func budget(e *experiment.Experiment) float64 {
	work := 0.0
	for _, repeats := range e.Configurations {
		// The conversion forbids a fused multiply-add, which only some machines would use.
		work += float64(float64(len(repeats)) * repeats[0].EstimatedWork())
	}
	return min(max(BudgetShare*work, MinBudgetSeconds*workPerSecond), MaxBudgetSeconds*workPerSecond)
}

// trials gets the results of changed runs, within a budget.
type trials struct {
	experiment *experiment.Experiment
	train      experiment.TrainFunc
	workLeft   float64

	results map[run.ID]*run.Result // so that a run is paid for once, whatever symptoms it is tried for
	trained []run.ID               // their keys, in order
}

func newTrials(e *experiment.Experiment, train experiment.TrainFunc, budget float64) *trials {
	return &trials{experiment: e, train: train, workLeft: budget, results: map[run.ID]*run.Result{}}
}

func (t *trials) canAfford(work float64) bool { return work <= t.workLeft }

// result returns a run's result, or nil if the budget does not reach to it or it cannot be trained.
// A run of the experiment itself costs nothing.
//
// It drops errors, since the user did not ask for these runs, and their failure must not cost the report.
func (t *trials) result(ctx context.Context, r *run.Run) *run.Result {
	if result, known := t.results[r.ID]; known {
		return result
	}
	for _, own := range t.experiment.Outcomes {
		if own.ID == r.ID {
			result, _ := t.experiment.Batch.Result(ctx, own.Run)
			return result
		}
	}
	work := r.EstimatedWork()
	if !t.canAfford(work) {
		return nil
	}
	t.workLeft -= work
	result, _ := t.train(ctx, r)
	t.results[r.ID] = result
	t.trained = append(t.trained, r.ID)
	return result
}
