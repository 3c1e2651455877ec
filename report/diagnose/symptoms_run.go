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

// Each function here checks a run for one of the [Symptoms], whose When says what it looks for.

func diverged(r *examinedRun) Explanation {
	switch {
	case !r.result.Diverged():
		return Explanation{}
	case r.result.History.Len() == 0:
		return r.adviseSmallerStart().withEvidence("Training diverged at step 0: the first cost overflows.")
	case !r.HasData():
		return r.adviseShorterSteps().withEvidence("Training diverged at step %s: the formula or its slope is no longer a finite number.",
			humanize.Int(r.result.Step()))
	}
	return r.adviseShorterSteps().withEvidence("Training diverged at step %s: the weights grew to a norm of %s, and then a number overflowed.",
		humanize.Int(r.result.Step()), display.Significant(r.result.Final.Norm(), 2))
}

func wrongGradient(r *examinedRun) Explanation {
	relative := r.metric(run.GradError)
	if math.IsNaN(relative) || relative < wrongGradientError {
		return Explanation{}
	}
	advice := suggest("init_scale: 1", "Rounding can do this where the gradient is nearly zero.")
	if r.BackpropBug != "none" {
		advice = suggest("backprop_bug: none",
			"This is the bug %s at work; the errors of the single parameters show which layers it reaches.", r.BackpropBug)
	}
	return advice.withEvidence("Backpropagation and finite differences disagree, with a relative error of %s.",
		display.Significant(relative, 2))
}

func exploding(r *examinedRun) Explanation {
	if !r.gradientsExplode() {
		return Explanation{}
	}
	return r.adviseSmallerStart().withEvidence("The gradient that reaches the first of %d layers starts with a norm of %s.",
		len(r.Hidden)+1, display.Significant(r.firstLayerGradients()[0], 4))
}

func vanishing(r *examinedRun) Explanation {
	if !r.gradientsVanish() {
		return Explanation{}
	}
	return r.adviseForVanishing().withEvidence("The gradient that reaches the first of %d layers never has a norm above %s.",
		len(r.Hidden)+1, display.Significant(slices.Max(r.firstLayerGradients()), 2))
}

func unstable(r *examinedRun) Explanation {
	if !r.result.Unstable() {
		return Explanation{}
	}
	costs := r.history(run.UnclippedCostColumn)
	what := words.Say("cost")
	if last(costs) != last(r.history(run.CostColumn)) {
		what = words.Say("cost, without clipping,")
	}
	return r.adviseShorterSteps().withEvidence("The %s rose from %s to %s: the steps overshoot.",
		what, display.Significant(costs[0], 3), display.Significant(last(costs), 3))
}

func stuck(r *examinedRun) Explanation {
	costs := r.history(run.UnclippedCostColumn)
	costFell := last(costs) < costs[0]-stuckFall*math.Abs(costs[0])
	if r.Iterations == 0 || costFell || r.score(dataset.Train) > stuckAccuracy {
		return Explanation{}
	}
	return r.adviseForPoorFit().withEvidence("In %s the cost only went from %s to %s.",
		words.Count(r.lastStep(), "step"), display.Significant(costs[0], 4), display.Significant(last(costs), 4))
}

func oneAnswer(r *examinedRun) Explanation {
	rows := r.Shape.Rows[dataset.Train]
	answer := slices.Index(r.result.Counts[dataset.Train].Predicted, float64(rows))
	if answer < 0 || r.Iterations == 0 {
		return Explanation{}
	}
	return r.adviseForPoorFit().withEvidence("All %s get the same class, so the network is no better than always answering %s.",
		words.Count(rows, "training row"), r.className(answer))
}

func guessing(r *examinedRun) Explanation {
	split := r.EvaluationSplit()
	score := r.score(split)
	switch {
	case r.Iterations == 0 || !(score <= r.baselineScore(split)+guessingMargin):
		return Explanation{}
	case r.Task() == run.Regression:
		return r.adviseForPoorFit().withEvidence("R² on the %s rows is %s, which is no better than always answering their mean.",
			split.Title(), display.Significant(score, 2))
	}
	if r.weighsClassesEqually() {
		return r.adviseForPoorFit().withEvidence("On average it gets %s of each class's %s rows right, which is no better than always answering %s (%s).",
			percent(score), split.Title(), r.className(r.commonestClass()), percent(r.baselineScore(split)))
	}
	return r.adviseForPoorFit().withEvidence("It gets %s of the %s rows right, which is no better than always answering %s (%s).",
		percent(score), split.Title(), r.className(r.commonestClass()), percent(r.baselineScore(split)))
}

