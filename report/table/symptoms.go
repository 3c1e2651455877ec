package table

import (
	"fmt"
	"math"
	"slices"

	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/core/run"
)

// The thresholds of the symptoms.
const (
	wrongError        = 1e-3
	explodingNorm     = 100.0
	vanishingNorm     = 1e-3
	stuckFall         = 0.01
	stuckAccuracy     = 0.8
	guessingMargin    = 0.01
	unlearntRecall    = 0.1
	saturatedAtStart  = 0.75
	saturatedAtEnd    = 0.9
	deadShare         = 0.5
	deadShareIfPoor   = 0.25
	zigzag            = 0.03
	zigzagIfNoisy     = 0.25
	overfittingGap    = 0.07
	overfittingRise   = 0.2
	repeatedTestShare = 0.05
)

func percent(share float64) string { return Percent(share, 1) }

// Symptoms defines every diagnosis, causes before their effects. The manual's list comes from it.
var Symptoms = []*Symptom{
	{
		Name: "wrong gradient", examine: wrongGradient, ofDiverged: true,
		When: fmt.Sprintf("The gradient check's error is %g or more", wrongError),
	}, {
		Name: "exploding gradients", examine: exploding, ofDiverged: true, hides: []string{"dead units", "saturated"},
		When: fmt.Sprintf("With two hidden layers or more, the first layer's gradient starts with a norm over %g, and training fails", explodingNorm),
	}, {
		Name: "vanishing gradients", examine: vanishing, hides: []string{"dead units"},
		When: fmt.Sprintf("With two hidden layers or more, the norm of the first layer's gradient stays under %g, and training fails", vanishingNorm),
	}, {
		Name: "diverged", examine: diverged, ofDiverged: true,
		When: "The run has that status",
	}, {
		Name: "unstable", examine: unstable,
		hides: []string{"stuck at the start", "one answer for every input", "no better than guessing", "a class is not learnt", "oscillating", "overfitting"},
		When:  "The run has that status",
	}, {
		Name: "stuck at the start", examine: stuck, hides: []string{"no better than guessing", "a class is not learnt"},
		When: "The cost fell by under " + percent(stuckFall) + ", and accuracy is at most " + percent(stuckAccuracy),
	}, {
		Name: "one answer for every input", examine: oneAnswer, hides: []string{"no better than guessing", "a class is not learnt"},
		When: "Every training row gets the same class",
	}, {
		Name: "no better than guessing", examine: guessing, hides: []string{"a class is not learnt"},
		When: "On the held-out rows, or else the training rows, always answering the commonest training class comes within " + percent(guessingMargin) + " of the network",
	}, {
		Name: "a class is not learnt", examine: unlearntClass,
		When: "Under " + percent(unlearntRecall) + " of a class's training rows are right, and it has ten or more",
	}, {
		Name: "symmetric", examine: symmetric,
		When: "All units of the first layer are equal",
	}, {
		Name: "saturated", examine: saturated,
		When: "Over " + percent(saturatedAtStart) + " of the outputs are at the start; or over " + percent(saturatedAtEnd) + " at the end, with `target_acc` missed",
	}, {
		Name: "dead units", examine: dead,
		When: "Over " + percent(deadShare) + " of the ReLUs are; or " + percent(deadShareIfPoor) + ", with `target_acc` missed",
	}, {
		Name: "oscillating", examine: oscillating,
		When: "In half of the late records one step moves the cost by over " + percent(zigzag) + " (" + percent(zigzagIfNoisy) + " with mini-batches or dropout), well above the trend",
	}, {
		Name: "overfitting", examine: overfitting,
		When: "Held-out accuracy is over " + percent(overfittingGap) + " below training accuracy, and the held-out cost is " + percent(overfittingRise) + " above its best",
	},
}

func diverged(p *patient) Finding {
	switch {
	case !p.result.Diverged():
		return Finding{}
	case p.result.History.Len() == 0:
		return p.smallerStart().because("Training diverged at step 0: the first forward pass overflows.")
	}
	return p.shorterSteps().because("Training diverged at step %s: the weights grew to a norm of %s, and then a number overflowed.",
		diag.Grouped(p.result.Step()), Significant(p.result.Final.Norm(), 2))
}

func wrongGradient(p *patient) Finding {
	relative := p.metric("grad_error")
	if !(relative >= wrongError) {
		return Finding{}
	}
	cure := try("init_scale: 1", "Rounding can do this where the gradient is nearly zero.")
	if p.BackpropBug != "none" {
		cure = try("backprop_bug: none", "This is the bug "+p.BackpropBug+" at work; the errors of the single parameters show which layers it reaches.")
	}
	return cure.because("Backpropagation and finite differences disagree, with a relative error of %s.", Significant(relative, 2))
}

// fails reports whether training came to nothing, or little.
func (p *patient) fails() bool {
	return p.result.Diverged() || p.metric("cost") > 0.9*p.column("cost")[0] || p.metric("train_acc") < p.guessed(dataset.Train)+0.1
}

func (p *patient) explodes() bool {
	return len(p.Hidden) > 1 && p.result.History.Len() > 0 && !(p.column("grad_norm_W1")[0] <= explodingNorm) && p.fails()
}

func exploding(p *patient) Finding {
	if !p.explodes() {
		return Finding{}
	}
	return p.smallerStart().because("The gradient that reaches the first of %d layers starts with a norm of %s.",
		len(p.Hidden)+1, Format(run.Plain, p.column("grad_norm_W1")[0]))
}

func (p *patient) vanishes() bool {
	return len(p.Hidden) > 1 && p.result.Step() > 0 && p.result.Init.Norm() > 0 && slices.Max(p.column("grad_norm_W1")) < vanishingNorm && p.fails()
}

