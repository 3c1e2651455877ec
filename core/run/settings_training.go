package run

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/words"
)

var trainingSettings = []*Setting{
	{
		Name: "objective", Doc: "A formula to descend in place of a network, such as `(20*x^2 + y^2)/2`. `params` then holds its variables.",
		Field: text(func(s *Settings) *string { return &s.Objective }), DefaultDoc: "none",
		Usual:   true,
		Display: Display{Bare: true},
	}, {
		Name: "start", Doc: "The first value of each variable of `objective`, such as `{x: 3, y: 2.5}`.",
		Field: Field{Kind: Named, Range: Range{Min: -1e300, Max: 1e300},
			Get: func(s *Settings) Value {
				return choose(s.Start == Numbers{}, Value{}, Value{Kind: Named, Numbers: s.Start})
			},
			set: func(s *Settings, v Value) { s.Start = v.Numbers }},
		DefaultDoc: "none", Ineffective: func(s *Settings) words.Phrase { return sayUnless(s.HasObjective(), "it is for an objective") },
		Usual: true,
	}, {
		Name: "seed", Doc: "Seeds the initial weights, mini-batches and dropout, or the noise of an `objective`.",
		Field:   whole(Range{Max: 1 << 53}, func(s *Settings) *int64 { return &s.Seed }),
		Default: IntValue(2), Repeats: true, Ineffective: randomOnly,
		Usual: true, SliderStops: []float64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
	}, {
		Name: "rng", Doc: "`pcg64` is `np.random.default_rng(seed)`; `mt19937` is `np.random.seed(seed)`.",
		Field:   text(func(s *Settings) *string { return &s.RNG }, "pcg64", "mt19937"),
		Default: TextValue("pcg64"), Ineffective: randomOnly,
	}, {
		Name: "optimizer", Doc: "The update rule, in the course's form: momentum is a running average.",
		Field:      text(func(s *Settings) *string { return &s.Optimizer }, kernel.OptimizerNames()...),
		Derive:     func(s *Settings) Value { return TextValue(choose(s.Task() == Regression, "adam", "gd")) },
		DefaultDoc: "`gd`; `adam` for a regression",
		Usual:      true,
		Display:    Display{Bare: true, Values: map[string]words.English{"gd": "gradient descent", "momentum": "momentum", "adam": "Adam", "adamw": "AdamW", "rmsprop": "RMSProp", "adagrad": "AdaGrad", "nesterov": "Nesterov"}},
	}, {
		Name: "learning_rate", Doc: "The step size α.",
		Field:  number(notNegative, func(s *Settings) *float64 { return &s.LearningRate }),
		Derive: defaultRate, DefaultDoc: "0.01; for `gd`, `momentum` and `nesterov`, 1.2 on a classifier and 0.1 on a regression",
		Usual: true, SliderStops: []float64{0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100},
		Display: Display{Title: "learning rate α", Symbol: "α"},
	}, {
		Name:    "schedule",
		Doc:     "Multiplies the rate. A formula may use `step`, `epoch` and `progress`, which goes from 0 to 1: `1/(1 + floor(epoch/1000))`.",
		Field:   text(func(s *Settings) *string { return &s.Schedule }, "constant", "linear", "cosine").orFormula(),
		Default: TextValue("constant"), Neutral: TextValue("constant"),
	}, {
		Name: "warmup", Doc: "Steps over which the rate rises in a straight line to its full size.",
		Field:   whole(Range{Max: MaxIterations}, func(s *Settings) *int { return &s.Warmup }),
		Default: IntValue(0), Neutral: IntValue(0),
		Display: Display{Title: "warm-up steps", Values: map[string]words.English{"0": "no warm-up"}},
	}, {
		Name: "beta1", Doc: "Decay of the average gradient.",
		Field:   number(belowOne, func(s *Settings) *float64 { return &s.Beta1 }),
		Default: RealValue(0.9), Ineffective: optimizerNeeds("beta1"),
		Display: Display{Title: "β₁"},
	}, {
		Name: "beta2", Doc: "Decay of the average squared gradient.",
		Field:   number(belowOne, func(s *Settings) *float64 { return &s.Beta2 }),
		Default: RealValue(0.999), Ineffective: optimizerNeeds("beta2"),
		Display: Display{Title: "β₂"},
	}, {
		Name: "epsilon", Doc: "Added to the root of the squared gradients, which divides the step.",
		Field:   number(positive, func(s *Settings) *float64 { return &s.Epsilon }),
		Default: RealValue(1e-8), Ineffective: optimizerNeeds("epsilon"),
		Display: Display{Title: "ε"},
	}, {
		Name: "bias_correction", Doc: "Divide Adam's averages by 1 − βᵗ, since they start at zero.",
		Field:   flag(func(s *Settings) *bool { return &s.BiasCorrection }),
		Default: BoolValue(true), Neutral: BoolValue(true), Ineffective: optimizerNeeds("unbias1"),
		Display: Display{Values: map[string]words.English{"true": "bias correction", "false": "no bias correction"}},
	}, {
		Name: "weight_decay", Doc: "Each step also multiplies W by 1 − α·`weight_decay`, apart from the gradient.",
		Field:  number(notNegative, func(s *Settings) *float64 { return &s.WeightDecay }),
		Derive: func(s *Settings) Value { return RealValue(s.UpdateRule().Decay()) }, DefaultDoc: "0; 0.01 for `adamw`", Neutral: RealValue(0),
	}, {
		Name: "clip_norm", Doc: "A gradient whose whole norm is larger is scaled down to this. 0 is no limit.",
		Field:   number(notNegative, func(s *Settings) *float64 { return &s.ClipNorm }),
		Default: RealValue(0), Neutral: RealValue(0),
		Display: Display{Title: "clipping norm", Values: map[string]words.English{"0": "no clipping"}},
	}, {
		Name: "batch_size", Doc: "Examples per update, reshuffled each epoch. 0 is the full batch.",
		Field:   whole(Range{Max: MaxSamples}, func(s *Settings) *int { return &s.BatchSize }),
		Default: IntValue(0),
		Ineffective: ofNetwork(func(s *Settings) words.Phrase {
			return sayUnless(s.BatchSize == 0 || s.StepsPerEpoch() > 1, "it is not smaller than the training set")
		}),
		Usual:   true,
		Display: Display{Values: map[string]words.English{"0": "full batch"}},
	}, {
		Name: "epochs", Doc: "Passes over the training set, in place of `iterations`.", ConflictsWith: "iterations",
		Field: Field{Kind: Integer, Range: Range{Max: MaxIterations},
			Get: func(s *Settings) Value { return choose(s.Epochs < 0, Value{}, IntValue(s.Epochs)) },
			set: func(s *Settings, v Value) { s.Epochs = choose(v.Kind == Empty, -1, int(v.Int)) }},
		DefaultDoc: "none",
	}, {
		Name: "iterations", Doc: "Number of updates.", ConflictsWith: "epochs",
		Field:      whole(Range{Max: MaxIterations}, func(s *Settings) *int { return &s.Iterations }),
		Derive:     func(s *Settings) Value { return IntValue(choose(s.Epochs < 0, 10000, s.Epochs*s.StepsPerEpoch())) },
		DefaultDoc: "`10000`",
		Usual:      true, SliderStops: []float64{10, 30, 100, 300, 1000, 3000, 10000, 30000, 100000},
	}, {
		Name: "patience", Doc: "Stop after this many records without a lower `val_cost`, and keep the best record's weights and metrics. 0 never stops.",
		Field:   whole(Range{Max: MaxRecords}, func(s *Settings) *int { return &s.Patience }),
		Default: IntValue(0), Neutral: IntValue(0), Ineffective: ofNetwork(nil),
		Display: Display{Values: map[string]words.English{"0": "no early stopping"}},
	},
}

