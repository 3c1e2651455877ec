// Package run defines a run: its settings, its ID and its result. A run is a pure
// function of its settings and of the bytes of the files that they name.
package run

import (
	"math"
	"slices"

	"sweep/core/dataset"
	"sweep/core/kernel"
	"sweep/core/nn"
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

	Hidden     []int
	Activation string
	Init       string
	InitScale  float64
	Seed       int64
	RNG        string

	Optimizer             string
	LearningRate          float64
	Beta1, Beta2, Epsilon float64
	Iterations, BatchSize int
	L2, KeepProb          float64

	RecordEvery int
	TargetAcc   float64
	TargetOn    string
	BackpropBug string

	Standardize, GradientCheck bool

	given [96]bool // by place in AllSettings; one setting too many would panic at once
}

var (
	positive    = Range{Max: math.Inf(1), OpenMin: true}
	notNegative = Range{Max: math.Inf(1)}
	belowOne    = Range{Max: 1, OpenMax: true}
	initNames   = []string{"random", "zeros", "constant", "xavier", "he"}
)

// AllSettings defines every setting. Checks, help, the schema, the reference page, CSV
// columns and the cache key all come from it.
var AllSettings = indexed([]*Setting{
	{
		Name: "dataset", Doc: "The examples to learn from.",
		Field:   text(func(s *Settings) *string { return &s.Dataset }, generatorNames()...).orPath("a CSV or TSV file"),
		Default: TextValue("flower"),
	}, {
		Name: "samples", Doc: "How many training examples to generate.",
		Field:   whole(Range{Min: 2, Max: MaxSamples}, func(s *Settings) *int { return &s.Samples }),
		Default: WholeValue(400), Idle: generatedOnly,
	}, {
		Name: "test_samples", Doc: "Size of the test set, a second draw with `data_seed` + 1. 0 means none.",
		Field:  whole(Range{Max: MaxSamples}, func(s *Settings) *int { return &s.TestSamples }),
		Derive: func(s *Settings) Value { return WholeValue(s.Samples) }, DefaultDoc: "`samples`", Idle: generatedOnly,
	}, {
		Name: "noise", Doc: "Standard deviation of the noise in generated data.",
		Field:  number(Range{Max: 1e100}, func(s *Settings) *float64 { return &s.Noise }),
		Derive: func(s *Settings) Value { return RealValue(s.Generator().Noise) }, DefaultDoc: "per dataset",
		Idle: func(s *Settings) string { return unless(s.Generator().TakesNoise, s.Dataset+" has no noise to set") },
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
	}, {
		Name: "hidden", Doc: "Hidden units, or a list with the units of each layer. 0 is logistic or softmax regression.",
		Field: Field{Kind: Layers, Range: Range{Max: MaxUnits},
			Get: func(s *Settings) Value { return LayersValue(s.Hidden) },
			set: func(s *Settings, v Value) { s.Hidden = v.Units() }},
		Default: WholeValue(4),
	}, {
		Name: "activation", Doc: "The function g of the hidden units.",
		Field:   text(func(s *Settings) *string { return &s.Activation }, kernel.ActivationNames()...).withAlias("none", "linear"),
		Default: TextValue("tanh"), Idle: hiddenOnly,
	}, {
		Name: "init", Doc: "The initial weights. Biases start at zero unless a file gives them.",
		Field:   text(func(s *Settings) *string { return &s.Init }, initNames...).orPath("a JSON file of weights"),
		Default: TextValue("random"),
	}, {
		Name: "init_scale", Doc: "Standard deviation of `random` weights, or the value of `constant` ones.",
		Field:  number(Range{Min: -1e300, Max: 1e300}, func(s *Settings) *float64 { return &s.InitScale }),
		Derive: func(s *Settings) Value { return either(s.GradientCheck, 1, 0.01) }, DefaultDoc: "0.01; 1 with `gradient_check`",
		Idle: func(s *Settings) string {
			return unless(s.Init == "random" || s.Init == "constant", "only init: random and constant use it")
		},
	}, {
		Name: "seed", Doc: "Seeds the initial weights, mini-batches and dropout.",
		Field:   whole(Range{Max: 1 << 53}, func(s *Settings) *int64 { return &s.Seed }),
		Default: WholeValue(2), Repeats: true, Idle: randomOnly,
	}, {
		Name: "rng", Doc: "`pcg64` is `np.random.default_rng(seed)`; `mt19937` is `np.random.seed(seed)`.",
		Field:   text(func(s *Settings) *string { return &s.RNG }, "pcg64", "mt19937"),
		Default: TextValue("pcg64"), Idle: randomOnly,
	}, {
		Name: "optimizer", Doc: "The update rule, in the course's form: momentum is a running average.",
		Field:   text(func(s *Settings) *string { return &s.Optimizer }, kernel.OptimizerNames()...),
		Default: TextValue("gd"),
	}, {
		Name: "learning_rate", Doc: "The step size α.",
		Field:  number(notNegative, func(s *Settings) *float64 { return &s.LearningRate }),
		Derive: func(s *Settings) Value { return either(s.Rule().Adaptive(), 0.01, 1.2) }, DefaultDoc: "1.2; 0.01 for `rmsprop` and `adam`",
	}, {
		Name: "beta1", Doc: "Decay of the average gradient in `momentum` and `adam`.",
		Field:   number(belowOne, func(s *Settings) *float64 { return &s.Beta1 }),
		Default: RealValue(0.9),
		Idle:    optimizerNeeds("beta1"),
	}, {
		Name: "beta2", Doc: "Decay of the average squared gradient in `rmsprop` and `adam`.",
		Field:   number(belowOne, func(s *Settings) *float64 { return &s.Beta2 }),
		Default: RealValue(0.999), Idle: optimizerNeeds("beta2"),
	}, {
		Name: "epsilon", Doc: "Added to the denominator in `rmsprop` and `adam`.",
		Field:   number(positive, func(s *Settings) *float64 { return &s.Epsilon }),
		Default: RealValue(1e-8), Idle: optimizerNeeds("epsilon"),
	}, {
		Name: "iterations", Doc: "Number of updates.",
		Field:   whole(Range{Max: MaxIterations}, func(s *Settings) *int { return &s.Iterations }),
		Default: WholeValue(10000),
	}, {
		Name: "batch_size", Doc: "Examples per update, reshuffled each epoch. 0 is the full batch.",
		Field:   whole(Range{Max: MaxSamples}, func(s *Settings) *int { return &s.BatchSize }),
		Default: WholeValue(0),
		Idle: func(s *Settings) string {
			return unless(s.ReadsData() || s.BatchSize < s.Samples, "it is not smaller than the training set")
		},
	}, {
		Name: "l2", Doc: "The λ of the penalty λ/2m·ΣW². `cost` includes it and `test_cost` does not.",
		Field:   number(notNegative, func(s *Settings) *float64 { return &s.L2 }),
		Default: RealValue(0),
	}, {
		Name: "keep_prob", Doc: "Probability that dropout keeps a hidden unit. Metrics are measured without dropout.",
		Field:   number(Range{Max: 1, OpenMin: true}, func(s *Settings) *float64 { return &s.KeepProb }),
		Default: RealValue(1), Idle: hiddenOnly,
	}, {
		Name: "record_every", Doc: "Steps between records of the history. The first and last are always recorded.",
		Field:   whole(Range{Min: 1, Max: MaxIterations}, func(s *Settings) *int { return &s.RecordEvery }),
		Default: WholeValue(100),
	}, {
		Name: "target_acc", Doc: "The accuracy that `steps_to_target` waits for.",
		Field:   number(Range{Max: 1}, func(s *Settings) *float64 { return &s.TargetAcc }),
		Default: RealValue(0.85),
	}, {
		Name: "target_on", Doc: "The set on which `target_acc` is measured.",
		Field:   text(func(s *Settings) *string { return &s.TargetOn }, "train", "test"),
		Default: TextValue("train"),
	}, {
		Name: "gradient_check", Doc: "Check backpropagation against two-sided differences, at the initial weights on the first 10 samples.",
		Field:   flag(func(s *Settings) *bool { return &s.GradientCheck }),
		Default: FlagValue(false),
	}, {
		Name: "backprop_bug", Doc: "A bug for the check to find: `no_slope` drops g′ and `no_mean` drops 1/m. Training suffers too.",
		Field:   text(func(s *Settings) *string { return &s.BackpropBug }, nn.BugNames...),
		Default: TextValue("none"),
	},
})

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
func (s *Settings) ReadsData() bool { return s.Generator() == &fileData }

