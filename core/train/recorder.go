package train

import (
	"math"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
)

// A recorder is the [observer] that writes the history. It stops
// a run whose cost overflows, and does the early stopping.
type recorder struct {
	*trainer
	history       run.History
	record        run.StepRecord // the one that is being filled
	nextStep      int            // at which to record
	costOverflows bool
	// needsPreviousCost says that the history also has the cost one step before each record.
	needsPreviousCost bool

	// With early stopping, the record of least validation cost so far.
	best     checkpoint
	bestCost float64
}

// A checkpoint is the weights at some step, with the index of that step's record in the history.
type checkpoint struct {
	theta        []float64
	step, record int
}

func newRecorder(t *trainer) *recorder {
	return &recorder{
		trainer:           t,
		history:           t.NewHistory(0, t.RecordCount()),
		record:            run.StepRecord{PreviousCost: math.NaN()},
		needsPreviousCost: t.HasPreviousCost(),
	}
}

func (r *recorder) wants(step int) (bool, *run.StepRecord) {
	if step >= r.nextStep || r.needsPreviousCost && step == r.nextStep-1 {
		return true, &r.record
	}
	return false, nil
}

func (r *recorder) observe(step int, rate float64) (keepTraining bool) {
	if step >= r.nextStep {
		if !kernel.Finite(r.record.Cost) {
			r.costOverflows = true
			return false
		}
		r.appendRecord(step, rate)
		if r.StopsEarly() && r.updateBest() >= r.Patience {
			return false
		}
	}
	if r.needsPreviousCost {
		r.record.PreviousCost = r.record.Cost
	}
	return true
}

// appendRecord completes the current record, and appends it to the history.
func (r *recorder) appendRecord(step int, rate float64) {
	record := &r.record
	record.Step = step
	record.Rate = rate
	record.Theta = r.theta
	record.Grad = r.grad
	record.GradNorm = r.gradNorm()
	r.problem.completeRecord(record)
	r.history.Record(record)
	r.nextStep = min(step+r.RecordEvery, r.Iterations)
}

// updateBest saves the weights if the latest record has the least validation cost
// so far. It returns how many records have followed the best one.
func (r *recorder) updateBest() (recordsSinceBest int) {
	latest := r.history.Len() - 1
	cost := r.record.Scores[dataset.Val].Cost
	if latest == 0 || cost < r.bestCost {
		if r.best.theta == nil {
			r.best.theta = kernel.Aligned(len(r.theta))
		}
		copy(r.best.theta, r.theta)
		r.best.step = r.record.Step
		r.best.record = latest
		r.bestCost = cost
	}
	return latest - r.best.record
}
