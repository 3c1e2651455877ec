package run

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
)

func (s *Settings) generatedClasses() int {
	if s.Generator().TakesClasses {
		return s.Classes
	}
	return s.Generator().Classes
}

// DataFile says how to read the dataset. Locate turns a path as it was written into one that can be opened.
func (s *Settings) DataFile(locate func(path string) string) dataset.File {
	f := dataset.File{Path: locate(s.Dataset), Encoding: s.Encoding, Delimiter: s.Delimiter, Header: s.Header, Sheet: s.Sheet}
	if s.ReadsTestData() {
		f.TestPath = locate(s.TestDataset)
	}
	return f
}

// DataSpec describes the run's data, leaving out the settings that have no effect on it.
func (r *Run) DataSpec() dataset.Spec {
	spec := dataset.Spec{Seed: uint32(r.DataSeed), Features: r.Features, Degree: r.Degree, Standardize: r.Standardize,
		Samples: r.Samples, LabelNoise: r.LabelNoise, Stratify: r.Stratify}
	if r.IsSet("task") {
		spec.Task = dataset.Task(slices.Index(taskNames, r.TaskName))
	}
	if r.Folds > 0 {
		spec.Folds, spec.Fold = r.Folds, r.Fold
	} else {
		spec.ValFraction = r.ValFraction
	}
	if r.Table != nil {
		spec.Table, spec.Label, spec.MergeLabels = r.Table, r.Label, r.MergeLabels
		spec.Categorical, spec.Ignore, spec.Missing = r.Categorical, r.Ignore, dataset.Gaps(slices.Index(gapNames, r.Missing))
		spec.TestFraction = choose(r.ReadsTestData(), 0, r.TestFraction)
		return spec
	}
	spec.Generator, spec.TestSamples = r.Dataset, r.TestSamples
	spec.Classes, spec.Noise, spec.Factor = r.generatedClasses(), r.Noise, r.Factor
	if r.drawsFormula() {
		spec.Formula, spec.Domain = r.Formula, r.Domain
	}
	return spec
}

// checkData looks for settings of the data that are each allowed but not together.
func (s *Settings) checkData() *SettingsError {
	classes := s.generatedClasses()
	switch {
	case s.Samples < classes:
		return fault(diag.Newf("%d samples are too few for %d classes", s.Samples, classes), "samples", "classes")
	case s.TestSamples > 0 && s.TestSamples < classes:
		return fault(diag.Newf("a test set of %d is too small for %d classes", s.TestSamples, classes).
			Hint("0 means no test set"), "test_samples")
	case s.drawsFormula() && s.Domain[0] >= s.Domain[1]:
		return fault(diag.Newf("the domain must go from a lower number to a higher one"), "domain")
	case s.Folds == 1:
		return fault(diag.Newf("one fold would leave no rows for training").Hint("use 2 folds or more; 0 means none"), "folds")
	case s.Folds > 0 && s.Fold > s.Folds:
		return fault(diag.Newf("there is no fold %d among %d", s.Fold, s.Folds).Hint("leave fold out to run each in turn"), "fold")
	case s.Encoding != "" && !dataset.KnownEncoding(s.Encoding):
		return fault(diag.Newf("unknown encoding %q", s.Encoding).
			Hint("use a name such as utf-8, utf-16le, windows-1252, gbk or shift_jis"), "encoding")
	}
	return nil
}
