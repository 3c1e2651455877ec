package run

import (
	"math"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/words"
)

// A Quantity is something that runs measure: at the end as a [Metric], or on the way as a [Column].
type Quantity struct {
	Name, Doc string
	Title     words.Phrase
	Unit      Unit
	Better    Direction
	// Family names an axis that it can share with its like: "accuracy" for train_acc and test_acc.
	Family words.English
	// Split is the set that it is measured on, if OfSplit.
	Split   dataset.Split
	OfSplit bool

	Tasks Task // that have it

	needs func(r *Run) words.Phrase
}

// DisplayName is its title, unless it has been renamed.
func (q *Quantity) DisplayName(locale words.Locale) string {
	return locale.DisplayNameOr(q.Name, q.Title.In(locale))
}

// A Task is what a run does. Several are joined with |, and none stands for all.
type Task int

// The tasks.
const (
	Classification Task = 1 << iota
	Regression
	ObjectiveTask // of an objective

	NetworkTasks = Classification | Regression
)

// Task returns what the run does. For a file, that is known once its shape is.
func (s *Settings) Task() Task {
	switch {
	case s.HasObjective():
		return ObjectiveTask
	case s.Shape.Features > 0 && s.Shape.Classes == 0:
		return Regression
	}
	return Classification
}

// HasData reports whether the run trains a network on data. If not, it descends an objective.
func (s *Settings) HasData() bool { return s.Objective == "" }

// StopsEarly reports whether the run stops once its validation cost no longer falls.
func (s *Settings) StopsEarly() bool { return s.Patience > 0 && s.HasData() }

// AppliesTo reports whether a run does one of the tasks.
func (t Task) AppliesTo(r *Run) bool { return t == 0 || t&r.Task() != 0 }

// String says what a run needs to do one of the tasks.
func (t Task) String() string { return t.phrase().String() }

func (t Task) phrase() words.Phrase {
	var names []words.Phrase
	for i, name := range []words.English{"a classifier", "a regression", "an `objective`"} {
		if t&(1<<i) != 0 {
			names = append(names, words.Say(name))
		}
	}
	return words.Join(" or ", names...)
}

// MissingRequirement says what a run would need to have the quantity, such as "a test set", or returns nil.
func (q *Quantity) MissingRequirement(r *Run) words.Phrase {
	switch {
	case q.AppliesTo(r):
		return nil
	case !q.Tasks.AppliesTo(r):
		return q.Tasks.phrase()
	case q.OfSplit && r.Shape.Rows[q.Split] == 0:
		return words.Say("a %s set", q.Split.Title())
	}
	return q.needs(r)
}

// AppliesTo reports whether a run has the quantity.
func (q *Quantity) AppliesTo(r *Run) bool {
	return q.Tasks.AppliesTo(r) && (!q.OfSplit || r.Shape.Rows[q.Split] > 0) && (q.needs == nil || q.needs(r) == nil)
}

// sayUnless is nil where something holds, and otherwise says what is amiss.
func sayUnless(holds bool, format words.English, arguments ...any) words.Phrase {
	if holds {
		return nil
	}
	return words.Say(format, arguments...)
}

// A Unit says how to write a quantity.
type Unit int

// The units.
const (
	Plain    Unit = iota
	Fraction      // between 0 and 1, shown as a percentage
	Count
	Word // one of [Statuses]
)

// Value wraps a number of this unit.
func (u Unit) Value(x float64) Value {
	switch {
	case u == Word:
		return TextValue(Statuses[int(x)])
	case u == Count && x == math.Trunc(x) && !math.IsInf(x, 0):
		return IntValue(int64(x))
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
