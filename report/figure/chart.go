package figure

import (
	"iter"
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A chart is the curves of a figure, panel by panel.
type chart struct {
	*scene
	columns []*run.Column
	plots   []*plot
	strokes []string // what tells the quantities of a plot apart
	bySet   bool     // it is their sets

	colorKeys []run.Key
	dashKeys  []run.Key // what else differs between the lines of a panel
	dashes    []experiment.Outcomes
	pen       func(experiment.Outcome) canvas.Pen

	epochs bool
	window canvas.Axis // the time that the plot will span

	drawn  experiment.Outcomes
	x      canvas.Extent
	hidden []string // the names of lines that run under others

	recorded map[lineSubject][]record // by [chart.records]
}

func (s *scene) newChart(columns []*run.Column, colorKeys, panelKeys []run.Key) *chart {
	c := &chart{scene: s, columns: columns, colorKeys: colorKeys, epochs: s.inEpochs()}
	if c.dashKeys = s.Remaining(s.chosen, slices.Concat(panelKeys, colorKeys)...); colorKeys == nil {
		c.colorKeys, c.dashKeys = c.dashKeys, nil
	}
	if c.pen = s.pens(c.colorKeys); c.colorKeys == nil { // a lone line keeps the colour that it has among others
		c.pen = s.pens(s.Varying)
	}
	c.divide(s.spec.Choice(quantitiesOption))
	if len(c.strokes) > canvas.DashPatterns && c.colorKeys != nil {
		c.divide("apart")
	}
	if c.dashes = s.chosen.GroupBy(c.dashKeys...); len(c.dashes)*c.strokeCount() > canvas.DashPatterns && c.dashKeys != nil {
		s.mention(c.dashKeys...)
		s.note("Lines of one colour differ in %s.", s.keyList(c.dashKeys))
		c.dashes = nil
	}
	return c
}

func (c *chart) strokeCount() int { return max(1, len(c.strokes)) }

func (c *chart) dashed() bool { return len(c.strokes) > 1 || len(c.dashes) > 1 }

// strokePen draws the ith of the dashes. Where no setting needs the colours, they tell the quantities apart too.
func (c *chart) strokePen(i int, pen canvas.Pen) canvas.Pen {
	if c.colorKeys == nil {
		pen = c.theme.SeriesPen(i, len(c.strokes))
	}
	if len(c.strokes) <= canvas.DashPatterns {
		pen.Dash = i
	}
	return pen
}

func (c *chart) linePen(o experiment.Outcome, column *run.Column) canvas.Pen {
	pen, stroke := c.pen(o), slices.Index(c.strokes, c.stroke(column))
	switch {
	case !c.dashed():
		return pen
	case stroke < 0 && c.colorKeys == nil: // it is alone in its panel
		return canvas.Pen{Color: canvas.Muted, Width: pen.Width}
	}
	identity := experiment.Identity(o.Run, c.dashKeys)
	variant := slices.IndexFunc(c.dashes, func(g experiment.Outcomes) bool { return experiment.Identity(g[0].Run, c.dashKeys) == identity })
	return c.strokePen(max(0, variant)*c.strokeCount()+max(0, stroke), pen)
}

// stepsPerUnit is how many steps make 1 on the horizontal axis.
func (c *chart) stepsPerUnit(o experiment.Outcome) float64 {
	if c.epochs {
		return float64(o.StepsPerEpoch())
	}
	return 1
}

func (c *chart) timeAxis() canvas.Axis {
	if c.epochs {
		return canvas.Axis{Label: c.say("epoch"), Integer: c.x.Max >= 2}
	}
	return canvas.Axis{Label: c.locale.DisplayNameOr("iteration", c.say("iteration")), Integer: true}
}

// lines makes the lines of one panel, and their numbers.
func (c *chart) lines(p *plot, runs experiment.Outcomes) (lines []*line) {
	var peaks []*peak
	limit := canvas.MaxSeries
	if c.spec.Has(colorOption) && !c.DefaultFigures {
		limit = 200
	}
	header := []string{"metric", "iteration", "repeats", "median", "min", "max", "diverged", "unstable"}
	if c.epochs {
		header = append(header, "epoch")
	}
	c.numbers.start(distinct(slices.Concat(c.TableKeys(), c.panelKeys(), c.colorKeys)), header...)
	for _, repeats := range atMost(c.scene, ordered(runs, slices.Concat(c.colorKeys, c.dashKeys)), limit, "line") {
		if p == c.plots[0] {
			c.drawn = append(c.drawn, repeats...)
		}
		if len(repeats) > 1 {
			c.note("Lines are medians and bands span the %s.", c.locale.Count(len(repeats), "repeat"))
			if repeats.Diverged() > 0 {
				c.note("A repeat that diverged is a thin line of its own, and counts in the median only if all did.")
			}
			if repeats[0].Patience > 0 {
				c.note("A repeat that has stopped counts with its last value.")
			}
		}
		for _, column := range p.columns {
			t := c.track(repeats, column)
			t.cover(&c.x)
			name := c.label(repeats[0], slices.Concat(c.colorKeys, c.dashKeys))
			if len(p.columns) > 1 {
				name = joined(" ", name, c.title(column))
			}
			found := c.peaks(&column.Quantity, c.medians(repeats, column))
			lines = append(lines, &line{track: t, column: column, pen: c.linePen(repeats[0], column), name: name, peaks: found})
			peaks = append(peaks, found...)
			if t.zigzags {
				c.note("Shading reaches the cost one step before each record, to show any zigzag between records.")
			}
			c.numbers.addRows(repeats[0].Run, t.records, c.rows(repeats, column))
		}
	}
	crown(peaks)
	p.panels, p.peaks = append(p.panels, lines), append(p.peaks, peaks...)
	return lines
}

func (c *chart) rows(repeats experiment.Outcomes, column *run.Column) iter.Seq[[]run.Value] {
	return func(yield func([]run.Value) bool) {
		var row []run.Value
		diverged, unstable := run.IntValue(repeats.Diverged()), run.IntValue(repeats.Unstable())
		for r := range c.records(repeats, column) {
			row = append(row[:0], run.TextValue(column.Name), run.IntValue(int(r.step)), run.IntValue(r.running),
				run.RealValue(r.Median), run.RealValue(r.Min), run.RealValue(r.Max), diverged, unstable)
			if c.epochs {
				row = append(row, run.RealValue(r.time))
			}
			if !yield(row) {
				return
			}
		}
	}
}

// markHidden gives dots to the lines that others would hide on these axes.
func (c *chart) markHidden(p *plot, x, y *canvas.Axis) {
	for _, lines := range p.panels {
		var hidden []*line
		for i, l := range lines {
			if len(lines) <= canvas.MaxSeries*canvas.DashPatterns && l.hiddenBy(lines[:i], x, y) { // more are a cloud, not lines to follow
				hidden = append(hidden, l)
			}
		}
		for i, l := range hidden {
			l.stagger = float64(i+1) / float64(len(hidden)+1)
			c.hidden = append(c.hidden, "“"+l.name+"”")
		}
	}
	if c.hidden != nil && p == c.plots[len(c.plots)-1] {
		c.note("Dots mark a line that runs under another: %s.", c.locale.List(distinct(c.hidden), 3))
	}
}

func (c *chart) anyLine(test func(l *line) bool) bool {
	return slices.ContainsFunc(c.plots, func(p *plot) bool { return slices.ContainsFunc(slices.Concat(p.panels...), test) })
}

func (c *chart) legend() (entries []canvas.LegendEntry) {
	if c.colorKeys != nil {
		groups := ordered(c.drawn, c.colorKeys)
		if len(groups) > canvas.MaxSeries {
			c.note("The legend names %d of the %d colours.", canvas.MaxSeries, len(groups))
		}
		for _, group := range experiment.EvenlySpaced(groups, canvas.MaxSeries) {
			pen := c.pen(group[0])
			if c.dashed() {
				pen.Dash = 0
			}
			if c.theme.Grey {
				pen.Radius = 1
			}
			entries = append(entries, canvas.LegendEntry{Label: c.label(group[0], c.colorKeys) + c.divergedNote(group), Pen: pen})
		}
	}
	for i := 0; c.dashed() && i < max(1, len(c.dashes))*c.strokeCount(); i++ {
		entry := canvas.LegendEntry{Pen: c.strokePen(i, canvas.Pen{Color: canvas.Ink, Width: c.theme.LineWidth})}
		if len(c.dashes) > 1 {
			entry.Label = c.label(c.dashes[i/c.strokeCount()][0], c.dashKeys)
		}
		if c.strokes != nil {
			entry.Label = c.locale.Join(", ", entry.Label, c.strokes[i%len(c.strokes)])
		}
		entries = append(entries, entry)
	}
	if c.anyLine(func(l *line) bool { return l.kept != nil }) {
		entries = append(entries, canvas.LegendEntry{Label: c.say("kept by early stopping"), Pen: keptPen(c.theme, canvas.Ink)})
	}
	if c.anyLine(func(l *line) bool { return l.clipped != nil }) {
		entries = append(entries, canvas.LegendEntry{Label: c.say("clipped: the true cost is higher"), Pen: clippedPen(c.theme, canvas.Ink)})
	}
	if c.drawn.Diverged() > 0 {
		entries = append(entries, c.divergedEntry())
	}
	return entries
}
