package figure

import (
	"slices"
	"strings"

	"sweep/core/diag"
	"sweep/core/manifest"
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

	drawn  table.Outcomes
	tracks []*track
	x, y   canvas.Extent
}

type line struct {
	*track
	pen canvas.Pen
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
func (c *chart) lines(runs table.Outcomes) (lines []line) {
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
			t := c.track(repeats, column)
			t.cover(&c.x, &c.y, c.spec.Values(manifest.XLim))
			c.tracks, lines = append(c.tracks, t), append(lines, line{t, c.linePen(repeats[0], i)})
			if t.zigzags {
				c.note("Shading reaches the cost one step before each record, to show any zigzag between records.")
			}
			c.numbers.addRows(repeats[0].Run, len(t.steps), func(yield func([]run.Value) bool) {
				for k := range t.steps {
					if !yield([]run.Value{run.TextValue(column.Name), run.WholeValue(int(t.steps[k])), run.WholeValue(t.running[k]),
						run.RealValue(t.median[k]), run.RealValue(t.low[k]), run.RealValue(t.high[k])}) {
						return
					}
				}
			})
		}
	}
	return lines
}

func drawLines(a *canvas.Area, lines []line) {
	for _, draw := range []func(*track, *canvas.Area, canvas.Pen){(*track).drawBand, (*track).drawLine, (*track).drawCrosses} {
		for _, l := range slices.Backward(lines) { // the first in the legend ends on top
			draw(l.track, a, l.pen)
		}
	}
}

// axes returns the axes that every panel shares, before the manifest's options.
func (c *chart) axes() (x, y canvas.Axis) {
	var titles []string
	var starts []float64
	y.Percent = true
	for _, column := range c.columns {
		titles, y.Percent = append(titles, column.Title), y.Percent && strings.HasSuffix(column.Name, "_acc")
	}
	if y.Label = strings.Join(titles, ", "); len(titles) > 1 && y.Percent {
		y.Label = "accuracy"
	} else if !slices.ContainsFunc(titles, func(t string) bool { return !strings.Contains(t, "cost") }) && len(titles) > 1 {
		y.Label = "cost"
	}
	for _, t := range c.tracks {
		starts = append(starts, t.median[:min(1, len(t.median))]...)
	}
	slices.Sort(starts)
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
	if c.drawn.Diverged() > 0 {
		entries = append(entries, c.divergedEntry())
	}
	return entries
}
