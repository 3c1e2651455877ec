// Package run defines a run: its settings, its ID and its result. A run is a pure
// function of its settings and of the bytes of the files that they name.
package run

import (
	"math"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/words"
)

// Settings holds a value for every row of [AllSettings].
type Settings struct {
	Dataset                       string
	Samples, TestSamples, Classes int
	Noise, Factor                 float64
	DataSeed                      int64
	Label                         string
	Features, Categorical, Ignore dataset.Names
	TestDataset                   string
	TestFraction                  float64
	Missing, Encoding             string
	Delimiter, Header, Sheet      string
	MergeLabels                   dataset.Merging

	Formula                 string
	Domain                  [2]float64
	TaskName                string
	Degree                  int
	Standardize, Stratify   bool
	LabelNoise, ValFraction float64
	Folds, Fold             int

	Hidden            []int
	Activation        string
	BatchNorm         bool
	Init              string
	InitScale         float64
	Loss, ClassWeight string
	L1, L2, KeepProb  float64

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

	given settingSet
}

var (
	positive    = Range{Max: math.Inf(1), OpenMin: true}
	notNegative = Range{Max: math.Inf(1)}
	belowOne    = Range{Max: 1, OpenMax: true}
)

// AllSettings defines every setting. Checks, help, the schema, the reference page, CSV
// columns and the cache key all come from it.
var AllSettings = indexed(DataPart.holds(dataSettings), NetworkPart.holds(networkSettings), TrainingPart.holds(trainingSettings), RecordPart.holds(recordSettings))

func choose[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

// either is the first reason, if there is one.
func either(first, second words.Phrase) words.Phrase {
	if first != nil {
		return first
	}
	return second
}
