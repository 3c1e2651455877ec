package compare

import (
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

// placesToScale reports whether the manifest asks for a setting's numbers to be placed by size, and not evenly.
func placesToScale(s *scene.Scene, d scene.Direction, k run.Key) bool {
	return s.Runs.Numeric(k) && (s.Spec.Has(d.Limits) || d.NeedsNumbers(s.Spec))
}

// numericKeyAxis is the axis of a setting that is placed to scale, before it is fitted.
func numericKeyAxis(s *scene.Scene, k run.Key) canvas.Axis {
	return canvas.Axis{Label: display.KeyTitle(s.Locale, k), Integer: k.Of(s.Runs[0].Run).Kind == run.Integer}
}

// slotAxis has an evenly placed slot for each group of runs, named by its value of the key.
func slotAxis(s *scene.Scene, d scene.Direction, k run.Key, slots []experiment.Outcomes) canvas.Axis {
	return s.NameAxis(d, slotAxisTitle(s, k), slotNames(s, k, slots))
}

// slotAxisTitle is empty for cases, whose names speak for themselves.
func slotAxisTitle(s *scene.Scene, k run.Key) string {
	if k == run.CaseKey {
		return ""
	}
	return display.KeyTitle(s.Locale, k)
}

func slotNames(s *scene.Scene, k run.Key, slots []experiment.Outcomes) []string {
	return lists.Map(slots, func(slot experiment.Outcomes) string {
		name := display.ValueLabel(s.Locale, slot[0].Run, k)
		if k.Of(slot[0].Run).IsNumber() {
			return scene.WithMinusSigns(name)
		}
		return name
	})
}
