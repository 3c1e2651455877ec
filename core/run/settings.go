package run

import (
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/infer"
)

// Settings holds a value for every row of [AllSettings].
type Settings struct {
	Dataset                       string
	Samples, TestSamples, Classes int
	Noise, Factor                 float64
	DataSeed                      int64
	Label, Group, Time            string
	Gaps                          Value // a List, which may have no items
	Features, Categorical, Ignore dataset.Names
	TestDataset                   string
	TestFraction                  float64
	Missing, Encoding             string
	Delimiter, Header, Sheet      string
	MergeLabels                   infer.CaseMerging

	Formula                 string
	Domain                  Value // a Pair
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
	Positive          string
	Threshold         float64
	Precision         string

	Objective             string
	Start                 Value // of kind Named
	Seed                  int64
	RNG                   string
	Optimizer             string
	LearningRate          float64
	Schedule              string
	Warmup                int
	Beta1, Beta2, Epsilon float64
	BiasCorrection        bool
	WeightDecay, ClipNorm float64
	Epochs                int // −1 if not given
	Iterations, BatchSize int
	MinDelta              float64
	Patience              int

	RecordEvery   int
	TargetAcc     float64
	TargetOn      string
	GradientCheck bool
	BackpropBug   string

	// Shape is that of the data, on which some defaults depend.
	Shape dataset.Shape

	given bitSet // by index in AllSettings
}

// Set gives a setting a value of its kind. That replaces any earlier value of the setting or of its rival.
func (s *Settings) Set(setting *Setting, v Value) {
	setting.set(s, v)
	s.given.add(setting.index)
	if setting.rival != nil {
		s.given.remove(setting.rival.index)
	}
}

// Given reports whether a setting was set, rather than left to its default.
func (s *Settings) Given(setting *Setting) bool { return s.given.has(setting.index) }

// ApplyDefaults fills in the defaults of the settings that were not given.
func (s *Settings) ApplyDefaults() {
	for _, setting := range AllSettings {
		if s.Given(setting) {
			continue
		}
		if setting.Derive != nil {
			setting.set(s, setting.Derive(s))
		} else {
			setting.set(s, setting.Default)
		}
	}
}

// SetShape sets the shape of the data, and computes the derived defaults again, since some depend on it.
func (s *Settings) SetShape(shape dataset.Shape) {
	s.Shape = shape
	for _, setting := range AllSettings {
		if setting.Derive != nil && !s.Given(setting) {
			setting.set(s, setting.Derive(s))
		}
	}
}

// A bitSet is a set of numbers from 0 to 127. Any other number panics.
type bitSet [2]uint64

func (b *bitSet) has(i int) bool { return b[i/64]&(1<<(i%64)) != 0 }
func (b *bitSet) add(i int)      { b[i/64] |= 1 << (i % 64) }
func (b *bitSet) remove(i int)   { b[i/64] &^= 1 << (i % 64) }
