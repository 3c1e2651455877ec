package figure

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

var (
	summaryX = manifest.KeyOrMetricOption("x", "The setting, `case` or metric along the axis. Default: the setting with most values. `log_x` or `xlim` places numbers to scale.")
	summaryY = &manifest.Option{Name: "y", Doc: "A metric, a formula, or a list. Default: the accuracy or RMSE on the training set, and on the validation set or else the test set.", Form: manifest.Several, Metric: true}

	summaryKind = &kind{checked(withPeaks(plottedMetrics, ofRuns("summary",
		"A final metric against a setting, with its values evenly spaced and each repeat a dot. Gradient errors get a log axis and the lecture's thresholds.",
		summaryX, summaryY, colorOption)), checkSummary), drawSummary}
)

func checkSummary(f *manifest.Figure, runs []*run.Run) *diag.Error {
	return cmp.Or(horizontal.checkKey(f, summaryX, runs), checkMetrics(f, summaryX, runs), checkMetrics(f, summaryY, runs))
}

const (
	maxSlots  = 60
	maxColors = 6
	maxDots   = 30
)

// A dotPlot is a summary figure.
type dotPlot struct {
	*scene
	key       run.Key
	along     *run.Metric // places the values of the key, if set
	metrics   []*run.Metric
	slots     []experiment.Outcomes
	scaled    bool      // the slots are placed by size
	splitKeys []run.Key // of panels, beyond `rows` and `columns`
	looseKeys []run.Key // which differ from mark to mark, with nothing to show it
	colorKeys []run.Key
	colors    []experiment.Outcomes
	pen       func(experiment.Outcome) canvas.Pen

	x, y             canvas.Extent
	medians          []float64
	shelves          []string
	ringed           []*peak
	means, hasWinner bool
}

// starred is the metric whose mark gets the winner's star.
func (p *dotPlot) starred() *run.Metric {
	for _, m := range p.metrics {
		if p.showsMeans(m) {
			return m
		}
	}
	return p.metrics[len(p.metrics)-1]
}

// widestKey chooses the key with most values; the seed, if nothing else varies.
func (s *scene) widestKey() run.Key {
	candidates := s.suiting(horizontal, s.Remaining(s.chosen, slices.Concat(s.panelKeys(), s.spec.Keys(colorOption))...))
	if len(candidates) == 0 {
		candidates = slices.DeleteFunc(s.suiting(horizontal, s.Keys), func(k run.Key) bool { return !s.chosen.Vary(k) })
	}
	if len(candidates) == 0 {
		return s.suiting(horizontal, spareKeys)[0]
	}
	return widest(s.chosen, candidates)
}

// keyBehind chooses the setting that moves a metric most.
func (s *scene) keyBehind(m *run.Metric) run.Key {
	candidates := s.Remaining(s.chosen, slices.Concat(s.panelKeys(), s.spec.Keys(colorOption))...)
	if candidates == nil {
		return s.widestKey()
	}
	effect := func(k run.Key) float64 {
		var medians canvas.Extent
		for _, runs := range s.chosen.GroupBy(k) {
			medians.Add(runs.MedianRange(m).Median)
		}
		return medians.Max - medians.Min
	}
	k := slices.MaxFunc(candidates, func(a, b run.Key) int { return cmp.Compare(effect(a), effect(b)) })
	s.note("The marks differ in %s.", display.KeyTitle(s.locale, k))
	return k
}

func (s *scene) newDotPlot() *dotPlot {
	p := &dotPlot{scene: s, colorKeys: s.spec.Keys(colorOption), metrics: s.metrics(summaryY)}
	p.key = append(s.spec.Keys(summaryX), s.widestKey())[0]
	if along := s.spec.Metrics(summaryX); along != nil {
		p.along, p.key = along[0], s.keyBehind(along[0])
	}
	p.means = s.showsMeans(slices.Concat(p.metrics, s.spec.Metrics(summaryX))...)
	s.mention(p.key)
	p.assignKeys()
	// A search has values of its own in each run, which even slots would distort.
	searched := len(p.looseKeys) > 0 && s.chosen.Numeric(p.key) && s.chosen.CountGroups(p.key) > maxColors
	p.scaled, p.slots = searched || p.along != nil || s.toScale(horizontal, p.key), ordered(s.chosen, []run.Key{p.key})
	if !p.scaled {
		p.slots = s.atMostValues(p.slots, p.key)
	}
	p.colors, p.pen = atMost(s, ordered(s.chosen, p.colorKeys), canvas.MaxSeries, "colour"), s.pens(p.colorKeys)
	return p
}

func (p *dotPlot) shownKeys() []run.Key {
	return slices.Concat(p.panelKeys(), p.splitKeys, p.colorKeys, []run.Key{p.key})
}

