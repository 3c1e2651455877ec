package compare

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

// The options of [Scatter].
var (
	ScatterX = manifest.KeyOrMetricOption("x",
		"A setting, `case` or a metric. Default: a panel for each setting that varies.")
	ScatterY = manifest.KeyOrMetricOption("y",
		"As `x`, for the vertical axis. Default: the metric of `select`, or without validation the test accuracy or RMSE.")
	scatterColor = manifest.KeyOrMetricOption("color", "As `x`, for the colours. Default: if both axes are settings, the metric that `y` would show.")
)

// Scatter is the kind of figure that shows each configuration as a dot.
var Scatter = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "scatter",
		Doc:     "A dot for each configuration, over any two settings or metrics.",
		OfRuns:  true,
		Options: scene.WithPanelsAndAxes(ScatterX, ScatterY, scatterColor),
		Check:   checkScatter,
	},
	Draw: drawScatter,
}

func checkScatter(f *manifest.Figure, runs []*run.Run) *diag.Error {
	return cmp.Or(
		checkMetrics(f, runs, ScatterX, ScatterY, scatterColor),
		scene.Horizontal.CheckKey(f, ScatterX, runs),
		scene.Vertical.CheckKey(f, ScatterY, runs),
	)
}

// A scatter is a scatter figure being drawn.
type scatter struct {
	*pointSet
	y       *dimension
	yAxis   canvas.Axis
	heights []float64 // the values of y, with the places off the scale

	shade *dimension // what the colours show, or nil
	pen   func(i int) canvas.Pen
}

func drawScatter(s *scene.Scene) *scene.Drawing {
	// The score goes on the vertical axis, or else into the colours if no metric is shown at all.
	shown := slices.Concat(s.Spec.Metrics(ScatterX), s.Spec.Metrics(ScatterY), s.Spec.Metrics(scatterColor))
	scoreIsY := !s.Spec.Has(ScatterY)
	scoreIsColor := !scoreIsY && shown == nil && !s.Spec.Has(scatterColor)
	if scoreIsY || scoreIsColor {
		shown = append(shown, searchScore(s))
	}
	p := &scatter{pointSet: newPointSet(s, shown, ScatterX, ScatterY, scatterColor)}
	m := s.Map(scene.Channels{Panels: scene.NoPanels})
	xs := p.xDimensions(m.Rest)
	p.y = p.optionDimension(ScatterY)
	p.shade = p.optionDimension(scatterColor)
	if scoreIsY {
		p.y = p.metricDimension(searchScore(s))
	}
	if scoreIsColor {
		p.shade = p.metricDimension(searchScore(s))
	}
	p.writeCSV(xs[0], p.y, p.shade)

	d := &scene.Drawing{Description: s.Say("A dot for each configuration, by its %s", p.y.title(s))}
	if p.shade != nil {
		p.pen = p.colorBy(p.shade, &d.Figure)
		if len(p.configurations) > scene.MaxPoints && !p.shade.hasNames() {
			s.Note("Each square has the darkest colour of the configurations in it.")
		}
	}
	p.fitY()

	facets := s.Facets(m)
	if len(xs) == 1 {
		facets.Draw(&d.Figure, 3.8, func(f scene.Facet) *canvas.Panel { return p.panel(f, xs[0]) })
	} else {
		var cells []scene.Cell
		for _, f := range facets.List {
			cell := f.Cell()
			for _, x := range xs {
				cell.Panels = append(cell.Panels, p.panel(f, x))
			}
			cells = append(cells, cell)
		}
		scene.Arrange(&d.Figure, cells, scene.EvenWidth(len(xs), 3), 3.8)
	}
	d.Legend = append(d.Legend, p.winnerLegend()...)
	if p.statistic.anyDiverged {
		d.Legend = append(d.Legend, s.CrossEntry("diverged"))
	}
	d.ShapeAsPlots()
	return d
}

// xDimensions lists what the horizontal axes show: `x`, or else each of the keys that have no place.
func (p *scatter) xDimensions(unplaced []run.Key) []*dimension {
	if x := p.optionDimension(ScatterX); x != nil {
		return []*dimension{x}
	}
	keys := p.s.KeysFor(scene.Horizontal, scene.Without(unplaced, p.s.Spec.Keys(ScatterY)...))
	if keys == nil {
		keys = p.s.KeysFor(scene.Horizontal, scene.SpareKeys)[:1]
	}
	return lists.Map(keys[:min(len(keys), maxDimensions)], p.keyDimension)
}

