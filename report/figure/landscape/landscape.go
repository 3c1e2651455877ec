// Package landscape draws the cost over a plane of parameters, with the paths that runs took across it.
package landscape

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

var (
	xOption = &manifest.Option{
		Name:  "x",
		Doc:   "A variable of the `objective`, or a parameter such as `\"W1[2,1]\"` (unit 2, input 1) or `\"b1[2]\"`. Default: with more than two, the direction in which they moved most.",
		Field: run.Field{Kind: run.Text},
	}
	yOption = &manifest.Option{
		Name:  "y",
		Doc:   "As `x`, for the vertical axis. If only one of the two is given, the other is the one that moved most.",
		Field: run.Field{Kind: run.Text},
	}
)

// Landscape is the kind of figure that shows the loss surface.
var Landscape = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:   "landscape",
		Doc:    "Contours of the cost, with each run's path; for one variable, its curve. Runs whose costs are different functions get a panel each.",
		OfRuns: true,
		Options: scene.WithPanels(xOption, yOption, scene.ColorOption,
			manifest.XLabel, manifest.YLabel, manifest.XLim, manifest.YLim, manifest.Marks),
		Check: checkLandscape,
	},
	Draw: drawLandscape,
}

func checkLandscape(f *manifest.Figure, runs []*run.Run) *diag.Error {
	for _, r := range runs {
		architecture := r.Architecture()
		index := func(o *manifest.Option) int { return parameterIndex(architecture, f.Text(o, "")) }
		for _, o := range []*manifest.Option{xOption, yOption} {
			if f.Has(o) && index(o) < 0 {
				return f.Errorf(o, "a run has no parameter %q", f.Text(o, "")).
					Hint("counting from 1, its parameters go up to %s", humanize.List(lastParameterNames(architecture), 8))
			}
		}
		switch {
		case !f.Has(yOption):
		case architecture.Count() == 1:
			return f.Errorf(yOption, "the objective has one variable, so the vertical axis is the cost").Hint("remove `y`")
		case index(xOption) == index(yOption):
			return f.Errorf(yOption, "x and y are the same parameter")
		}
	}
	return nil
}

// A landscapeFigure is a landscape being drawn.
type landscapeFigure struct {
	s        *scene.Scene
	pathKeys []run.Key // that tell paths apart
	sliced   bool      // some run has more parameters than a plane can show
	paths    []*trajectory
}

// pathRepeats returns the repeats of each path, keeping those whose cost is the same function as the median run's.
// It is nil if some path has none of those.
func (l *landscapeFigure) pathRepeats(runs experiment.Outcomes) []experiment.Outcomes {
	cost := costIdentityOf(l.s.TypicalRepeat(runs))
	var paths []experiment.Outcomes
	for _, repeats := range scene.Ordered(runs, l.pathKeys...) {
		alike := lists.Filter(repeats, func(o experiment.Outcome) bool { return costIdentityOf(o) == cost })
		if alike == nil {
			return nil
		}
		paths = append(paths, alike)
	}
	return paths
}

// canSharePanel reports whether some runs descend one function. They share a slice of it only if `color` asks for that.
func (l *landscapeFigure) canSharePanel(runs experiment.Outcomes) bool {
	if l.sliced && !l.s.Spec.Has(scene.ColorOption) {
		return runs.CountGroups(l.pathKeys...) == 1
	}
	return l.pathRepeats(runs) != nil
}

// facetPaths are the paths of one panel.
type facetPaths struct {
	paths  []*trajectory
	repeat string // names the run, if it alone stands for all those of the facet
}

// tracePaths repeats the median run of each path of a facet, which is one of that many.
func (l *landscapeFigure) tracePaths(f scene.Facet, facets int, palette scene.Palette) facetPaths {
	const maxHeldParameters = 2e7
	s := l.s
	var traced facetPaths
	groups := l.pathRepeats(f.Runs)
	for _, repeats := range s.AtMostGroups(groups, canvas.MaxSeries, "path") {
		o := s.TypicalRepeat(repeats)
		affordable := max(20, maxHeldParameters/(o.Architecture().Count()*len(groups)*facets))
		t := newTrajectory(s, o, min(maxPathSteps, gridSide(o)*gridSide(o), affordable))
		t.pen = palette(o)
		traced.paths = append(traced.paths, t)
	}
	if len(groups) == 1 && len(groups[0]) == len(f.Runs) {
		_, traced.repeat = s.MedianRepeat(f.Runs)
	} else if len(groups) < len(f.Runs) {
		s.Note("Each path is that of the repeat of median cost, among those with the same data.")
	}
	return traced
}

func newLandscapeFigure(s *scene.Scene) *landscapeFigure {
	return &landscapeFigure{
		s:        s,
		pathKeys: scene.Distinct(slices.Concat(s.Varying, s.Spec.Keys(scene.ColorOption), s.GivenPanelKeys())),
		sliced:   slices.ContainsFunc(s.Runs, func(o experiment.Outcome) bool { return o.Architecture().Count() > 2 }),
	}
}

func drawLandscape(s *scene.Scene) *scene.Drawing {
	l := newLandscapeFigure(s)
	return l.draw(s.Map(scene.Channels{Color: true, CanShare: l.canSharePanel}))
}

