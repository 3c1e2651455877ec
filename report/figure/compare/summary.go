package compare

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

// The options of [Summary].
var (
	summaryX = manifest.KeyOrMetricOption("x",
		"The setting, `case` or metric along the axis. Default: the setting with most values. `log_x` or `xlim` places numbers to scale.")
	SummaryY = &manifest.Option{
		Name:   "y",
		Doc:    "A metric, a formula, or a list. Default: the accuracy or RMSE on the training set, and on the validation set or else the test set.",
		Form:   manifest.Several,
		Metric: true,
	}
)

// Summary is the kind of figure that shows metrics against one setting.
var Summary = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "summary",
		Doc:     "A final metric against a setting, with its values evenly spaced and each repeat a dot. Gradient errors get a log axis, with guides at the usual thresholds.",
		OfRuns:  true,
		Options: scene.WithPanelsAndAxes(summaryX, SummaryY, scene.ColorOption),
		Check:   checkSummary,
		Plots:   summaryMetricNames,
	},
	Draw: drawSummary,
}

func checkSummary(f *manifest.Figure, runs []*run.Run) *diag.Error {
	return cmp.Or(scene.Horizontal.CheckKey(f, summaryX, runs), checkMetrics(f, runs, summaryX, SummaryY))
}

func summaryMetricNames(f *manifest.Figure, runs []*run.Run) []string {
	untrained := lists.Map(runs, func(r *run.Run) experiment.Outcome { return experiment.Outcome{Run: r} })
	return lists.Map(metricsOrDefault(f, SummaryY, untrained), func(m *run.Metric) string { return m.Name })
}

// A summary is a summary figure being drawn.
type summary struct {
	s         *scene.Scene
	mapping   scene.Mapping
	key       run.Key     // along the horizontal axis
	xMetric   *run.Metric // places the values of the key, if it is set
	metrics   []*run.Metric
	statistic statistic

	slots   []experiment.Outcomes // the runs at each value of the key
	toScale bool                  // the slots are placed by size
	colors  []experiment.Outcomes // the runs of each colour
	palette scene.Palette

	x, y     scene.Scale
	deciding canvas.Extent // the large marks that decide whether y is logarithmic
	extrema  []*scene.Extremum

	hasNever, hasDiverged, hasWinner bool
}

func drawSummary(s *scene.Scene) *scene.Drawing {
	p := newSummary(s)
	d := new(scene.Drawing)
	s.Facets(p.mapping).Draw(&d.Figure, 3.8, p.panel)
	y := p.yAxis()
	x := p.xAxis()
	p.x.Set(x)
	p.y.Set(y)
	s.NoteExtremaOutside(p.extrema, &x, &y)
	d.Legend = p.legend()
	d.ShapeAsPlots()
	d.Description = s.Say("The %s for each value of %s", y.Label, display.KeyTitle(s.Locale, p.key))
	return d
}

func newSummary(s *scene.Scene) *summary {
	p := &summary{s: s, metrics: metricsOrDefault(s.Spec, SummaryY, s.Runs)}
	axis := scene.KeyAxis{Direction: scene.Horizontal, Given: s.Spec.Keys(summaryX)}
	xMetrics := s.Spec.Metrics(summaryX)
	if xMetrics != nil {
		p.xMetric = xMetrics[0]
		axis.Given = strongestKey(s, p.xMetric)
	}
	p.statistic = chooseStatistic(s, slices.Concat(p.metrics, xMetrics)...)

	// No mark pools configurations. Those that nothing else tells apart get a mark each, in the same slot.
	m := s.Map(scene.Channels{Axes: []scene.KeyAxis{axis}, Color: true, Panels: scene.PanelsIfCrossed})
	p.mapping = m
	p.key = m.Axes[0]
	s.Mention(p.key)
	if m.Rest != nil {
		s.Mention(m.Rest...)
		s.Note("Each mark is one configuration, and they differ in %s too.", s.KeyTitles(m.Rest))
	}

	// A search has values of its own in each run, which even slots would distort.
	searched := m.Rest != nil && s.Runs.Numeric(p.key) && s.Runs.CountGroups(p.key) > scene.MaxSlotColors
	p.toScale = searched || p.xMetric != nil || placesToScale(s, scene.Horizontal, p.key)
	p.slots = scene.Ordered(s.Runs, p.key)
	if !p.toScale {
		p.slots = s.AtMostValues(p.slots, p.key)
	}
	p.colors = s.AtMostGroups(scene.Ordered(s.Runs, m.Color...), canvas.MaxSeries, "colour")
	if m.Color != nil {
		p.palette = s.Palette(m.Color...)
	}

	header := slices.Clone(summaryColumns)
	if p.xMetric != nil {
		header = append(header, "x")
	}
	if p.statistic.mean {
		header = append(header, "mean")
	}
	s.CSV.Start(scene.Distinct(slices.Concat(m.Panel, m.Color, m.Axes, m.Rest)), header...)
	return p
}

