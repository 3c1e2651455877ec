package experiment

import (
	"context"
	"fmt"

	"github.com/sweep/sweep/core/run"
)

// A Selection is the result of model selection: the best configuration, and the one network that stands for it.
// A lone configuration that was trained on a file wins unopposed, so that its model is saved.
type Selection struct {
	Winner   Outcomes // nil if no configuration could be ranked
	RunnerUp Outcomes // nil if no other could be
	Final    Outcome  // the winner's median repeat, or with folds its refit on all the training rows

	experiment *Experiment
	refitted   bool
	test       *testSummary // nil without a test set
}

// A TrainFunc returns the result of a run that is not among the manifest's.
type TrainFunc func(context.Context, *run.Run) (*run.Result, error)

// ChooseWinner sets e.Selection, by validation scores alone. If the winner was cross-validated,
// it calls train for the refit.
func (e *Experiment) ChooseWinner(ctx context.Context, train TrainFunc) error {
	s := e.newSelection()
	if s != nil && s.Winner != nil {
		if err := s.setFinal(ctx, train); err != nil {
			return fmt.Errorf("%s: the final network could not be trained: %w", e.Path, err)
		}
	}
	e.Selection = s
	return nil
}

// newSelection finds the winner and the runner-up. It returns nil if there is nothing to choose.
func (e *Experiment) newSelection() *Selection {
	if len(e.Failures) > 0 || len(e.Outcomes) == 0 { // a run that failed might have won
		return nil
	}
	if e.Select == nil {
		if len(e.Configurations) == 1 && e.Outcomes[0].ReadsDataFile() && e.Outcomes.CountDiverged() == 0 {
			return &Selection{Winner: e.Outcomes, experiment: e}
		}
		return nil
	}
	s := &Selection{experiment: e}
	ranked := Rank(e.Configurations, e.Criterion())
	if len(ranked) > 0 {
		s.Winner = ranked[0]
	}
	if len(ranked) > 1 {
		s.RunnerUp = ranked[1]
	}
	return s
}

// setFinal sets the winner's final network, and summarises how it does on the test set.
func (s *Selection) setFinal(ctx context.Context, train TrainFunc) error {
	s.Final = s.Winner.MedianRepeat()
	s.refitted = s.Final.Folds > 0
	if s.refitted {
		steps := int(s.Winner.MedianRange(run.BestStep).Median) // used only with patience
		refit, err := s.Final.Refit(steps)
		if err != nil {
			return err
		}
		result, err := train(ctx, refit)
		if err != nil {
			return err
		}
		s.Final = Outcome{Run: refit, MetricValues: &result.MetricValues}
	}
	test, err := s.experiment.summariseTest(ctx, s.Final.Run)
	s.test = test
	return err
}

// Won reports whether these are the winner's repeats. The selection may be nil.
func (s *Selection) Won(repeats Outcomes) bool {
	return s != nil && s.Winner != nil && s.Winner[0].Run == repeats[0].Run
}

// IsChoice reports whether there is a winner, and it was chosen among several configurations. The selection may be nil.
func (s *Selection) IsChoice() bool {
	return s != nil && s.Winner != nil && len(s.experiment.Configurations) > 1
}

// HasModel reports whether there is a final network to save. The selection may be nil.
func (s *Selection) HasModel() bool { return s != nil && s.Winner != nil && !s.Final.Diverged() }
