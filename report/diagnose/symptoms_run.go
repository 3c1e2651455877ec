package diagnose

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/display"
)

// Each function here checks a run for one of the [Symptoms], whose When says what it looks for.

// observed returns the evidence for a symptom, with no advice yet.
func observed(format words.English, arguments ...any) Explanation {
	return Explanation{Evidence: words.Say(format, arguments...)}
}

func diverged(r *examinedRun) Explanation {
	step := humanize.Int(r.result.Step())
	switch {
	case !r.result.Diverged():
		return Explanation{}
	case r.result.History.Len() == 0:
		return observed("Training diverged at step 0: the first cost is not a finite %s.", r.NumberType())
	case !r.HasData():
		return observed("Training diverged at step %s: the formula or its slope is no longer a finite number.", step)
	}
	return observed("Training diverged at step %s: the norm of the weights was %s, and then a number was no longer a finite %s.",
		step, display.Significant(r.result.Final.Norm(), 2), r.NumberType())
}

func wrongGradient(r *examinedRun) Explanation {
	relative := r.metric(run.GradError)
	if math.IsNaN(relative) || relative < wrongGradientError {
		return Explanation{}
	}
	return observed("Backpropagation and finite differences disagree, with a relative error of %s.",
		display.Significant(relative, 2))
}

func exploding(r *examinedRun) Explanation {
	if !r.gradientsExplode() {
		return Explanation{}
	}
	layers := len(r.Hidden) + 1
	norm := r.firstLayerGradients()[0]
	if !kernel.Finite(norm) {
		return observed("The gradient that reaches the first of %d layers is too large for a %s from the start.",
			layers, r.NumberType())
	}
	return observed("The gradient that reaches the first of %d layers starts with a norm of %s.",
		layers, display.Significant(norm, 4))
}

func vanishing(r *examinedRun) Explanation {
	if !r.gradientsVanish() {
		return Explanation{}
	}
	layers := len(r.Hidden) + 1
	norm := slices.Max(r.firstLayerGradients())
	if norm == 0 {
		return observed("The gradient that reaches the first of %d layers is 0 in %s at every record.", layers, r.NumberType())
	}
	return observed("The gradient that reaches the first of %d layers has a norm of at most %s at every record.",
		layers, display.Significant(norm, 2))
}

func unstable(r *examinedRun) Explanation {
	if !r.result.Unstable() {
		return Explanation{}
	}
	costs := r.history(run.UnclippedCostColumn)
	kept := slices.Index(r.result.History.Steps(), float64(r.result.Step())) // with `patience`, not the last record
	return observed("The %s rose from %s to %s.",
		r.unclippedCostName(kept), formatUnclipped(costs[0], 3), formatUnclipped(costs[kept], 3))
}

func stuck(r *examinedRun) Explanation {
	if r.Iterations == 0 || r.costFell() || r.score(dataset.Train) > stuckAccuracy {
		return Explanation{}
	}
	costs := r.history(run.UnclippedCostColumn)
	return observed("In %s the %s only went from %s to %s.", words.Count(r.lastStep(), "step"),
		r.unclippedCostName(len(costs)-1), formatUnclipped(costs[0], 4), formatUnclipped(last(costs), 4))
}

// formatUnclipped writes a cost without clipping. The history has the largest float64 where a logit overflowed,
// as it does at 3e38 in float32.
func formatUnclipped(cost float64, digits int) string {
	if cost == math.MaxFloat64 {
		return "∞"
	}
	return display.Significant(cost, digits)
}

// unclippedCostName names the cost without clipping. That is just the cost, if the first record and another are not clipped.
func (r *examinedRun) unclippedCostName(record int) words.Phrase {
	clipped := r.history(run.CostColumn)
	unclipped := r.history(run.UnclippedCostColumn)
	if clipped[0] == unclipped[0] && clipped[record] == unclipped[record] {
		return words.Say("cost")
	}
	return words.Say("cost, without clipping,")
}

