package scene

import (
	"math"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
)

// A Direction is horizontal or vertical, with the options of that axis.
type Direction struct {
	Label, Limits, Log *manifest.Option
	markKey            string
}

// The directions.
var (
	Horizontal = Direction{Label: manifest.XLabel, Limits: manifest.XLim, Log: manifest.LogX, markKey: "x"}
	Vertical   = Direction{Label: manifest.YLabel, Limits: manifest.YLim, Log: manifest.LogY, markKey: "y"}
)

// NeedsNumbers reports whether the manifest asks for what an axis of names cannot have: a logarithmic scale, or marks.
func (d Direction) NeedsNumbers(f *manifest.Figure) bool {
	return f.Bool(d.Log) || len(f.MarksAt(d.markKey)) > 0
}

// CheckNames refuses a logarithmic scale, or marks, on an axis that lists some names.
func (d Direction) CheckNames(f *manifest.Figure, names string) *diag.Error {
	if marks := f.MarksAt(d.markKey); len(marks) > 0 {
		return marks[0].Errorf("this axis lists %s, so it has no place for a number", names)
	}
	if f.Bool(d.Log) {
		return f.Errorf(d.Log, "this axis lists %s, so it cannot be logarithmic", names).Hint("remove `%s`", d.Log.Name)
	}
	return nil
}

// CheckKey is [Direction.CheckNames] for the key that an option names, unless all its values are numbers.
func (d Direction) CheckKey(f *manifest.Figure, o *manifest.Option, runs []*run.Run) *diag.Error {
	for _, k := range f.Keys(o) {
		if !lists.All(runs, func(r *run.Run) bool { return k.Of(r).IsNumber() }) {
			return d.CheckNames(f, "values of "+k.Name()+" that are not numbers")
		}
	}
	return nil
}

// Axis fits an axis to an extent, with a margin as a share of its width, and applies the manifest's options.
func (s *Scene) Axis(d Direction, a canvas.Axis, extent canvas.Extent, margin float64) canvas.Axis {
	for _, m := range s.Spec.MarksAt(d.markKey) {
		a.Guides = append(a.Guides, canvas.Guide{Value: m.Value, Text: m.Text})
		a.Log = a.Log && m.Value > 0 // where the manifest asks for both, its reader has checked them
		a.Percent = a.Percent && m.Value >= 0 && m.Value <= 1
		a.Integer = a.Integer && m.Value == math.Trunc(m.Value)
		extent.Add(m.Value)
	}

	low, high, limited := s.Spec.Pair(d.Limits)
	if s.Spec.Has(d.Log) {
		a.Log = s.Spec.Bool(d.Log)
	} else if limited && low <= 0 {
		a.Log = false
	}
	if a.Log && a.Label != "" {
		a.Label = s.Say("%s (log scale)", a.Label)
	}
	a.Label = s.Spec.Text(d.Label, a.Label)

	countsSteps := a.Integer && d == Horizontal // a reader sees where such an axis starts and ends
	if limited {
		a.Min, a.Max = low, high
		if (extent.Min < low || extent.Max > high) && !countsSteps {
			s.Note("The axis limits leave out some values.")
		}
		return a
	}
	if a.Log && extent != (canvas.Extent{}) && extent.Min <= 0 && !countsSteps {
		s.Note("The logarithmic axis leaves out values of 0 and below.")
	}
	a.FitLimits(extent, margin)
	return a
}

// NameAxis makes an axis of names. The manifest's limits choose a range of them, counted from 0.
func (s *Scene) NameAxis(d Direction, label string, names []string) canvas.Axis {
	a := canvas.Categories(s.Spec.Text(d.Label, label), names)
	if low, high, limited := s.Spec.Pair(d.Limits); limited {
		a.Min, a.Max = low-0.5, high+0.5
		if low > 0 || high < float64(len(names)-1) {
			s.Note("The axis limits leave out some values.")
		}
	}
	return a
}

// RequireGuides gives up a figure that has no axis for one of the manifest's marks. Its kind should have refused that.
func (s *Scene) RequireGuides(f *canvas.Figure) {
	guided := map[Direction]bool{}
	for _, p := range f.Panels {
		if p != nil {
			guided[Horizontal] = guided[Horizontal] || p.X.Guides != nil
			guided[Vertical] = guided[Vertical] || p.Y.Guides != nil
		}
	}
	for _, d := range []Direction{Horizontal, Vertical} {
		if marks := s.Spec.MarksAt(d.markKey); len(marks) > 0 && !guided[d] {
			Abort(marks[0].Errorf("the figure has no %s axis of numbers for this mark", d.markKey))
		}
	}
}

// SpansDecades reports whether an extent is positive and reaches over ten times a typical value.
// A linear axis would then flatten most of it.
func SpansDecades(e canvas.Extent, typical float64) bool { return e.Min > 0 && e.Max > 10*typical }

// Widen stretches an axis about its middle.
func Widen(a *canvas.Axis, factor float64) {
	middle := a.Min/2 + a.Max/2
	half := (a.Max - a.Min) / 2 * factor
	a.Min, a.Max = middle-half, middle+half
}

// EqualiseUnits widens the axes that have no limits until a unit is as long on both. Only then does a gradient
// cross the contours at right angles, and a ravine look narrow. It returns the panel's height over its width.
func (s *Scene) EqualiseUnits(x, y *canvas.Axis) (aspect float64) {
	const usual = 0.8
	ratio := (y.Max - y.Min) / (x.Max - x.Min)
	switch {
	case ratio > usual && !s.Spec.Has(manifest.XLim) && kernel.Finite(ratio):
		Widen(x, ratio/usual)
	case ratio <= usual && !s.Spec.Has(manifest.YLim) && kernel.Finite(1/ratio):
		Widen(y, usual/ratio)
	case ratio > 0.2 && ratio < 2.5:
		return ratio
	default:
		s.Note("The axes have different scales, which distorts angles.")
	}
	return usual
}