// strongestKey returns the one key that moves a metric most, of those that the manifest has not placed, or none.
func strongestKey(s *scene.Scene, m *run.Metric) []run.Key {
	candidates := s.Remaining(s.Spec.Keys(manifest.Rows, manifest.Columns, scene.ColorOption)...)
	if candidates == nil {
		return nil
	}
	effect := func(k run.Key) float64 {
		var medians canvas.Extent
		for _, runs := range s.Runs.GroupBy(k) {
			medians.Add(runs.MedianRange(m).Median)
		}
		return medians.Max - medians.Min
	}
	k := slices.MaxFunc(candidates, func(a, b run.Key) int { return cmp.Compare(effect(a), effect(b)) })
	s.Note("The marks differ in %s.", display.KeyTitle(s.Locale, k))
	return []run.Key{k}
}

// gradientThresholds are the lecture's rule of thumb for the gradient check.
var gradientThresholds = []gradientThreshold{
	{error: 1e-7, label: "10⁻⁷: correct below this", dash: 2},
	{error: 1e-5, label: "10⁻⁵: look closely", dash: 1},
	{error: 1e-3, label: "10⁻³: a bug above this", dash: 0},
}

type gradientThreshold struct {
	error float64
	label words.English
	dash  int
}

func (t gradientThreshold) pen(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: canvas.Muted, Width: 0.5 * theme.LineWidth, Dash: t.dash}
}

func (p *summary) showsGradientErrors() bool { return scene.IsGradientError(&p.metrics[0].Quantity) }

func (p *summary) panel(f scene.Facet) *canvas.Panel {
	all := p.addSeries(f.Runs)
	panel := &canvas.Panel{Grid: !p.showsGradientErrors(), Draw: func(a *canvas.Area) {
		if p.showsGradientErrors() {
			for _, t := range gradientThresholds {
				a.Line([]float64{a.X.Min, a.X.Max}, []float64{t.error, t.error}, t.pen(a.Theme))
			}
		}
		for i := range all {
			p.drawSeries(a, all, i)
		}
	}}
	p.x.Attach(&panel.X)
	p.y.Attach(&panel.Y)
	return panel
}

// seriesPen tells metrics apart by shape, and by colour where no setting needs that.
func (p *summary) seriesPen(o experiment.Outcome, metric int) canvas.Pen {
	theme := p.s.Theme
	colored := p.mapping.Color != nil
	pen := canvas.Pen{Color: canvas.Ink, Width: theme.LineWidth}
	if colored {
		pen = p.palette(o)
	} else if len(p.metrics) > 1 && !theme.Grey && !p.showsGradientErrors() {
		pen.Color = theme.SeriesPen(metric, len(p.metrics)).Color
	}
	pen.Width *= 0.85
	pen.Radius = 0.34 * theme.FontSize
	if len(p.metrics) > 1 {
		pen.Hollow = metric%2 == 1
		pen.Dash = metric % 2
		if !theme.Grey || !colored {
			pen.Marker = canvas.Marker(metric / 2 % canvas.SeriesMarkers)
		}
	}
	if !p.joinsMarks() {
		pen.Width = 0
	}
	return pen
}

