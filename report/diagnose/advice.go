package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
)

// suggest makes advice that gives a reason, unless that is "", and then the settings to try.
func suggest(settings string, reason words.English, arguments ...any) Explanation {
	advice := words.Join(" ", words.Say(reason, arguments...), words.Say("Try %s.", settings))
	return Explanation{Advice: advice, Settings: settings}
}

// withEvidence completes advice with what was observed.
func (e Explanation) withEvidence(format words.English, arguments ...any) Explanation {
	e.Evidence = words.Say(format, arguments...)
	return e
}

// adviseScaledRate suggests the learning rate times a factor.
func (r *examinedRun) adviseScaledRate(factor float64, reason words.English) Explanation {
	return suggest("learning_rate: "+run.RealValue(run.Round(r.LearningRate*factor, 2)).String(), reason)
}

// adviseShorterSteps suggests a lower learning rate, and a smaller start too if the first gradient is already huge.
func (r *examinedRun) adviseShorterSteps() Explanation {
	slower := r.adviseScaledRate(0.1, "")
	start := r.adviseSmallerStart()
	if !r.HasData() || r.history(run.GradNormColumn)[0] <= explodingNorm || start.Settings == slower.Settings {
		return slower
	}
	return suggest(start.Settings+", "+slower.Settings, "Even the first gradient is huge.")
}

// suitableInit names the `init` that, with this activation, keeps the size of the signal from layer to layer.
func (r *examinedRun) suitableInit() string {
	if r.HiddenActivation().PeakSlope() == 0 && r.HiddenActivation() != kernel.Linear {
		return "he"
	}
	return "xavier"
}

func (r *examinedRun) adviseRandomInit(reason words.English) Explanation {
	return suggest("init: "+r.suitableInit(), reason)
}

// adviseSmallerStart suggests smaller initial weights or inputs, or failing those a lower learning rate.
func (r *examinedRun) adviseSmallerStart() Explanation {
	switch {
	case !r.HasData():
		return Explanation{Advice: words.Say("Start from smaller numbers.")}
	case r.Init != "xavier" && r.Init != "he" && r.result.Init.Norm() > 1:
		return r.adviseRandomInit("The weights start too large.")
	case !r.Standardize:
		return suggest("standardize: true", "The inputs may be too large.")
	}
	return r.adviseScaledRate(0.1, "")
}

// adviseForVanishing suggests a change that lets more of the gradient reach the first layer.
func (r *examinedRun) adviseForVanishing() Explanation {
	switch {
	case r.HiddenActivation() == kernel.Sigmoid:
		return suggest("activation: tanh, init: xavier", "A sigmoid passes on a quarter of the gradient at most.")
	case r.Init != r.suitableInit():
		return r.adviseRandomInit("Small weights shrink the signal in every layer.")
	}
	return suggest(fmt.Sprint("hidden: ", max(16, slices.Max(r.Hidden))), "Too little of the signal gets through so many layers.")
}

// adviseRegularisation suggests a stronger L2 penalty.
func (r *examinedRun) adviseRegularisation() Explanation {
	least := 1.0
	if r.Task() == run.Regression {
		least = 0.03 // a curve needs larger weights than a boundary does
	}
	return suggest("l2: "+run.RealValue(max(least, 10*r.L2)).String(),
		"More rows, fewer units, dropout or stopping earlier help, and so does a penalty.")
}

// weakerPenalty returns, as YAML, a hundredth of each penalty that the run has.
func (r *examinedRun) weakerPenalty() string {
	var settings []string
	for _, penalty := range []*run.Setting{run.L1Setting, run.L2Setting, run.WeightDecaySetting} {
		if x := penalty.Get(&r.Settings).Real; x > 0 {
			settings = append(settings, penalty.Name+": "+run.RealValue(run.Round(x/100, 2)).String())
		}
	}
	return strings.Join(settings, ", ")
}

// adviseForPoorFit suggests a change for a run that has not learnt, from the likeliest cause.
func (r *examinedRun) adviseForPoorFit() Explanation {
	counts := r.result.Counts[dataset.Train].True
	hasUnweightedRareClass := r.Task() == run.Classification && !r.weighsClassesEqually() &&
		slices.Max(counts) > 3*slices.Min(counts)
	converged := r.converged()
	switch {
	case !r.HasData() && converged:
		return Explanation{Advice: words.Say("The gradient there is zero. Unless it is the minimum, start elsewhere or add noise.")}
	case !r.HasData():
		return r.adviseScaledRate(10, "The steps are short.")
	case r.gradientsExplode() || r.metric(run.SaturatedInit) > saturatedAtStart:
		return r.adviseSmallerStart()
	case r.gradientsVanish():
		return r.adviseForVanishing()
	case len(r.Hidden) > 0 && r.result.Init.Norm() == 0:
		return r.adviseRandomInit("With all weights zero no gradient reaches them.")
	case r.weightsJumped():
		return r.adviseScaledRate(0.1, "The first steps were too long.")
	case r.score(dataset.Train) > max(stuckAccuracy, r.baselineScore(dataset.Train)+0.1) || overfitting(r).Evidence != nil:
		return r.adviseRegularisation()
	case r.WeightDecay > 0.1 || r.L2+r.L1 > 0.01*float64(r.Shape.Rows[dataset.Train]):
		return suggest(r.weakerPenalty(), "The penalty keeps the weights too small.")
	case converged && len(r.Hidden) == 0:
		return suggest("hidden: 16", "No straight line does better, and the inputs may say little about the label.")
	case converged && r.HiddenActivation() == kernel.Linear:
		return suggest("activation: tanh", "Linear layers can only draw a straight line.")
	case converged && hasUnweightedRareClass:
		return suggest("class_weight: balanced", "A rare class counts for little in the cost.")
	case r.stoppedEarly() || converged && r.LearningRate*float64(r.Iterations) > 100:
		return suggest(fmt.Sprintf("hidden: %d, init: %s", 4*slices.Max(r.Hidden), r.suitableInit()),
			"The network may be too small, or the inputs say little about the label.")
	case r.LearningRate > 0 && (r.LearningRate < 0.2 && !r.UpdateRule().Adaptive() || r.LearningRate < 0.002):
		return r.adviseScaledRate(10, "The steps are short.")
	case r.LearningRate == 0:
		return suggest("learning_rate: 0.01", "")
	case r.Epochs > 0:
		return suggest(fmt.Sprint("epochs: ", 10*r.Epochs), "It has not had long.")
	}
	return suggest(fmt.Sprint("iterations: ", min(10*r.Iterations, run.MaxIterations)), "It has not had long.")
}
