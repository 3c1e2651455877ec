package figure

import (
	"fmt"
	"math"
	"slices"

	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/canvas"
	"sweep/report/table"
)

var (
	heatmapX     = manifest.KeyOption("x", "The setting, or `case`, across. Default: the first that varies.")
	heatmapY     = manifest.KeyOption("y", "The one upwards. Default: the next.")
	heatmapValue = &manifest.Option{Name: "value", Doc: "The metric. Default: `test_acc`, or `train_acc` without a test set.", Metric: true}

	heatmapKind = &kind{checked(ofRuns("heatmap", "The median of a metric over two settings. A cross marks a cell with a diverged run.",
		heatmapX, heatmapY, heatmapValue), checkHeatmap), drawHeatmap}
)

func checkHeatmap(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if f.Has(heatmapX) && f.Value(heatmapX) == f.Value(heatmapY) {
		return f.Errorf(heatmapY, "x and y are the same setting")
	}
	return checkMetrics(f, heatmapValue, runs)
}

// heatmapKeys fills in the axes that the manifest leaves open.
func (s *scene) heatmapKeys() (keys [2]run.Key) {
	given := slices.Concat(s.panelKeys(), s.spec.Keys(heatmapX, heatmapY))
	spare := slices.Concat(s.Remaining(s.chosen, given...), s.Keys, []run.Key{manifest.KeyNamed("hidden"), manifest.KeyNamed("learning_rate")})
	spare = slices.DeleteFunc(distinct(spare), func(k run.Key) bool { return slices.Contains(s.spec.Keys(heatmapX, heatmapY), k) })
	for i, o := range []*manifest.Option{heatmapX, heatmapY} {
		if s.spec.Has(o) {
			keys[i] = s.spec.Keys(o)[0]
		} else {
			keys[i], spare = spare[0], spare[1:]
		}
	}
	return keys
}

func drawHeatmap(s *scene) *drawing {
	d, keys := new(drawing), s.heatmapKeys()
	metrics := s.metrics(heatmapValue)
	metric := metrics[len(metrics)-1]
	var axes [2]canvas.Axis
	position := [2]map[run.Value]int{{}, {}}
	for i, k := range keys {
		slots := atMost(s, s.chosen.Along(k), maxSlots, k.Name()+" value")
		axes[i] = s.categories([]axisOptions{horizontal, vertical}[i], axisTitle(k), slotNames(slots, k))
		for n, slot := range slots {
			position[i][k.Of(slot[0].Run)] = n
		}
	}
	csvKeys := distinct(append(s.panelKeys(), keys[:]...))
	if pooled := s.Remaining(s.chosen, csvKeys...); pooled != nil {
		s.note("Each cell pools all values of %s.", keyList(pooled))
	}
	s.numbers.start(csvKeys, spreadColumns...)

	var extent canvas.Extent
	scale := &canvas.Axis{Label: metric.Title, Percent: metric.Unit == run.Share, Whole: metric.Unit == run.Count}
	s.facets().place(&d.Figure, 4.5, func(f facet) *canvas.Panel {
		var cells []cell
		var medians []float64
		for _, runs := range f.runs.GroupBy(keys[:]...) {
			column, inX := position[0][keys[0].Of(runs[0].Run)]
			row, inY := position[1][keys[1].Of(runs[0].Run)]
			if !inX || !inY {
				continue
			}
			if len(runs) > 1 {
				s.note("Cells show medians of %s.", s.among(runs))
			}
			median := runs.Spread(metric).Median
			extent.Add(median)
			cells, medians = append(cells, cell{column: column, row: row, text: cellText(metric, median), crossed: runs.Diverged() > 0}), append(medians, median)
			s.numbers.add(runs[0].Run, spreadCells(runs, metric)...)
		}
		return &canvas.Panel{Frameless: true, Draw: func(a *canvas.Area) {
			for i, median := range medians {
				if cells[i].fill = canvas.Faint; !math.IsNaN(median) && !math.IsInf(median, 0) {
					cells[i].fill = s.theme.Sequential(scale.Position(median))
				}
			}
			drawCells(a, cells)
		}}
	})
	scale.Log = !scale.Percent && spansDecades(extent, 5*extent.Min)
	if scale.Cover(extent, 0); extent != (canvas.Extent{}) {
		d.Bar = &canvas.ColorBar{Axis: *scale, Bands: ramp(64, s.theme.Sequential)}
	}
	if s.chosen.Diverged() > 0 {
		d.Legend = []canvas.Entry{s.divergedEntry()}
		d.Legend[0].Label = "a run diverged"
	}
	d.setAxes(axes[0], axes[1])
	plotShape(&d.Figure)
	d.description = fmt.Sprintf("A heatmap of the %s over %s and %s", metric.Title, keys[0].Name(), keys[1].Name())
	return d
}

func cellText(metric *run.Metric, x float64) string {
	switch {
	case math.IsNaN(x):
		return ""
	case metric.Unit == run.Share:
		return table.Percent(x, 1)
	case metric.Unit == run.Plain:
		return table.Significant(x, 3)
	}
	return table.Format(metric.Unit, x)
}
