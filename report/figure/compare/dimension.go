package compare

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

// maxDimensions is how many settings get an axis each, in a scatter or in parallel coordinates.
const maxDimensions = scene.MaxPanels / 2

// A pointSet is the configurations of a figure, each of which is reduced to a point. An index identifies one.
type pointSet struct {
	s              *scene.Scene
	configurations []experiment.Outcomes
	keys           []run.Key // that tell them apart
	statistic      statistic
	byPanel        map[string][]int // the indexes for each value of `rows` and `columns`
}

// newPointSet takes the metrics that the figure will show, and its options that may name a key.
func newPointSet(s *scene.Scene, shown []*run.Metric, options ...*manifest.Option) *pointSet {
	panelKeys := s.GivenPanelKeys()
	keys := scene.Distinct(slices.Concat(s.ConfigurationKeys(), panelKeys, s.Spec.Keys(options...)))
	set := &pointSet{
		s:              s,
		configurations: s.Runs.GroupBy(keys...),
		keys:           keys,
		statistic:      chooseStatistic(s, shown...),
		byPanel:        map[string][]int{},
	}
	for i, repeats := range set.configurations {
		panel := experiment.GroupKey(repeats[0].Run, panelKeys)
		set.byPanel[panel] = append(set.byPanel[panel], i)
	}
	switch {
	case len(set.configurations) == len(s.Runs):
	case set.statistic.mean:
		s.Note("Each metric is the mean of a configuration's repeats.")
	default:
		s.Note("Each metric is the median of a configuration's repeats.")
	}
	return set
}

// inFacet returns a new list of the indexes of a facet's configurations.
func (set *pointSet) inFacet(f scene.Facet) []int {
	return slices.Clone(set.byPanel[experiment.GroupKey(f.Runs[0].Run, set.s.GivenPanelKeys())])
}

func (set *pointSet) isWinner(i int) bool { return isWinner(set.s, set.configurations[i]) }

func (set *pointSet) diverged(i int) bool { return set.configurations[i].CountDiverged() > 0 }

// winnerLegend explains the star, if the winner is among the points.
func (set *pointSet) winnerLegend() []canvas.LegendEntry {
	for i := range set.configurations {
		if set.isWinner(i) {
			return []canvas.LegendEntry{winnerEntry(set.s)}
		}
	}
	return nil
}

// searchScore is the metric that a search shows by default: that of `select`, or else the held-out headline score.
func searchScore(s *scene.Scene) *run.Metric {
	if s.Select != nil {
		return s.Select
	}
	metrics := defaultMetrics(s.Runs)
	return metrics[len(metrics)-1]
}

// A dimension is a setting or a metric, with a number for each point.
type dimension struct {
	metric *run.Metric // nil for a setting
	key    run.Key     // for a setting
	values []float64   // NaN for none; for names, their places on the axis
	axis   canvas.Axis // not yet fitted to the extent
	extent canvas.Extent
}

func (d *dimension) hasNames() bool { return d.axis.Names != nil }

func (d *dimension) lowerIsBetter() bool { return d.metric != nil && d.metric.Better == run.Lower }

// optionDimension is the dimension that an option names, or nil.
func (set *pointSet) optionDimension(o *manifest.Option) *dimension {
	if metrics := set.s.Spec.Metrics(o); metrics != nil {
		return set.metricDimension(metrics[0])
	}
	if keys := set.s.Spec.Keys(o); keys != nil {
		return set.keyDimension(keys[0])
	}
	return nil
}

func (set *pointSet) metricDimension(m *run.Metric) *dimension {
	s := set.s
	s.NoteQuantities(&m.Quantity)
	if s.Runs.HaveUpperBounds(m) {
		s.Note("The %s is an upper bound, between records.", m.DisplayName(s.Locale))
	}
	d := &dimension{metric: m, axis: s.QuantityAxis(&m.Quantity)}
	for i, repeats := range set.configurations {
		value := set.statistic.of(repeats, m)
		if set.diverged(i) && !m.KeptIfDiverged { // its lucky repeats would flatter it
			value = math.NaN()
		}
		d.values = append(d.values, value)
	}
	d.measure()
	return d
}

