package run

import (
	"math"

	"sweep/core/dataset"
	"sweep/core/nn"
)

// A Quantity is something that runs measure: at the end as a [Metric], or on the way as a [Column].
type Quantity struct {
	Name, Title, Doc string
	Unit             Unit
	Better           Direction
	// Family names an axis that it can share with its like: "accuracy" for train_acc and test_acc.
	Family string
	// Split is the set that it is measured on, if OfSplit.
	Split   dataset.Split
	OfSplit bool

	needs func(r *Run) string
}

// Lack says what a run would need to have the quantity, such as "a test set", or returns "".
func (q *Quantity) Lack(r *Run) string {
	switch {
	case q.OfSplit && r.Shape.Rows[q.Split] == 0:
		return "a " + q.Split.Title() + " set"
	case q.needs != nil:
		return q.needs(r)
	}
	return ""
}

// A Unit says how to write a quantity.
type Unit int

// The units.
const (
	Plain Unit = iota
	Share      // between 0 and 1, shown as a percentage
	Count
	Word // one of [Statuses]
)

// Value wraps a number of this unit.
func (u Unit) Value(x float64) Value {
	switch {
	case u == Word:
		return TextValue(Statuses[int(x)])
	case u == Count && x == math.Trunc(x) && !math.IsInf(x, 0):
		return WholeValue(int64(x))
	}
	return RealValue(x)
}

// A Direction says which values are better: multiplied by it, higher ones are.
type Direction float64

// The directions.
const (
	Lower   Direction = -1
	Neither Direction = 0
	Higher  Direction = 1
)

// A score is measured on every set, and gives the metrics train_NAME, test_NAME and so on.
type score struct {
	Quantity
	headline bool
	// recorded makes it a column of the history too.
	recorded func(s nn.Score) float64
}

var scores = []score{
	{
		Quantity: Quantity{Name: "cost", Family: "cost", Better: Lower, Doc: "The mean loss, with no penalty."},
		recorded: func(s nn.Score) float64 { return s.Cost },
	}, {
		Quantity: Quantity{Name: "acc", Family: "accuracy", Unit: Share, Better: Higher, Doc: "Share of the set classified correctly."},
		recorded: func(s nn.Score) float64 { return s.Accuracy }, headline: true,
	},
}

// on is the score's quantity for one set.
func (s *score) on(split dataset.Split) Quantity {
	q := s.Quantity
	q.Name, q.Title = split.String()+"_"+q.Name, split.Title()+" "+q.Family
	q.Split, q.OfSplit = split, true
	return q
}

// Scores lists what is measured on every set, under names that lack the set's.
func Scores() (list []Quantity) {
	for _, s := range scores {
		list = append(list, s.Quantity)
	}
	return list
}