// assignKeys gives what else varies to colours, and then to panels. No median ever pools configurations.
func (p *dotPlot) assignKeys() {
	rest := p.Remaining(p.chosen, p.shownKeys()...)
	if p.colorKeys == nil && rest != nil {
		if keys, _ := p.dealColors(rest); p.chosen.CountGroups(keys...) <= maxColors {
			p.colorKeys = keys
		} else if k := widest(p.chosen, rest); p.chosen.CountGroups(k) <= canvas.MaxSeries && !sparse(p.chosen, []run.Key{p.key, k}) {
			p.colorKeys = []run.Key{k}
		}
	}
	rest = p.Remaining(p.chosen, p.shownKeys()...)
	if p.crossed(append(rest, p.key)) != nil {
		p.splitKeys = rest
	}
	p.looseKeys = unexplained(p.Experiment, p.chosen, p.shownKeys())
	if len(p.looseKeys) > 0 {
		p.mention(p.looseKeys...)
		p.note("Each mark is one configuration, and they differ in %s too.", p.keyList(p.looseKeys))
	}
}

// metricPen tells metrics apart by shape, and by colour where no setting needs that.
func (p *dotPlot) metricPen(color experiment.Outcome, metric int) canvas.Pen {
	pen := canvas.Pen{Color: canvas.Ink, Width: 0.85 * p.theme.LineWidth}
	if p.colorKeys != nil {
		pen = p.pen(color)
		pen.Width *= 0.85
	} else if len(p.metrics) > 1 && !p.theme.Grey && !p.checksGradient() {
		pen.Color = p.theme.SeriesPen(metric, len(p.metrics)).Color
	}
	if len(p.metrics) > 1 {
		pen.Hollow, pen.Dash = metric%2 == 1, metric%2
		if !p.theme.Grey || p.colorKeys == nil {
			pen.Marker = canvas.Marker(metric / 2 % canvas.SeriesMarkers)
		}
	}
	pen.Radius = 0.34 * p.theme.FontSize
	if len(p.looseKeys) > 0 || !p.chosen.Numeric(p.key) && p.along == nil || p.key.MakesRepeats() || len(p.metrics) > 2 || len(p.slots) == 1 {
		pen.Width = 0 // a line would suggest values in between
	}
	return pen
}

func (p *dotPlot) series(runs experiment.Outcomes) (all []series) {
	var peaks []*peak
	cellKeys := append(slices.Clone(p.colorKeys), p.key)
	cells := map[string]experiment.Outcomes{}
	for _, cell := range runs.GroupBy(cellKeys...) {
		cells[experiment.Identity(cell[0].Run, cellKeys)] = cell
	}
	header := spreadColumns
	if p.along != nil {
		header = append(slices.Clip(header), "x")
	}
	if p.means {
		header = append(slices.Clip(header), "mean")
	}
	p.numbers.start(distinct(slices.Concat(p.shownKeys(), p.looseKeys)), header...)
	for _, color := range p.colors {
		for m, metric := range p.metrics {
			one := series{pen: p.metricPen(color[0], m), offset: (float64(len(all))+0.5)/float64(len(p.colors)*len(p.metrics)) - 0.5}
			for i, slot := range p.slots {
				cell := cells[experiment.Identity(color[0].Run, p.colorKeys)+experiment.Identity(slot[0].Run, []run.Key{p.key})]
				for _, repeats := range cell.GroupBy(p.looseKeys...) {
					c := p.cluster(repeats, metric, i)
					one.clusters = append(one.clusters, c)
					row := spreadCells(repeats, metric)
					if p.along != nil {
						row = append(row, finite(c.x))
					}
					if p.means {
						row = append(row, finite(c.median))
					}
					p.numbers.add(repeats[0].Run, row...)
				}
			}
			slices.SortStableFunc(one.clusters, func(a, b cluster) int { return cmp.Compare(a.x, b.x) })
			one.peaks = p.peaks(&metric.Quantity, one.medians)
			all, peaks = append(all, one), append(peaks, one.peaks...)
		}
	}
	crown(peaks)
	p.ringed = append(p.ringed, peaks...)
	return all
}

// shelfNames label the places for a target that was never reached, and for a run that diverged.
func (s *scene) shelfNames() []string {
	return []string{s.say("never"), display.Status(s.locale, "diverged")}
}

// thresholds are the lecture's rule of thumb for the gradient check.
var thresholds = []struct {
	error float64
	label words.English
}{{1e-7, "10⁻⁷: correct below this"}, {1e-5, "10⁻⁵: look closely"}, {1e-3, "10⁻³: a bug above this"}}

func thresholdPen(theme canvas.Theme, i int) canvas.Pen {
	return canvas.Pen{Color: canvas.Muted, Width: 0.5 * theme.LineWidth, Dash: []int{2, 1, 0}[i]}
}