var recordSettings = []*Setting{
	{
		Name: "record_every", Doc: "Steps between records of the history. The first and last are always recorded.",
		Field:      whole(Range{Min: 1, Max: MaxIterations}, func(s *Settings) *int { return &s.RecordEvery }),
		Derive:     defaultRecordEvery,
		DefaultDoc: "100, or less so that a short run has 50 records; at least an epoch, if there are 10; an epoch with `epochs` of 10 or more",
	}, {
		Name: "target_acc", Doc: "The accuracy that `steps_to_target` waits for.",
		Field:   number(Range{Max: 1}, func(s *Settings) *float64 { return &s.TargetAcc }),
		Default: RealValue(0.85), Ineffective: classifierOnly,
	}, {
		Name: "target_on", Doc: "The set on which `target_acc` is measured.",
		Field:   text(func(s *Settings) *string { return &s.TargetOn }, dataset.SplitNames()...),
		Default: TextValue(dataset.Train.String()), Ineffective: classifierOnly,
	}, {
		Name: "gradient_check", Doc: "Check backpropagation against two-sided differences, at the initial weights on the first 10 samples.",
		Field:   flag(func(s *Settings) *bool { return &s.GradientCheck }),
		Default: BoolValue(false), Ineffective: ofNetwork(nil),
	}, {
		Name: "backprop_bug", Doc: "A bug for the check to find: `no_slope` drops g′ and `no_mean` drops 1/m. Training suffers too.",
		Field:   text(func(s *Settings) *string { return &s.BackpropBug }, nn.BugNames...),
		Default: TextValue("none"), Ineffective: ofNetwork(nil),
	},
}