// joinsMarks reports whether a line may join the marks of a series, and so suggest the values in between.
func (p *summary) joinsMarks() bool {
	continuous := (p.xMetric != nil || p.s.Runs.Numeric(p.key)) && !p.key.MakesRepeats()
	return continuous && p.mapping.Rest == nil && len(p.metrics) <= 2 && len(p.slots) > 1
}

func (p *summary) yAxis() canvas.Axis {
	s := p.s
	first := p.metrics[0]
	s.NoteQuantities(quantitiesOf(p.metrics)...)
	y := s.QuantityAxis(quantitiesOf(p.metrics)...)
	y.Log = !y.Percent && p.deciding.Min > 0 && scene.SpansDecades(p.y.Extent, 3*p.deciding.Min)
	if p.showsGradientErrors() {
		y.Log = true
		p.y.Add(gradientThresholds[0].error/3, 3*gradientThresholds[2].error)
	}
	if first == run.StepsToTarget && len(p.metrics) == 1 && !s.Runs.Vary(run.TargetAccSetting.Key()) {
		target := display.Percent(s.Runs[0].TargetAcc, 2)
		y.Label = s.Locale.DisplayNameOr(first.Name, s.Say("steps to %s accuracy", target))
	}
	y = s.Axis(scene.Vertical, y, p.y.Extent, 0.06)

	never, diverged := offScaleNames(s)
	if p.hasNever {
		y.OffScale = append(y.OffScale, never)
	}
	if p.hasDiverged {
		y.OffScale = append(y.OffScale, diverged)
	}
	if len(p.metrics) == 1 && !s.Runs.HaveMetric(first) && y.OffScale == nil {
		y.Hidden = true
		s.Note("None of these runs has %s.", s.Locale.DisplayName(first.Name))
	}
	return y
}

func (p *summary) xAxis() canvas.Axis {
	s := p.s
	var x canvas.Axis
	switch {
	case p.xMetric != nil:
		x = s.QuantityAxis(&p.xMetric.Quantity)
		x.Log = !x.Percent && scene.SpansDecades(p.x.Extent, 3*p.x.Min)
	case p.toScale:
		x = numericKeyAxis(s, p.key)
		middle := p.key.Of(p.slots[len(p.slots)/2][0].Run).Number()
		crowded := scene.SpansDecades(p.x.Extent, p.x.Min) && middle < p.x.Max/4 // as a search in ratios leaves them
		x.Log = crowded && !s.Spec.Has(manifest.XLim)
	default:
		return slotAxis(s, scene.Horizontal, p.key, p.slots)
	}
	return s.Axis(scene.Horizontal, x, p.x.Extent, 0.06)
}

func (p *summary) legend() []canvas.LegendEntry {
	s := p.s
	var entries []canvas.LegendEntry
	if p.mapping.Color != nil {
		for _, runs := range p.colors {
			label := s.Label(runs[0], p.mapping.Color...)
			entries = append(entries, canvas.LegendEntry{Label: label, Pen: p.seriesPen(runs[0], 0)})
		}
	}
	if len(p.metrics) > 1 {
		for i, m := range p.metrics {
			entry := canvas.LegendEntry{Label: m.DisplayName(s.Locale), Pen: p.seriesPen(p.colors[0][0], i)}
			if p.mapping.Color != nil {
				entry.Pen.Color = canvas.Ink
			}
			if m == run.GradError {
				entry.Label = s.Locale.DisplayNameOr(m.Name, s.Say("all parameters"))
			}
			entries = append(entries, entry)
		}
	}
	if p.hasWinner {
		entries = append(entries, winnerEntry(s))
	}
	if slices.ContainsFunc(p.metrics, s.Runs.HaveUpperBounds) {
		pen := upperBoundPen(canvas.Pen{Color: canvas.Ink, Radius: 1})
		entries = append(entries, s.Entry("at most (≤): reached between two records", pen))
	}
	if p.showsGradientErrors() {
		for _, t := range slices.Backward(gradientThresholds) {
			entries = append(entries, s.Entry(t.label, t.pen(s.Theme)))
		}
	}
	return entries
}
