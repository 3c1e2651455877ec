package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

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

func checkMetrics(f *manifest.Figure, o *manifest.Option, runs []*run.Run) *diag.Error {
	for _, name := range f.Texts(o) {
		if name == "status" {
			return f.Errorf(o, "status is a word, which cannot be plotted").Hint("diverged runs are marked in every figure")
		}
		if isGradError(name) && !slices.ContainsFunc(runs, func(r *run.Run) bool { return r.GradientCheck }) {
			return f.Errorf(o, "%s needs `gradient_check: true`", name)
		}
	}
	return checkTestSet(f, o, runs)
}

func isGradError(name string) bool { return strings.HasPrefix(name, "grad_error") }

func metricsNamed(names []string) (metrics []run.Metric) {
	for _, name := range names {
		m, _ := run.MetricNamed(name) // checked when the manifest was read
		metrics = append(metrics, m)
	}
	return metrics
}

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
	metrics   []run.Metric
	slots     []table.Outcomes
	toScale   bool
	colorKeys []run.Key
	colors    []table.Outcomes
	pen       func(table.Outcome) canvas.Pen

	x, y    canvas.Extent
	medians []float64
	shelves []string
}

// A cluster is the repeats of one series in one slot.
type cluster struct {
	x, median       float64
	dots            []float64
	never, diverged int
}

