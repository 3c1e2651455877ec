package diagnose

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
)

// An examinedRun is a run with its full result, and the measurements that symptoms and advice ask of it.
type examinedRun struct {
	*run.Run
	result   *run.Result
	heldOut  dataset.Split // the rows to compare with the training rows; those themselves, if there are no others
	examiner *examiner
}

func (r *examinedRun) metric(m *run.Metric) float64    { return r.result.Get(m) }
func (r *examinedRun) history(c *run.Column) []float64 { return r.result.History.Of(c) }

// data returns the run's dataset, or nil if it cannot be loaded.
func (r *examinedRun) data() *dataset.Data { return r.examiner.loadData(r.Run) }

func last(values []float64) float64 { return values[len(values)-1] }

// lastStep is the step of the last record.
func (r *examinedRun) lastStep() int { return int(last(r.result.History.Steps())) }

// score is the accuracy on a set, or the mean recall if classes weigh equally; or R² for a regression.
// It is NaN for an objective.
func (r *examinedRun) score(split dataset.Split) float64 {
	switch {
	case r.Task() == run.Regression:
		return r.metric(run.R2.On(split))
	case r.weighsClassesEqually():
		return r.meanRecall(split)
	}
	return r.metric(run.Accuracy.On(split))
}

// meanRecall is the mean, over the classes, of the share of a class's rows that are right.
func (r *examinedRun) meanRecall(split dataset.Split) float64 {
	counts := r.result.Counts[split]
	return r.meanOverClasses(split, func(class int) float64 { return counts.Correct[class] / counts.True[class] })
}

// baselineScore is the accuracy of always answering the commonest class of the training set.
// For a regression it is the R² of answering the mean, which is 0.
func (r *examinedRun) baselineScore(split dataset.Split) float64 {
	if r.Task() == run.Regression {
		return 0
	}
	answer := r.commonestClass()
	if r.weighsClassesEqually() {
		return r.meanOverClasses(split, func(class int) float64 {
			if class == answer {
				return 1
			}
			return 0
		})
	}
	return r.result.Counts[split].True[answer] / float64(r.Shape.Rows[split])
}

// weighsClassesEqually reports whether to score a classifier by its mean recall. That is so if it gives up accuracy
// for a class on purpose, by `class_weight` or by `threshold`.
func (r *examinedRun) weighsClassesEqually() bool {
	movesThreshold := r.Threshold != run.DefaultThreshold && run.ThresholdSetting.AppliesTo(r.Run)
	return r.Task() == run.Classification && (r.ClassWeight == "balanced" || movesThreshold)
}

// meanOverClasses averages a value over the classes that have rows in a set.
func (r *examinedRun) meanOverClasses(split dataset.Split, value func(class int) float64) float64 {
	var sum, classes float64
	for class, rows := range r.result.Counts[split].True {
		if rows > 0 {
			sum += value(class)
			classes++
		}
	}
	return sum / classes
}

// commonestClass is the class with the most training rows.
func (r *examinedRun) commonestClass() int {
	counts := r.result.Counts[dataset.Train].True
	return slices.Index(counts, slices.Max(counts))
}

// hasRareClass reports whether one class has over three times the training rows of another.
func (r *examinedRun) hasRareClass() bool {
	counts := r.result.Counts[dataset.Train].True
	return slices.Max(counts) > 3*slices.Min(counts)
}

func (r *examinedRun) className(class int) words.Phrase {
	if r.ReadsDataFile() && r.data() != nil {
		return display.ShortName(r.data().ClassName(class))
	}
	return dataset.NumberedClass(class)
}

// missesTarget reports whether the training score is below `target_acc`.
func (r *examinedRun) missesTarget() bool { return r.score(dataset.Train) < r.TargetAcc }

// costFell reports whether a run that did not diverge has lowered its cost by more than [stuckFall] of it.
func (r *examinedRun) costFell() bool { return r.costFellBy(stuckFall) }

// costFellBy reports whether the cost fell by more than a share of it. It goes by the cost without clipping,
// since the clipping depends on the precision.
func (r *examinedRun) costFellBy(share float64) bool {
	costs := r.history(run.UnclippedCostColumn)
	return last(costs) < costs[0]-share*math.Abs(costs[0])
}

// trainingFailed reports whether the run diverged, hardly lowered its cost, or hardly beats the baseline.
func (r *examinedRun) trainingFailed() bool {
	return r.result.Diverged() || !r.costFellBy(0.1) || r.score(dataset.Train) < r.baselineScore(dataset.Train)+0.1
}

// startsTooLarge reports whether a network's first cost is not finite, or its first gradient is huge.
func (r *examinedRun) startsTooLarge() bool {
	return r.HasData() && (r.result.History.Len() == 0 || !(r.history(run.GradNormColumn)[0] <= explodingNorm))
}

// firstLayerGradients is the history of the norm of dW1.
func (r *examinedRun) firstLayerGradients() []float64 { return r.history(run.LayerColumn(1)) }

// gradientsExplode reports whether a deep network failed with a huge, or NaN, gradient at the start.
func (r *examinedRun) gradientsExplode() bool {
	if len(r.Hidden) < 2 || r.result.History.Len() == 0 {
		return false
	}
	return !(r.firstLayerGradients()[0] <= explodingNorm) && r.trainingFailed()
}

// gradientsVanish reports whether a deep network, which did not start at zero, failed with a tiny gradient throughout.
func (r *examinedRun) gradientsVanish() bool {
	if len(r.Hidden) < 2 || r.result.Step() == 0 || r.result.Init.Norm() == 0 {
		return false
	}
	return slices.Max(r.firstLayerGradients()) < vanishingNorm && r.trainingFailed()
}

// weightsJumped reports whether the first hundred steps threw the weights far from where they started.
func (r *examinedRun) weightsJumped() bool {
	norms := r.history(run.WeightNormColumn)
	early, _ := slices.BinarySearch(r.result.History.Steps(), 100)
	return norms[min(early, len(norms)-1)] > 10+3*norms[0]
}
