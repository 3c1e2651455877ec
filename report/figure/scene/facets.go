package scene

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// How many panels a figure has by default, and how many a row or a column may have.
const (
	MaxPanels  = 24
	MaxPerSide = 8
)

// A Facet is the runs that share one place in the grid.
type Facet struct {
	Runs        experiment.Outcomes
	Title       string
	Row, Column int

	rowTitle, columnTitle string // the two parts of Title
}

// Cell starts a cell in the facet's place, under its title.
func (f Facet) Cell() Cell { return Cell{Row: f.Row, Column: f.Column, Heading: f.Title} }

// Facets are the runs of a figure, split by the rows and columns of a [Mapping].
type Facets struct {
	List []Facet // row by row
	wrap bool    // their places mean nothing, so any number of columns will do
}

// Facets splits the runs as a mapping says.
func (s *Scene) Facets(m Mapping) Facets {
	if m.Row == nil {
		return s.listFacets(m.Column)
	}
	maxColumns, maxRows := MaxPerSide, MaxPerSide
	if s.GivenPanelKeys() == nil { // nobody asked for so many
		rows := s.Runs.CountGroups(m.Row...)
		maxColumns = min(MaxPerSide, s.Runs.CountGroups(m.Column...), max(6, maxGridPanels/rows))
		maxRows = maxGridPanels / maxColumns
	}
	return Facets{List: s.crossFacets(m, maxColumns, maxRows, "row")}
}

// ConfigurationFacets gives each configuration a facet.
func (s *Scene) ConfigurationFacets() Facets {
	m := s.Map(Channels{})
	if m.Panel == nil { // the title names the one configuration, which `where` may have picked
		m.Column = s.Varying
	}
	return s.Facets(m)
}

// listFacets makes a facet for each value of the keys. They keep to one row only if `columns` asks for that.
func (s *Scene) listFacets(keys []run.Key) Facets {
	groups := s.AtMostGroups(s.Runs.GroupBy(keys...), MaxPanels, "panel")
	facets := Facets{wrap: !s.Spec.Has(manifest.Columns) || len(groups) > MaxPerSide}
	for i, runs := range groups {
		f := Facet{Runs: runs, Title: s.Label(runs[0], keys...)}
		if facets.wrap {
			f.Row = i
		} else {
			f.Column = i
		}
		facets.List = append(facets.List, f)
	}
	return facets
}

// crossFacets makes a facet wherever a row and a column have runs in common.
func (s *Scene) crossFacets(m Mapping, maxColumns, maxRows int, rowNoun words.Noun) []Facet {
	columns := Ordered(s.Runs, m.Column...)
	if len(columns) > maxColumns {
		columns = s.AtMostGroups(columns, maxColumns, "column")
		s.keepGroups(columns)
	}
	var rows []experiment.Outcomes
	for _, runs := range Ordered(s.Runs, m.Row[:min(1, len(m.Row))]...) { // the first key's values stay together
		rows = append(rows, runs.GroupBy(m.Row...)...)
	}

	var facets []Facet
	for i, row := range s.AtMostGroups(rows, maxRows, rowNoun) {
		byColumn := map[string]experiment.Outcomes{}
		for _, runs := range row.GroupBy(m.Column...) {
			byColumn[experiment.GroupKey(runs[0].Run, m.Column)] = runs
		}
		for j, column := range columns {
			runs := byColumn[experiment.GroupKey(column[0].Run, m.Column)]
			if runs == nil {
				continue
			}
			facets = append(facets, Facet{
				Runs:        runs,
				Title:       s.Label(runs[0], Distinct(slices.Concat(m.Row, m.Column))...),
				Row:         i,
				Column:      j,
				rowTitle:    s.Label(runs[0], m.Row...),
				columnTitle: s.Label(runs[0], m.Column...),
			})
		}
	}
	return facets
}

// Draw gives each facet one panel, of about that many inches across, and its title.
func (facets Facets) Draw(figure *canvas.Figure, inches float64, panel func(f Facet) *canvas.Panel) {
	var rows, columns int
	for _, f := range facets.List {
		rows = max(rows, f.Row+1)
		columns = max(columns, f.Column+1)
	}
	// A grid without gaps names each row and each column once.
	full := len(facets.List) == rows*columns &&
		lists.All(facets.List, func(f Facet) bool { return f.rowTitle != "" && f.columnTitle != "" })

	var cells []Cell
	for _, f := range facets.List {
		p := panel(f)
		if !full {
			p.Title = f.Title
		}
		if full && f.Row == 0 {
			p.Title = f.columnTitle
		}
		if full && f.Column == columns-1 {
			p.RowTitle = f.rowTitle
		}
		cells = append(cells, Cell{Row: f.Row, Column: f.Column, Panels: []*canvas.Panel{p}})
	}
	Arrange(figure, cells, 1, inches)
	if facets.wrap {
		figure.Tile(len(cells), inches)
	}
}

// A RunCell is a run that stands for its configuration, with an empty cell for its panels.
type RunCell struct {
	experiment.Outcome
	Cell Cell
}

// RunCells gives about limit configurations a cell each: one under another, or side by side with `columns`.
func (s *Scene) RunCells(limit int) []RunCell {
	m := s.Map(Channels{Panels: RowsOfPanels})
	maxColumns := min(limit, MaxPerSide, s.Runs.CountGroups(m.Column...))
	maxRows := (limit + maxColumns - 1) / maxColumns
	rowNoun := words.Noun("row")
	if m.Column == nil {
		rowNoun = "configuration"
	}
	var cells []RunCell
	for _, f := range s.crossFacets(m, maxColumns, maxRows, rowNoun) {
		o, repeat := s.MedianRepeat(f.Runs)
		cell := f.Cell()
		cell.Heading = JoinTitles(cmp.Or(f.Title, s.Label(o, s.Varying...)), repeat)
		if o.Diverged() {
			cell.Heading = JoinTitles(cell.Heading, s.DivergedAt(o))
		}
		cells = append(cells, RunCell{Outcome: o, Cell: cell})
	}
	return cells
}
