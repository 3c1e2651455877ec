// Package run defines a run: its settings, its ID and its result. A run is a pure
// function of its settings and of the bytes of the files that they name.
package run

import (
	"math"
	"slices"

	"sweep/core/dataset"
)

// Settings holds a value for every row of [AllSettings].
type Settings struct {
	Dataset                       string
	Samples, TestSamples, Classes int
	Noise, Factor                 float64
	DataSeed                      int64
	Label                         string
	Features                      dataset.Names
	TestFraction                  float64
	Missing, Encoding             string
	Delimiter, Header             string
	MergeLabels                   dataset.Merging

	Standardize bool

	Hidden           []int
	Activation       string
	BatchNorm        bool
	Init             string
	InitScale        float64
	Loss             string
	L1, L2, KeepProb float64

	Objective                     string
	Start                         Numbers
	Seed                          int64
	RNG                           string
	Optimizer                     string
	LearningRate                  float64
	Schedule                      string
	Warmup                        int
	Beta1, Beta2, Epsilon         float64
	BiasCorrection                bool
	WeightDecay, ClipNorm         float64
	Epochs, Iterations, BatchSize int
	Patience                      int

	RecordEvery   int
	TargetAcc     float64
	TargetOn      string
	GradientCheck bool
	BackpropBug   string

	// Shape is that of the data, on which some defaults depend.
	Shape dataset.Shape

	given [96]bool // by place in AllSettings; one setting too many would panic at once
}

var (
	positive    = Range{Max: math.Inf(1), OpenMin: true}
	notNegative = Range{Max: math.Inf(1)}
	belowOne    = Range{Max: 1, OpenMax: true}
)

// AllSettings defines every setting. Checks, help, the schema, the reference page, CSV
// columns and the cache key all come from it.
var AllSettings = indexed(DataPart.holds(dataSettings), NetworkPart.holds(networkSettings), TrainingPart.holds(trainingSettings), RecordPart.holds(recordSettings))