func oneAnswer(r *examinedRun) Explanation {
	rows := r.Shape.Rows[dataset.Train]
	answer := slices.Index(r.result.Counts[dataset.Train].Predicted, float64(rows))
	if answer < 0 || r.Iterations == 0 {
		return Explanation{}
	}
	return observed("All %s get the same answer, %s.", words.Count(rows, "training row"), r.className(answer))
}

func guessing(r *examinedRun) Explanation {
	split := r.heldOut
	score := r.score(split)
	baseline := r.baselineScore(split)
	switch {
	case r.Iterations == 0 || !(score <= baseline+guessingMargin):
		return Explanation{}
	case r.Task() == run.Regression:
		return observed("R² on the %s rows is %s, against 0 for always answering their mean.",
			split.Title(), display.Significant(score, 2))
	case r.weighsClassesEqually():
		return observed("On average it gets %s of each class's %s rows right, against %s for always answering %s.",
			percent(score), split.Title(), percent(baseline), r.className(r.commonestClass()))
	}
	return observed("It gets %s of the %s rows right, against %s for always answering %s.",
		percent(score), split.Title(), percent(baseline), r.className(r.commonestClass()))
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
			return observed("Of the %s of %s, it gets %s right.",
				words.Count(int(rows), "training row"), name, humanize.Int(int(right)))
		}
	}
	return Explanation{}
}

func symmetric(r *examinedRun) Explanation {
	if r.metric(run.DistinctUnits) != 1 || r.Hidden[0] == 1 {
		return Explanation{}
	}
	return observed("All %s units of the first layer have the same weights, so they act as one.", humanize.Int(r.Hidden[0]))
}

// saturated is silent on a run that did well, since a confident network saturates as it learns.
func saturated(r *examinedRun) Explanation {
	const flat = "%s of the hidden outputs are on the flat part of %s %s, where its slope is under a hundredth of the peak."
	start, end := r.metric(run.SaturatedInit), r.metric(run.Saturated)
	switch {
	case start > saturatedAtStart:
		return observed(flat, display.Percent(start, 0), words.Name(r.Activation), words.Say("from the start"))
	case end > saturatedAtEnd && r.missesTarget():
		return observed(flat, display.Percent(end, 0), words.Name(r.Activation), words.Say("at the end"))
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
	return observed("ReLU units that are off for every training row: %s of %s.", humanize.Int(int(count)), humanize.Int(units))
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
	return observed("Late in training the cost still jumps by about %s in a single step.",
		display.Significant(total/float64(jumps), 2))
}

func overfitting(r *examinedRun) Explanation {
	split := r.heldOut
	costs := r.history(run.MeanLoss.Column(split))
	best := slices.Index(costs, slices.Min(costs))
	if best < 0 { // the costs have a NaN
		return Explanation{}
	}
	finalCost := r.metric(run.MeanLoss.On(split))
	hasGap := r.score(dataset.Train)-r.score(split) > overfittingGap
	costRose := finalCost > (1+overfittingRise)*costs[best]
	// R² also falls where the held-out targets merely vary less.
	similarRMSE := r.metric(run.RMSE.On(split)) <= overfittingRMSERatio*r.metric(run.RMSE.On(dataset.Train))
	if !hasGap || !costRose || similarRMSE {
		return Explanation{}
	}
	headline := r.HeadlineScore()
	format := func(split dataset.Split) string {
		return display.FormatDigits(words.Locale{}, headline.Unit, r.metric(headline.On(split)), 3)
	}
	bestStep := int(r.result.History.Steps()[best])
	return observed("The %s is %s on the training set but %s on the %s set, whose cost rose from %s at step %s to %s.",
		headline.Family, format(dataset.Train), format(split), split.Title(),
		display.Significant(costs[best], 3), humanize.Int(bestStep), display.Significant(finalCost, 3))
}
