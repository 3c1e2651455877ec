package compare

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

var parallelColor = manifest.KeyOrMetricOption("color",
	"The metric of the last axis and the colours, or a setting for the colours alone. Default: the metric of `select`, or without validation the test accuracy or RMSE.")

// Parallel is the kind of figure that shows the configurations in parallel coordinates.
var Parallel = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "parallel",
		Doc:     "A line for each configuration, across an axis for each setting that varies and one for a metric. The top tenth of the [ranking](figures.md#the-winner) are bold.",
		OfRuns:  true,
		Options: scene.WithPanels(parallelColor),
		Check: func(f *manifest.Figure, runs []*run.Run) *diag.Error {
			return checkMetrics(f, runs, parallelColor)
		},
	},
	Draw: drawParallel,
}

// How many lines a panel has, and how many of them may be bold.
const (
	maxLines = 200
	maxBold  = 10
)

// A parallel is a figure of parallel coordinates being drawn.
type parallel struct {
	*pointSet
	dimensions []*dimension // the settings, and last the metric
	axes       []canvas.Axis
	pen        func(i int) canvas.Pen
	merit      map[*run.Run]int // by a configuration's first run: higher for a better rank, and 0 for none
}

func drawParallel(s *scene.Scene) *scene.Drawing {
	metric := searchScore(s)
	if given := s.Spec.Metrics(parallelColor); given != nil {
		metric = given[0]
	}
	p := &parallel{pointSet: newPointSet(s, []*run.Metric{metric}, parallelColor), merit: map[*run.Run]int{}}
	for rank, repeats := range experiment.Rank(p.configurations, s.Criterion) {
		p.merit[repeats[0].Run] = len(p.configurations) - rank
	}
	m := s.Map(scene.Channels{Panels: scene.NoPanels})
	p.dimensions = lists.Map(m.Rest[:min(len(m.Rest), maxDimensions)], p.keyDimension)
	score := p.metricDimension(metric)
	p.dimensions = append(p.dimensions, score)
	p.axes = lists.Map(p.dimensions, (*dimension).tightAxis)
	p.writeCSV(score)

	d := &scene.Drawing{Description: s.Say("Parallel coordinates of the settings and a metric")}
	if keys := s.Spec.Keys(parallelColor); keys != nil {
		p.pen = p.colorBy(p.keyDimension(keys[0]), &d.Figure)
	} else {
		p.pen = p.colorBy(score, &d.Figure)
		d.Bar = nil // the last axis explains the colours
		d.LegendBelow = true
	}
	d.Legend = append(d.Legend, p.winnerLegend()...)
	s.Note("Bold lines have %s.", s.TopScore())
	if !lists.All(score.values, kernel.Finite) {
		s.Note("A line that stops short has no %s, as when a run diverged.", score.axis.Label)
	}

	s.Facets(m).Draw(&d.Figure, 6, p.panel)
	d.PanelAspect = 0.45
	if len(d.Panels) == 1 {
		d.Width = min(max(8, 2*float64(len(p.axes))), 14)
	}
	return d
}

func (p *parallel) panel(f scene.Facet) *canvas.Panel {
	s := p.s
	meritOf := func(i int) int { return p.merit[p.configurations[i][0].Run] }
	order := p.inFacet(f) // from the worst to the best
	slices.SortStableFunc(order, func(i, j int) int { return meritOf(i) - meritOf(j) })
	ranked := len(lists.Filter(order, func(i int) bool { return meritOf(i) > 0 }))
	firstBold := len(order) - min(maxBold, (len(order)+9)/10, ranked)
	bold := order[firstBold:]
	thin := experiment.EvenlySpaced(order[:firstBold], maxLines-len(bold))
	if len(order) > maxLines {
		s.Note("Draws %d of %s, evenly spaced by rank.", maxLines, s.Locale.Count(len(order), "configuration"))
	}

	titles := lists.Map(p.dimensions, func(d *dimension) string { return d.title(s) })
	last := len(p.axes) - 1
	return &canvas.Panel{
		X:         canvas.Categories("", titles),
		Y:         canvas.Axis{Min: -0.04, Max: 1.04, Hidden: true},
		Frameless: true,
		Draw: func(a *canvas.Area) {
			opacity := min(0.7, 2.6/math.Sqrt(float64(len(thin)+len(bold))))
			for _, i := range thin {
				pen := p.pen(i)
				pen.Color = canvas.Translucent(pen.Color, opacity)
				pen.Width *= 0.45
				p.drawLine(a, i, pen)
			}
			for _, i := range bold {
				p.drawLine(a, i, p.pen(i))
			}
			for k := range p.axes {
				drawInnerAxis(a, float64(k), &p.axes[k], k == last)
			}
			for _, i := range lists.Filter(bold, p.isWinner) {
				a.Dot(float64(last), p.axes[last].Position(p.dimensions[last].values[i]), paint.WinnerPen(a.Theme))
			}
		},
	}
}

// drawLine draws one configuration across the axes on which it has a value.
func (p *parallel) drawLine(a *canvas.Area, i int, pen canvas.Pen) {
	var xs, ys []float64
	for k, d := range p.dimensions {
		if kernel.Finite(d.values[i]) {
			xs = append(xs, float64(k))
			ys = append(ys, p.axes[k].Position(d.values[i]+0.3*d.jitter(i, math.Phi)))
		}
	}
	a.Line(xs, ys, pen)
}

// drawInnerAxis draws a vertical axis inside a panel, with its labels on white, to its left or right.
func drawInnerAxis(a *canvas.Area, x float64, axis *canvas.Axis, labelsRight bool) {
	pen := canvas.Pen{Color: canvas.Ink, Width: 0.4 * a.LineWidth}
	style := a.SmallStyle().Centred()
	side := vg.Length(-1)
	if labelsRight {
		side = 1
	}
	a.Segment(a.At(x, 0), a.At(x, 1), pen)
	for _, tick := range experiment.EvenlySpaced(axis.Ticks(6), 12) {
		position := axis.Position(tick.Value)
		onAxis := position > -1e-9 && position < 1+1e-9
		if tick.Label == "" || !onAxis {
			continue
		}
		at := a.At(x, position)
		half := a.TextSize(tick.Label, style).Scale(0.5).Add(vg.Point{X: 1.5})
		centre := at.Add(vg.Point{X: side * (half.X + 4)})
		box := vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
		a.Fill(canvas.RoundedBox(box, 2), canvas.Translucent(canvas.White, 0.85))
		a.Segment(at, at.Add(vg.Point{X: 3 * side}), pen)
		a.DrawText(tick.Label, style, centre)
	}
}
