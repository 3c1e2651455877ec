package diagnose

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/display"
)

func diverged(p *patient) Finding {
	switch {
	case !p.result.Diverged():
		return Finding{}
	case p.result.History.Len() == 0:
		return p.smallerStart().because("Training diverged at step 0: the first cost overflows.")
	case p.HasObjective():
		return p.shorterSteps().because("Training diverged at step %s: the formula or its slope is no longer a finite number.", humanize.Int(p.result.Step()))
	}
	return p.shorterSteps().because("Training diverged at step %s: the weights grew to a norm of %s, and then a number overflowed.",
		humanize.Int(p.result.Step()), display.Significant(p.result.Final.Norm(), 2))
}

func wrongGradient(p *patient) Finding {
	relative := p.metric("grad_error")
	if !(relative >= wrongError) {
		return Finding{}
	}
	cure := try("init_scale: 1", "Rounding can do this where the gradient is nearly zero.")
	if p.BackpropBug != "none" {
		cure = try("backprop_bug: none", "This is the bug %s at work; the errors of the single parameters show which layers it reaches.", p.BackpropBug)
	}
	return cure.because("Backpropagation and finite differences disagree, with a relative error of %s.", display.Significant(relative, 2))
}

// fails reports whether training came to nothing, or little.
func (p *patient) fails() bool {
	return p.result.Diverged() || p.metric("cost") > 0.9*p.column("cost")[0] || p.skill(dataset.Train) < p.guessed(dataset.Train)+0.1
}

func (p *patient) explodes() bool {
	return len(p.Hidden) > 1 && p.result.History.Len() > 0 && !(p.column("grad_norm_W1")[0] <= explodingNorm) && p.fails()
}

func exploding(p *patient) Finding {
	if !p.explodes() {
		return Finding{}
	}
	return p.smallerStart().because("The gradient that reaches the first of %d layers starts with a norm of %s.",
		len(p.Hidden)+1, display.Significant(p.column("grad_norm_W1")[0], 4))
}

func (p *patient) vanishes() bool {
	return len(p.Hidden) > 1 && p.result.Step() > 0 && p.result.Init.Norm() > 0 && slices.Max(p.column("grad_norm_W1")) < vanishingNorm && p.fails()
}

func vanishing(p *patient) Finding {
	if !p.vanishes() {
		return Finding{}
	}
	return p.strongerSignal().because("The gradient that reaches the first of %d layers never has a norm above %s.",
		len(p.Hidden)+1, display.Significant(slices.Max(p.column("grad_norm_W1")), 2))
}

func unstable(p *patient) Finding {
	if !p.result.Unstable() {
		return Finding{}
	}
	costs, what := p.column("unclipped_cost"), words.Say("cost")
	if last(costs) != last(p.column("cost")) {
		what = words.Say("cost, without clipping,")
	}
	return p.shorterSteps().because("The %s rose from %s to %s: the steps overshoot.", what, display.Significant(costs[0], 3), display.Significant(last(costs), 3))
}

func last(values []float64) float64 { return values[len(values)-1] }

func stuck(p *patient) Finding {
	costs := p.column("unclipped_cost")
	if p.Iterations == 0 || last(costs) < costs[0]-stuckFall*math.Abs(costs[0]) || p.skill(dataset.Train) > stuckAccuracy {
		return Finding{}
	}
	return p.cure().because("In %s the cost only went from %s to %s.",
		words.Count(int(last(p.result.History.Steps())), "step"), display.Significant(costs[0], 4), display.Significant(last(costs), 4))
}

// skill is the accuracy on a set, with the classes weighed as in training; or for a quantity R². It is NaN for an objective.
func (p *patient) skill(split dataset.Split) float64 {
	switch {
	case p.Task() == run.Regression:
		return p.metric(split.String() + "_r2")
	case p.balanced():
		return p.meanOverClasses(split, func(class int) float64 {
			return p.result.Counts[split].Correct[class] / p.result.Counts[split].True[class]
		})
	}
	return p.metric(split.String() + "_acc")
}

func (p *patient) balanced() bool {
	return p.Task() == run.Classification && p.ClassWeight == "balanced"
}

// meanOverClasses leaves out those that the set has no row of.
func (p *patient) meanOverClasses(split dataset.Split, of func(class int) float64) float64 {
	sum, classes := 0.0, 0.0
	for class, rows := range p.result.Counts[split].True {
		if rows > 0 {
			sum, classes = sum+of(class), classes+1
		}
	}
	return sum / classes
}

func (p *patient) commonest() int {
	counts := p.result.Counts[dataset.Train].True
	return slices.Index(counts, slices.Max(counts))
}

// guessed is the skill on a set of always answering the commonest class of the training set, or the mean.
func (p *patient) guessed(split dataset.Split) float64 {
	if p.Task() == run.Regression {
		return 0
	}
	if p.balanced() {
		return p.meanOverClasses(split, func(class int) float64 { return map[bool]float64{true: 1}[class == p.commonest()] })
	}
	return p.result.Counts[split].True[p.commonest()] / float64(p.Shape.Rows[split])
}

func (p *patient) className(class int) words.Phrase {
	if p.ReadsDataFile() && p.data() != nil {
		return display.ShortName(p.data().ClassName(class))
	}
	return dataset.NumberedClass(class)
}

func oneAnswer(p *patient) Finding {
	rows := p.Shape.Rows[dataset.Train]
	answer := slices.Index(p.result.Counts[dataset.Train].Predicted, float64(rows))
	if answer < 0 || p.Iterations == 0 {
		return Finding{}
	}
	return p.cure().because("All %s get the same class, so the network is no better than always answering %s.", words.Count(rows, "training row"), p.className(answer))
}

