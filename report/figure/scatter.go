package figure

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
)

var (
	scatterX     = manifest.KeyOrMetricOption("x", "A setting, `case` or a metric. Default: a panel for each setting that varies.")
	scatterY     = manifest.KeyOrMetricOption("y", "Another. Default: the metric of `select`, or without validation the test accuracy or RMSE.")
	scatterColor = manifest.KeyOrMetricOption("color", "A third. Default: that score, where both axes are settings.")

	scatterKind = &kind{checked(ofRuns("scatter", "A dot for each configuration, over any two settings or metrics.", scatterX, scatterY, scatterColor),
		checkScatter), drawScatter}
)

func checkScatter(f *manifest.Figure, runs []*run.Run) *diag.Error {
	return cmp.Or(checkDimensions(f, runs, scatterX, scatterY, scatterColor), horizontal.checkKey(f, scatterX, runs), vertical.checkKey(f, scatterY, runs))
}

func (s *scene) dimensionAxis(options axisOptions, d *dimension) canvas.Axis {
	if d.axis.Names != nil {
		return s.categories(options, d.axis.Label, d.axis.Names)
	}
	return s.axis(options, d.axis, d.extent, 0.05)
}

// across lists what the horizontal axes show.
func (h *search) across() (xs []*dimension) {
	if x := h.named(scatterX); x != nil {
		return []*dimension{x}
	}
	keys := h.suiting(horizontal, slices.DeleteFunc(independentKeys(h.Experiment, h.chosen), func(k run.Key) bool {
		return slices.Contains(append(h.panelKeys(), h.spec.Keys(scatterY)...), k)
	}))
	if len(keys) == 0 {
		keys = h.suiting(horizontal, spareKeys)[:1]
	}
	for _, k := range keys[:min(len(keys), maxPanels/2)] {
		xs = append(xs, h.ofKey(k))
	}
	return xs
}

func drawScatter(s *scene) *drawing {
	shown := slices.Concat(s.spec.Metrics(scatterX), s.spec.Metrics(scatterY), s.spec.Metrics(scatterColor))
	if !s.spec.Has(scatterY) || shown == nil && !s.spec.Has(scatterColor) {
		shown = append(shown, s.score())
	}
	d, h := new(drawing), s.newSearch(shown, scatterX, scatterY, scatterColor)
	xs, y, shade := h.across(), h.named(scatterY), h.named(scatterColor)
	if y == nil {
		y = h.ofMetric(s.score())
	}
	if shade == nil && y.metric == nil && xs[0].metric == nil {
		shade = h.ofMetric(s.score())
	}
	h.tabulate(xs[0], y, shade)
	var pen func(int) canvas.Pen
	if shade != nil {
		pen = h.colors(shade, &d.Figure)
		if len(h.all) > maxPoints && shade.axis.Names == nil {
			s.note("Each square has the darkest colour of the configurations in it.")
		}
	}
	yAxis := s.dimensionAxis(vertical, y)
	heights := &dimension{axis: y.axis, values: slices.Clone(y.values)}
	for i, value := range y.values {
		shelf := ""
		if math.IsInf(value, 1) {
			shelf = h.shelfNames()[0]
		} else if math.IsNaN(value) && h.all[i].Diverged() > 0 {
			shelf = h.shelfNames()[1]
		}
		if shelf != "" {
			yAxis.OffScale = distinct(append(yAxis.OffScale, shelf))
			heights.values[i] = yAxis.OffScaleValue(shelf)
		}
	}
	g, members := s.facets(), h.panels()
	panel := func(f facet, x *dimension) *canvas.Panel {
		order := members(f)
		if shade != nil && shade.axis.Names == nil {
			order = shade.ranked(order)
		} else { // a prime stride mixes the order, so that no colour is always on top
			order = slices.SortedFunc(slices.Values(order), func(i, j int) int { return cmp.Or(i*7919%1009-j*7919%1009, i-j) })
		}
		return h.scatterPanel(order, x, heights, yAxis, pen)
	}
	if len(xs) == 1 {
		g.place(&d.Figure, 3.8, func(f facet) *canvas.Panel { return panel(f, xs[0]) })
	} else {
		var strips []strip
		for k, f := range g.facets {
			row := g.strip(k)
			for i := 0; i < len(xs) && f.runs != nil; i++ {
				row.panels = append(row.panels, panel(f, xs[i]))
			}
			strips = append(strips, row)
		}
		lines := (len(xs) + 2) / 3
		stack(&d.Figure, strips, (len(xs)+lines-1)/lines, 3.8)
	}
	for i := range h.all {
		if h.won(h.all[i]) {
			d.Legend = append(d.Legend, s.winnerEntry())
		}
	}
	if s.anyDiverged() {
		d.Legend = append(d.Legend, s.divergedEntry())
	}
	plotShape(&d.Figure)
	d.description = s.say("A dot for each configuration, by its %s", cmp.Or(y.axis.Label, display.KeyTitle(s.locale, run.CaseKey)))
	return d
}

