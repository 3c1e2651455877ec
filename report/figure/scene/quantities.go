package scene

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// CheckMeasured refuses a metric or a column of the history that no run has.
func CheckMeasured(f *manifest.Figure, o *manifest.Option, q *run.Quantity, runs []*run.Run) *diag.Error {
	if !slices.ContainsFunc(runs, q.AppliesTo) {
		return f.Errorf(o, "%s needs %s, and these runs have none", q.Name, q.MissingRequirement(runs[0]))
	}
	return nil
}

// IsGradientError reports whether a quantity comes from the gradient check.
func IsGradientError(q *run.Quantity) bool { return q.Family == run.GradErrorFamily }

// ComparedSplits lists the training set, and the held-out sets of the runs.
func ComparedSplits(runs ...experiment.Outcome) []dataset.Split {
	splits := []dataset.Split{dataset.Train}
	for _, o := range runs {
		if !slices.Contains(splits, o.EvaluationSplit()) {
			splits = append(splits, o.EvaluationSplit())
		}
	}
	slices.Sort(splits)
	return splits
}

// QuantityAxis is the axis that some quantities share, before it is fitted. It is named for their family, if any.
func (s *Scene) QuantityAxis(quantities ...*run.Quantity) canvas.Axis {
	a := canvas.Axis{Percent: true, Integer: true}
	family := quantities[0].Family
	for _, q := range quantities {
		a.Label = s.Locale.Join(", ", a.Label, q.DisplayName(s.Locale))
		a.Percent = a.Percent && q.Unit == run.Fraction
		a.Integer = a.Integer && q.Unit == run.Count
		if q.Family != family {
			family = ""
		}
	}
	if len(quantities) > 1 && family != "" {
		a.Label = s.Locale.DisplayNameOr(string(family), s.Say(family))
	}
	return a
}

// IsHeldOut reports whether a quantity is measured on the validation or the test set.
func IsHeldOut(q *run.Quantity) bool { return q.HasSplit && q.Split != dataset.Train }

// DecidesLogScale reports whether a quantity counts in making its axis logarithmic. A training error that falls
// to nothing does not count beside a held-out one, which it would flatten.
func DecidesLogScale(q *run.Quantity, all []*run.Quantity) bool {
	return IsHeldOut(q) || !slices.ContainsFunc(all, IsHeldOut)
}

// NoteQuantities says which runs lack one of the quantities, and where two costs cannot be compared.
func (s *Scene) NoteQuantities(quantities ...*run.Quantity) {
	if slices.ContainsFunc(quantities, (*run.Quantity).DescribesPositive) {
		if note := experiment.PositiveClassNote(s.Locale, s.batch, s.Runs); note != "" {
			s.Note("%s", note)
		}
	}
	var penalisedCost, heldOutCost bool
	for _, q := range quantities {
		lacking := slices.IndexFunc(s.Runs, func(o experiment.Outcome) bool { return !q.AppliesTo(o.Run) })
		if lacking >= 0 && !IsGradientError(q) {
			s.Note("Runs without %s have no %s.", q.MissingRequirement(s.Runs[lacking].Run), q.DisplayName(s.Locale))
		}
		if q.Family == run.Cost.Family {
			penalisedCost = penalisedCost || !q.HasSplit
			heldOutCost = heldOutCost || IsHeldOut(q)
		}
	}
	if penalties := Penalties(s.Runs); penalisedCost && heldOutCost && penalties != nil {
		s.Note("The cost includes the %s penalty and the held-out cost does not; train_cost is the one to compare.",
			s.Locale.Join(" and ", penalties...))
	}
}

// Penalties names those that any of the runs has: "L1" and "L2".
func Penalties(runs experiment.Outcomes) []string {
	var names []string
	if slices.ContainsFunc(runs, func(o experiment.Outcome) bool { return o.L1 > 0 }) {
		names = append(names, "L1")
	}
	if slices.ContainsFunc(runs, func(o experiment.Outcome) bool { return o.L2 > 0 }) {
		names = append(names, "L2")
	}
	return names
}

// MostClasses is the largest number of classes that any of the figure's runs has.
func (in Input) MostClasses() int {
	most := 0
	for _, o := range in.Runs {
		most = max(most, o.Shape.Classes)
	}
	return most
}