func vanishing(p *patient) Finding {
	if !p.vanishes() {
		return Finding{}
	}
	return p.strongerSignal().because("The gradient that reaches the first of %d layers never has a norm above %s.",
		len(p.Hidden)+1, Significant(slices.Max(p.column("grad_norm_W1")), 2))
}

func unstable(p *patient) Finding {
	if !p.result.Unstable() {
		return Finding{}
	}
	costs, what := p.column("unclipped_cost"), "cost"
	if last(costs) != last(p.column("cost")) {
		what = "cost, without clipping,"
	}
	return p.shorterSteps().because("The %s rose from %s to %s: the steps overshoot.", what, Significant(costs[0], 3), Significant(last(costs), 3))
}

func last(values []float64) float64 { return values[len(values)-1] }

func stuck(p *patient) Finding {
	costs := p.column("unclipped_cost")
	if p.Iterations == 0 || last(costs) < costs[0]-stuckFall*math.Abs(costs[0]) || p.metric("train_acc") > stuckAccuracy {
		return Finding{}
	}
	return p.cure().because("In %s the cost only went from %s to %s.",
		diag.Count(int(last(p.result.History.Steps())), "step"), Significant(costs[0], 4), Significant(last(costs), 4))
}

// heldOut is the set to judge by: the first that the run has after the training set, or else that.
func (p *patient) heldOut() dataset.Split {
	for split := dataset.Train + 1; split < dataset.Splits; split++ {
		if p.Shape.Rows[split] > 0 {
			return split
		}
	}
	return dataset.Train
}

func (p *patient) commonest() int {
	counts := p.result.Tallies[dataset.Train].True
	return slices.Index(counts, slices.Max(counts))
}

// guessed is the accuracy on a set of always answering the commonest class of the training set.
func (p *patient) guessed(split dataset.Split) float64 {
	return p.result.Tallies[split].True[p.commonest()] / float64(p.Shape.Rows[split])
}

func (p *patient) className(class int) string {
	if p.ReadsData() && p.data() != nil {
		return diag.Shorten(p.data().Classes[class], 40)
	}
	return "class " + diag.Grouped(class)
}

func oneAnswer(p *patient) Finding {
	rows := p.Shape.Rows[dataset.Train]
	answer := slices.Index(p.result.Tallies[dataset.Train].Predicted, float64(rows))
	if answer < 0 || p.Iterations == 0 {
		return Finding{}
	}
	return p.cure().because("All %s get the same class, so the network is no better than always answering %s.", diag.Count(rows, "training row"), p.className(answer))
}

func guessing(p *patient) Finding {
	split := p.heldOut()
	accuracy := p.metric(split.String() + "_acc")
	if p.Iterations == 0 || accuracy > p.guessed(split)+guessingMargin {
		return Finding{}
	}
	return p.cure().because("It gets %s of the %s rows right, which is no better than always answering %s (%s).",
		percent(accuracy), split.Title(), p.className(p.commonest()), percent(p.guessed(split)))
}

func unlearntClass(p *patient) Finding {
	tallies := p.result.Tallies[dataset.Train]
	for class, rows := range tallies.True {
		if right := tallies.Right[class]; p.Iterations > 0 && rows >= 10 && right < unlearntRecall*rows {
			return p.cure().because("Of the %s of %s, it gets %s right.", diag.Count(int(rows), "training row"), p.className(class), diag.Grouped(int(right)))
		}
	}
	return Finding{}
}

func symmetric(p *patient) Finding {
	if p.metric("distinct_units") != 1 || p.Hidden[0] == 1 {
		return Finding{}
	}
	return p.randomStart("Equal units get equal gradients.").
		because("All %s units of the first layer have the same weights, so they act as one.", diag.Grouped(p.Hidden[0]))
}

func (p *patient) missesTarget() bool { return p.metric("train_acc") < p.TargetAcc }

// saturated is silent on a run that did well, since a confident network saturates as it learns.
func saturated(p *patient) Finding {
	const flat = "%s of the hidden outputs are on the flat part of %s %s, where almost no gradient passes."
	switch start, end := p.metric("saturated_init"), p.metric("saturated"); {
	case start > saturatedAtStart:
		return p.smallerStart().because(flat, Percent(start, 0), p.Activation, "from the start")
	case end > saturatedAtEnd && p.missesTarget():
		return p.shorterSteps().because(flat, Percent(end, 0), p.Activation, "at the end")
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
	return cure.because("ReLU units that are off for every sample, and get no gradient: %.0f of %s.", count, diag.Grouped(units))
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
	if p.Batch() < p.Shape.Rows[dataset.Train] || p.KeepProb < 1 {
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
	return p.rateTimes(1./3, "").because("Late in training the cost still jumps by about %s in a single step.", Significant(total/float64(jumps), 2))
}

func overfitting(p *patient) Finding {
	split := p.heldOut()
	costs := p.column(split.String() + "_cost")
	best := slices.Index(costs, slices.Min(costs))
	train, held, cost := p.metric("train_acc"), p.metric(split.String()+"_acc"), p.metric(split.String()+"_cost")
	if best < 0 || !(train-held > overfittingGap && cost > (1+overfittingRise)*costs[best]) {
		return Finding{}
	}
	return p.stifferNetwork().because("Accuracy is %s on the training set but %s on the %s set, whose cost rose from %s at step %s to %s.",
		percent(train), percent(held), split.Title(), Significant(costs[best], 3), diag.Grouped(int(p.result.History.Steps()[best])), Significant(cost, 3))
}
