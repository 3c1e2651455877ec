package figure

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/canvas"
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
	d, h := new(drawing), s.newSearch(scatterX, scatterY, scatterColor)
	xs, y, shade := h.across(), h.named(scatterY), h.named(scatterColor)
	if y == nil {
		y = h.ofMetric(s.score())
	}
	if shade == nil && y.metric == nil && xs[0].metric == nil {
		shade = h.ofMetric(s.score())
	}
	h.tabulate(xs[0], y, shade)
	pen := func(int) canvas.Pen { return canvas.Pen{Color: s.theme.Density(1)} }
	if shade != nil {
		pen = h.colors(shade, &d.Figure)
		if len(h.all) > maxPoints && shade.axis.Names == nil {
			s.note("Where dots cover each other, the darkest is on top.")
		}
	}
	yAxis := s.dimensionAxis(vertical, y)
	heights := &dimension{axis: y.axis, values: slices.Clone(y.values)}
	for i, value := range y.values {
		shelf := ""
		if math.IsInf(value, 1) {
			shelf = neverShelf
		} else if math.IsNaN(value) && h.all[i].Diverged() > 0 {
			shelf = divergedShelf
		}
		if shelf != "" {
			yAxis.Shelves = distinct(append(yAxis.Shelves, shelf))
			heights.values[i] = yAxis.Shelf(shelf)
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
		if h.won(i) {
			d.Legend = append(d.Legend, canvas.Entry{Label: "winner", Pen: winnerPen(s.theme)})
		}
	}
	if s.anyDiverged() {
		d.Legend = append(d.Legend, s.divergedEntry())
	}
	plotShape(&d.Figure)
	d.description = "A dot for each configuration, by its " + cmp.Or(y.axis.Label, y.name)
	return d
}

func winnerPen(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: theme.Class(0, 2).Color, Marker: canvas.Star, Radius: 0.5 * theme.Type}
}

// scatterPanel draws configurations in order, so that the last are on top.
func (h *search) scatterPanel(order []int, x, y *dimension, yAxis canvas.Axis, pen func(int) canvas.Pen) *canvas.Panel {
	p := &canvas.Panel{X: h.dimensionAxis(horizontal, x), Y: yAxis, Grid: true}
	type dot struct {
		i    int
		u, v float64
	}
	// A dot that a later one would cover is not drawn, which bounds the work and loses no outlier.
	const squares = 130
	var dots, winners []dot
	taken, placeless := map[[2]int]bool{}, 0
	for _, i := range slices.Backward(order) {
		u, v := p.X.Position(x.scattered(i, math.Phi)), p.Y.Position(y.scattered(i, math.Sqrt2))
		if h.won(i) {
			winners = append(winners, dot{i, u, v})
		}
		if math.IsNaN(u+v) || math.IsInf(x.values[i], 0) {
			placeless++
		} else if square := [2]int{int(u * squares), int(v * squares)}; !taken[square] {
			taken[square], dots = true, append(dots, dot{i, u, v})
		}
	}
	if placeless > 0 {
		h.note("Leaves out %s with no place on these axes.", diag.Count(placeless, "configuration"))
	}
	p.Draw = func(a *canvas.Area) {
		radius := min(max(0.3*a.Box.Size().X/vg.Length(math.Sqrt(float64(len(dots)))), 1.3), 0.3*a.Type)
		for _, dot := range slices.Backward(dots) {
			pen := pen(dot.i)
			if h.all[dot.i].Diverged() > 0 {
				pen = crossPen(a.Theme, pen)
			}
			pen.Radius = radius
			if at := a.Place(dot.u, dot.v); a.Inside(at) {
				a.Mark(at, pen)
			}
		}
		for _, dot := range winners {
			if at := a.Place(dot.u, dot.v); a.Inside(at) {
				a.Mark(at, winnerPen(a.Theme))
			}
		}
	}
	return p
}