func (l *landscapeFigure) draw(m scene.Mapping) *scene.Drawing {
	s := l.s
	s.CSV.Start(s.Keys, "step", "x", "y", "cost", "cost_in_plane")
	facets := s.Facets(m)
	palette := s.Palette(m.Color...)

	byFacet := map[*run.Run]facetPaths{} // by its first run
	bySpace := map[parameterSpace][]*trajectory{}
	var drawn experiment.Outcomes
	for _, f := range facets.List {
		traced := l.tracePaths(f, len(facets.List), palette)
		byFacet[f.Runs[0].Run] = traced
		for _, t := range traced.paths {
			space := costIdentityOf(t.Outcome).space
			bySpace[space] = append(bySpace[space], t)
			drawn = append(drawn, t.Outcome)
			l.paths = append(l.paths, t)
		}
	}

	d := &scene.Drawing{Description: s.Say("The cost over the parameters, with the path of each run")}
	surfaces := map[costIdentity]*lossSurface{}
	facets.Draw(&d.Figure, 4.4, func(f scene.Facet) *canvas.Panel {
		traced := byFacet[f.Runs[0].Run]
		first := traced.paths[0].Outcome
		cost := costIdentityOf(first)
		if l.sliced {
			surfaces[cost] = newLossSurface(s, first, traced.paths)
		} else if surfaces[cost] == nil { // panels of the same parameters get the same axes
			surfaces[cost] = newLossSurface(s, first, bySpace[cost.space])
		}
		p := surfacePanel(s, surfaces[cost], traced.paths, m.Color)
		p.Subtitle = scene.Join("\n", p.Subtitle, traced.repeat)
		return p
	})
	if len(surfaces) > 1 {
		s.Note("The panels show different cost functions.")
	}
	d.Legend = legend(s, drawn, m.Color)
	d.ShapeAsPlots()
	if drawn[0].Architecture().Count() > 1 {
		d.ShapeByAspect()
	}
	return d
}

// surfacePanel draws paths over the contours of a surface, or for a single parameter along its curve.
func surfacePanel(s *scene.Scene, surface *lossSurface, paths []*trajectory, colorKeys []run.Key) *canvas.Panel {
	projectPaths(s, surface, paths)
	parameters := len(surface.Origin)
	if parameters == 1 {
		return curvePanel(s, surface, paths)
	}
	p := &canvas.Panel{X: surface.x, Y: surface.y, Aspect: surface.aspect}
	if parameters > 2 {
		through := s.Say("the end")
		if surface.reference.runsAway() {
			through = s.Say("the start")
		}
		if len(paths) > 1 {
			through = s.Say("%s of “%s”", through, s.Label(surface.reference.Outcome, colorKeys...))
		}
		p.Subtitle = s.Say("a slice of %s through %s", s.Locale.Count(parameters, "parameter"), through)
		s.Note("Outside its plane a slice holds the parameters fixed. A path is projected onto it, so the contour under a step is not that step's cost.")
	}
	p.Draw = func(a *canvas.Area) {
		var taken []vg.Point
		for _, t := range paths {
			taken = append(taken, t.densePoints(a)...)
		}
		if !drawContours(a, canvas.Field{N: surface.side, Values: surface.heights()}, taken) {
			a.Remark(s.Say("the cost is flat here, or overflows"))
		}
		drawPaths(a, paths)
	}
	return p
}

func curvePanel(s *scene.Scene, surface *lossSurface, paths []*trajectory) *canvas.Panel {
	heights := surface.heights()
	var costs canvas.Extent
	costs.Add(heights...)
	y := s.Axis(scene.Vertical, canvas.Axis{Label: run.CostColumn.DisplayName(s.Locale)}, costs, 0.05)
	return &canvas.Panel{X: surface.x, Y: y, Grid: true, Draw: func(a *canvas.Area) {
		xs := make([]float64, len(heights))
		for i := range xs {
			xs[i] = a.X.Value(float64(i) / float64(len(xs)-1))
		}
		a.Line(xs, heights, canvas.Pen{Color: canvas.Rule, Width: a.LineWidth})
		drawPaths(a, paths)
	}}
}

// projectPaths gives each step of the paths its place in the panel, and its row of the CSV file.
func projectPaths(s *scene.Scene, surface *lossSurface, paths []*trajectory) {
	cost := costFunction(s, paths[0].Outcome, surface.set)
	parameters := len(surface.Origin)
	sampled := surface.set != nil && surface.set.Len() < paths[0].Shape.Rows[dataset.Train]
	for _, t := range paths {
		for i, point := range t.points {
			x, y := surface.Project(point)
			inPlane := point
			if parameters > 2 {
				inPlane = surface.Point(nil, x, y)
			}
			height := cost(inPlane)
			ownCost := math.NaN() // that on a sample of the rows must not pass for the run's
			if !sampled {
				ownCost = cost(point)
			}
			t.xs = append(t.xs, x)
			if parameters == 1 {
				t.ys = append(t.ys, height)
				s.CSV.Add(t.Run, t.steps[i], x, nil, ownCost, height)
			} else {
				t.ys = append(t.ys, y)
				s.CSV.Add(t.Run, t.steps[i], x, y, ownCost, height)
			}
		}
	}
}

func legend(s *scene.Scene, drawn experiment.Outcomes, colorKeys []run.Key) []canvas.LegendEntry {
	entries := s.ColorLegend(drawn, colorKeys)
	entries = append(entries, s.Entry("start", startPen(s.Theme)), s.Entry("end", endPen(s.Theme, canvas.Ink)))
	if drawn.CountDiverged()+drawn.CountUnstable() > 0 {
		entries = append(entries, s.CrossEntry("runs away"))
	}
	return entries
}