type series struct {
	clusters []cluster
	pen      canvas.Pen
	offset   float64 // within the slot, from −½ to ½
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
	p := &dotPlot{scene: s, colorKeys: s.spec.Keys(colorOption)}
	if p.metrics = metricsNamed(s.spec.Texts(summaryY, "train_acc", "test_acc")); !s.spec.Has(summaryY) && s.chosen[0].Shape.Test == 0 {
		p.metrics = p.metrics[:1]
	}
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

func (p *dotPlot) series(runs table.Outcomes, d *drawing) (all []series) {
	cellKeys := append(slices.Clone(p.colorKeys), p.key)
	cells := map[string]table.Outcomes{}
	for _, cell := range runs.GroupBy(cellKeys...) {
		cells[table.Identity(cell[0].Run, cellKeys)] = cell
	}
	keys := distinct(slices.Concat(p.panelKeys(), cellKeys))
	d.header = append(table.KeyNames(keys), "metric", "repeats", "diverged", "median", "min", "max")
	for _, color := range p.colors {
		for m, metric := range p.metrics {
			one := series{pen: p.metricPen(color[0], m), offset: (float64(len(all))+0.5)/float64(len(p.colors)*len(p.metrics)) - 0.5}
			for i, slot := range p.slots {
				cell := cells[table.Identity(color[0].Run, p.colorKeys)+table.Identity(slot[0].Run, []run.Key{p.key})]
				if cell == nil {
					continue
				}
				one.clusters = append(one.clusters, p.cluster(cell, metric, i))
				d.addRow(append(table.AppendKeys(nil, cell[0].Run, keys), spreadCells(cell, metric)...)...)
			}
			all = append(all, one)
		}
	}
	return all
}

func distinct(keys []run.Key) (unique []run.Key) {
	for _, k := range keys {
		if !slices.Contains(unique, k) {
			unique = append(unique, k)
		}
	}
	return unique
}

// spreadCells fills the columns metric, repeats, diverged, median, min and max.
func spreadCells(runs table.Outcomes, m run.Metric) []run.Value {
	spread := runs.Spread(m)
	return []run.Value{run.TextValue(m.Name), run.WholeValue(len(runs)), run.WholeValue(runs.Diverged()),
		m.Unit.Value(spread.Median), m.Unit.Value(spread.Min), m.Unit.Value(spread.Max)}
}

func (p *dotPlot) cluster(runs table.Outcomes, metric run.Metric, slot int) cluster {
	numbers := runs.Numbers(metric)
	finite, _ := slices.BinarySearch(numbers, math.Inf(1))
	c := cluster{x: float64(slot), median: table.SpreadOf(numbers).Median, never: len(numbers) - finite}
	if p.toScale {
		c.x = p.key.Of(runs[0].Run).Number()
	}
	if len(runs) > 1 {
		c.dots = table.Evenly(numbers[:finite], maxDots)
		p.note("Large marks are medians of %s, and small dots are single runs.", p.among(runs))
	}
	if finite > maxDots {
		p.note("Up to %d dots are drawn for each median, evenly from least to greatest.", maxDots)
	}
	if metric.Name == p.metrics[0].Name && metric.Name != "diverged_at" && !isGradError(metric.Name) {
		c.diverged = runs.Diverged()
	}
	for i, count := range []int{c.never, c.diverged} {
		if shelf := []string{neverShelf, divergedShelf}[i]; count > 0 && !slices.Contains(p.shelves, shelf) {
			p.shelves = append(p.shelves, shelf)
		}
	}
	p.x.Add(c.x)
	p.y.Add(numbers...)
	if !math.IsNaN(c.median) {
		p.medians = append(p.medians, c.median)
	}
	return c
}

func (p *dotPlot) drawSeries(a *canvas.Area, one series, count int) {
	var xs, ys []float64
	slot := 1 / float64(len(p.slots))
	dodge := min(0.6*slot, float64(count)*2*float64(a.Type/a.Box.Size().X))
	if p.toScale || one.pen.Width > 0 && len(p.chosen) == len(p.slots)*len(p.colors) {
		dodge = 0 // single runs on lines need no room for dots
	}
	place := func(c cluster, shift, v float64) vg.Point {
		return a.Place(a.X.Position(c.x)+dodge*(one.offset+shift), v)
	}
	mark := func(at vg.Point, pen canvas.Pen) {
		if a.Inside(at) {
			a.Mark(at, pen)
		}
	}
	for _, c := range one.clusters {
		xs, ys = append(xs, a.X.Value(a.X.Position(c.x)+dodge*one.offset)), append(ys, c.median)
		if math.IsInf(c.median, 1) {
			ys[len(ys)-1] = math.NaN()
		}
	}
	a.Line(xs, ys, one.pen)
	dot := canvas.Pen{Color: canvas.Translucent(one.pen.Color, 0.45), Radius: 0.17 * a.Type}
	for _, c := range one.clusters {
		for i, y := range c.dots {
			mark(place(c, (math.Mod(0.618*float64(i), 1)-0.5)*0.6/float64(count), a.Y.Position(y)), dot)
		}
		shelved := dot
		if shelved.Radius = 0.24 * a.Type; math.IsInf(c.median, 1) {
			shelved = one.pen
		} else {
			mark(place(c, 0, a.Y.Position(c.median)), one.pen)
		}
		for i, n := range []int{c.never, c.diverged} {
			if at := place(c, 0, a.Y.ShelfPosition([]string{neverShelf, divergedShelf}[i])); n > 0 && a.Inside(at) {
				a.Mark(at, []canvas.Pen{shelved, crossPen(a.Theme, one.pen)}[i])
				if n+len(c.dots)+c.diverged*(1-i) > 1 && count == 1 {
					a.Write(diag.Count(n, "run"), canvas.Style{Size: 0.75 * a.Type, Color: canvas.Muted, AlignY: 0.5}, at.Add(vg.Point{X: 0.6 * a.Type}))
				}
			}
		}
	}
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

func sharedTitle(title string, m run.Metric) string {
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

// axisTitle is empty for cases, whose names speak for themselves.
func axisTitle(k run.Key) string {
	if k == run.CaseKey {
		return ""
	}
	return table.KeyTitle(k)
}

func slotNames(slots []table.Outcomes, k run.Key) (names []string) {
	for _, slot := range slots {
		name := table.ValueLabel(slot[0].Run, k)
		if k.Of(slot[0].Run).IsNumber() {
			name = minus(name)
		}
		names = append(names, name)
	}
	return names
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
		all := p.series(f.runs, d)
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
