package figure

import (
	"slices"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

// How many panels a figure has by default, and with rows and columns given.
const (
	maxPanels  = 24
	maxPerSide = 8
)

// A facet is the runs of one panel. A gap in the grid has none.
type facet struct {
	title       string
	row, column string // the two parts of the title, where both are settings
	runs        experiment.Outcomes
}

// A grid is facets, row by row. Zero columns leaves the tiling free.
type grid struct {
	facets  []facet
	columns int
}

func (s *scene) panelKeys() []run.Key { return s.spec.Keys(manifest.Rows, manifest.Columns) }

// facets splits the runs by `rows` and `columns`, and by any other keys, which fill the free direction.
func (s *scene) facets(others ...run.Key) grid {
	rows, columns := s.spec.Keys(manifest.Rows), s.spec.Keys(manifest.Columns)
	if crossed := s.crossed(others); rows == nil && columns == nil && crossed != nil {
		return s.arrange(s.dealPanels(crossed))
	}
	if columns == nil {
		return s.arrange(rows, others)
	}
	return s.arrange(append(rows, others...), columns)
}

// configurations gives each configuration a facet.
func (s *scene) configurations() grid {
	rest := s.Remaining(s.chosen, s.panelKeys()...)
	if s.panelKeys() == nil && rest == nil { // one configuration, which `where` may have picked
		return s.arrange(nil, s.Varying)
	}
	return s.facets(rest...)
}

func (s *scene) arrange(rowKeys, columnKeys []run.Key) (g grid) {
	keys := slices.Concat(rowKeys, columnKeys)
	if rowKeys == nil {
		for _, runs := range atMost(s, s.chosen.GroupBy(keys...), maxPanels, "panel") {
			g.facets = append(g.facets, facet{title: s.label(runs[0], keys), runs: runs})
		}
		if s.spec.Has(manifest.Columns) && len(g.facets) <= maxPerSide {
			g.columns = len(g.facets)
		}
		return g
	}
	rows, columns := ordered(s.chosen, rowKeys), ordered(s.chosen, columnKeys)
	across, down := maxPerSide, maxPerSide
	if s.panelKeys() == nil { // nobody asked for so many
		across = min(maxPerSide, len(columns), max(6, maxGrid/len(rows)))
		down = maxGrid / across
	}
	columns = atMost(s, columns, across, "column")
	g.columns = len(columns)
	for _, row := range atMost(s, rows, down, "row") {
		cells := map[string]experiment.Outcomes{}
		for _, runs := range row.GroupBy(columnKeys...) {
			cells[experiment.Identity(runs[0].Run, columnKeys)] = runs
		}
		for _, column := range columns {
			f := facet{runs: cells[experiment.Identity(column[0].Run, columnKeys)]}
			if f.runs != nil {
				f.title, f.row, f.column = s.label(f.runs[0], keys), s.label(f.runs[0], rowKeys), s.label(f.runs[0], columnKeys)
			}
			g.facets = append(g.facets, f)
		}
	}
	return g
}

// place makes a panel of each facet, of about that many inches across.
func (g grid) place(f *canvas.Figure, inches float64, panel func(f facet) *canvas.Panel) {
	f.Panels = make([]*canvas.Panel, len(g.facets))
	// A full grid names each row and each column once.
	full := !slices.ContainsFunc(g.facets, func(f facet) bool { return f.row == "" || f.column == "" })
	for i, facet := range g.facets {
		if facet.runs == nil {
			continue
		}
		p := panel(facet)
		f.Panels[i], p.Title = p, facet.title
		if full {
			p.Title = ""
			if i < g.columns {
				p.Title = facet.column
			}
			if (i+1)%g.columns == 0 {
				p.RowTitle = facet.row
			}
		}
	}
	if f.Columns = g.columns; f.Columns == 0 {
		f.Tile(len(f.Panels), inches)
	}
	f.SetColumnWidth(inches)
}

// plotShape sizes a figure of ordinary plots: one fills a slide's width, and several share it.
func plotShape(f *canvas.Figure) {
	switch {
	case len(f.Panels) == 1:
		f.Width, f.PanelAspect = 7, 0.68
	case f.Columns == 1:
		f.Width, f.PanelAspect = 8, 0.4
	default:
		f.PanelAspect = 0.8
	}
}

// representative picks the repeat of median cost, and names it where there was a choice.
func (s *scene) representative(runs experiment.Outcomes) (o experiment.Outcome, name string) {
	o = runs.MedianRepeat()
	if len(runs) == 1 {
		return o, ""
	}
	keys := slices.DeleteFunc(slices.Clone(s.Keys), func(k run.Key) bool { return !k.MakesRepeats() || !runs.Vary(k) })
	for _, k := range keys {
		name = s.locale.Join(", ", name, display.KeyTitle(s.locale, k)+" "+k.Of(o.Run).String())
	}
	s.note("Of %s, the one of median cost is drawn.", s.locale.Count(len(runs), "repeat"))
	return o, name + s.divergedNote(runs)
}

// ordered groups runs by the keys, with the numbers of a single key in order of size.
func ordered(runs experiment.Outcomes, keys []run.Key) []experiment.Outcomes {
	if len(keys) != 1 {
		return runs.GroupBy(keys...)
	}
	groups := runs.GroupSorted(keys[0])
	if keys[0] == manifest.KeyNamed("batch_size") && len(groups) > 0 && groups[0][0].BatchSize == 0 { // the full batch is the largest
		return append(groups[1:], groups[0])
	}
	return groups
}

func distinct[T comparable](items []T) (unique []T) {
	for _, item := range items {
		if !slices.Contains(unique, item) {
			unique = append(unique, item)
		}
	}
	return unique
}
