package figure

import (
	"iter"
	"slices"

	"sweep/core/diag"
	"sweep/core/run"
	"sweep/report/canvas"
	"sweep/report/table"
)

// A chart is the curves of a figure, panel by panel.
type chart struct {
	*scene
	columns   []*run.Column
	colorKeys []run.Key
	dashKeys  []run.Key // what else differs between the lines of a panel
	dashes    []table.Outcomes
	pen       func(table.Outcome) canvas.Pen

	window canvas.Axis // the steps that the plot will span

	drawn  table.Outcomes
	panels [][]*line
	x, y   canvas.Extent
}

func (s *scene) newChart(names []string, colorKeys, panelKeys []run.Key) *chart {
	c := &chart{scene: s, colorKeys: colorKeys}
	for _, name := range names {
		c.columns = append(c.columns, run.ColumnNamed(name))
	}
	if c.dashKeys = s.Remaining(s.chosen, slices.Concat(panelKeys, colorKeys)...); colorKeys == nil {
		c.colorKeys, c.dashKeys = c.dashKeys, nil
	}
	if c.pen = s.pens(c.colorKeys); c.colorKeys == nil { // a lone line keeps the colour that it has among others
		c.pen = s.pens(s.Varying)
	}
	if c.dashes = s.chosen.GroupBy(c.dashKeys...); len(c.dashes)*len(c.columns) > canvas.Dashes && c.dashKeys != nil {
		s.mention(c.dashKeys...)
		s.note("Lines of one colour differ in %s.", keyList(c.dashKeys))
		c.dashes = nil
	}
	return c
}

func (c *chart) dashed() bool { return len(c.columns) > 1 || len(c.dashes) > 1 }

func (c *chart) linePen(o table.Outcome, column int) canvas.Pen {
	pen := c.pen(o)
	if c.dashed() {
		identity := table.Identity(o.Run, c.dashKeys)
		variant := slices.IndexFunc(c.dashes, func(g table.Outcomes) bool { return table.Identity(g[0].Run, c.dashKeys) == identity })
		pen.Dash = max(0, variant)*len(c.columns) + column
	}
	return pen
}

// lines makes the lines of one panel, and their numbers.
func (c *chart) lines(runs table.Outcomes) (lines []*line) {
	limit := canvas.MaxSeries
	if c.spec.Has(colorOption) && !c.ChooseFigures {
		limit = 200
	}
	keys := distinct(slices.Concat(c.TableKeys(), c.panelKeys(), c.colorKeys))
	c.numbers.start(keys, "metric", "iteration", "repeats", "median", "min", "max")
	for _, repeats := range atMost(c.scene, ordered(runs, slices.Concat(c.colorKeys, c.dashKeys)), limit, "line") {
		c.drawn = append(c.drawn, repeats...)
		if len(repeats) > 1 {
			c.note("Lines are medians and bands span the %s.", diag.Count(len(repeats), "repeat"))
			if repeats.Diverged() > 0 {
				c.note("A repeat counts until it diverges.")
			}
		}
		for i, column := range c.columns {
			t := c.track(repeats, column, &c.window)
			t.cover(&c.x, &c.y)
			name := c.label(repeats[0], slices.Concat(c.colorKeys, c.dashKeys))
			if len(c.columns) > 1 {
				name = joined(" ", name, column.Title)
			}
			lines = append(lines, &line{track: t, pen: c.linePen(repeats[0], i), name: name})
			if t.zigzags {
				c.note("Shading reaches the cost one step before each record, to show any zigzag between records.")
			}
			c.numbers.addRows(repeats[0].Run, t.records, c.rows(repeats, column))
		}
	}
	c.panels = append(c.panels, lines)
	return lines
}

func (c *chart) rows(repeats table.Outcomes, column *run.Column) iter.Seq[[]run.Value] {
	return func(yield func([]run.Value) bool) {
		var row []run.Value
		for r := range c.records(repeats, column) {
			row = append(row[:0], run.TextValue(column.Name), run.WholeValue(int(r.step)), run.WholeValue(r.running),
				run.RealValue(r.Median), run.RealValue(r.Min), run.RealValue(r.Max))
			if !yield(row) {
				return
			}
		}
	}
}

// markHidden gives dots to the lines that others would hide on these axes.
func (c *chart) markHidden(x, y *canvas.Axis) {
	var names []string
	for _, lines := range c.panels {
		var hidden []*line
		for i, l := range lines {
			if len(lines) <= canvas.MaxSeries*canvas.Dashes && l.hiddenBy(lines[:i], x, y) { // more are a cloud, not lines to follow
				hidden = append(hidden, l)
			}
		}
		for i, l := range hidden {
			l.stagger = float64(i+1) / float64(len(hidden)+1)
			if name := "“" + l.name + "”"; !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	if names != nil {
		c.note("Dots mark a line that runs under another: %s.", diag.Several(names, 3))
	}
}

// axes returns the axes that every panel shares, before the manifest's options.
func (c *chart) axes() (x, y canvas.Axis) {
	var quantities []*run.Quantity
	for _, column := range c.columns {
		quantities = append(quantities, &column.Quantity)
	}
	c.explain(quantities)
	var starts []float64
	for _, l := range slices.Concat(c.panels...) {
		starts = append(starts, l.median[:min(1, len(l.median))]...)
	}
	slices.Sort(starts)
	y = quantityAxis(quantities)
	y.Log = !y.Percent && spansDecades(c.y, table.SpreadOf(starts).Median)
	return canvas.Axis{Label: "iteration", Whole: true}, y
}

func (c *chart) legend() (entries []canvas.Entry) {
	if c.colorKeys != nil {
		groups := ordered(c.drawn, c.colorKeys)
		if len(groups) > canvas.MaxSeries {
			c.note("The legend names %d of the %d colours.", canvas.MaxSeries, len(groups))
		}
		for _, group := range table.Evenly(groups, canvas.MaxSeries) {
			pen := c.pen(group[0])
			if c.dashed() {
				pen.Dash = 0
			}
			if c.theme.Grey {
				pen.Radius = 1
			}
			entries = append(entries, canvas.Entry{Label: c.label(group[0], c.colorKeys) + divergedNote(group), Pen: pen})
		}
	}
	for i := 0; c.dashed() && i < max(1, len(c.dashes))*len(c.columns); i++ {
		entry := canvas.Entry{Pen: canvas.Pen{Color: canvas.Ink, Width: c.theme.Weight, Dash: i}}
		if len(c.dashes) > 1 {
			entry.Label = c.label(c.dashes[i/len(c.columns)][0], c.dashKeys)
		}
		if len(c.columns) > 1 {
			entry.Label = joined(", ", entry.Label, c.columns[i%len(c.columns)].Title)
		}
		entries = append(entries, entry)
	}
	if slices.ContainsFunc(slices.Concat(c.panels...), func(l *line) bool { return l.clipped != nil }) {
		entries = append(entries, canvas.Entry{Label: "clipped: the true cost is higher", Pen: clippedPen(c.theme, canvas.Ink)})
	}
	if c.drawn.Diverged() > 0 {
		entries = append(entries, c.divergedEntry())
	}
	return entries
}
