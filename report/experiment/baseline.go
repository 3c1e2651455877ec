package experiment

import (
	"context"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
)

// A testSummary is what a network's test score should be read beside.
type testSummary struct {
	baselineAnswer words.Phrase // the best answer that ignores the inputs: the commonest class, or the mean
	baselineScore  float64      // of always giving that answer
	rarest         *classCounts // nil unless the classes are imbalanced
}

// classCounts counts the test rows that are of one class, that are predicted to be, and that are both.
type classCounts struct {
	name                       words.Phrase
	actual, predicted, correct float64
}

func (c *classCounts) recall() float64 { return c.correct / c.actual }
func (c *classCounts) f1() float64     { return 2 * c.correct / (c.actual + c.predicted) }

// summariseTest returns nil for a run without a test set.
func (e *Experiment) summariseTest(ctx context.Context, r *run.Run) (*testSummary, error) {
	if r.Shape.Rows[dataset.Test] == 0 {
		return nil, nil
	}
	data, err := e.Batch.Data(r)
	if err != nil {
		return nil, err
	}
	summary := &testSummary{
		baselineAnswer: words.Say("the mean"),
		baselineScore:  r.Baseline(data, r.HeadlineScore(), dataset.Test),
	}
	if r.Task() != run.Classification {
		return summary, nil
	}
	counts := data.ClassCounts(dataset.Train)
	commonest := slices.Index(counts, slices.Max(counts))
	rarest := slices.Index(counts, slices.Min(counts))
	summary.baselineAnswer = display.ShortName(data.ClassName(commonest))

	result, err := e.Batch.Result(ctx, r)
	if err != nil {
		return nil, err
	}
	test := result.Counts[dataset.Test]
	if e.HasImbalancedClasses() && test.True[rarest] > 0 {
		summary.rarest = &classCounts{
			name:      display.ShortName(data.ClassName(rarest)),
			actual:    test.True[rarest],
			predicted: test.Predicted[rarest],
			correct:   test.Correct[rarest],
		}
	}
	return summary, nil
}

// HasImbalancedClasses reports whether the first run's data is a file in which one class
// has at least 1.5 times the training rows of another.
func (e *Experiment) HasImbalancedClasses() bool {
	const leastDifference = 20 // in a small file, the random split alone can make a smaller one
	first := e.Outcomes[0]
	if !first.ReadsDataFile() || first.Task() != run.Classification {
		return false
	}
	data, err := e.Batch.Data(first.Run)
	if err != nil {
		return false
	}
	counts := data.ClassCounts(dataset.Train)
	most, fewest := slices.Max(counts), slices.Min(counts)
	return 2*most >= 3*fewest && most-fewest >= leastDifference
}
