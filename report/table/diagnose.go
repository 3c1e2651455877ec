package table

import (
	"context"
	"fmt"
	"math"

	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/core/run"
)

// A Diagnosis explains in plain words what went wrong with a configuration.
type Diagnosis struct {
	Name, Evidence, Advice string
	// Repeats is how many of the Examined show it. The evidence is from the first.
	Repeats, Examined int
}

// A symptom returns its evidence and what to try, or "" if a run does not show it.
type symptom struct {
	name    string
	examine func(r *run.Run, result *run.Result) (evidence, advice string)
}

var symptoms = []symptom{
	{"diverged", diverged},
	{"wrong gradient", wrongGradient},
	{"unstable", finished(unstable)},
	{"stuck at the start", finished(stuck)},
	{"symmetric", finished(symmetric)},
	{"saturated", finished(saturated)},
	{"dead units", finished(dead)},
	{"oscillating", finished(oscillating)},
	{"overfitting", finished(overfitting)},
}

// maxExamined bounds the histories read for one configuration.
const maxExamined = 50

// Diagnose examines a configuration's repeats. A healthy one gets nothing.
func (e *Experiment) Diagnose(ctx context.Context, repeats Outcomes) (found []Diagnosis, err error) {
	repeats = Evenly(repeats, maxExamined)
	all := make([]Diagnosis, len(symptoms))
	for _, o := range repeats {
		result, err := e.Batch.Result(ctx, o.Run)
		if err != nil {
			return nil, err
		}
		for i, s := range symptoms {
			evidence, advice := s.examine(o.Run, result)
			if evidence == "" {
				continue
			}
			if all[i].Repeats == 0 {
				all[i] = Diagnosis{s.name, evidence, advice, 0, len(repeats)}
			}
			all[i].Repeats++
		}
	}
	for _, d := range all {
		if d.Repeats > 0 {
			found = append(found, d)
		}
	}
	return found, nil
}

func finished(examine func(*run.Run, *run.Result) (string, string)) func(*run.Run, *run.Result) (string, string) {
	return func(r *run.Run, result *run.Result) (evidence, advice string) {
		if result.Diverged() {
			return "", ""
		}
		return examine(r, result)
	}
}

func lowerRate(r *run.Run, by float64) string {
	return fmt.Sprintf("Try a smaller learning rate, such as %.2g.", r.LearningRate/by)
}

func diverged(r *run.Run, result *run.Result) (evidence, advice string) {
	switch {
	case !result.Diverged():
		return "", ""
	case len(result.History) == 0:
		return "Training diverged at step 0: the first forward pass overflows.", "Start from smaller weights, or set standardize: true."
	}
	return fmt.Sprintf("Training diverged at step %s: the weights grew to a norm of %s, and then a number overflowed.",
		diag.Grouped(int(result.DivergedAt)), Significant(result.Final.Norm(), 2)), lowerRate(r, 10)
}

func wrongGradient(r *run.Run, result *run.Result) (evidence, advice string) {
	if len(result.GradErrors) == 0 || !(result.GradErrors[0] >= 1e-3) {
		return "", ""
	}
	advice = "Rounding can do this where the gradient is nearly zero: check at an init_scale near 1."
	if r.BackpropBug != "none" {
		advice = "This is the bug " + r.BackpropBug + " at work. The errors of the single parameters show which layers it reaches."
	}
	return "Backpropagation and finite differences disagree, with a relative error of " + Significant(result.GradErrors[0], 2) + ".", advice
}

func unstable(r *run.Run, result *run.Result) (evidence, advice string) {
	if result.Status() != "unstable" {
		return "", ""
	}
	return fmt.Sprintf("The cost rose from %s to %s: the steps overshoot.", Significant(result.FirstCost, 3), Significant(result.Last.Cost, 3)), lowerRate(r, 10)
}

