package train

import (
	"math"

	"sweep/core/kernel"
	"sweep/core/run"
)

// A recorder is the watcher that keeps the history.
type recorder struct {
	*trainer
	history   run.History
	moment    run.Moment
	due       int  // the step of the next record
	overflows bool // the cost is no longer finite
}

func newRecorder(t *trainer) *recorder {
	return &recorder{trainer: t, history: t.NewHistory(0, t.Records()), moment: run.Moment{PreviousCost: math.NaN()}}
}

// wants asks for the cost at each record, and one step before it.
func (r *recorder) wants(step int) *run.Moment {
	if step < r.due-1 {
		return nil
	}
	return &r.moment
}

func (r *recorder) see(step int) bool {
	m := &r.moment
	if step == r.due {
		if !kernel.Finite(m.Cost) {
			r.overflows = true
			return false
		}
		m.Step, m.Theta, m.Grad, m.GradNorm = step, r.theta, r.grad, r.gradNorm()
		r.problem.examine(m)
		r.history.Record(m)
		r.due = min(step+r.RecordEvery, r.Iterations)
	}
	m.PreviousCost = m.Cost
	return true
}
