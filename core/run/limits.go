package run

import (
	"cmp"
	"math"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
)

// Limits on one run.
const (
	MaxSamples           = 10_000_000
	MaxDegree            = 100
	MaxFolds             = 10_000
	MaxLayers            = 100
	MaxUnits             = 100_000
	MaxParameters        = 20_000_000
	MaxCheckedParameters = 100_000 // each costs the gradient check two forward passes
	MaxIterations        = 1_000_000_000
	MaxRecords           = 2_000_000
)

// A SettingsError is an error in a combination of settings.
type SettingsError struct {
	Settings []string // those involved, the likeliest cause first
	Err      *diag.Error
}

func fault(err *diag.Error, settings ...string) *SettingsError { return &SettingsError{settings, err} }

// Check looks for settings that are each allowed but not together.
func (s *Settings) Check() *SettingsError {
	if s.RNG == "mt19937" && s.Seed > math.MaxUint32 {
		return fault(diag.Newf("mt19937 takes seeds up to %d, not %d", math.MaxUint32, s.Seed).
			Hint("use a smaller seed, or rng: pcg64"), "seed")
	}
	if s.HasObjective() {
		return s.checkObjective()
	}
	return s.checkData()
}

// CheckSize tests a run, whose Shape is known, against the limits and a number of bytes of memory.
func (r *Run) CheckSize(memory int) *SettingsError {
	parameters := r.Architecture().Count()
	switch {
	case parameters > MaxParameters:
		return fault(diag.Newf("the network would have %s; the limit is %s",
			diag.Count(parameters, "parameter"), diag.Grouped(MaxParameters)), "hidden", "dataset")
	case r.GradientCheck && parameters > MaxCheckedParameters:
		return fault(diag.Newf("the gradient check takes up to %s, and this network has %s",
			diag.Count(MaxCheckedParameters, "parameter"), diag.Grouped(parameters)).Hint("check a smaller network"), "gradient_check")
	case r.Iterations > MaxIterations:
		return fault(diag.Newf("that is %s; the limit is %s", diag.Count(r.Iterations, "step"), diag.Grouped(MaxIterations)), "epochs")
	case r.Records() > MaxRecords:
		return fault(diag.Newf("the history would have %s; the limit is %s", diag.Count(r.Records(), "record"), diag.Grouped(MaxRecords)).
			Hint("raise record_every"), "record_every", "iterations", "epochs")
	case r.Bytes() > memory:
		return fault(diag.Newf("one run would need about %s MiB of memory, and %s MiB are to be had",
			diag.Grouped(r.Bytes()>>20), diag.Grouped(memory>>20)).
			Hint("use fewer samples, units or records, or a batch_size with dropout"), "samples", "hidden", "record_every", "dataset")
	}
	return cmp.Or(r.checkFit(), r.checkSchedule())
}

// checkFit looks for settings that do not fit the data.
func (r *Run) checkFit() *SettingsError {
	switch {
	case r.HasObjective():
	case r.Task() == Classification && r.TargetOn != dataset.Train.String() && MustMetric(r.TargetOn+"_acc").MissingRequirement(r) != nil:
		return fault(diag.Newf("the target needs %s, and there is none", MustMetric(r.TargetOn+"_acc").MissingRequirement(r)), "target_on")
	case r.Task() == Regression && r.loss().OfProbabilities:
		return fault(diag.Newf("%s judges probabilities of classes, and this is a regression", r.Loss).Hint("use loss: mse, or task: classification"), "loss")
	case r.Architecture().BatchNorm && r.BatchLen() == 1:
		return fault(diag.Newf("batch norm takes the mean and deviation of each batch, and a batch of one has none to take").
			Hint("use a batch_size of 2 or more"), "batch_size", "batch_norm")
	case r.Patience > 0 && r.Shape.Rows[dataset.Val] == 0:
		return fault(diag.Newf("patience watches the validation cost, and there is no validation set").Hint("set val_fraction or folds"), "val_fraction", "patience")
	}
	return nil
}
