package experiment

import (
	"context"
	"slices"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/display"
)

// A testSummary is what a network's test score should be read beside.
type testSummary struct {
	baselineAnswer words.Phrase // the best answer that ignores the inputs: the commonest class, or the mean
	baselineScore  float64      // of always giving that answer
	rarest         *classScores // nil unless the classes are imbalanced
	// positive is nil if that class is the rarest, or if nothing calls for it: no imbalance, setting or criterion.
	positive *classScores
}

// classScores say how well the test rows of one class are found.
type classScores struct {
	name        words.Phrase
	rows, found int
	recall, f1  float64
}

// newClassScores returns nil for a class that has no rows.
func newClassScores(data *dataset.Data, counts nn.ConfusionCounts, class int) *classScores {
	if counts.True[class] == 0 {
		return nil
	}
	return &classScores{
		name:   display.ShortName(data.ClassName(class)),
		rows:   int(counts.True[class]),
		found:  int(counts.Correct[class]),
		recall: run.Recall.OfClass(counts, class),
		f1:     run.F1.OfClass(counts, class),
	}
}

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
	isImbalanced := e.HasImbalancedClasses()
	if isImbalanced {
		summary.rarest = newClassScores(data, test, rarest)
	}
	positive := r.Shape.Positive()
	isAskedFor := r.Given(run.PositiveSetting) || r.Given(run.ThresholdSetting) || e.Select != nil && e.Select.DescribesPositive()
	if r.Shape.Classes == 2 && (isImbalanced && positive != rarest || !isImbalanced && isAskedFor) {
		summary.positive = newClassScores(data, test, positive)
	}
	return summary, nil
}

// positiveClass returns the name of a run's positive class, or nil unless it has two classes.
func positiveClass(b *batch.Batch, r *run.Run) words.Phrase {
	if r.Shape.Classes != 2 {
		return nil
	}
	if r.Table == nil {
		return dataset.NumberedClass(r.Shape.Positive())
	}
	data, err := b.Data(r)
	if err != nil {
		return nil // its runs have failed with that error
	}
	return display.ShortName(data.ClassName(r.Shape.Positive()))
}

// PositiveClassNote names the classes that precision, recall and F1 describe. It is "" if no run has two classes.
func (e *Experiment) PositiveClassNote(locale words.Locale) string {
	return PositiveClassNote(locale, e.Batch, e.Outcomes)
}

// PositiveClassNote is [Experiment.PositiveClassNote] for some runs of a batch.
func PositiveClassNote(locale words.Locale, b *batch.Batch, runs Outcomes) string {
	// Each distinct label is looked up once, since that may build its dataset.
	type label struct {
		dataset, column   string
		classes, positive int
	}
	seen := map[label]bool{}
	var names []string
	for _, o := range runs {
		key := label{dataset: o.Dataset, column: o.Label, classes: o.Shape.Classes, positive: o.Shape.Positive()}
		if seen[key] {
			continue
		}
		seen[key] = true
		if class := positiveClass(b, o.Run); class != nil {
			if name := locale.Say(`"%s"`, class); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	switch len(names) {
	case 0:
		return ""
	case 1:
		return humanize.Printable(locale.Say("Precision, recall and F1 are of the positive class, %s.", names[0]))
	}
	return humanize.Printable(locale.Say("Precision, recall and F1 are of each run's positive class: %s.", locale.List(names, 5)))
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
