package run

import (
	"math"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/words"
)

// A Score is measured on every set, and gives the metrics train_NAME, val_NAME and test_NAME.
// unit is what a difference of 1 in a scaled target stands for.
type Score struct {
	Quantity
	headline, ofRareClasses bool
	// It has one of these. A recorded score is a column of the history too.
	recorded func(s nn.Score, unit float64) float64
	final    func(p *nn.Predictions, t nn.ConfusionCounts, unit float64) float64
}

func ofClasses(name string, family words.English, doc string) Quantity {
	return Quantity{Name: name, Family: family, Doc: doc, Unit: Fraction, Better: Higher, Tasks: Classification}
}

func ofQuantity(name string, family words.English, better Direction, doc string) Quantity {
	return Quantity{Name: name, Family: family, Doc: doc, Better: better, Tasks: Regression}
}

var scores = []*Score{
	{
		Quantity: Quantity{Name: "cost", Family: "cost", Better: Lower, Tasks: NetworkTasks, Doc: "The mean loss, with no penalty. A standardised target gives it in scaled units."},
		recorded: func(s nn.Score, _ float64) float64 { return s.Cost },
	}, {
		Quantity: ofClasses("acc", "accuracy", "Share of the set classified correctly."),
		recorded: func(s nn.Score, _ float64) float64 { return s.Accuracy }, headline: true,
	}, {
		Quantity: ofClasses("precision", "precision", "Share of the rows given a class that have it. Of the second class where there are two; else the mean over classes, as are the next three."),
		final:    overClasses(func(right, _, predicted float64) float64 { return right / max(1, predicted) }),
	}, {
		Quantity: ofClasses("recall", "recall", "Share of the rows of a class that are given it."),
		final:    overClasses(func(right, rows, _ float64) float64 { return right / max(1, rows) }), ofRareClasses: true,
	}, {
		Quantity: ofClasses("f1", "F1", "The harmonic mean of precision and recall."),
		final:    overClasses(func(right, rows, predicted float64) float64 { return 2 * right / max(1, rows+predicted) }), ofRareClasses: true,
	}, {
		Quantity: ofClasses("auc", "AUC", "The area under the ROC curve of a class against the rest."),
		final:    func(p *nn.Predictions, _ nn.ConfusionCounts, _ float64) float64 { return p.AUC() },
	}, {
		Quantity: ofQuantity("rmse", "RMSE", Lower, "The root of the mean squared error, in the data's own units."),
		recorded: func(s nn.Score, unit float64) float64 { return unit * math.Sqrt(2*s.Cost) }, headline: true,
	}, {
		Quantity: ofQuantity("mae", "MAE", Lower, "The mean absolute error, in the data's own units."),
		final: func(p *nn.Predictions, _ nn.ConfusionCounts, unit float64) float64 {
			return unit * p.MeanAbsoluteError()
		},
	}, {
		Quantity: ofQuantity("r2", "R²", Higher, "1 less the squared error over that of the set's own mean."),
		final:    func(p *nn.Predictions, _ nn.ConfusionCounts, _ float64) float64 { return p.R2() },
	},
}

// overClasses averages over the classes that occur or are predicted, as scikit-learn does.
func overClasses(of func(right, rows, predicted float64) float64) func(*nn.Predictions, nn.ConfusionCounts, float64) float64 {
	return func(_ *nn.Predictions, t nn.ConfusionCounts, _ float64) float64 {
		if len(t.True) == 2 {
			return of(t.Right[1], t.True[1], t.Predicted[1])
		}
		sum, classes := 0.0, 0.0
		for class, rows := range t.True {
			if rows+t.Predicted[class] > 0 {
				sum, classes = sum+of(t.Right[class], rows, t.Predicted[class]), classes+1
			}
		}
		return sum / classes
	}
}

// on is the score's quantity for one set.
func (s *Score) on(split dataset.Split) Quantity {
	q := s.Quantity
	q.Name, q.Title = split.String()+"_"+q.Name, titleOn(split, q.Family)
	q.Split, q.OfSplit = split, true
	return q
}

func titleOn(split dataset.Split, family words.English) words.Phrase {
	return words.Join(" ", words.Say(split.Title()), words.Say(family))
}

// Scores lists what is measured on every set, under names that lack the set's.
func Scores() (list []Quantity) {
	for _, s := range scores {
		list = append(list, s.Quantity)
	}
	return list
}

// On returns the metric that is the score on one split, such as val_acc.
func (s *Score) On(split dataset.Split) *Metric { return metricsByName[split.String()+"_"+s.Name] }

// Column returns the score's history on one split, or nil if the score is measured only at the end.
func (s *Score) Column(split dataset.Split) *Column {
	return ColumnNamed(split.String() + "_" + s.Name)
}

// HeadlineScore is the score that sums a run up: [Accuracy] or [RMSE]. It is nil for a run without data.
func (r *Run) HeadlineScore() *Score {
	for _, s := range scores {
		if s.headline && s.Tasks.AppliesTo(r) {
			return s
		}
	}
	return nil
}

// MainScore names the score that sums a run up, after the name of a set: "acc" or "rmse".
func (r *Run) MainScore() string {
	for _, s := range scores {
		if s.headline && s.Tasks.AppliesTo(r) {
			return s.Name
		}
	}
	return ""
}

// HeldOut is the set to compare runs on: for validation, or else for testing, or else for training.
func (r *Run) HeldOut() dataset.Split {
	for split := dataset.Train + 1; split < dataset.Splits; split++ {
		if r.Shape.Rows[split] > 0 {
			return split
		}
	}
	return dataset.Train
}
