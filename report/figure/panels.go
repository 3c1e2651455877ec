package figure

import (
	"slices"

	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/canvas"
	"sweep/report/table"
)

// How many panels a figure has by default, and with rows and columns given.
const (
	maxPanels  = 24
	maxPerSide = 8
)

// A facet is the runs of one panel. A gap in the grid has none.
type facet struct {
	title string
	runs  table.Outcomes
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
	switch {
	case rows == nil && columns == nil && len(others) == 2 && s.fillsGrid(others[0], others[1]):
		return s.arrange(others[:1], others[1:])
	case columns == nil:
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

// fillsGrid reports whether two keys make a full grid of a readable size.
func (s *scene) fillsGrid(a, b run.Key) bool {
	rows, columns := len(s.chosen.GroupBy(a)), len(s.chosen.GroupBy(b))
	return rows <= 4 && columns <= 6 && rows*columns == len(s.chosen.GroupBy(a, b))
}

func (s *scene) arrange(rowKeys, columnKeys []run.Key) (g grid) {
	keys := slices.Concat(rowKeys, columnKeys)
	if rowKeys == nil {
		for _, runs := range atMost(s, s.chosen.GroupBy(keys...), maxPanels, "panel") {
			g.facets = append(g.facets, facet{s.label(runs[0], keys), runs})
		}
		if s.spec.Has(manifest.Columns) && len(g.facets) <= maxPerSide {
			g.columns = len(g.facets)
		}
		return g
	}
	columns := atMost(s, ordered(s.chosen, columnKeys), maxPerSide, "column")
	g.columns = len(columns)
	for _, row := range atMost(s, s.chosen.GroupBy(rowKeys...), maxPerSide, "row") {
		cells := map[string]table.Outcomes{}
		for _, runs := range row.GroupBy(columnKeys...) {
			cells[table.Identity(runs[0].Run, columnKeys)] = runs
		}
		for _, column := range columns {
			f := facet{runs: cells[table.Identity(column[0].Run, columnKeys)]}
			if f.runs != nil {
				f.title = s.label(f.runs[0], keys)
			}
			g.facets = append(g.facets, f)
		}
	}
	return g
}

// place makes a panel of each facet, of about that many inches across.
func (g grid) place(f *canvas.Figure, inches float64, panel func(f facet) *canvas.Panel) {
	f.Panels = make([]*canvas.Panel, len(g.facets))
	for i, facet := range g.facets {
		if facet.runs != nil {
			f.Panels[i] = panel(facet)
			f.Panels[i].Title = facet.title
		}
	}
	if f.Columns = g.columns; f.Columns == 0 {
		f.Tile(len(f.Panels), inches)
	}
	f.Fit(inches)
}

// plotShape sizes a figure of ordinary plots: one fills a slide's width, and several share it.
func plotShape(f *canvas.Figure) {
	switch {
	case len(f.Panels) == 1:
		f.Width, f.Shape = 8, 0.7
	case f.Columns == 1:
		f.Width, f.Shape = 8, 0.4
	default:
		f.Shape = 0.8
	}
}

// representative picks the repeat of median cost, and names it where there was a choice.
func (s *scene) representative(runs table.Outcomes) (o table.Outcome, name string) {
	o = runs.MedianRepeat()
	if len(runs) == 1 {
		return o, ""
	}
	keys := slices.DeleteFunc(slices.Clone(s.Keys), func(k run.Key) bool { return !k.Repeats() || !runs.Vary(k) })
	for _, k := range keys {
		name = joined(", ", name, table.KeyTitle(k)+" "+k.Of(o.Run).String())
	}
	among := "median cost of " + diag.Grouped(len(runs))
	if n := runs.Diverged(); n > 0 {
		among += ", " + diag.Grouped(n) + " diverged"
	}
	return o, name + " (" + among + ")"
}

// ordered groups runs by the keys, with the numbers of a single key in order of size.
func ordered(runs table.Outcomes, keys []run.Key) []table.Outcomes {
	if len(keys) == 1 {
		return runs.Along(keys[0])
	}
	return runs.GroupBy(keys...)
}

func distinct[T comparable](items []T) (unique []T) {
	for _, item := range items {
		if !slices.Contains(unique, item) {
			unique = append(unique, item)
		}
	}
	return unique
}