// HasObjective reports whether the run descends an objective, and so has no network and no data.
func (s *Settings) HasObjective() bool { return s.Objective != "" }

// UpdateRule returns the optimizer.
func (s *Settings) UpdateRule() kernel.Optimizer { return kernel.OptimizerNamed(s.Optimizer) }

// Bug returns the mistake that backpropagation is to make.
func (s *Settings) Bug() nn.Bug { return nn.Bug(slices.Index(nn.BugNames, s.BackpropBug)) }

func defaultRate(s *Settings) Value {
	switch {
	case s.UpdateRule().Adaptive() || s.HasObjective():
		return RealValue(0.01)
	case s.Task() == Regression:
		return RealValue(0.1)
	}
	return RealValue(1.2)
}

// defaultRecordEvery gives a short run fifty records or more, and mini-batches few enough not to outweigh their training.
func defaultRecordEvery(s *Settings) Value {
	if s.Epochs >= 10 {
		return IntValue(s.StepsPerEpoch())
	}
	every := max(1, min(s.StepsPerEpoch(), s.Iterations/10))
	for _, round := range []int{2, 5, 10, 20, 50, 100} {
		if 50*round <= s.Iterations {
			every = max(every, round)
		}
	}
	return IntValue(every)
}

func optimizerNeeds(constant string) func(s *Settings) words.Phrase {
	return func(s *Settings) words.Phrase {
		return sayUnless(s.UpdateRule().Needs(constant), "%s does not use it", s.Optimizer)
	}
}

// ofNetwork is idle for an objective, and otherwise as idle, which may be nil, says.
func ofNetwork(idle func(s *Settings) words.Phrase) func(s *Settings) words.Phrase {
	return func(s *Settings) words.Phrase {
		if s.HasObjective() || idle == nil {
			return sayUnless(!s.HasObjective(), noNetwork)
		}
		return idle(s)
	}
}

func classifierOnly(s *Settings) words.Phrase {
	return sayUnless(s.Task() == Classification, "only a classifier has an accuracy")
}

func randomOnly(s *Settings) words.Phrase {
	drawn := s.Init != "zeros" && s.Init != "constant" && !s.ReadsWeights() || s.BatchSize > 0 || s.KeepProb < 1
	return sayUnless(choose(s.HasObjective(), s.Noise > 0, drawn), "nothing is drawn at random")
}
