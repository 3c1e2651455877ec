package figure

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

var (
	parallelColor = manifest.KeyOrMetricOption("color",
		"The metric of the last axis and the colours, or a setting for the colours alone. Default: the metric of `select`, or without validation the test accuracy or RMSE.")

	parallelKind = &kind{checked(diagramOfRuns("parallel", "A line for each configuration, across an axis for each setting that varies and one for a metric. The top tenth of the [ranking](figures.md#the-winner) are bold.", parallelColor),
		func(f *manifest.Figure, runs []*run.Run) *diag.Error { return checkDimensions(f, runs, parallelColor) }), drawParallel}
)

// How many lines a panel has, and how many of them may be bold.
const (
	maxThreads = 200
	maxBold    = 10
)

func drawParallel(s *scene) *drawing {
	d, h := &drawing{description: s.say("Parallel coordinates of the settings and a metric")}, s.newSearch(append(s.spec.Metrics(parallelColor), s.score())[:1], parallelColor)
	var dimensions []*dimension
	for _, k := range independentKeys(s.Experiment, s.chosen) {
		if len(dimensions) < maxPanels/2 {
			dimensions = append(dimensions, h.ofKey(k))
		}
	}
	score := h.ofMetric(append(s.spec.Metrics(parallelColor), s.score())[0])
	dimensions = append(dimensions, score)
	h.tabulate(score)
	pen, members := h.colors(cmp.Or(h.named(parallelColor), score), &d.Figure), h.panels()
	if s.spec.Keys(parallelColor) == nil {
		d.Bar = nil // the last axis is the key
	}
	var titles []string
	var axes []canvas.Axis
	for _, one := range dimensions {
		titles, axes = append(titles, cmp.Or(one.axis.Label, display.KeyTitle(s.locale, run.CaseKey))), append(axes, one.fitted())
	}
	s.note("Bold lines have %s.", s.topScore())
	places := map[*run.Run]int{}
	for i, repeats := range slices.Backward(experiment.Rank(h.all, s.Criterion())) {
		places[repeats[0].Run] = len(h.all) - i
	}
	if slices.ContainsFunc(h.all, s.won) {
		d.Legend = append(d.Legend, s.winnerEntry())
	}
	if slices.ContainsFunc(score.values, func(x float64) bool { return !kernel.Finite(x) }) {
		s.note("A line that stops short has no %s, as when a run diverged.", score.axis.Label)
	}
	s.facets().place(&d.Figure, 6, func(f facet) *canvas.Panel {
		order := slices.SortedStableFunc(slices.Values(members(f)), func(i, j int) int { return places[h.all[i][0].Run] - places[h.all[j][0].Run] })
		bold := min(maxBold, (len(order)+9)/10)
		if len(order) > maxThreads {
			s.note("Draws %d of %s, evenly spaced by rank.", maxThreads, s.locale.Count(len(order), "configuration"))
			order = append(experiment.EvenlySpaced(slices.Clone(order[:len(order)-bold]), maxThreads-bold), order[len(order)-bold:]...)
		}
		y := canvas.Axis{Min: -0.04, Max: 1.04, Hidden: true}
		return &canvas.Panel{X: canvas.Categories("", titles), Y: y, Frameless: true, Draw: func(a *canvas.Area) {
			for rank, i := range order {
				var xs, ys []float64
				for k, one := range dimensions {
					if value := one.scattered(i, math.Phi); kernel.Finite(value) {
						xs, ys = append(xs, float64(k)), append(ys, axes[k].Position(one.values[i]+0.3*(value-one.values[i])))
					}
				}
				thread := pen(i)
				if rank < len(order)-bold {
					thread.Color, thread.Width = canvas.Translucent(thread.Color, min(0.7, 2.6/math.Sqrt(float64(len(order))))), 0.45*thread.Width
				}
				a.Line(xs, ys, thread)
			}
			for k := range axes {
				drawUpright(a, float64(k), &axes[k], k == len(axes)-1)
			}
			for _, i := range order {
				if last := len(axes) - 1; s.won(h.all[i]) {
					a.Dot(float64(last), axes[last].Position(score.values[i]), winnerPen(a.Theme))
				}
			}
		}}
	})
	d.PanelAspect = 0.45
	if len(d.Panels) == 1 {
		d.Width = min(max(8, 2*float64(len(axes))), 14)
	}
	return d
}

// drawUpright draws an axis inside a panel, with its ticks on white.
func drawUpright(a *canvas.Area, x float64, axis *canvas.Axis, last bool) {
	pen, style, side := canvas.Pen{Color: canvas.Ink, Width: 0.4 * a.LineWidth}, a.SmallStyle().Centred(), vg.Length(-1)
	if last {
		side = 1
	}
	a.Segment(a.At(x, 0), a.At(x, 1), pen)
	for _, tick := range experiment.EvenlySpaced(axis.Ticks(6), 12) {
		if position := axis.Position(tick.Value); tick.Label != "" && position > -1e-9 && position < 1+1e-9 {
			at, half := a.At(x, position), a.TextSize(tick.Label, style).Scale(0.5).Add(vg.Point{X: 1.5})
			centre := at.Add(vg.Point{X: side * (half.X + 4)})
			a.Fill(canvas.RoundedBox(vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}, 2), canvas.Translucent(canvas.White, 0.85))
			a.Segment(at, at.Add(vg.Point{X: 3 * side}), pen)
			a.DrawText(tick.Label, style, centre)
		}
	}
}
