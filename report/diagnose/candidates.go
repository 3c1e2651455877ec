package diagnose

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// Each function here lists the changes to try for some of the [Symptoms], the likeliest first.
// A list may have changes that the run already has, or cannot take: those are left out later.

func gradientChanges(*examinedRun) []change {
	return []change{noBug, set(run.InitScaleSetting, run.RealValue(1))}
}

// startChanges are for a run whose numbers are too large from the first step.
func startChanges(r *examinedRun) []change {
	return []change{
		suitableInit(r),
		standardize,
		suitableInit(r).and(scaledRate(r, 0.1)),
		batchNorm,
	}
}

// stepChanges are for a run whose cost rises or jumps.
func stepChanges(r *examinedRun) []change {
	if r.startsTooLarge() {
		return slices.Concat([]change{noBug}, startChanges(r), lowerRates(r))
	}
	return slices.Concat([]change{noBug}, lowerRates(r), startChanges(r))
}

func saturationChanges(r *examinedRun) []change {
	if r.metric(run.SaturatedInit) > saturatedAtStart {
		return startChanges(r)
	}
	return stepChanges(r)
}

func vanishingChanges(r *examinedRun) []change {
	return []change{
		suitableInit(r),
		tanh.and(xavier),
		batchNorm,
		set(run.HiddenSetting, run.IntValue(max(16, slices.Max(r.Hidden)))).and(suitableInit(r)),
	}
}

func symmetryChanges(r *examinedRun) []change { return []change{suitableInit(r)} }

func deadUnitChanges(r *examinedRun) []change {
	leak := set(run.ActivationSetting, run.TextValue("leaky_relu"))
	return []change{suitableInit(r), scaledRate(r, 0.1), weakerPenalties(r), leak, scaledRate(r, 0.01), moreUnits(r)}
}

// fitChanges are for a run that has not learnt its training rows, or has not descended its objective.
func fitChanges(r *examinedRun) []change {
	if !r.HasData() {
		noise := set(run.NoiseSetting, run.RealValue(max(0.1, r.Noise)))
		return slices.Concat(higherRates(r), lowerRates(r)[:2], []change{noise, longerTraining(r)})
	}
	changes := []change{noBug, weakerPenalties(r)}
	if r.Task() == run.Classification {
		changes = append(changes, set(run.LossSetting, run.TextValue(nn.CrossEntropy.Name)))
	}
	if r.weightsJumped() {
		changes = append(changes, scaledRate(r, 0.1))
	}
	if len(r.Hidden) == 0 {
		changes = append(changes, set(run.HiddenSetting, run.IntValue(4)))
	} else if r.HiddenActivation() == kernel.Linear {
		changes = append(changes, tanh)
	}
	if r.gradientsVanish() {
		changes = append(changes, vanishingChanges(r)...)
	}
	changes = append(changes, higherRates(r)...)
	return append(changes,
		suitableInit(r),
		standardize,
		scaledRate(r, 0.1),
		moreUnits(r).and(suitableInit(r)),
		set(run.OptimizerSetting, run.TextValue("adam")).and(set(run.LearningRateSetting, run.RealValue(0.01))),
		longerTraining(r),
	)
}

// classChanges are for a classifier that leaves out a class.
func classChanges(r *examinedRun) []change {
	changes := []change{set(run.ThresholdSetting, run.RealValue(run.DefaultThreshold))}
	if r.hasRareClass() {
		changes = append(changes, set(run.ClassWeightSetting, run.TextValue("balanced")))
	}
	return append(changes, fitChanges(r)...)
}

