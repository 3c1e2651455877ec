package figure

import (
	"cmp"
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

// facets splits the runs by `rows` and `columns`.
func (s *scene) facets() grid {
	return s.arrange(s.spec.Keys(manifest.Rows), s.spec.Keys(manifest.Columns))
}

// configurations gives each configuration a facet. What `rows` and `columns` leave open fills the free direction.
func (s *scene) configurations() grid {
	rows, columns := s.spec.Keys(manifest.Rows), s.spec.Keys(manifest.Columns)
	rest := s.Remaining(s.chosen, s.panelKeys()...)
	switch {
	case rows == nil && columns == nil && len(rest) == 2 && s.fillsGrid(rest[0], rest[1]):
		return s.arrange(rest[:1], rest[1:])
	case rows == nil && columns == nil && rest == nil: // one configuration, which `where` may have picked
		return s.arrange(nil, s.Varying)
	case columns == nil:
		return s.arrange(rows, rest)
	}
	return s.arrange(append(rows, rest...), columns)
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
		if s.spec.Has(manifest.Columns) && len(g.facets) <= 6 {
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

// representative picks the median repeat, and names it where there was a choice.
func (s *scene) representative(runs table.Outcomes) (o table.Outcome, name string) {
	o = runs.MedianRepeat()
	if len(runs) == 1 {
		return o, ""
	}
	keys := slices.DeleteFunc(slices.Clone(s.Keys), func(k run.Key) bool { return !k.Repeats() || !runs.Vary(k) })
	for _, k := range keys {
		name = joined(", ", name, k.Name()+" "+k.Of(o.Run).String())
	}
	among := "median of " + diag.Grouped(len(runs))
	if n := runs.Diverged(); n > 0 {
		among += ", " + diag.Grouped(n) + " diverged"
	}
	return o, name + " (" + among + ")"
}

// A subject is a run that gets a row of panels to itself.
type subject struct {
	table.Outcome
	heading string
}

func (s *scene) subjects(limit int) (subjects []subject) {
	keys := append(s.panelKeys(), s.Remaining(s.chosen, s.panelKeys()...)...)
	var configurations []table.Outcomes
	for _, runs := range s.chosen.GroupBy(s.panelKeys()...) {
		configurations = append(configurations, runs.GroupBy(keys...)...)
	}
	for _, runs := range atMost(s, configurations, limit, "configuration") {
		o, repeat := s.representative(runs)
		heading := joined(" · ", cmp.Or(s.label(o, keys), s.label(o, s.Varying)), repeat)
		if o.Diverged() {
			heading = joined(" · ", heading, divergedAt(o))
		}
		subjects = append(subjects, subject{o, heading})
	}
	return subjects
}

func divergedAt(o table.Outcome) string { return "diverged at step " + diag.Grouped(o.Step()) }

// A strip is a row of panels under a heading.
type strip struct {
	heading string
	panels  []*canvas.Panel
}

// stack lays strips one under another, wrapping any that is longer than width panels.
func stack(f *canvas.Figure, strips []strip, width int, inches float64) {
	f.Headings = map[int]string{}
	for _, s := range strips {
		f.Columns = max(f.Columns, min(width, len(s.panels)))
	}
	for _, s := range strips {
		f.Headings[len(f.Panels)] = s.heading
		f.Panels = append(f.Panels, s.panels...)
		for len(f.Panels)%f.Columns != 0 {
			f.Panels = append(f.Panels, nil)
		}
	}
	f.Fit(inches)
}

var atOption = &manifest.Option{
	Name: "at", Doc: "Steps to show, as in `[0, 100, 1000]`. Default: the last.", Form: manifest.Several,
	Field: run.Field{Kind: run.Whole, Range: run.Range{Max: run.MaxIterations}},
}

// steps returns the steps of `at` that a run reached, with its last step standing in for any later.
func (s *scene) steps(o table.Outcome) (steps []int) {
	last := o.Step()
	for _, v := range s.spec.Values(atOption) {
		if step := min(int(v.Int), last); !slices.Contains(steps, step) {
			steps = append(steps, step)
		}
	}
	if steps == nil {
		return []int{last}
	}
	return steps
}

func checkSteps(f *manifest.Figure, runs []*run.Run) *diag.Error {
	longest := slices.MaxFunc(runs, func(a, b *run.Run) int { return a.Iterations - b.Iterations }).Iterations
	for _, step := range f.Values(atOption) {
		if int(step.Int) > longest {
			return f.Errorf(atOption, "step %s is past the end of training, at %s", diag.Grouped(int(step.Int)), diag.Grouped(longest))
		}
	}
	return nil
}
