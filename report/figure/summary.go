package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/canvas"
	"sweep/report/table"
)

var (
	summaryX = manifest.KeyOption("x", "The setting, or `case`, along the axis. Default: the one with most values. `log_x` or `xlim` places numbers to scale.")
	summaryY = &manifest.Option{Name: "y", Doc: "A metric, or a list. Default: `train_acc` and `test_acc`.", Form: manifest.Several, Metric: true}

	summaryKind = &kind{checked(ofRuns("summary",
		"A final metric against a setting, with its values evenly spaced and each repeat a dot. Gradient errors get a log axis and the lecture's thresholds.",
		summaryX, summaryY, colorOption), func(f *manifest.Figure, runs []*run.Run) *diag.Error { return checkMetrics(f, summaryY, runs) }), drawSummary}
)

const (
	neverShelf    = "never"
	divergedShelf = "diverged"
	maxSlots      = 60
	maxDots       = 30
)

// A dotPlot is a summary figure.
type dotPlot struct {
	*scene
	key       run.Key
	metrics   []*run.Metric
	slots     []table.Outcomes
	toScale   bool
	colorKeys []run.Key
	colors    []table.Outcomes
	pen       func(table.Outcome) canvas.Pen

	x, y    canvas.Extent
	medians []float64
	shelves []string
}

// widestKey chooses the key with most values; the seed, if nothing else varies.
func (s *scene) widestKey() run.Key {
	candidates := s.Remaining(s.chosen, slices.Concat(s.panelKeys(), s.spec.Keys(colorOption))...)
	if candidates == nil {
		candidates = slices.DeleteFunc(slices.Clone(s.Keys), func(k run.Key) bool { return !s.chosen.Vary(k) })
	}
	if len(candidates) == 0 {
		return manifest.KeyNamed("hidden")
	}
	return slices.MaxFunc(candidates, func(a, b run.Key) int { return cmp.Compare(len(s.chosen.GroupBy(a)), len(s.chosen.GroupBy(b))) })
}

func (s *scene) newDotPlot() *dotPlot {
	p := &dotPlot{scene: s, colorKeys: s.spec.Keys(colorOption), metrics: s.metrics(summaryY)}
	if keys := s.spec.Keys(summaryX); keys != nil {
		p.key = keys[0]
	} else {
		p.key = s.widestKey()
	}
	p.slots = atMost(s, s.chosen.Along(p.key), maxSlots, p.key.Name()+" value")
	p.toScale = s.chosen.Numeric(p.key) && (s.spec.Has(manifest.XLim) || s.spec.Value(manifest.LogX).Int != 0)
	pooled := s.Remaining(s.chosen, slices.Concat(s.panelKeys(), p.colorKeys, []run.Key{p.key})...)
	if p.colorKeys == nil && len(s.chosen.GroupBy(pooled...)) <= 6 {
		p.colorKeys, pooled = pooled, nil
	}
	if pooled != nil {
		s.note("Each median pools all values of %s.", keyList(pooled))
	}
	p.colors, p.pen = atMost(s, ordered(s.chosen, p.colorKeys), canvas.MaxSeries, "colour"), s.pens(p.colorKeys)
	return p
}

// metricPen tells metrics apart by shape, since colours stand for values.
func (p *dotPlot) metricPen(color table.Outcome, metric int) canvas.Pen {
	pen := canvas.Pen{Color: canvas.Ink, Width: 0.7 * p.theme.Weight}
	if p.colorKeys != nil {
		pen = p.pen(color)
		pen.Width *= 0.7
	}
	if len(p.metrics) > 1 {
		pen.Hollow, pen.Dash = metric%2 == 1, metric%2
		if !p.theme.Grey || p.colorKeys == nil {
			pen.Marker = canvas.Marker(metric / 2 % canvas.Shapes)
		}
	}
	if pen.Radius = 0.34 * p.theme.Type; !p.chosen.Numeric(p.key) || p.key.Repeats() || len(p.metrics) > 2 || len(p.slots) == 1 {
		pen.Width = 0 // a line would suggest values in between
	}
	return pen
}

func (p *dotPlot) series(runs table.Outcomes) (all []series) {
	cellKeys := append(slices.Clone(p.colorKeys), p.key)
	cells := map[string]table.Outcomes{}
	for _, cell := range runs.GroupBy(cellKeys...) {
		cells[table.Identity(cell[0].Run, cellKeys)] = cell
	}
	keys := distinct(slices.Concat(p.panelKeys(), cellKeys))
	p.numbers.start(keys, spreadColumns...)
	for _, color := range p.colors {
		for m, metric := range p.metrics {
			one := series{pen: p.metricPen(color[0], m), offset: (float64(len(all))+0.5)/float64(len(p.colors)*len(p.metrics)) - 0.5}
			for i, slot := range p.slots {
				cell := cells[table.Identity(color[0].Run, p.colorKeys)+table.Identity(slot[0].Run, []run.Key{p.key})]
				if cell == nil {
					continue
				}
				one.clusters = append(one.clusters, p.cluster(cell, metric, i))
				p.numbers.add(cell[0].Run, spreadCells(cell, metric)...)
			}
			all = append(all, one)
		}
	}
	return all
}

