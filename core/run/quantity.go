package run

import (
	"math"
	"strings"

	"sweep/core/dataset"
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

	Tasks Task // that have it

	needs func(r *Run) string
}

// A Task is what a run does. Several are joined with |, and none stands for all.
type Task int

// The tasks.
const (
	Classification Task = 1 << iota
	Regression
	Descent // of an objective

	Fitting = Classification | Regression
)

// Task returns what the run does. For a file, that is known once its shape is.
func (s *Settings) Task() Task {
	switch {
	case s.Descends():
		return Descent
	case s.Shape.Features > 0 && s.Shape.Classes == 0:
		return Regression
	}
	return Classification
}

// Suits reports whether a run does one of the tasks.
func (t Task) Suits(r *Run) bool { return t == 0 || t&r.Task() != 0 }

// String says what a run needs to do one of the tasks.
func (t Task) String() string {
	var names []string
	for i, name := range []string{"a classifier", "a regression", "an `objective`"} {
		if t&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// Lack says what a run would need to have the quantity, such as "a test set", or returns "".
func (q *Quantity) Lack(r *Run) string {
	switch {
	case q.isOf(r):
		return ""
	case !q.Tasks.Suits(r):
		return q.Tasks.String()
	case q.OfSplit && r.Shape.Rows[q.Split] == 0:
		return "a " + q.Split.Title() + " set"
	}
	return q.needs(r)
}

func (q *Quantity) isOf(r *Run) bool {
	return q.Tasks.Suits(r) && (!q.OfSplit || r.Shape.Rows[q.Split] > 0) && (q.needs == nil || q.needs(r) == "")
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