func (set *pointSet) keyDimension(k run.Key) *dimension {
	s := set.s
	s.Mention(k)
	if s.Runs.Numeric(k) {
		d := &dimension{key: k, axis: numericKeyAxis(s, k)}
		for _, repeats := range set.configurations {
			d.values = append(d.values, k.Of(repeats[0].Run).Number())
		}
		d.measure()
		return d
	}
	slots := s.Runs.GroupSorted(k)
	if s.Sampled && k != run.CaseKey { // they come in the order of the draws; by length, 8 is before 16
		slices.SortFunc(slots, func(a, b experiment.Outcomes) int {
			x := display.ValueLabel(s.Locale, a[0].Run, k)
			y := display.ValueLabel(s.Locale, b[0].Run, k)
			return cmp.Or(len(x)-len(y), cmp.Compare(x, y))
		})
	}
	places := map[run.Value]float64{}
	for i, slot := range slots {
		places[k.Of(slot[0].Run)] = float64(i)
	}
	d := &dimension{key: k, axis: canvas.Categories(slotAxisTitle(s, k), slotNames(s, k, slots))}
	for _, repeats := range set.configurations {
		d.values = append(d.values, places[k.Of(repeats[0].Run)])
	}
	return d
}

// measure finds the extent, and chooses a logarithmic axis where a linear one would crowd most values at one end.
func (d *dimension) measure() {
	d.extent.Add(d.values...)
	low := 0
	for _, x := range d.values {
		if x < d.extent.Max/4 {
			low++
		}
	}
	d.axis.Log = !d.axis.Percent && scene.SpansDecades(d.extent, d.extent.Min) && 2*low >= len(d.values)
}

// title names the dimension, even if it is the case, whose axis has no label.
func (d *dimension) title(s *scene.Scene) string {
	return cmp.Or(d.axis.Label, display.KeyTitle(s.Locale, run.CaseKey))
}

// tightAxis is fitted to the values, without a margin or the manifest's options.
func (d *dimension) tightAxis() canvas.Axis {
	a := d.axis
	if !d.hasNames() {
		a.FitLimits(d.extent, 0)
	}
	return a
}

// panelAxis is fitted to the values as one of a panel's two axes.
func (d *dimension) panelAxis(s *scene.Scene, direction scene.Direction) canvas.Axis {
	if d.hasNames() {
		return s.NameAxis(direction, d.axis.Label, d.axis.Names)
	}
	return s.Axis(direction, d.axis, d.extent, 0.05)
}

// jitter is how far a point is moved along an axis of names, so that its like do not hide it.
// The stride is irrational, which spreads the points evenly.
func (d *dimension) jitter(i int, stride float64) float64 {
	if !d.hasNames() {
		return 0
	}
	return 0.5 * (math.Mod(float64(i)*stride+0.5, 1) - 0.5)
}

// colorBy gives each point a pen by a dimension, darker for better values, and the figure a legend or a colour bar.
func (set *pointSet) colorBy(d *dimension, f *canvas.Figure) func(i int) canvas.Pen {
	s := set.s
	if d.hasNames() {
		palette := s.Palette(d.key)
		f.Legend = s.ColorLegend(s.Runs, []run.Key{d.key})
		return func(i int) canvas.Pen { return palette(set.configurations[i][0]) }
	}
	axis := d.tightAxis()
	shade := func(position float64) color.NRGBA {
		if !d.lowerIsBetter() {
			position = 1 - position
		}
		return s.Theme.SequentialColor(0.92 * position)
	}
	f.Bar = &canvas.ColorBar{Axis: axis, Bands: paint.Bands(50, shade)}
	return func(i int) canvas.Pen {
		if !kernel.Finite(d.values[i]) {
			return canvas.Pen{Color: canvas.Rule, Width: s.Theme.LineWidth}
		}
		return canvas.Pen{Color: shade(axis.Position(d.values[i])), Width: s.Theme.LineWidth}
	}
}

// writeCSV gives each configuration a row, whether it is drawn or not, with the metrics among some dimensions.
func (set *pointSet) writeCSV(dimensions ...*dimension) {
	var metrics []*dimension
	header := slices.Clone(experiment.CountNames)
	for _, d := range dimensions {
		if d != nil && d.metric != nil && !slices.Contains(header, d.metric.Name) {
			metrics = append(metrics, d)
			header = append(header, d.metric.Name)
		}
	}
	set.s.CSV.Start(set.keys, header...)
	for i, repeats := range set.configurations {
		row := repeats.CountCells()
		for _, d := range metrics {
			row = append(row, scene.Value(d.values[i]))
		}
		set.s.CSV.AddValues(repeats[0].Run, row)
	}
}