// thresholds are the lecture's rule of thumb for the gradient check.
var thresholds = []struct {
	error float64
	label string
}{{1e-7, "10⁻⁷: correct below this"}, {1e-5, "10⁻⁵: look closely"}, {1e-3, "10⁻³: a bug above this"}}

func thresholdPen(theme canvas.Theme, i int) canvas.Pen {
	return canvas.Pen{Color: canvas.Muted, Width: 0.5 * theme.Weight, Dash: []int{2, 1, 0}[i]}
}

func (p *dotPlot) axes() (x, y canvas.Axis) {
	first := p.metrics[0]
	y = canvas.Axis{Label: first.Title, Percent: true, Whole: true}
	for _, m := range p.metrics {
		y.Percent, y.Whole = y.Percent && m.Unit == run.Share, y.Whole && m.Unit == run.Count
		if m.Name != first.Name {
			y.Label = sharedTitle(y.Label, m)
		}
	}
	slices.Sort(p.medians)
	y.Log = isGradError(first.Name) || !y.Percent && spansDecades(p.y, 3*table.SpreadOf(p.medians).Min)
	if isGradError(first.Name) {
		p.y.Add(thresholds[0].error/3, 3*thresholds[2].error)
	}
	if first.Name == "steps_to_target" && len(p.metrics) == 1 && !p.chosen.Vary(manifest.KeyNamed("target_acc")) {
		y.Label = "steps to " + table.Percent(p.chosen[0].TargetAcc, 2) + " accuracy"
	}
	y = p.axis(vertical, y, p.y, 0.06)
	y.Shelves = slices.Sorted(slices.Values(p.shelves))
	slices.Reverse(y.Shelves)
	if y.Hidden = !p.chosen.Have(first) && len(p.metrics) == 1 && p.shelves == nil; y.Hidden {
		p.note("None of these runs has %s.", first.Name)
	}
	if p.toScale {
		return p.axis(horizontal, canvas.Axis{Label: table.KeyTitle(p.key), Whole: p.key.Of(p.chosen[0].Run).Kind == run.Whole}, p.x, 0.06), y
	}
	return p.categories(horizontal, axisTitle(p.key), slotNames(p.slots, p.key)), y
}

func sharedTitle(title string, m *run.Metric) string {
	switch {
	case isGradError(m.Name):
		return "relative error"
	case strings.HasSuffix(title, "accuracy") && strings.HasSuffix(m.Title, "accuracy"):
		return "accuracy"
	case strings.HasSuffix(title, "cost") && strings.HasSuffix(m.Title, "cost"):
		return "cost"
	}
	return title + ", " + m.Title
}

func (p *dotPlot) legend() (entries []canvas.Entry) {
	for _, color := range p.colors {
		if p.colorKeys != nil {
			entries = append(entries, canvas.Entry{Label: p.label(color[0], p.colorKeys), Pen: p.metricPen(color[0], 0)})
		}
	}
	for i := 0; i < len(p.metrics) && len(p.metrics) > 1; i++ {
		entry := canvas.Entry{Label: p.metrics[i].Title, Pen: p.metricPen(p.colors[0][0], i)}
		if entry.Pen.Color = canvas.Ink; p.metrics[i].Name == "grad_error" {
			entry.Label = "all parameters"
		}
		entries = append(entries, entry)
	}
	for i := len(thresholds) - 1; i >= 0 && isGradError(p.metrics[0].Name); i-- {
		entries = append(entries, canvas.Entry{Label: thresholds[i].label, Pen: thresholdPen(p.theme, i)})
	}
	return entries
}

func drawSummary(s *scene) *drawing {
	d, p := new(drawing), s.newDotPlot()
	s.facets().place(&d.Figure, 3.8, func(f facet) *canvas.Panel {
		all := p.series(f.runs)
		return &canvas.Panel{Grid: !isGradError(p.metrics[0].Name), Draw: func(a *canvas.Area) {
			for i := 0; i < len(thresholds) && isGradError(p.metrics[0].Name); i++ {
				a.Line([]float64{a.X.Min, a.X.Max}, []float64{thresholds[i].error, thresholds[i].error}, thresholdPen(a.Theme, i))
			}
			for _, one := range all {
				p.drawSeries(a, one, len(all))
			}
		}}
	})
	x, y := p.axes()
	d.setAxes(x, y)
	d.Legend = p.legend()
	plotShape(&d.Figure)
	d.description = fmt.Sprintf("The %s for each value of %s", y.Label, p.key.Name())
	return d
}