// ReadsWeights reports whether Init is the path of a file.
func (s *Settings) ReadsWeights() bool { return !slices.Contains(initNames, s.Init) }

// Bug returns the mistake that backpropagation is to make.
func (s *Settings) Bug() nn.Bug { return nn.Bug(slices.Index(nn.BugNames, s.BackpropBug)) }

// G returns the activation function.
func (s *Settings) G() kernel.Activation {
	g, _ := kernel.ActivationNamed(s.Activation) // one of the setting's choices
	return g
}

// Rule returns the optimizer.
func (s *Settings) Rule() kernel.Optimizer { return kernel.OptimizerNamed(s.Optimizer) }

func generatorNames() (names []string) {
	for _, g := range dataset.Generators {
		names = append(names, g.Name)
	}
	return names
}

var planeFeatures = ListValue(dataset.JoinNames(dataset.PlaneColumns))

func defaultFeatures(s *Settings) Value {
	if s.ReadsData() {
		return Value{}
	}
	return planeFeatures
}

func either(condition bool, then, otherwise float64) Value {
	if condition {
		return RealValue(then)
	}
	return RealValue(otherwise)
}

func unless(effective bool, reason string) string {
	if effective {
		return ""
	}
	return reason
}

func generatedOnly(s *Settings) string { return unless(!s.ReadsData(), "a file brings its own rows") }
func fileOnly(s *Settings) string      { return unless(s.ReadsData(), "it is for data from a file") }
func hiddenOnly(s *Settings) string    { return unless(len(s.Hidden) > 0, "there is no hidden layer") }

func optimizerNeeds(constant string) func(s *Settings) string {
	return func(s *Settings) string { return unless(s.Rule().Needs(constant), s.Optimizer+" does not use it") }
}

func randomOnly(s *Settings) string {
	fixed := s.Init == "zeros" || s.Init == "constant" || s.ReadsWeights()
	return unless(!fixed || s.BatchSize > 0 || s.KeepProb < 1, "nothing is drawn at random")
}
