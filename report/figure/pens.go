package figure

import (
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// pens gives each value of the keys its pen. They are counted over the whole
// experiment, so that a value has one colour in every figure, and each key starts
// where the one before left off, so that a colour has one meaning where there are enough.
// Three or more numbers go from dark to light instead.
func (s *scene) pens(keys []run.Key) func(o experiment.Outcome) canvas.Pen {
	all, first := s.Outcomes.GroupBy(keys...), 0
	if len(keys) == 1 {
		all = ordered(s.Outcomes, keys)
		for _, earlier := range s.Varying[:max(0, slices.Index(s.Varying, keys[0]))] {
			first += s.Outcomes.CountGroups(earlier)
		}
	}
	if len(all) > canvas.MaxSeries {
		all = ordered(s.chosen, keys)
	}
	if first+len(all) > canvas.MaxSeries || s.theme.Grey {
		first = 0
	}
	pen := s.theme.SeriesPen
	if len(keys) == 1 && len(all) > 2 && s.Outcomes.Numeric(keys[0]) && !keys[0].MakesRepeats() {
		pen, first = s.theme.OrderedPen, 0
	}
	position := make(map[string]int, len(all))
	for i, group := range all {
		position[experiment.Identity(group[0].Run, keys)] = first + i
	}
	return func(o experiment.Outcome) canvas.Pen {
		return pen(position[experiment.Identity(o.Run, keys)], first+len(all))
	}
}

func crossPen(theme canvas.Theme, like canvas.Pen) canvas.Pen {
	return canvas.Pen{Color: like.Color, Marker: canvas.Cross, Radius: 0.4 * theme.FontSize}
}

func (s *scene) divergedEntry() canvas.LegendEntry {
	return canvas.LegendEntry{Label: s.say("diverged"), Pen: crossPen(s.theme, canvas.Pen{Color: canvas.Ink})}
}

// coloring gives colours to the key of `color`, or else deals them, and returns the keys that are left for panels.
func (s *scene) coloring() (colorKeys, rest []run.Key) {
	colorKeys = s.spec.Keys(colorOption)
	rest = s.Remaining(s.chosen, slices.Concat(s.panelKeys(), colorKeys)...)
	if colorKeys == nil {
		return s.dealColors(rest)
	}
	return colorKeys, rest
}

// linePens is [scene.pens], but a lone line keeps the colour that it has among others.
func (s *scene) linePens(colorKeys []run.Key) func(experiment.Outcome) canvas.Pen {
	if colorKeys == nil {
		return s.pens(s.Remaining(s.Outcomes))
	}
	return s.pens(colorKeys)
}

func (s *scene) colorLegend(drawn experiment.Outcomes, colorKeys []run.Key) (entries []canvas.LegendEntry) {
	if colorKeys == nil {
		return nil
	}
	pen := s.pens(colorKeys)
	for _, group := range experiment.EvenlySpaced(ordered(drawn, colorKeys), canvas.MaxSeries) {
		entries = append(entries, canvas.LegendEntry{Label: s.label(group[0], colorKeys) + s.divergedNote(group), Pen: pen(group[0])})
	}
	return entries
}
