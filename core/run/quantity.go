package run

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/words"
)

// A Quantity describes something that runs measure: at the end as a [Metric], or during training as a [Column].
type Quantity struct {
	Name, Doc string
	Title     words.Phrase
	Unit      Unit
	Better    Direction
	// Family is the label of an axis that related quantities can share: "accuracy" for train_acc and test_acc.
	Family words.English
	// Split is the split that it is measured on, if OfSplit is true.
	Split    dataset.Split
	HasSplit bool
	// Tasks are those of the runs that have it.
	Tasks Task

	// missing, if set, says what else a run lacks to have the quantity, or returns nil.
	missing func(r *Run) words.Phrase
	// operands are the quantities in a formula.
	operands []*Quantity
}

// The families that code asks for.
const (
	costFamily      = "cost"
	gradNormFamily  = "norm of the gradient"
	GradErrorFamily = "relative error" // the errors of the gradient check
)

// DisplayName is the quantity's title in a locale, unless the locale renames it.
func (q *Quantity) DisplayName(locale words.Locale) string {
	return locale.DisplayNameOr(q.Name, q.Title.In(locale))
}

// UsesCost reports whether the quantity is a cost, or a formula with a cost in it.
func (q *Quantity) UsesCost() bool {
	return q.Family == costFamily || slices.ContainsFunc(q.operands, (*Quantity).UsesCost)
}

// AppliesTo reports whether a run has the quantity.
func (q *Quantity) AppliesTo(r *Run) bool {
	if !q.Tasks.AppliesTo(r) || q.lacksSplit(r) {
		return false
	}
	return q.missing == nil || q.missing(r) == nil
}

// MissingRequirement says what a run would need to have the quantity, such as "a test set", or returns nil.
func (q *Quantity) MissingRequirement(r *Run) words.Phrase {
	switch {
	case q.AppliesTo(r):
		return nil
	case !q.Tasks.AppliesTo(r):
		return q.Tasks.phrase()
	case q.lacksSplit(r):
		return words.Say("a %s set", q.Split.Title())
	}
	return q.missing(r)
}

// lacksSplit reports whether the quantity is measured on a split that a run does not have.
func (q *Quantity) lacksSplit(r *Run) bool { return q.HasSplit && r.Shape.Rows[q.Split] == 0 }

// A Unit says how a quantity is written.
type Unit int

// The units.
const (
	Plain    Unit = iota // any number
	Fraction             // between 0 and 1, shown as a percentage
	Count                // a whole number
	Word                 // an index in [Statuses], shown as that name
)

// Value converts a number of this unit to a [Value] of the kind that shows it.
func (u Unit) Value(x float64) Value {
	switch {
	case u == Word:
		return TextValue(Statuses[int(x)])
	case u == Count && x == math.Trunc(x) && !math.IsInf(x, 0):
		return IntValue(int64(x))
	}
	return RealValue(x)
}

// A Direction says whether higher or lower values are better. After multiplying by it, higher ones are.
type Direction float64

// The directions.
const (
	Lower   Direction = -1
	Neither Direction = 0
	Higher  Direction = 1
)
