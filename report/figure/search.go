package figure

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

// A search is the configurations of a figure, each reduced to a point.
type search struct {
	*scene
	all   []experiment.Outcomes // the repeats of each
	keys  []run.Key             // which tell them apart
	means bool
}

// A dimension is a setting or a metric, with a number for each configuration of a search.
type dimension struct {
	name   string
	metric *run.Metric // nil for a setting
	values []float64   // NaN for none; for names, their places
	axis   canvas.Axis // not yet fitted to the extent
	extent canvas.Extent
}

func (s *scene) newSearch(metrics []*run.Metric, options ...*manifest.Option) *search {
	keys := distinct(slices.Concat(s.TableKeys(), s.Varying, s.panelKeys(), s.spec.Keys(options...)))
	h := &search{s, s.chosen.GroupBy(keys...), keys, s.showsMeans(metrics...)}
	if len(h.all) < len(s.chosen) && h.means {
		s.note("Each metric is the mean of a configuration's repeats.")
	} else if len(h.all) < len(s.chosen) {
		s.note("Each metric is the median of a configuration's repeats.")
	}
	return h
}

// independentKeys lists what varies among some runs, apart from what follows from their case.
func independentKeys(e *experiment.Experiment, runs experiment.Outcomes) []run.Key {
	if slices.Contains(e.Varying, run.CaseKey) && runs.Vary(run.CaseKey) {
		return append([]run.Key{run.CaseKey}, unexplained(e, runs, []run.Key{run.CaseKey})...)
	}
	return unexplained(e, runs, nil)
}

// score is the metric that runs are compared by.
func (s *scene) score() *run.Metric {
	if s.Select != nil {
		return s.Select
	}
	metrics := s.metrics(nil)
	return metrics[len(metrics)-1]
}

// named is the dimension that an option names, or nil.
func (h *search) named(o *manifest.Option) *dimension {
	if metrics := h.spec.Metrics(o); metrics != nil {
		return h.ofMetric(metrics[0])
	}
	if keys := h.spec.Keys(o); keys != nil {
		return h.ofKey(keys[0])
	}
	return nil
}

func (h *search) ofMetric(m *run.Metric) *dimension {
	d := &dimension{name: m.Name, metric: m, axis: h.quantityAxis([]*run.Quantity{&m.Quantity})}
	h.explain([]*run.Quantity{&m.Quantity})
	if h.chosen.Bounded(m) {
		h.note("The %s is an upper bound, between records.", m.DisplayName(h.locale))
	}
	for _, repeats := range h.all {
		x := centre(repeats, m, h.means)
		if repeats.Diverged() > 0 && !m.KeptIfDiverged { // its lucky repeats would flatter it
			x = math.NaN()
		}
		d.values = append(d.values, x)
	}
	return d.measured()
}

func (h *search) ofKey(k run.Key) *dimension {
	h.mention(k)
	d := &dimension{name: k.Name(), axis: h.keyAxis(k)}
	if h.chosen.Numeric(k) {
		for _, repeats := range h.all {
			d.values = append(d.values, k.Of(repeats[0].Run).Number())
		}
		return d.measured()
	}
	slots, places := h.chosen.GroupSorted(k), map[run.Value]float64{}
	if h.Sampled && k != run.CaseKey { // they come in the order of the draws; by length, 8 is before 16
		slices.SortFunc(slots, func(a, b experiment.Outcomes) int {
			x, y := display.ValueLabel(h.locale, a[0].Run, k), display.ValueLabel(h.locale, b[0].Run, k)
			return cmp.Or(len(x)-len(y), cmp.Compare(x, y))
		})
	}
	for i, slot := range slots {
		places[k.Of(slot[0].Run)] = float64(i)
	}
	for _, repeats := range h.all {
		d.values = append(d.values, places[k.Of(repeats[0].Run)])
	}
	d.axis = canvas.Categories(h.axisTitle(k), h.slotNames(slots, k))
	return d
}

// measured finds the extent, and chooses a logarithmic axis where an even one would crowd most values at one end.
func (d *dimension) measured() *dimension {
	d.extent.Add(d.values...)
	low := 0
	for _, x := range d.values {
		if x < d.extent.Max/4 {
			low++
		}
	}
	d.axis.Log = !d.axis.Percent && spansDecades(d.extent, d.extent.Min) && 2*low >= len(d.values)
	return d
}

// fitted is the axis where no option has a say.
func (d *dimension) fitted() canvas.Axis {
	a := d.axis
	if a.Names == nil {
		a.FitLimits(d.extent, 0)
	}
	return a
}

// scattered is a configuration's value, moved a little among names so that its like do not hide it.
func (d *dimension) scattered(i int, turn float64) float64 {
	if d.axis.Names == nil {
		return d.values[i]
	}
	return d.values[i] + 0.5*(math.Mod(float64(i)*turn+0.5, 1)-0.5)
}

// ranked lists some configurations from the worst to the best, or else from the lowest value.
func (d *dimension) ranked(indices []int) []int {
	direction := 1.0
	if d.metric != nil && d.metric.Better == run.Lower {
		direction = -1
	}
	return slices.SortedStableFunc(slices.Values(indices), func(i, j int) int { return cmp.Compare(direction*d.values[i], direction*d.values[j]) })
}

// colors gives each configuration a pen, darkest for the best, and the figure its key.
func (h *search) colors(d *dimension, f *canvas.Figure) func(i int) canvas.Pen {
	if d.axis.Names != nil {
		keys := []run.Key{manifest.KeyNamed(d.name)}
		pen := h.pens(keys)
		f.Legend = h.colorLegend(h.chosen, keys)
		return func(i int) canvas.Pen { return pen(h.all[i][0]) }
	}
	axis := d.fitted()
	shade := func(position float64) color.NRGBA {
		if d.metric == nil || d.metric.Better != run.Lower {
			position = 1 - position
		}
		return h.theme.SequentialColor(0.92 * position)
	}
	f.Bar = &canvas.ColorBar{Axis: axis, Bands: ramp(50, shade)}
	return func(i int) canvas.Pen {
		if !kernel.Finite(d.values[i]) {
			return canvas.Pen{Color: canvas.Rule, Width: h.theme.LineWidth}
		}
		return canvas.Pen{Color: shade(axis.Position(d.values[i])), Width: h.theme.LineWidth}
	}
}

// panels lists the configurations of each facet.
func (h *search) panels() func(f facet) []int {
	indices := map[string][]int{}
	for i, repeats := range h.all {
		identity := experiment.Identity(repeats[0].Run, h.panelKeys())
		indices[identity] = append(indices[identity], i)
	}
	return func(f facet) []int { return indices[experiment.Identity(f.runs[0].Run, h.panelKeys())] }
}

// tabulate gives the numbers a row for each configuration, drawn or not.
func (h *search) tabulate(dimensions ...*dimension) {
	var metrics []*dimension
	header := slices.Clone(experiment.CountNames)
	for _, d := range dimensions {
		if d != nil && d.metric != nil && !slices.Contains(header, d.name) {
			metrics, header = append(metrics, d), append(header, d.name)
		}
	}
	h.numbers.start(h.keys, header...)
	for i, repeats := range h.all {
		row := repeats.Counts()
		for _, d := range metrics {
			row = append(row, finite(d.values[i]))
		}
		h.numbers.add(repeats[0].Run, row...)
	}
}

func checkDimensions(f *manifest.Figure, runs []*run.Run, options ...*manifest.Option) (err *diag.Error) {
	for _, o := range options {
		err = cmp.Or(err, checkMetrics(f, o, runs))
	}
	return err
}
