package history

import (
	"iter"
	"math"
	"slices"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

// A chart is the lines of one figure.
type chart struct {
	s       *scene.Scene
	mapping scene.Mapping
	columns []*run.Column
	plots   []*plot

	palette    scene.Palette
	dashGroups []experiment.Outcomes // the runs of each value of the keys that dashes tell apart
	dashNames  []string              // the quantities, or their sets, that dashes tell apart
	dashBySet  bool

	ownAxes bool // the manifest's options are for other axes
	epochs  bool
	xColumn *run.Column // on the horizontal axis in place of time, or nil
	window  canvas.Axis // the time that the chart will span, as far as is known before any history is read
	time    scene.Scale // of the horizontal axis

	drawn       experiment.Outcomes
	rangeBars   bool                 // bars at a few places stand for the bands of the repeats
	recordCache map[lineKey][]record // see [chart.records]
}

func newChart(s *scene.Scene, m scene.Mapping, columns []*run.Column, epochs bool) *chart {
	c := &chart{
		s:           s,
		mapping:     m,
		columns:     columns,
		palette:     s.Palette(m.Color...),
		dashGroups:  s.Runs.GroupBy(m.Dash...),
		epochs:      epochs,
		xColumn:     horizontalColumn(s.Spec),
		recordCache: map[lineKey][]record{},
	}
	c.groupColumns(s.Spec.Choice(QuantitiesOption))
	if len(c.dashNames) > canvas.DashPatterns && m.Color != nil {
		c.groupColumns("apart")
	}
	if m.Dash != nil && len(c.dashGroups)*c.dashesPerGroup() > canvas.DashPatterns {
		s.Mention(m.Dash...)
		s.Note("Lines of one colour differ in %s.", s.KeyTitles(m.Dash))
		c.dashGroups = nil
	}
	c.window = c.expectedWindow()

	header := []string{"metric", "iteration", "repeats", "median", "min", "max", "diverged", "unstable"}
	if epochs {
		header = append(header, "epoch")
	}
	if c.xColumn != nil {
		header = append(header, "x")
	}
	s.CSV.Start(scene.Distinct(slices.Concat(s.ConfigurationKeys(), s.GivenPanelKeys(), m.Color)), header...)
	return c
}

// timeOf converts a run's step to the unit of the horizontal axis.
func (c *chart) timeOf(o experiment.Outcome, step float64) float64 {
	if c.epochs {
		return step / float64(o.StepsPerEpoch())
	}
	return step
}

// xOf is where a run's step lies on the horizontal axis. A column has its value at the last record up to that step.
func (c *chart) xOf(o experiment.Outcome, step float64) float64 {
	if c.xColumn == nil {
		return c.timeOf(o, step)
	}
	recorded := c.s.Result(o).History
	upToStep, _ := slices.BinarySearch(recorded.Steps(), step+1)
	if upToStep == 0 {
		return math.NaN()
	}
	return recorded.Of(c.xColumn)[upToStep-1]
}

func (c *chart) expectedWindow() canvas.Axis {
	showsTime := c.xColumn == nil // or else the options of the axis say nothing about time
	window := canvas.Axis{Min: 1, Log: showsTime && c.s.Spec.Bool(manifest.LogX)}
	for _, o := range c.s.Runs {
		window.Min = min(window.Min, c.timeOf(o, 1))
		window.Max = max(window.Max, c.timeOf(o, float64(max(2, lastStep(o)))))
	}
	if !window.Log {
		window.Min = 0
	}
	if low, high, limited := c.s.Spec.Pair(manifest.XLim); limited && showsTime {
		window.Min, window.Max = low, high
	}
	return window
}

// timeAxis is the horizontal axis before it is fitted.
func (c *chart) timeAxis() canvas.Axis {
	if c.xColumn != nil {
		x := c.s.QuantityAxis(&c.xColumn.Quantity)
		x.Log = !x.Percent && scene.SpansDecades(c.time.Extent, 5*c.time.Min)
		return x
	}
	if c.epochs {
		return canvas.Axis{Label: c.s.Say("epoch"), Integer: c.time.Max >= 2}
	}
	return canvas.Axis{Label: run.IterationColumn.DisplayName(c.s.Locale), Integer: true}
}

// fitTime gives every panel a horizontal axis that holds all the lines.
func (c *chart) fitTime() canvas.Axis {
	x := c.s.Axis(scene.Horizontal, c.timeAxis(), c.time.Extent, 0.02)
	c.time.Set(x)
	return x
}

// panel draws some lines of a plot.
func (c *chart) panel(p *plot, lines []*line) *canvas.Panel {
	panel := &canvas.Panel{Grid: true, Draw: func(a *canvas.Area) { c.drawLines(a, lines) }}
	c.time.Attach(&panel.X)
	p.values.Attach(&panel.Y)
	return panel
}

// addLines makes the lines of one panel of a plot, and their rows of the CSV file.
func (c *chart) addLines(p *plot, runs experiment.Outcomes) []*line {
	s := c.s
	keys := slices.Concat(c.mapping.Color, c.mapping.Dash)
	s.Mention(keys...)
	limit := canvas.MaxSeries
	if s.Spec.Has(scene.ColorOption) {
		limit = 200
	}
	var lines []*line
	var extrema []*scene.Extremum
	for _, repeats := range s.AtMostGroups(scene.Ordered(runs, keys...), limit, "line") {
		if p == c.plots[0] {
			c.drawn = append(c.drawn, repeats...)
		}
		if len(repeats) > 1 && repeats[0].StopsEarly() {
			s.Note("A repeat that has stopped counts with its last value.")
		}
		for _, column := range p.columns {
			l := c.newLine(repeats, column)
			l.pen = c.linePen(repeats[0], column)
			l.extrema = s.Extrema(&column.Quantity, c.medians(repeats, column))
			c.time.Add(l.xs...)
			for _, end := range l.divergences {
				c.time.Add(end.x)
			}
			s.CSV.AddRows(repeats[0].Run, l.records, c.csvRows(repeats, column))
			lines = append(lines, l)
			extrema = append(extrema, l.extrema...)
		}
	}
	scene.LabelMostExtreme(extrema)
	p.panels = append(p.panels, lines)
	p.extrema = append(p.extrema, extrema...)
	return lines
}

// noteRanges explains the bands, or the bars that stand for them.
func (c *chart) noteRanges() {
	s := c.s
	for _, p := range c.plots {
		for _, l := range slices.Concat(p.panels...) {
			switch {
			case l.repeats > 1 && c.rangeBars:
				s.Note("Lines are medians and bars span the %s.", s.Locale.Count(l.repeats, "repeat"))
			case l.repeats > 1:
				s.Note("Lines are medians and bands span the %s.", s.Locale.Count(l.repeats, "repeat"))
			}
			if l.zigzags {
				s.Note("Shading covers the zigzag between records.")
			}
			if l.repeats > 1 && l.divergences != nil {
				s.Note("A repeat that diverged is a thin line of its own, and counts in the median only if all did.")
			}
		}
	}
}

// medians yields every point of a line, before it is thinned.
func (c *chart) medians(repeats experiment.Outcomes, column *run.Column) iter.Seq2[float64, float64] {
	return func(yield func(x, median float64) bool) {
		for r := range c.records(repeats, column) {
			if !yield(r.x, r.Median) {
				return
			}
		}
	}
}

func (c *chart) csvRows(repeats experiment.Outcomes, column *run.Column) iter.Seq[[]run.Value] {
	return func(yield func([]run.Value) bool) {
		diverged := run.IntValue(repeats.CountDiverged())
		unstable := run.IntValue(repeats.CountUnstable())
		var row []run.Value
		for r := range c.records(repeats, column) {
			row = append(row[:0], run.TextValue(column.Name), run.IntValue(int(r.step)), run.IntValue(r.running),
				run.RealValue(r.Median), run.RealValue(r.Min), run.RealValue(r.Max), diverged, unstable)
			if c.epochs || c.xColumn != nil {
				row = append(row, run.RealValue(r.x))
			}
			if !yield(row) {
				return
			}
		}
	}
}
