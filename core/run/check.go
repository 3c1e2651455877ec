package run

import (
	"cmp"
	"math"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/humanize"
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
	Settings []*Setting // those involved, the likeliest cause first
	Err      *diag.Error
}

func settingsError(err *diag.Error, involved ...*Setting) *SettingsError {
	return &SettingsError{Settings: involved, Err: err}
}

// Check looks for settings that are each allowed but not together. It needs no data.
func (s *Settings) Check() *SettingsError {
	if s.RNG == "mt19937" && s.Seed > math.MaxUint32 {
		err := diag.Newf("mt19937 takes seeds up to %d, not %d", math.MaxUint32, s.Seed)
		return settingsError(err.Hint("use a smaller seed, or rng: pcg64"), SeedSetting)
	}
	if s.HasObjective() {
		return s.checkObjective()
	}
	return cmp.Or(s.checkDataSettings(), s.checkFloat32())
}

// minEpsilonInFloat32 is far above the root of the least square that an optimizer keeps in float32, about 1e-15.
const minEpsilonInFloat32 = 1e-12

// checkFloat32 looks for constants of the optimizer that a float32 cannot hold.
func (s *Settings) checkFloat32() *SettingsError {
	if s.NumberType() != kernel.Float32 {
		return nil
	}
	for _, beta := range []*Setting{Beta1Setting, Beta2Setting} {
		if beta.WhyIneffective(s) == nil && float32(beta.Get(s).Real) == 1 {
			err := diag.Newf("in float32, a %s of %v rounds to 1", beta.Name, beta.Get(s).Real)
			return settingsError(err.Hint("use 0.9999999 or less, or precision: float64"), beta, PrecisionSetting)
		}
	}
	if s.UpdateRule().Adaptive() && s.Epsilon < minEpsilonInFloat32 {
		err := diag.Newf("in float32, epsilon must be at least %v", minEpsilonInFloat32)
		return settingsError(err.Hint("raise it, or use precision: float64"), EpsilonSetting, PrecisionSetting)
	}
	return nil
}

func (s *Settings) checkDataSettings() *SettingsError {
	classes := s.generatedClasses()
	switch {
	case s.Samples < classes:
		err := diag.Newf("%d samples are too few for %d classes", s.Samples, classes)
		return settingsError(err, SamplesSetting, ClassesSetting)
	case s.TestSamples > 0 && s.TestSamples < classes:
		err := diag.Newf("a test set of %d is too small for %d classes", s.TestSamples, classes)
		return settingsError(err.Hint("0 means no test set"), TestSamplesSetting)
	case s.hasFormulaData() && s.Domain.Numbers()[0] >= s.Domain.Numbers()[1]:
		return settingsError(diag.Newf("the domain must go from a lower number to a higher one"), DomainSetting)
	case s.Folds == 1:
		err := diag.Newf("one fold would leave no rows for training")
		return settingsError(err.Hint("use 2 folds or more; 0 means none"), FoldsSetting)
	case s.Folds > 0 && s.Fold > s.Folds:
		err := diag.Newf("there is no fold %d among %d", s.Fold, s.Folds)
		return settingsError(err.Hint("leave fold out to run each in turn"), FoldSetting)
	case s.Encoding != "" && !tabular.KnownEncoding(s.Encoding):
		err := diag.Newf("unknown encoding %q", s.Encoding)
		err.Hint("use a name such as utf-8, utf-16le, windows-1252, gbk or shift_jis")
		return settingsError(err, EncodingSetting)
	}
	return nil
}

// CheckWithShape makes the checks that need the shape of the data. The run may take that many bytes of memory.
func (r *Run) CheckWithShape(memory int) *SettingsError {
	if err := r.checkLimits(memory); err != nil {
		return err
	}
	return cmp.Or(r.checkAgainstData(), r.checkSchedule())
}

func (r *Run) checkLimits(memory int) *SettingsError {
	parameters := r.Architecture().Count()
	switch {
	case parameters > MaxParameters:
		err := diag.Newf("the network would have %s; the limit is %s",
			humanize.Count(parameters, "parameter"), humanize.Int(MaxParameters))
		return settingsError(err, HiddenSetting, DatasetSetting)
	case r.GradientCheck && parameters > MaxCheckedParameters:
		err := diag.Newf("the gradient check takes up to %s, and this network has %s",
			humanize.Count(MaxCheckedParameters, "parameter"), humanize.Int(parameters))
		return settingsError(err.Hint("check a smaller network"), GradientCheckSetting)
	case r.Iterations > MaxIterations:
		err := diag.Newf("that is %s; the limit is %s", humanize.Count(r.Iterations, "step"), humanize.Int(MaxIterations))
		return settingsError(err, EpochsSetting)
	case r.RecordCount() > MaxRecords:
		err := diag.Newf("the history would have %s; the limit is %s",
			humanize.Count(r.RecordCount(), "record"), humanize.Int(MaxRecords))
		return settingsError(err.Hint("raise record_every"), RecordEverySetting, IterationsSetting, EpochsSetting)
	case r.MemoryBytes() > memory:
		err := diag.Newf("one run would need about %s MiB of memory, and %s MiB are to be had",
			humanize.Int(r.MemoryBytes()>>20), humanize.Int(memory>>20))
		err.Hint("use fewer samples, units or records, or a batch_size with dropout")
		return settingsError(err, SamplesSetting, HiddenSetting, RecordEverySetting, DatasetSetting)
	}
	return nil
}

// checkAgainstData looks for settings that need something that the data lacks.
func (r *Run) checkAgainstData() *SettingsError {
	if !r.HasData() {
		return nil
	}
	target := Accuracy.On(r.targetSplit())
	switch {
	case r.Task() == Classification && !target.AppliesTo(r):
		err := diag.Newf("the target needs %s, and there is none", target.MissingRequirement(r))
		return settingsError(err, TargetOnSetting)
	case r.Task() == Regression && r.lossFunction().ClassificationOnly:
		err := diag.Newf("%s judges probabilities of classes, and this is a regression", r.Loss)
		return settingsError(err.Hint("use loss: mse, or task: classification"), LossSetting)
	case r.Architecture().BatchNorm && r.BatchLen() == 1:
		err := diag.Newf("batch norm takes the mean and deviation of each batch, and a batch of one has none to take")
		return settingsError(err.Hint("use a batch_size of 2 or more"), BatchSizeSetting, BatchNormSetting)
	case r.StopsEarly() && r.Shape.Rows[dataset.Val] == 0:
		err := diag.Newf("patience watches the validation cost, and there is no validation set")
		return settingsError(err.Hint("set val_fraction or folds"), ValFractionSetting, PatienceSetting)
	}
	return nil
}
