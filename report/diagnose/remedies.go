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

// try is advice that gives a reason, if there is one, and then the settings to try.
func try(remedy string, reason words.English, arguments ...any) Finding {
	return Finding{Advice: words.Join(" ", words.Say(reason, arguments...), words.Say("Try %s.", remedy)), Remedy: remedy}
}

// because adds the evidence.
func (f Finding) because(format words.English, arguments ...any) Finding {
	f.Evidence = words.Say(format, arguments...)
	return f
}

func (p *patient) rateTimes(factor float64, reason words.English) Finding {
	return try("learning_rate: "+run.RealValue(run.Round(p.LearningRate*factor, 2)).String(), reason)
}

// shorterSteps blames the start as well as the rate, where the first gradient is already huge.
func (p *patient) shorterSteps() Finding {
	slower, start := p.rateTimes(0.1, ""), p.smallerStart()
	if p.HasObjective() || p.column("grad_norm")[0] <= explodingNorm || start.Remedy == slower.Remedy {
		return slower
	}
	return try(start.Remedy+", "+slower.Remedy, "Even the first gradient is huge.")
}

// balancedInit keeps the size of the signal from layer to layer.
func (p *patient) balancedInit() string {
	if p.HiddenActivation().PeakSlope() == 0 && p.HiddenActivation() != kernel.Linear {
		return "he"
	}
	return "xavier"
}

func (p *patient) randomStart(reason words.English) Finding {
	return try("init: "+p.balancedInit(), reason)
}

func (p *patient) smallerStart() Finding {
	switch {
	case p.HasObjective():
		return Finding{Advice: words.Say("Start from smaller numbers.")}
	case p.Init != "xavier" && p.Init != "he" && p.result.Init.Norm() > 1:
		return p.randomStart("The weights start too large.")
	case !p.Standardize:
		return try("standardize: true", "The inputs may be too large.")
	}
	return p.rateTimes(0.1, "")
}

func (p *patient) strongerSignal() Finding {
	switch {
	case p.HiddenActivation() == kernel.Sigmoid:
		return try("activation: tanh, init: xavier", "A sigmoid passes on a quarter of the gradient at most.")
	case p.Init != p.balancedInit():
		return p.randomStart("Small weights shrink the signal in every layer.")
	}
	return try(fmt.Sprint("hidden: ", max(16, slices.Max(p.Hidden))), "Too little of the signal gets through so many layers.")
}

func (p *patient) stifferNetwork() Finding {
	least := 1.0
	if p.Task() == run.Regression {
		least = 0.03 // a curve needs larger weights than a boundary does
	}
	return try("l2: "+run.RealValue(max(least, 10*p.L2)).String(), "More rows, fewer units, dropout or stopping earlier help, and so does a penalty.")
}

func (p *patient) weakerPenalty() string {
	var settings []string
	for _, name := range []string{"l1", "l2", "weight_decay"} {
		if x := run.Lookup(name).Get(&p.Settings).Real; x > 0 {
			settings = append(settings, name+": "+run.RealValue(run.Round(x/100, 2)).String())
		}
	}
	return strings.Join(settings, ", ")
}

// flatLately reports whether the cost fell in the first half of training, and hardly in the second.
func (p *patient) flatLately() bool {
	costs := p.column("cost")
	middle := costs[len(costs)/2]
	return middle-last(costs) < 0.1*(costs[0]-middle)
}

// leapt reports whether the first steps threw the weights far from where they started.
func (p *patient) leapt() bool {
	norms, steps := p.column("weight_norm"), p.result.History.Steps()
	early, _ := slices.BinarySearch(steps, 100)
	return norms[min(early, len(norms)-1)] > 10+3*norms[0]
}

// cure is the advice for a network that has not learnt, from the likeliest cause.
func (p *patient) cure() Finding {
	gradients := p.column("grad_norm")
	counts := p.result.Counts[dataset.Train].True
	stopped := int(last(p.result.History.Steps())) < p.Iterations // by patience
	settled := stopped || last(gradients) < 0.05*slices.Max(gradients) || last(gradients) < 1e-6 || p.StepsPerEpoch() > 1 && p.flatLately()
	switch {
	case p.HasObjective() && settled:
		return Finding{Advice: words.Say("The gradient there is zero. Unless it is the minimum, start elsewhere or add noise.")}
	case p.HasObjective():
		return p.rateTimes(10, "The steps are short.")
	case p.explodes() || p.metric("saturated_init") > saturatedAtStart:
		return p.smallerStart()
	case p.vanishes():
		return p.strongerSignal()
	case len(p.Hidden) > 0 && p.result.Init.Norm() == 0:
		return p.randomStart("With all weights zero no gradient reaches them.")
	case p.leapt():
		return p.rateTimes(0.1, "The first steps were too long.")
	case p.skill(dataset.Train) > max(stuckAccuracy, p.guessed(dataset.Train)+0.1) || overfitting(p).Evidence != nil:
		return p.stifferNetwork()
	case p.WeightDecay > 0.1 || p.L2+p.L1 > 0.01*float64(p.Shape.Rows[dataset.Train]):
		return try(p.weakerPenalty(), "The penalty keeps the weights too small.")
	case settled && len(p.Hidden) == 0:
		return try("hidden: 16", "No straight line does better, and the inputs may say little about the label.")
	case settled && p.HiddenActivation() == kernel.Linear:
		return try("activation: tanh", "Linear layers can only draw a straight line.")
	case settled && p.Task() == run.Classification && !p.balanced() && slices.Max(counts) > 3*slices.Min(counts):
		return try("class_weight: balanced", "A rare class counts for little in the cost.")
	case stopped || settled && p.LearningRate*float64(p.Iterations) > 100:
		return try(fmt.Sprintf("hidden: %d, init: %s", 4*slices.Max(p.Hidden), p.balancedInit()), "The network may be too small, or the inputs say little about the label.")
	case p.LearningRate > 0 && (p.LearningRate < 0.2 && !p.UpdateRule().Adaptive() || p.LearningRate < 0.002):
		return p.rateTimes(10, "The steps are short.")
	case p.LearningRate == 0:
		return try("learning_rate: 0.01", "")
	}
	if p.Epochs > 0 {
		return try(fmt.Sprint("epochs: ", 10*p.Epochs), "It has not had long.")
	}
	return try(fmt.Sprint("iterations: ", min(10*p.Iterations, run.MaxIterations)), "It has not had long.")
}