func unlearntClass(r *examinedRun) Explanation {
	counts := r.result.Counts[dataset.Train]
	for class, rows := range counts.True {
		right := counts.Correct[class]
		if r.Iterations > 0 && rows >= 10 && right < unlearntRecall*rows {
			name := r.className(class)
			if r.ReadsDataFile() { // a generated class has the word in its name
				name = words.Say("the class %s", name)
			}
			return r.adviseForPoorFit().withEvidence("Of the %s of %s, it gets %s right.",
				words.Count(int(rows), "training row"), name, humanize.Int(int(right)))
		}
	}
	return Explanation{}
}

func symmetric(r *examinedRun) Explanation {
	if r.metric(run.DistinctUnits) != 1 || r.Hidden[0] == 1 {
		return Explanation{}
	}
	return r.adviseRandomInit("Equal units get equal gradients.").
		withEvidence("All %s units of the first layer have the same weights, so they act as one.", humanize.Int(r.Hidden[0]))
}

// saturated is silent on a run that did well, since a confident network saturates as it learns.
func saturated(r *examinedRun) Explanation {
	const flat = "%s of the hidden outputs are on the flat part of %s %s, where almost no gradient passes."
	start, end := r.metric(run.SaturatedInit), r.metric(run.Saturated)
	switch {
	case start > saturatedAtStart:
		return r.adviseSmallerStart().withEvidence(flat, display.Percent(start, 0), words.Name(r.Activation), words.Say("from the start"))
	case end > saturatedAtEnd && r.missesTarget():
		return r.adviseShorterSteps().withEvidence(flat, display.Percent(end, 0), words.Name(r.Activation), words.Say("at the end"))
	}
	return Explanation{}
}

func deadUnits(r *examinedRun) Explanation {
	units := 0
	for _, n := range r.Hidden {
		units += n
	}
	count := r.metric(run.DeadUnits)
	share := count / float64(units)
	tooMany := share > deadShare || share >= deadShareIfPoor && r.missesTarget()
	if !tooMany {
		return Explanation{}
	}
	advice := suggest("activation: leaky_relu", "A leak keeps a unit learning.")
	if r.result.Init.Norm() == 0 {
		advice = r.adviseRandomInit("They started at zero.")
	} else if r.weightsJumped() {
		advice = r.adviseShorterSteps()
	}
	return advice.withEvidence("ReLU units that are off for every sample, and get no gradient: %.0f of %s.",
		count, humanize.Int(units))
}

// oscillating looks, in the second half of the run, for single steps that move the
// cost far more than the trend does. Mini-batches and dropout add honest noise.
func oscillating(r *examinedRun) Explanation {
	half := r.result.History.Len() / 2
	steps := r.result.History.Steps()[half:]
	costs := r.history(run.CostColumn)[half:]
	previous := r.history(run.PreviousCostColumn)[half:]
	if len(steps) < 3 {
		return Explanation{}
	}
	threshold := oscillation
	if r.BatchLen() < r.Shape.Rows[dataset.Train] || r.KeepProb < 1 {
		threshold = oscillationIfNoisy
	}
	trend := math.Abs(costs[0]-last(costs)) / (last(steps) - steps[0])
	jumps := 0
	total := 0.0
	for i, cost := range costs {
		if jump := math.Abs(cost - previous[i]); jump > max(threshold*math.Abs(cost), 3*trend, 0.005) {
			jumps++
			total += jump
		}
	}
	if 2*jumps < len(steps) {
		return Explanation{}
	}
	return r.adviseScaledRate(1./3, "").withEvidence("Late in training the cost still jumps by about %s in a single step.",
		display.Significant(total/float64(jumps), 2))
}

func overfitting(r *examinedRun) Explanation {
	split := r.EvaluationSplit()
	costs := r.history(run.MeanLoss.Column(split))
	best := slices.Index(costs, slices.Min(costs))
	if best < 0 { // the costs have a NaN
		return Explanation{}
	}
	finalCost := r.metric(run.MeanLoss.On(split))
	hasGap := r.score(dataset.Train)-r.score(split) > overfittingGap
	costRose := finalCost > (1+overfittingRise)*costs[best]
	// R² also falls where the held-out targets merely vary less.
	similarRMSE := r.metric(run.RMSE.On(split)) <= (1+overfittingRise)*r.metric(run.RMSE.On(dataset.Train))
	if !hasGap || !costRose || similarRMSE {
		return Explanation{}
	}
	headline := r.HeadlineScore()
	format := func(split dataset.Split) string {
		return display.FormatDigits(words.Locale{}, headline.Unit, r.metric(headline.On(split)), 3)
	}
	bestStep := int(r.result.History.Steps()[best])
	return r.adviseRegularisation().withEvidence("The %s is %s on the training set but %s on the %s set, whose cost rose from %s at step %s to %s.",
		headline.Family, format(dataset.Train), format(split), split.Title(),
		display.Significant(costs[best], 3), humanize.Int(bestStep), display.Significant(finalCost, 3))
}