func guessing(p *patient) Finding {
	split := p.EvaluationSplit()
	skill := p.skill(split)
	switch {
	case p.Iterations == 0 || !(skill <= p.guessed(split)+guessingMargin):
		return Finding{}
	case p.Task() == run.Regression:
		return p.cure().because("R² on the %s rows is %s, which is no better than always answering their mean.", split.Title(), display.Significant(skill, 2))
	}
	if p.balanced() {
		return p.cure().because("On average it gets %s of each class's %s rows right, which is no better than always answering %s (%s).",
			percent(skill), split.Title(), p.className(p.commonest()), percent(p.guessed(split)))
	}
	return p.cure().because("It gets %s of the %s rows right, which is no better than always answering %s (%s).",
		percent(skill), split.Title(), p.className(p.commonest()), percent(p.guessed(split)))
}

func unlearntClass(p *patient) Finding {
	tallies := p.result.Counts[dataset.Train]
	for class, rows := range tallies.True {
		if right := tallies.Correct[class]; p.Iterations > 0 && rows >= 10 && right < unlearntRecall*rows {
			name := p.className(class)
			if p.ReadsDataFile() { // a generated class has the word in its name
				name = words.Say("the class %s", name)
			}
			return p.cure().because("Of the %s of %s, it gets %s right.", words.Count(int(rows), "training row"), name, humanize.Int(int(right)))
		}
	}
	return Finding{}
}

func symmetric(p *patient) Finding {
	if p.metric("distinct_units") != 1 || p.Hidden[0] == 1 {
		return Finding{}
	}
	return p.randomStart("Equal units get equal gradients.").
		because("All %s units of the first layer have the same weights, so they act as one.", humanize.Int(p.Hidden[0]))
}

func (p *patient) missesTarget() bool { return p.skill(dataset.Train) < p.TargetAcc }

// saturated is silent on a run that did well, since a confident network saturates as it learns.
func saturated(p *patient) Finding {
	const flat = "%s of the hidden outputs are on the flat part of %s %s, where almost no gradient passes."
	switch start, end := p.metric("saturated_init"), p.metric("saturated"); {
	case start > saturatedAtStart:
		return p.smallerStart().because(flat, display.Percent(start, 0), words.Name(p.Activation), words.Say("from the start"))
	case end > saturatedAtEnd && p.missesTarget():
		return p.shorterSteps().because(flat, display.Percent(end, 0), words.Name(p.Activation), words.Say("at the end"))
	}
	return Finding{}
}

func dead(p *patient) Finding {
	count, units := p.metric("dead_units"), 0
	for _, n := range p.Hidden {
		units += n
	}
	if share := count / float64(units); !(share > deadShare || share >= deadShareIfPoor && p.missesTarget()) {
		return Finding{}
	}
	cure := try("activation: leaky_relu", "A leak keeps a unit learning.")
	if p.result.Init.Norm() == 0 {
		cure = p.randomStart("They started at zero.")
	} else if p.leapt() {
		cure = p.shorterSteps()
	}
	return cure.because("ReLU units that are off for every sample, and get no gradient: %.0f of %s.", count, humanize.Int(units))
}

// oscillating looks, in the second half of the run, for single steps that move the
// cost far more than the trend does. Mini-batches and dropout add honest noise.
func oscillating(p *patient) Finding {
	half := p.result.History.Len() / 2
	steps, costs, previous := p.result.History.Steps()[half:], p.column("cost")[half:], p.column("previous_cost")[half:]
	if len(steps) < 3 {
		return Finding{}
	}
	threshold := zigzag
	if p.BatchLen() < p.Shape.Rows[dataset.Train] || p.KeepProb < 1 {
		threshold = zigzagIfNoisy
	}
	trend := math.Abs(costs[0]-last(costs)) / (last(steps) - steps[0])
	jumps, total := 0, 0.0
	for i, cost := range costs {
		if jump := math.Abs(cost - previous[i]); jump > max(threshold*math.Abs(cost), 3*trend, 0.005) {
			jumps, total = jumps+1, total+jump
		}
	}
	if 2*jumps < len(steps) {
		return Finding{}
	}
	return p.rateTimes(1./3, "").because("Late in training the cost still jumps by about %s in a single step.", display.Significant(total/float64(jumps), 2))
}

func overfitting(p *patient) Finding {
	split := p.EvaluationSplit()
	costs := p.column(split.String() + "_cost")
	best := slices.Index(costs, slices.Min(costs))
	train, held, cost := p.skill(dataset.Train), p.skill(split), p.metric(split.String()+"_cost")
	if best < 0 || !(train-held > overfittingGap && cost > (1+overfittingRise)*costs[best]) {
		return Finding{}
	}
	// R² also falls where the held-out targets merely vary less.
	if p.metric(split.String()+"_rmse") <= (1+overfittingRise)*p.metric("train_rmse") {
		return Finding{}
	}
	score := func(split dataset.Split) string {
		m := run.MustMetric(split.String() + "_" + p.MainScore())
		return display.FormatDigits(words.Locale{}, m.Unit, p.result.Get(m), 3)
	}
	return p.stifferNetwork().because("The %s is %s on the training set but %s on the %s set, whose cost rose from %s at step %s to %s.",
		run.MustMetric("train_"+p.MainScore()).Family, score(dataset.Train), score(split), split.Title(), display.Significant(costs[best], 3), humanize.Int(int(p.result.History.Steps()[best])), display.Significant(cost, 3))
}