var dataSettings = []*Setting{
	{
		Name: "dataset", Doc: "The examples to learn from.",
		Field:  text(func(s *Settings) *string { return &s.Dataset }, generatorNames()...).orPath("a CSV or TSV file"),
		Derive: func(s *Settings) Value { return TextValue(unless(s.Descends(), "flower")) }, DefaultDoc: "`flower`",
	}, {
		Name: "samples", Doc: "How many training examples to generate.",
		Field:   whole(Range{Min: 2, Max: MaxSamples}, func(s *Settings) *int { return &s.Samples }),
		Default: WholeValue(400), Idle: generatedOnly,
	}, {
		Name: "test_samples", Doc: "Size of the test set, a second draw with `data_seed` + 1. 0 means none.",
		Field:  whole(Range{Max: MaxSamples}, func(s *Settings) *int { return &s.TestSamples }),
		Derive: func(s *Settings) Value { return WholeValue(s.Samples) }, DefaultDoc: "`samples`", Idle: generatedOnly,
	}, {
		Name: "noise", Doc: "Standard deviation of the noise in generated data, or in each gradient of an `objective`.", Shared: true,
		Field:  number(Range{Max: 1e100}, func(s *Settings) *float64 { return &s.Noise }),
		Derive: func(s *Settings) Value { return RealValue(s.Generator().Noise) }, DefaultDoc: "per dataset",
		Idle: func(s *Settings) string {
			return unless(s.Generator().TakesNoise || s.Descends(), s.Dataset+" has no noise to set")
		},
	}, {
		Name: "classes", Doc: "Number of classes of `blobs`, `gaussian_quantiles` and `spiral`.",
		Field:  whole(Range{Min: 2, Max: dataset.MaxClasses}, func(s *Settings) *int { return &s.Classes }),
		Derive: func(s *Settings) Value { return WholeValue(s.Generator().Classes) }, DefaultDoc: "per dataset",
		Idle: func(s *Settings) string { return unless(s.Generator().TakesClasses, s.Dataset+" has its own classes") },
	}, {
		Name: "factor", Doc: "Radius of the inner circle of `circles`.",
		Field:   number(belowOne, func(s *Settings) *float64 { return &s.Factor }),
		Default: RealValue(0.5),
		Idle:    func(s *Settings) string { return unless(s.Generator().TakesFactor, "only circles has one") },
	}, {
		Name: "data_seed", Doc: "Seeds generated data, or the split of a file, as `np.random.RandomState` would.",
		Field:   whole(Range{Max: math.MaxUint32 - 1}, func(s *Settings) *int64 { return &s.DataSeed }),
		Default: WholeValue(1), Repeats: true,
		Idle: func(s *Settings) string { return unless(!s.ReadsData() || s.TestFraction > 0, "the file is not split") },
	}, {
		Name: "label", Doc: "Name or number of the column that holds the class.",
		Field:      text(func(s *Settings) *string { return &s.Label }),
		DefaultDoc: "`label`, `class` or `target`, else the last", Idle: fileOnly,
	}, {
		Name: "features", Doc: "The network's inputs: column names, or expressions such as `x1*x2`.",
		Field: Field{Kind: List,
			Get: func(s *Settings) Value { return ListValue(s.Features) },
			set: func(s *Settings, v Value) { s.Features = dataset.Names(v.Text) }},
		Derive: defaultFeatures, DefaultDoc: "every other column; `[x1, x2]` when generated",
	}, {
		Name: "test_fraction", Doc: "Share of a file's rows held out for testing. 0 means none.",
		Field:   number(belowOne, func(s *Settings) *float64 { return &s.TestFraction }),
		Default: RealValue(dataset.DefaultTestFraction), Idle: fileOnly,
	}, {
		Name: "standardize", Doc: "Scale each feature by the mean and deviation of the training rows.",
		Field:  flag(func(s *Settings) *bool { return &s.Standardize }),
		Derive: func(s *Settings) Value { return FlagValue(s.ReadsData()) }, DefaultDoc: "true for files",
	}, {
		Name: "missing", Doc: "What to do about a row with an empty or NA cell.",
		Field:   text(func(s *Settings) *string { return &s.Missing }, "error", "drop"),
		Default: TextValue("error"), Idle: fileOnly,
	}, {
		Name: "encoding", Doc: "A file's encoding, such as `gbk` or `windows-1252`.",
		Field:      text(func(s *Settings) *string { return &s.Encoding }),
		DefaultDoc: "UTF-8, or what a BOM says", Idle: fileOnly,
	}, {
		Name: "delimiter", Doc: "What is between a file's cells: a character, `tab` or `whitespace`.",
		Field:      text(func(s *Settings) *string { return &s.Delimiter }),
		DefaultDoc: "as found", Idle: fileOnly,
	}, {
		Name: "header", Doc: "The number of the row that names a file's columns, or `false` if none does.",
		Field:      text(func(s *Settings) *string { return &s.Header }),
		DefaultDoc: "as found", Idle: fileOnly,
	}, {
		Name: "merge_labels", Doc: "Whether labels that differ in letter case are one class.",
		Field: Field{Kind: Flag,
			Get: func(s *Settings) Value { return mergings[s.MergeLabels] },
			set: func(s *Settings, v Value) { s.MergeLabels = dataset.Merging(slices.Index(mergings, v)) }},
		DefaultDoc: "rare spellings merge; else sweep asks", Idle: fileOnly,
	},
}

var mergings = []Value{dataset.MergeSlips: {}, dataset.MergeAlways: FlagValue(true), dataset.MergeNever: FlagValue(false)}

// fileData stands in for a generator where the data comes from a file.
var fileData dataset.Generator

// Generator returns the dataset's generator; for a file, an empty one.
func (s *Settings) Generator() *dataset.Generator {
	if g := dataset.GeneratorNamed(s.Dataset); g != nil {
		return g
	}
	return &fileData
}

// ReadsData reports whether Dataset is the path of a file.
func (s *Settings) ReadsData() bool { return s.Dataset != "" && s.Generator() == &fileData }

func generatorNames() (names []string) {
	for _, g := range dataset.Generators {
		names = append(names, g.Name)
	}
	return names
}

var planeFeatures = ListValue(dataset.JoinNames(dataset.PlaneColumns))

func defaultFeatures(s *Settings) Value {
	if s.ReadsData() || s.Descends() {
		return Value{}
	}
	return planeFeatures
}

func choose[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

func unless(effective bool, reason string) string {
	if effective {
		return ""
	}
	return reason
}

func generatedOnly(s *Settings) string { return unless(!s.ReadsData(), "a file brings its own rows") }
func fileOnly(s *Settings) string      { return unless(s.ReadsData(), "it is for data from a file") }
