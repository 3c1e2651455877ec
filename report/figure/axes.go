package figure

import (
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

// axisOptions are the options of one axis.
type axisOptions struct {
	label, limits, log *manifest.Option
	key                string // of its marks
}

var (
	horizontal = axisOptions{manifest.XLabel, manifest.XLim, manifest.LogX, "x"}
	vertical   = axisOptions{manifest.YLabel, manifest.YLim, manifest.LogY, "y"}
	directions = [2]axisOptions{horizontal, vertical}
)

// axis fits an axis to an extent, and then lets the manifest have its way.
func (s *scene) axis(options axisOptions, a canvas.Axis, extent canvas.Extent, margin float64) canvas.Axis {
	a.Label = s.spec.Text(options.label, a.Label)
	s.guide(options, &a, &extent)
	limits := s.spec.Values(options.limits)
	if s.spec.Has(options.log) {
		a.Log = s.spec.Value(options.log).Int != 0
	} else if limits != nil {
		a.Log = a.Log && limits[0].Real > 0
	}
	if a.Log && a.Label != "" && !s.spec.Has(options.label) {
		a.Label = s.say("%s (log scale)", a.Label)
	}
	countsSteps := a.Integer && options == horizontal // a reader sees where such an axis starts and ends
	if limits != nil {
		a.Min, a.Max = limits[0].Real, limits[1].Real
		if (extent.Min < a.Min || extent.Max > a.Max) && !countsSteps {
			s.note("The axis limits leave out some values.")
		}
		return a
	}
	if a.Log && extent.Min <= 0 && extent.Max > 0 && !countsSteps {
		s.note("The logarithmic axis leaves out values of 0 and below.")
	}
	a.FitLimits(extent, margin)
	return a
}

// categories makes an axis of names. Limits choose a range of them, counted from 0.
func (s *scene) categories(options axisOptions, label string, names []string) canvas.Axis {
	a := canvas.Categories(s.spec.Text(options.label, label), names)
	if limits := s.spec.Values(options.limits); limits != nil {
		a.Min, a.Max = limits[0].Real-0.5, limits[1].Real+0.5
		if limits[0].Real > 0 || limits[1].Real < float64(len(names)-1) {
			s.note("The axis limits leave out some values.")
		}
	}
	return a
}

func (o axisOptions) logarithmic(f *manifest.Figure) bool { return f.Value(o.log).Int != 0 }

// needsNumbers reports whether the manifest asks for what an axis of names cannot give.
func (o axisOptions) needsNumbers(f *manifest.Figure) bool {
	return o.logarithmic(f) || len(f.MarksAt(o.key)) > 0
}

// toScale reports whether the manifest asks for a setting's numbers to be placed by size, not evenly.
func (s *scene) toScale(options axisOptions, k run.Key) bool {
	return s.chosen.Numeric(k) && (s.spec.Has(options.limits) || options.needsNumbers(s.spec))
}

// keyAxis is the axis of a setting that is placed to scale.
func (s *scene) keyAxis(k run.Key) canvas.Axis {
	return canvas.Axis{Label: display.KeyTitle(s.locale, k), Integer: k.Of(s.chosen[0].Run).Kind == run.Integer}
}

// suiting keeps the keys that an axis can show: for a logarithmic or a marked one, those that are numbers.
func (s *scene) suiting(options axisOptions, keys []run.Key) []run.Key {
	return slices.DeleteFunc(slices.Clone(keys), func(k run.Key) bool { return options.needsNumbers(s.spec) && !s.chosen.Numeric(k) })
}

// spareKeys stand on an axis when too little varies. The last two are always numbers.
var spareKeys = []run.Key{manifest.KeyNamed("hidden"), manifest.KeyNamed("learning_rate"), manifest.KeyNamed("l2")}

// refuseLog refuses what an axis of names cannot have: a logarithmic scale, or marks.
func (o axisOptions) refuseLog(f *manifest.Figure, names string) *diag.Error {
	if marks := f.MarksAt(o.key); len(marks) > 0 {
		return marks[0].Errorf("this axis lists %s, so it has no place for a number", names)
	}
	if !o.logarithmic(f) {
		return nil
	}
	return f.Errorf(o.log, "this axis lists %s, so it cannot be logarithmic", names).Hint("remove `%s`", o.log.Name)
}

// checkKey refuses a logarithmic axis for a setting whose values are not all numbers.
func (o axisOptions) checkKey(f *manifest.Figure, key *manifest.Option, runs []*run.Run) *diag.Error {
	if keys := f.Keys(key); keys != nil && slices.ContainsFunc(runs, func(r *run.Run) bool { return !keys[0].Of(r).IsNumber() }) {
		return o.refuseLog(f, "values of "+keys[0].Name()+" that are not numbers")
	}
	return nil
}

// spansDecades reports whether a linear axis would flatten most of what an extent holds.
func spansDecades(e canvas.Extent, typical float64) bool { return e.Min > 0 && e.Max > 10*typical }

// axisTitle is empty for cases, whose names speak for themselves.
func (s *scene) axisTitle(k run.Key) string {
	if k == run.CaseKey {
		return ""
	}
	return display.KeyTitle(s.locale, k)
}

func (s *scene) slotNames(slots []experiment.Outcomes, k run.Key) (names []string) {
	for _, slot := range slots {
		name := display.ValueLabel(s.locale, slot[0].Run, k)
		if k.Of(slot[0].Run).IsNumber() {
			name = minus(name)
		}
		names = append(names, name)
	}
	return names
}