func (p *dotPlot) checksGradient() bool { return isGradError(&p.metrics[0].Quantity) }

func (p *dotPlot) quantities() (quantities []*run.Quantity) {
	for _, m := range p.metrics {
		quantities = append(quantities, &m.Quantity)
	}
	return quantities
}

func (p *dotPlot) axes() (x, y canvas.Axis) {
	first := p.metrics[0]
	p.explain(p.quantities())
	y = p.quantityAxis(p.quantities())
	slices.Sort(p.medians)
	y.Log = p.checksGradient() || !y.Percent && spansDecades(p.y, 3*experiment.MedianRangeOf(p.medians).Min)
	if p.checksGradient() {
		p.y.Add(thresholds[0].error/3, 3*thresholds[2].error)
	}
	if first.Name == "steps_to_target" && len(p.metrics) == 1 && !p.chosen.Vary(manifest.KeyNamed("target_acc")) {
		y.Label = p.locale.DisplayNameOr(first.Name, p.say("steps to %s accuracy", display.Percent(p.chosen[0].TargetAcc, 2)))
	}
	y = p.axis(vertical, y, p.y, 0.06)
	y.OffScale = slices.DeleteFunc(p.shelfNames(), func(name string) bool { return !slices.Contains(p.shelves, name) })
	if y.Hidden = !p.chosen.Have(first) && len(p.metrics) == 1 && p.shelves == nil; y.Hidden {
		p.note("None of these runs has %s.", p.locale.DisplayName(first.Name))
	}
	if p.along != nil {
		x = p.quantityAxis([]*run.Quantity{&p.along.Quantity})
		x.Log = !x.Percent && spansDecades(p.x, 3*p.x.Min)
		return p.axis(horizontal, x, p.x, 0.06), y
	}
	if p.scaled {
		x = p.keyAxis(p.key)
		middle := p.key.Of(p.slots[len(p.slots)/2][0].Run).Number()
		x.Log = !p.spec.Has(manifest.XLim) && spansDecades(p.x, p.x.Min) && middle < p.x.Max/4 // as a search in ratios leaves them
		return p.axis(horizontal, x, p.x, 0.06), y
	}
	return p.categories(horizontal, p.axisTitle(p.key), p.slotNames(p.slots, p.key)), y
}

func (p *dotPlot) legend() (entries []canvas.LegendEntry) {
	for _, color := range p.colors {
		if p.colorKeys != nil {
			entries = append(entries, canvas.LegendEntry{Label: p.label(color[0], p.colorKeys), Pen: p.metricPen(color[0], 0)})
		}
	}
	for i := 0; i < len(p.metrics) && len(p.metrics) > 1; i++ {
		entry := canvas.LegendEntry{Label: p.metrics[i].DisplayName(p.locale), Pen: p.metricPen(p.colors[0][0], i)}
		if p.colorKeys != nil {
			entry.Pen.Color = canvas.Ink
		}
		if p.metrics[i].Name == "grad_error" {
			entry.Label = p.locale.DisplayNameOr("grad_error", p.say("all parameters"))
		}
		entries = append(entries, entry)
	}
	if p.hasWinner {
		entries = append(entries, p.winnerEntry())
	}
	if slices.ContainsFunc(p.metrics, p.chosen.Bounded) {
		entries = append(entries, canvas.LegendEntry{Label: p.say("at most (≤): reached between two records"), Pen: boundPen(canvas.Pen{Color: canvas.Ink, Radius: 1})})
	}
	for i := len(thresholds) - 1; i >= 0 && p.checksGradient(); i-- {
		entries = append(entries, canvas.LegendEntry{Label: p.say(thresholds[i].label), Pen: thresholdPen(p.theme, i)})
	}
	return entries
}

func drawSummary(s *scene) *drawing {
	d, p := new(drawing), s.newDotPlot()
	s.facets(p.splitKeys...).place(&d.Figure, 3.8, func(f facet) *canvas.Panel {
		all := p.series(f.runs)
		return &canvas.Panel{Grid: !p.checksGradient(), Draw: func(a *canvas.Area) {
			for i := 0; i < len(thresholds) && p.checksGradient(); i++ {
				a.Line([]float64{a.X.Min, a.X.Max}, []float64{thresholds[i].error, thresholds[i].error}, thresholdPen(a.Theme, i))
			}
			for i, one := range all {
				p.drawSeries(a, one, all[i+1:], len(all))
			}
		}}
	})
	x, y := p.axes()
	s.noteHidden(p.ringed, &x, &y)
	d.setAxes(x, y)
	d.Legend = p.legend()
	plotShape(&d.Figure)
	d.description = s.say("The %s for each value of %s", y.Label, display.KeyTitle(s.locale, p.key))
	return d
}
