package run

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/infer"
	"github.com/sweep/sweep/core/tabular"
)

// noGenerator is what [Settings.Generator] returns for data that is not generated.
var noGenerator dataset.Generator

// Generator returns the dataset's generator; for a file, an empty one.
func (s *Settings) Generator() *dataset.Generator {
	if generator := dataset.GeneratorNamed(s.Dataset); generator != nil {
		return generator
	}
	return &noGenerator
}

// ReadsDataFile reports whether Dataset is the path of a file.
func (s *Settings) ReadsDataFile() bool { return s.Dataset != "" && s.Generator() == &noGenerator }

// ReadsTestFile reports whether the test set is a file of its own.
func (s *Settings) ReadsTestFile() bool { return s.TestDataset != "" && s.ReadsDataFile() }

// hasFormulaData reports whether the data is generated from `formula`.
func (s *Settings) hasFormulaData() bool { return s.Dataset == dataset.FormulaGenerator }

// holdsOutRows reports whether some rows are taken from the training rows, for testing or validation.
func (s *Settings) holdsOutRows() bool {
	forTesting := s.ReadsDataFile() && s.TestFraction > 0 && !s.ReadsTestFile()
	return forTesting || s.ValFraction > 0 || s.Folds > 0
}

// generatedClasses is the number of classes that generated data will have.
func (s *Settings) generatedClasses() int {
	if s.Generator().TakesClasses {
		return s.Classes
	}
	return s.Generator().Classes
}

// DataFile says how to read the dataset. locate turns a path as it was written into one that can be opened.
func (s *Settings) DataFile(locate func(path string) string) tabular.File {
	file := tabular.File{
		Path:      locate(s.Dataset),
		Encoding:  s.Encoding,
		Delimiter: s.Delimiter,
		Header:    s.Header,
		Sheet:     s.Sheet,
	}
	if s.Gaps.Kind != Empty {
		file.Gaps = tabular.ListGaps(s.Gaps.Names())
	}
	if s.ReadsTestFile() {
		file.TestPath = locate(s.TestDataset)
	}
	return file
}

// DataSpec describes the run's data, leaving out the settings that have no effect on it.
func (r *Run) DataSpec() dataset.Spec {
	spec := dataset.Spec{
		Seed:        uint32(r.DataSeed),
		Features:    r.Features,
		Degree:      r.Degree,
		Standardize: r.Standardize,
		Samples:     r.Samples,
		LabelNoise:  r.LabelNoise,
		Stratify:    r.Stratify,
		Positive:    r.Positive,
	}
	if r.Given(TaskSetting) {
		spec.Task = infer.Task(slices.Index(taskNames, r.TaskName))
	}
	if r.Folds > 0 {
		spec.Folds = r.Folds
		spec.Fold = r.Fold
	} else {
		spec.ValFraction = r.ValFraction
	}
	if r.Table != nil {
		r.specifyTable(&spec)
	} else {
		r.specifyGenerator(&spec)
	}
	return spec
}

// specifyTable fills in the fields of a spec that are for data from a file.
func (r *Run) specifyTable(spec *dataset.Spec) {
	spec.Table = r.Table
	spec.Label = r.Label
	spec.Group = r.Group
	spec.Time = r.Time
	spec.MergeLabels = r.MergeLabels
	spec.Categorical = r.Categorical
	spec.Ignore = r.Ignore
	spec.Missing = infer.MissingPolicy(slices.Index(gapNames, r.Missing))
	if !r.ReadsTestFile() {
		spec.TestFraction = r.TestFraction
	}
}

// specifyGenerator fills in the fields of a spec that are for generated data.
func (r *Run) specifyGenerator(spec *dataset.Spec) {
	spec.Generator = r.Dataset
	spec.TestSamples = r.TestSamples
	spec.Classes = r.generatedClasses()
	spec.Noise = r.Noise
	spec.Factor = r.Factor
	if r.hasFormulaData() {
		spec.Formula = r.Formula
		spec.Domain = [2]float64(r.Domain.Numbers())
	}
}

// EvaluationSplit is the split to compare runs on: validation if there is one, or else test, or else training.
func (r *Run) EvaluationSplit() dataset.Split {
	for _, split := range []dataset.Split{dataset.Val, dataset.Test} {
		if r.Shape.Rows[split] > 0 {
			return split
		}
	}
	return dataset.Train
}