func winnerPen(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: theme.ClassPen(0, 2).Color, Marker: canvas.Star, Radius: 0.5 * theme.FontSize}
}

// squaresAcross divides a panel, to bound the work: of the configurations in one square, only the last is drawn.
const squaresAcross = 100

// A speck is a configuration at a position from 0 to 1, and the number in its square.
type speck struct {
	i, count int
	u, v     float64
}

func (k *speck) square() [2]float64 {
	return [2]float64{math.Floor(k.u * squaresAcross), math.Floor(k.v * squaresAcross)}
}

// scatterPanel draws configurations in order, so that the last are on top. A nil pen is for no colours.
func (h *search) scatterPanel(order []int, x, y *dimension, yAxis canvas.Axis, pen func(int) canvas.Pen) *canvas.Panel {
	p := &canvas.Panel{X: h.dimensionAxis(horizontal, x), Y: yAxis, Grid: true}
	var specks, winners []*speck
	taken, placeless, fullest := map[[2]float64]*speck{}, 0, 1
	for _, i := range slices.Backward(order) {
		k := &speck{i, 1, p.X.Position(x.scattered(i, math.Phi)), p.Y.Position(y.scattered(i, math.Sqrt2))}
		switch first := taken[k.square()]; {
		case math.IsNaN(k.u+k.v) || math.IsInf(x.values[i], 0):
			placeless++
		case k.u < 0 || k.u > 1 || k.v < 0 || k.v > 1:
		case h.won(h.all[i]):
			winners = append(winners, k)
		case first == nil:
			taken[k.square()], specks = k, append(specks, k)
		default:
			first.count++
			fullest = max(fullest, first.count)
		}
	}
	if placeless > 0 {
		h.note("Leaves out %s with no place on these axes.", h.locale.Count(placeless, "configuration"))
	}
	dense := len(order) > maxPoints
	if dense && pen == nil {
		h.note("The darker a square, the more configurations it holds.")
	}
	p.Draw = func(a *canvas.Area) {
		radius := min(max(0.3*a.Box.Size().X/vg.Length(math.Sqrt(float64(len(specks)))), 1.6), 0.3*a.FontSize)
		for _, k := range slices.Backward(specks) {
			mark := canvas.Pen{Color: a.DensityColor(1)}
			if pen != nil {
				mark = pen(k.i)
			} else if dense {
				mark.Color = a.DensityColor(0.3 + 0.7*math.Log(float64(k.count))/math.Log(float64(fullest+1)))
			}
			if corner := k.square(); dense && h.all[k.i].Diverged() == 0 {
				u, v := corner[0]/squaresAcross, corner[1]/squaresAcross
				a.Fill(vg.Rectangle{Min: a.AtPosition(u, v), Max: a.AtPosition(u+1.15/squaresAcross, v+1.15/squaresAcross)}.Path(), mark.Color)
				continue
			}
			if h.all[k.i].Diverged() > 0 {
				mark = crossPen(a.Theme, mark)
			}
			mark.Radius = radius
			a.DrawMarker(a.AtPosition(k.u, k.v), mark)
		}
		for _, k := range winners {
			a.DrawMarker(a.AtPosition(k.u, k.v), winnerPen(a.Theme))
		}
	}
	return p
}