// regularisingChanges are for a run that does better on its training rows than on others.
func regularisingChanges(r *examinedRun) []change {
	l2 := 1.0
	if r.Task() == run.Regression {
		l2 = 0.03 // a curve needs larger weights than a boundary does
	}
	l2 = max(l2, run.Round(10*r.L2, 1))
	changes := []change{
		set(run.L2Setting, run.RealValue(l2)),
		set(run.L2Setting, run.RealValue(run.Round(l2/3, 1))),
		set(run.L2Setting, run.RealValue(run.Round(l2*10, 1))),
	}
	if r.KeepProb == 1 {
		changes = append(changes, set(run.KeepProbSetting, run.RealValue(0.8)))
	}
	if r.Patience == 0 {
		changes = append(changes, set(run.PatienceSetting, run.IntValue(10)))
	}
	return changes
}

// guessingChanges are for a run that is no better than a constant answer.
func guessingChanges(r *examinedRun) []change {
	if r.trainingFailed() {
		return fitChanges(r)
	}
	return regularisingChanges(r)
}

// The changes that are the same for every run.
var (
	noBug       = set(run.BackpropBugSetting, run.TextValue("none"))
	standardize = set(run.StandardizeSetting, run.BoolValue(true))
	batchNorm   = set(run.BatchNormSetting, run.BoolValue(true))
	tanh        = set(run.ActivationSetting, run.TextValue("tanh"))
	xavier      = set(run.InitSetting, run.TextValue("xavier"))
)

// suitableInit sets the `init` that, with the run's activation, keeps the size of the signal from layer to layer.
func suitableInit(r *examinedRun) change {
	activation := r.HiddenActivation()
	if len(r.Hidden) > 0 && activation.PeakSlope() == 0 && activation != kernel.Linear {
		return set(run.InitSetting, run.TextValue("he"))
	}
	return xavier
}

// scaledRate multiplies the learning rate by a factor, and rounds it to one digit.
// A rate of over 100 counts as 100, so that a few factors reach the usual rates.
func scaledRate(r *examinedRun, factor float64) change {
	return set(run.LearningRateSetting, run.RealValue(run.Round(min(r.LearningRate, 100)*factor, 1)))
}

func lowerRates(r *examinedRun) []change {
	return lists.Map([]float64{0.3, 0.1, 0.01, 1e-3, 1e-4, 1e-6}, func(factor float64) change { return scaledRate(r, factor) })
}

// higherRates lists those of the usual rates that are at least three times the run's.
func higherRates(r *examinedRun) []change {
	usual := []float64{0.01, 0.1, 1}
	if r.HasData() && r.UpdateRule().Adaptive() {
		usual = []float64{0.001, 0.01, 0.1}
	} else if !r.HasData() { // a formula may have any scale
		rate := cmp.Or(r.LearningRate, 0.001)
		usual = []float64{run.Round(10*rate, 1), run.Round(100*rate, 1), run.Round(1e4*rate, 1)}
	}
	higher := lists.Filter(usual, func(rate float64) bool { return rate >= 3*r.LearningRate })
	return lists.Map(higher, func(rate float64) change { return set(run.LearningRateSetting, run.RealValue(rate)) })
}

// weakerPenalties divides each penalty that the run has by 100.
func weakerPenalties(r *examinedRun) change {
	var weaker change
	for _, penalty := range []*run.Setting{run.L1Setting, run.L2Setting, run.WeightDecaySetting} {
		if r.Given(penalty) {
			weaker = weaker.and(set(penalty, run.RealValue(run.Round(penalty.Get(&r.Settings).Real/100, 1))))
		}
	}
	return weaker
}

// moreUnits makes each hidden layer four times as wide, or adds a layer of 16 units to a network without one.
func moreUnits(r *examinedRun) change {
	if len(r.Hidden) == 0 {
		return set(run.HiddenSetting, run.IntValue(16))
	}
	wider := lists.Map(r.Hidden, func(units int) int { return min(4*units, run.MaxUnits) })
	return set(run.HiddenSetting, run.LayersValue(wider))
}

// longerTraining takes ten times as many steps.
func longerTraining(r *examinedRun) change {
	if r.Epochs > 0 {
		return set(run.EpochsSetting, run.IntValue(10*r.Epochs))
	}
	return set(run.IterationsSetting, run.IntValue(10*r.Iterations))
}
