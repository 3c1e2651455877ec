package figure

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

var (
	heatmapX     = manifest.KeyOption("x", "The setting, or `case`, across. Default: the first that varies. `log_x` or `xlim` places numbers to scale.")
	heatmapY     = manifest.KeyOption("y", "The one upwards. Default: the next.")
	heatmapValue = &manifest.Option{Name: "value", Doc: "A metric or a formula. Default: the accuracy or RMSE on the validation set, or else the test set, or else the training set.", Metric: true}

	heatmapKind = &kind{checked(ofRuns("heatmap", "The median of a metric over two settings, with a panel for each value of any other. A cross marks a cell with a diverged run.",
		heatmapX, heatmapY, heatmapValue), checkHeatmap), drawHeatmap}
)

func checkHeatmap(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if f.Has(heatmapX) && f.Value(heatmapX) == f.Value(heatmapY) {
		return f.Errorf(heatmapY, "x and y are the same setting")
	}
	return cmp.Or(horizontal.checkKey(f, heatmapX, runs), vertical.checkKey(f, heatmapY, runs), checkMetrics(f, heatmapValue, runs))
}

// heatmapKeys fills in the axes that the manifest leaves open.
func (s *scene) heatmapKeys() (keys [2]run.Key) {
	given := slices.Concat(s.panelKeys(), s.spec.Keys(heatmapX, heatmapY))
	spare := slices.Concat(s.Remaining(s.chosen, given...), s.Keys, spareKeys)
	taken, order := s.spec.Keys(heatmapX, heatmapY), []int{0, 1}
	if vertical.needsNumbers(s.spec) && !horizontal.needsNumbers(s.spec) {
		order = []int{1, 0} // it has less to choose from
	}
	for _, i := range order {
		spare = slices.DeleteFunc(spare, func(k run.Key) bool { return slices.Contains(taken, k) })
		keys[i] = append(s.spec.Keys([]*manifest.Option{heatmapX, heatmapY}[i]), s.suiting(directions[i], spare)...)[0]
		taken = append(taken, keys[i])
	}
	return keys
}

// A side is one axis of a heatmap.
type side struct {
	axis  canvas.Axis
	index map[run.Value]int
	edges []float64
}

func (s *scene) side(options axisOptions, k run.Key) side {
	s.mention(k)
	one := side{index: map[run.Value]int{}}
	if !s.toScale(options, k) {
		slots := s.atMostValues(ordered(s.chosen, []run.Key{k}), k)
		one.axis = s.categories(options, s.axisTitle(k), s.slotNames(slots, k))
		for i, slot := range slots {
			one.index[k.Of(slot[0].Run)], one.edges = i, append(one.edges, evenEdges(0, i))
		}
		one.edges = append(one.edges, evenEdges(0, len(slots)))
		return one
	}
	var values []float64
	var extent canvas.Extent
	for _, slot := range s.atMostValues(s.chosen.GroupSorted(k), k) {
		v := k.Of(slot[0].Run)
		if extent.Add(v.Number()); v.Number() > 0 || !options.logarithmic(s.spec) {
			one.index[v], values = len(values), append(values, v.Number())
		}
	}
	one.axis = s.axis(options, s.keyAxis(k), extent, 0.5/float64(max(1, len(values)-1)))
	one.edges = []float64{one.axis.Min} // neighbours meet half way
	for i := 1; i < len(values); i++ {
		one.edges = append(one.edges, one.axis.Value((one.axis.Position(values[i-1])+one.axis.Position(values[i]))/2))
	}
	one.edges = append(one.edges, one.axis.Max)
	if n := len(values); n > 1 { // and the outer cells reach as far outwards, whatever the limits
		one.edges[0] = one.axis.Value(2*one.axis.Position(values[0]) - one.axis.Position(one.edges[1]))
		one.edges[n] = one.axis.Value(2*one.axis.Position(values[n-1]) - one.axis.Position(one.edges[n-1]))
	}
	return one
}

func drawHeatmap(s *scene) *drawing {
	d, keys := new(drawing), s.heatmapKeys()
	metrics := s.metrics(heatmapValue)
	metric := metrics[len(metrics)-1]
	s.explain([]*run.Quantity{&metric.Quantity})
	sides := [2]side{s.side(horizontal, keys[0]), s.side(vertical, keys[1])}
	shown := slices.Concat(s.panelKeys(), keys[:])
	rest := s.Remaining(s.chosen, shown...)
	means, header := s.showsMeans(metric), spreadColumns
	if means {
		header = append(slices.Clip(header), "mean")
	}
	s.numbers.start(distinct(slices.Concat(shown, rest, unexplained(s.Experiment, s.chosen, shown))), header...)

	var extent canvas.Extent
	scale := s.quantityAxis([]*run.Quantity{&metric.Quantity})
	s.facets(rest...).place(&d.Figure, 4.5, func(f facet) *canvas.Panel {
		var cells []cell
		var medians []float64
		for _, runs := range f.runs.GroupBy(keys[:]...) {
			column, inX := sides[0].index[keys[0].Of(runs[0].Run)]
			row, inY := sides[1].index[keys[1].Of(runs[0].Run)]
			if !inX || !inY {
				continue
			}
			if len(runs) > 1 && means {
				s.note("Cells show means of %s.", s.locale.Count(len(runs), "run"))
			} else if len(runs) > 1 {
				s.note("Cells show medians of %s.", s.among(runs))
			}
			median := centre(runs, metric, means)
			if s.won(runs) {
				d.Legend = append(d.Legend, s.winnerEntry())
			}
			extent.Add(median)
			cells, medians = append(cells, cell{column: column, row: row, text: s.cellText(runs, metric, median), crossed: runs.Diverged() > 0, best: s.won(runs)}), append(medians, median)
			s.numbers.add(runs[0].Run, append(spreadCells(runs, metric), finite(median))[:len(header)]...)
		}
		return &canvas.Panel{Frameless: true, Draw: func(a *canvas.Area) {
			for i, median := range medians {
				if cells[i].fill = canvas.Faint; !math.IsNaN(median) && !math.IsInf(median, 0) {
					cells[i].fill = s.theme.SequentialColor(scale.Position(median))
				}
			}
			drawCells(a, cells, func(direction, i int) float64 { return sides[direction].edges[i] })
		}}
	})
	scale.Log = !scale.Percent && spansDecades(extent, 5*extent.Min)
	if scale.FitLimits(extent, 0); extent != (canvas.Extent{}) {
		d.Bar = &canvas.ColorBar{Axis: scale, Bands: ramp(64, s.theme.SequentialColor)}
	}
	if s.chosen.Diverged() > 0 {
		d.Legend = append(d.Legend, canvas.LegendEntry{Label: s.say("a run diverged"), Pen: s.divergedEntry().Pen})
	}
	d.setAxes(sides[0].axis, sides[1].axis)
	plotShape(&d.Figure)
	d.description = s.say("A heatmap of the %s over %s and %s", metric.DisplayName(s.locale), display.KeyTitle(s.locale, keys[0]), display.KeyTitle(s.locale, keys[1]))
	return d
}

func (s *scene) cellText(runs experiment.Outcomes, metric *run.Metric, x float64) string {
	switch {
	case math.IsNaN(x):
		return ""
	case metric.Unit == run.Fraction:
		text := display.Percent(x, 1)
		if x < 1 && !strings.Contains(text, ".") { // so that the digits line up
			text = strings.Replace(text, "%", ".0%", 1)
		}
		return text
	case metric.Unit == run.Plain:
		return display.Significant(x, 3)
	}
	return runs.Formatter(s.locale, metric, 4)(x)
}
