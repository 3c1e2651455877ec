package train

import (
	"cmp"
	"context"
	"fmt"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
)

// Trace repeats a network's run up to a step. It returns that step's forward and backward pass
// once for each of the bugs, always with the same weights, batch and dropout masks.
func Trace(ctx context.Context, h Hardware, r *run.Run, data *dataset.Data, step int, bugs []nn.Bug) ([]*nn.Trace, error) {
	return newTrainer(h, r, data).trace(ctx, step, bugs)
}

// A stopper is the [observer] that stops training at a step, before its update.
type stopper struct{ step int }

func (s stopper) wants(step int) (bool, *run.StepRecord) { return step == s.step, nil }

func (stopper) observe(int, float64) (keepTraining bool) { return false }

func (t *trainer[T]) trace(ctx context.Context, step int, bugs []nn.Bug) ([]*nn.Trace, error) {
	if err := t.reset(); err != nil {
		return nil, err
	}
	stopWatching := context.AfterFunc(ctx, func() { t.interrupted.Store(true) })
	defer stopWatching()
	reached, overflows, err := t.loop(stopper{step: step})
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if overflows {
		return nil, fmt.Errorf("the run diverges after step %d, so it has no step %d", reached, step)
	}
	p := t.problem.(*networkProblem[T])
	var traces []*nn.Trace
	for _, bug := range bugs {
		options := p.backprop
		options.Bug = bug
		traces = append(traces, p.network.TraceGradient(p.batch, options))
	}
	if !kernel.Finite(traces[0].Cost) {
		return nil, fmt.Errorf("the run diverges: its cost at step %d is not a finite number", step)
	}
	return traces, nil
}