// fitY makes the vertical axis, and places off its scale the points that have no number.
func (p *scatter) fitY() {
	p.yAxis = p.y.panelAxis(p.s, scene.Vertical)
	p.heights = slices.Clone(p.y.values)
	never, diverged := offScaleNames(p.s)
	for i, value := range p.y.values {
		var name string
		switch {
		case math.IsInf(value, 1):
			name = never
		case math.IsNaN(value) && p.diverged(i):
			name = diverged
		default:
			continue
		}
		p.yAxis.OffScale = scene.Distinct(append(p.yAxis.OffScale, name))
		p.heights[i] = p.yAxis.OffScaleValue(name)
	}
}

// paintOrder lists a facet's points from the bottom to the top.
func (p *scatter) paintOrder(f scene.Facet) []int {
	order := p.inFacet(f)
	if p.shade == nil || p.shade.hasNames() { // a prime stride mixes them, so that no colour is always on top
		slices.SortFunc(order, func(i, j int) int { return cmp.Or(i*7919%1009-j*7919%1009, i-j) })
		return order
	}
	sign := 1.0 // the darkest end on top
	if p.shade.lowerIsBetter() {
		sign = -1
	}
	values := p.shade.values
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(sign*values[i], sign*values[j]) })
	return order
}

// binsAcross divides a panel into square bins, to bound the work: only the topmost point of each is drawn.
const binsAcross = 100

// A dot is a point at its position in a panel.
type dot struct {
	index int
	u, v  float64 // from 0 to 1
	count int     // of the points in its bin
}

func (d *dot) bin() [2]float64 {
	return [2]float64{math.Floor(d.u * binsAcross), math.Floor(d.v * binsAcross)}
}

func (p *scatter) panel(f scene.Facet, x *dimension) *canvas.Panel {
	s := p.s
	panel := &canvas.Panel{X: x.panelAxis(s, scene.Horizontal), Y: p.yAxis, Grid: true}
	order := p.paintOrder(f)
	var dots, winners []*dot // from the top down
	topOfBin := map[[2]float64]*dot{}
	leftOut := 0
	fullest := 1
	for _, i := range slices.Backward(order) {
		d := &dot{
			index: i,
			u:     panel.X.Position(x.values[i] + x.jitter(i, math.Phi)),
			v:     panel.Y.Position(p.heights[i] + p.y.jitter(i, math.Sqrt2)),
			count: 1,
		}
		top := topOfBin[d.bin()]
		switch {
		case math.IsNaN(d.u+d.v) || math.IsInf(x.values[i], 0):
			leftOut++
		case !paint.InUnitSquare(d.u, d.v):
		case p.isWinner(i):
			winners = append(winners, d)
		case top == nil:
			topOfBin[d.bin()] = d
			dots = append(dots, d)
		default:
			top.count++
			fullest = max(fullest, top.count)
		}
	}
	if leftOut > 0 {
		s.Note("Leaves out %s with no place on these axes.", s.Locale.Count(leftOut, "configuration"))
	}
	dense := len(order) > scene.MaxPoints
	if dense && p.shade == nil {
		s.Note("The darker a square, the more configurations it holds.")
	}
	panel.Draw = func(a *canvas.Area) {
		p.drawDots(a, dots, dense, fullest)
		for _, d := range winners {
			a.DrawMarker(a.AtPosition(d.u, d.v), paint.WinnerPen(a.Theme))
		}
	}
	return panel
}

// drawDots draws a marker for each dot, or in a dense panel fills its bin. The fullest bin has that many points.
func (p *scatter) drawDots(a *canvas.Area, dots []*dot, dense bool, fullest int) {
	radius := min(max(0.3*a.Box.Size().X/vg.Length(math.Sqrt(float64(len(dots)))), 1.6), 0.3*a.FontSize)
	for _, d := range slices.Backward(dots) {
		pen := canvas.Pen{Color: a.DensityColor(1)}
		if p.shade != nil {
			pen = p.pen(d.index)
		} else if dense {
			pen.Color = a.DensityColor(0.3 + 0.7*math.Log(float64(d.count))/math.Log(float64(fullest+1)))
		}
		if p.diverged(d.index) {
			pen = paint.CrossPen(a.Theme, pen.Color)
		} else if dense {
			const side = 1.15 / binsAcross // bins overlap, or else a seam would show
			u, v := d.bin()[0]/binsAcross, d.bin()[1]/binsAcross
			a.Fill(vg.Rectangle{Min: a.AtPosition(u, v), Max: a.AtPosition(u+side, v+side)}.Path(), pen.Color)
			continue
		}
		pen.Radius = radius
		a.DrawMarker(a.AtPosition(d.u, d.v), pen)
	}
}
