package train

import (
	"math"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
)

// A recorder is the watcher that keeps the history.
type recorder struct {
	*trainer
	history   run.History
	moment    run.StepRecord
	due       int  // the step of the next record
	overflows bool // the cost is no longer finite
	lead      int  // 1 if the cost one step before each record is wanted

	// With patience, the record of least validation cost.
	best     checkpoint
	bestCost float64
}

// A checkpoint is the weights at some step.
type checkpoint struct {
	theta        []float64
	step, record int
}

func newRecorder(t *trainer) *recorder {
	r := &recorder{trainer: t, history: t.NewHistory(0, t.Records()), moment: run.StepRecord{PreviousCost: math.NaN()}}
	if t.HasPreviousCost() {
		r.lead = 1
	}
	return r
}

func (r *recorder) wants(step int) (bool, *run.StepRecord) {
	if step < r.due-r.lead {
		return false, nil
	}
	return true, &r.moment
}

func (r *recorder) see(step int, rate float64) bool {
	goOn := step < r.due || r.record(step, rate)
	if r.lead > 0 {
		r.moment.PreviousCost = r.moment.Cost
	}
	return goOn
}

func (r *recorder) record(step int, rate float64) (goOn bool) {
	m := &r.moment
	if !kernel.Finite(m.Cost) {
		r.overflows = true
		return false
	}
	m.Step, m.Rate, m.Theta, m.Grad, m.GradNorm = step, rate, r.theta, r.grad, r.gradNorm()
	r.problem.examine(m)
	r.history.Record(m)
	r.due = min(step+r.RecordEvery, r.Iterations)
	return r.Patience == 0 || r.HasObjective() || r.stillPatient(m)
}

func (r *recorder) stillPatient(m *run.StepRecord) bool {
	record := r.history.Len() - 1
	if cost := m.Scores[dataset.Val].Cost; record == 0 || cost < r.bestCost {
		if r.best.theta == nil {
			r.best.theta = kernel.Aligned(len(r.theta))
		}
		copy(r.best.theta, r.theta)
		r.best.step, r.best.record, r.bestCost = m.Step, record, cost
	}
	return record-r.best.record < r.Patience
}
