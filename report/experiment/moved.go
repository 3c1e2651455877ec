package experiment

import "context"

// SelectWinner is [Experiment.ChooseWinner], with the refit trained by the experiment's batch.
//
//go:fix inline
func (e *Experiment) SelectWinner(ctx context.Context) error {
	return e.ChooseWinner(ctx, e.Batch.LoadOrTrain)
}
