package figure

import (
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/canvas"
	"sweep/report/table"
)

// axisOptions are the options of one axis.
type axisOptions struct{ label, limits, log *manifest.Option }

var (
	horizontal = axisOptions{manifest.XLabel, manifest.XLim, manifest.LogX}
	vertical   = axisOptions{manifest.YLabel, manifest.YLim, manifest.LogY}
)

// axis fits an axis to an extent, and then lets the manifest have its way.
func (s *scene) axis(options axisOptions, a canvas.Axis, extent canvas.Extent, margin float64) canvas.Axis {
	a.Label = s.spec.Text(options.label, a.Label)
	limits := s.spec.Values(options.limits)
	if s.spec.Has(options.log) {
		a.Log = s.spec.Value(options.log).Int != 0
	} else if limits != nil {
		a.Log = a.Log && limits[0].Real > 0
	}
	if a.Log && a.Label != "" && !s.spec.Has(options.label) {
		a.Label += " (log scale)"
	}
	countsSteps := a.Whole && options == horizontal // a reader sees where such an axis starts and ends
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
	a.Cover(extent, margin)
	return a
}

// categories makes an axis of names.
func (s *scene) categories(options axisOptions, label string, names []string) canvas.Axis {
	a := canvas.Categories(s.spec.Text(options.label, label), names)
	if s.spec.Has(options.limits) {
		s.note("%s is ignored: the axis lists values, evenly spaced.", options.limits.Name)
	}
	return a
}

// spansDecades reports whether a linear axis would flatten most of what an extent holds.
func spansDecades(e canvas.Extent, typical float64) bool { return e.Min > 0 && e.Max > 10*typical }

// axisTitle is empty for cases, whose names speak for themselves.
func axisTitle(k run.Key) string {
	if k == run.CaseKey {
		return ""
	}
	return table.KeyTitle(k)
}

func slotNames(slots []table.Outcomes, k run.Key) (names []string) {
	for _, slot := range slots {
		name := table.ValueLabel(slot[0].Run, k)
		if k.Of(slot[0].Run).IsNumber() {
			name = minus(name)
		}
		names = append(names, name)
	}
	return names
}