func stuck(r *run.Run, result *run.Result) (evidence, advice string) {
	if r.Iterations == 0 || result.Status() != "ok" || result.Last.Cost < 0.99*result.FirstCost || result.Last.TrainAcc > 0.8 {
		return "", ""
	}
	switch {
	case len(r.Hidden) == 0:
		advice = "No straight line may do better here: add a hidden layer or features. Otherwise raise the learning rate."
	case result.Init.Norm() == 0:
		advice = "With all weights zero no gradient reaches them. Use init: random."
	case result.DeadUnits > 0 && result.Last.WeightNorm > 100*result.Init.Norm():
		advice = lowerRate(r, 10)
	case len(r.Hidden) > 1 && r.Init == "random":
		advice = "Small weights shrink the signal in every layer. Try init: he or xavier."
	default:
		advice = "Try a larger learning rate, or more iterations."
	}
	return fmt.Sprintf("In %s the cost only went from %s to %s.", diag.Count(r.Iterations, "step"),
		Significant(result.FirstCost, 4), Significant(result.Last.Cost, 4)), advice
}

func symmetric(r *run.Run, result *run.Result) (evidence, advice string) {
	if result.DistinctUnits != 1 || r.Hidden[0] == 1 {
		return "", ""
	}
	return fmt.Sprintf("All %s units of the first layer have the same weights, so they act as one.", diag.Grouped(r.Hidden[0])),
		"Equal units get equal gradients. Use init: random."
}

// saturated is silent on a run that did well, since a confident network saturates as it learns.
func saturated(r *run.Run, result *run.Result) (evidence, advice string) {
	const flat = "%s of the hidden outputs are on the flat part of %s %s, where almost no gradient passes."
	switch {
	case result.SaturatedInit > 0.75:
		return fmt.Sprintf(flat, Percent(result.SaturatedInit, 0), r.Activation, "from the start"),
			"Start from smaller weights (init: xavier), or set standardize: true."
	case result.Saturated > 0.9 && result.Last.TrainAcc < r.TargetAcc:
		return fmt.Sprintf(flat, Percent(result.Saturated, 0), r.Activation, "at the end"), lowerRate(r, 10)
	}
	return "", ""
}

func dead(r *run.Run, result *run.Result) (evidence, advice string) {
	units := 0
	for _, n := range r.Hidden {
		units += n
	}
	if share := result.DeadUnits / float64(units); !(share > 0.5 || share >= 0.25 && result.Last.TrainAcc < r.TargetAcc) {
		return "", ""
	}
	advice = "Try a smaller learning rate, or leaky_relu."
	if result.Init.Norm() == 0 {
		advice = "They started at zero. Use init: he."
	}
	return fmt.Sprintf("ReLU units that are off for every sample, and get no gradient: %.0f of %s.", result.DeadUnits, diag.Grouped(units)), advice
}

// oscillating looks, in the second half of the run, for single steps that move the
// cost far more than the trend does. Mini-batches and dropout add honest noise.
func oscillating(r *run.Run, result *run.Result) (evidence, advice string) {
	late := result.History[len(result.History)/2:]
	if len(late) < 3 || result.Status() != "ok" {
		return "", ""
	}
	threshold := 0.03
	if r.Batch() < r.Shape.Rows[dataset.Train] || r.KeepProb < 1 {
		threshold = 0.25
	}
	first, last := late[0], late[len(late)-1]
	trend := math.Abs(first.Cost-last.Cost) / (last.Step - first.Step)
	jumps, total := 0, 0.0
	for _, record := range late {
		if jump := math.Abs(record.Cost - record.PreviousCost); jump > max(threshold*record.Cost, 3*trend, 0.005) {
			jumps, total = jumps+1, total+jump
		}
	}
	if 2*jumps < len(late) {
		return "", ""
	}
	return fmt.Sprintf("Late in training the cost still jumps by about %s in a single step.", Significant(total/float64(jumps), 2)), lowerRate(r, 3)
}

func overfitting(_ *run.Run, result *run.Result) (evidence, advice string) {
	best, last := result.History[0], result.Last
	for _, record := range result.History {
		if record.TestCost < best.TestCost {
			best = record
		}
	}
	if !(last.TrainAcc-last.TestAcc > 0.07 && last.TestCost > 1.2*best.TestCost) || result.Status() != "ok" {
		return "", ""
	}
	return fmt.Sprintf("Accuracy is %s on the training set but %s on the test set, whose cost rose from %s at step %s to %s.",
			Percent(last.TrainAcc, 1), Percent(last.TestAcc, 1), Significant(best.TestCost, 3), diag.Grouped(int(best.Step)), Significant(last.TestCost, 3)),
		"Try more samples, fewer units, l2 or keep_prob, or stop earlier."
}
