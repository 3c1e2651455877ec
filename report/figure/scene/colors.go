package scene

import (
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
)

// A Palette gives a run the pen of its values of some keys.
type Palette func(o experiment.Outcome) canvas.Pen

// Palette colours the values of the keys. They are counted over the whole experiment, so that a value has one colour
// in every figure. Each key starts where the one before left off, so that a colour has one meaning where there are
// enough. Three or more numbers go from dark to light instead.
//
// Without keys, a lone line keeps the colour that its configuration has among the others.
func (s *Scene) Palette(keys ...run.Key) Palette {
	if len(keys) == 0 {
		keys = s.Varying
	}
	groups := Ordered(s.AllRuns, keys...)
	if len(groups) > canvas.MaxSeries {
		groups = Ordered(s.Runs, keys...)
	}
	pen := s.Theme.SeriesPen
	first := 0
	if len(keys) == 1 {
		k := keys[0]
		for _, earlier := range s.Varying[:max(0, slices.Index(s.Varying, k))] {
			first += s.AllRuns.CountGroups(earlier)
		}
		if len(groups) > 2 && s.AllRuns.Numeric(k) && !k.MakesRepeats() {
			pen = s.Theme.OrderedPen
			first = 0
		}
	}
	if first+len(groups) > canvas.MaxSeries || s.Theme.Grey {
		first = 0
	}
	positions := make(map[string]int, len(groups))
	for i, group := range groups {
		positions[experiment.GroupKey(group[0].Run, keys)] = first + i
	}
	return func(o experiment.Outcome) canvas.Pen {
		return pen(positions[experiment.GroupKey(o.Run, keys)], first+len(groups))
	}
}

// ColorLegend names the colours of the runs that were drawn, and counts those that diverged. Without keys it is empty.
func (s *Scene) ColorLegend(drawn experiment.Outcomes, keys []run.Key) []canvas.LegendEntry {
	entries := s.PlainColorLegend(drawn, keys)
	groups := experiment.EvenlySpaced(Ordered(drawn, keys...), canvas.MaxSeries)
	for i := range entries {
		entries[i].Label += s.DivergedSuffix(groups[i])
	}
	return entries
}

// PlainColorLegend is [Scene.ColorLegend] without the counts.
func (s *Scene) PlainColorLegend(drawn experiment.Outcomes, keys []run.Key) []canvas.LegendEntry {
	if len(keys) == 0 {
		return nil
	}
	groups := Ordered(drawn, keys...)
	if len(groups) > canvas.MaxSeries {
		s.Note("The legend names %d of the %d colours.", canvas.MaxSeries, len(groups))
	}
	palette := s.Palette(keys...)
	var entries []canvas.LegendEntry
	for _, group := range experiment.EvenlySpaced(groups, canvas.MaxSeries) {
		entries = append(entries, canvas.LegendEntry{Label: s.Label(group[0], keys...), Pen: palette(group[0])})
	}
	return entries
}

// Entry makes an entry of the legend.
func (s *Scene) Entry(label words.English, pen canvas.Pen) canvas.LegendEntry {
	return canvas.LegendEntry{Label: s.Say(label), Pen: pen}
}

// CrossEntry is the legend's entry for the cross that marks divergence.
func (s *Scene) CrossEntry(label words.English) canvas.LegendEntry {
	return s.Entry(label, paint.CrossPen(s.Theme, canvas.Ink))
}
