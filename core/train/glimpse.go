package train

import (
	"time"

	"github.com/sweep/sweep/core/run"
)

// An Progress is shown a run now and then, between two steps. It cannot change the run.
type Progress struct {
	Every time.Duration
	// Report gets the step, and a function that is good until it returns and copies what there is so far.
	Report func(step int, soFar func() *run.Result)
}

// admit has a timer raise a flag, so that a step pays for no clock. It returns the function that stops the timer.
func (t *trainer) admit(o Progress, history *run.History) (stop func() bool) {
	timer := time.AfterFunc(o.Every, func() { t.awaited.Store(true) })
	t.show = func(step int) {
		t.awaited.Store(false)
		o.Report(step, func() *run.Result { return t.PartialResult(step, history, t.problem.unpack(t.theta)) })
		timer.Reset(o.Every)
	}
	return timer.Stop
}
