package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

var (
	landscapeX = &manifest.Option{Name: "x", Field: run.Field{Kind: run.Text},
		Doc: "A variable of the `objective`, or a parameter such as `\"W1[2,1]\"` (unit 2, input 1) or `\"b1[2]\"`. Default: with more than two, the direction in which they moved most."}
	landscapeY = &manifest.Option{Name: "y", Field: run.Field{Kind: run.Text}, Doc: "Another. Where only one is given, the other is the one that moved most."}

	landscapeKind = &kind{checked(diagramOfRuns("landscape",
		"Contours of the cost, with each run's path; for one variable, its curve. Runs whose costs are different functions get a panel each.",
		landscapeX, landscapeY, colorOption, manifest.XLabel, manifest.YLabel, manifest.XLim, manifest.YLim, manifest.Marks), checkLandscape), drawLandscape}
)

func checkLandscape(f *manifest.Figure, runs []*run.Run) *diag.Error {
	for _, r := range runs {
		layout := r.Architecture()
		for _, o := range []*manifest.Option{landscapeX, landscapeY} {
			if f.Has(o) && parameterIndex(layout, f.Text(o, "")) < 0 {
				var last []string
				count := 0
				for p := range layout.Shapes {
					count += p.Rows * p.Cols
					last = append(last, parameterName(layout, count-1))
				}
				return f.Errorf(o, "a run has no parameter %q", f.Text(o, "")).Hint("counting from 1, its parameters go up to %s", diag.Several(last, 8))
			}
		}
		switch {
		case !f.Has(landscapeY):
		case layout.Count() == 1:
			return f.Errorf(landscapeY, "the objective has one variable, so the vertical axis is the cost").Hint("remove `y`")
		case parameterIndex(layout, f.Text(landscapeX, "")) == parameterIndex(layout, f.Text(landscapeY, "")):
			return f.Errorf(landscapeY, "x and y are the same parameter")
		}
	}
	return nil
}

// A survey is a landscape figure.
type survey struct {
	*scene
	pathKeys []run.Key // which tell paths apart
	// sliced is whether a plane leaves some parameters out. Paths then share one only if `color` asks for it.
	sliced bool
}

// paths picks a repeat of each configuration. It reports whether they all descend one function.
func (v *survey) paths(runs experiment.Outcomes) (repeats []experiment.Outcomes, alike bool) {
	cost := costOf(runs.MedianRepeat())
	for _, group := range ordered(runs, v.pathKeys) {
		group = slices.DeleteFunc(slices.Clone(group), func(o experiment.Outcome) bool { return costOf(o) != cost })
		if len(group) == 0 {
			return nil, false
		}
		repeats = append(repeats, group)
	}
	return repeats, true
}

// splitKeys lists the keys that need panels, beyond `rows` and `columns`.
func (v *survey) splitKeys() []run.Key {
	keys := slices.DeleteFunc(slices.Clone(v.pathKeys), func(k run.Key) bool { return slices.Contains(v.panelKeys(), k) })
	for _, k := range slices.Clone(keys) {
		others := without(keys, k)
		groups := v.chosen.GroupBy(append(v.panelKeys(), others...)...)
		needed := len(groups) < v.chosen.CountGroups(append(v.panelKeys(), keys...)...)
		if !needed && k == run.CaseKey && v.sliced && !v.spec.Has(colorOption) {
			continue // its name is the best title
		}
		if !needed || (!v.sliced || v.spec.Has(colorOption)) && !slices.ContainsFunc(groups, func(runs experiment.Outcomes) bool {
			_, alike := v.paths(runs)
			return !alike
		}) {
			keys = others
		}
	}
	return keys
}

func drawLandscape(s *scene) *drawing {
	d := &drawing{description: s.say("The cost over the parameters, with the path of each run")}
	s.numbers.start(s.Keys, "step", "x", "y", "cost", "cost_in_plane")
	colorKeys := s.spec.Keys(colorOption)
	v := &survey{scene: s, pathKeys: distinct(slices.Concat(s.Varying, colorKeys, s.panelKeys())),
		sliced: slices.ContainsFunc(s.chosen, func(o experiment.Outcome) bool { return o.Architecture().Count() > 2 })}
	splitKeys := v.splitKeys()
	colorKeys = distinct(append(colorKeys, s.Remaining(s.chosen, slices.Concat(s.panelKeys(), splitKeys, colorKeys)...)...))
	pen := s.linePens(colorKeys)

	g := s.facets(splitKeys...)
	trails, repeatNames := map[*run.Run][]*trail{}, map[*run.Run]string{} // by the first run of a facet
	sharing := map[space][]*trail{}                                       // a frame
	var drawn experiment.Outcomes
	for _, f := range g.facets {
		if f.runs == nil {
			continue
		}
		paths, _ := v.paths(f.runs)
		for _, repeats := range atMost(s, paths, canvas.MaxSeries, "path") {
			o := repeats.MedianRepeat()
			t := s.newTrail(o, min(2000, gridSide(o)*gridSide(o), max(20, 2e7/(o.Architecture().Count()*len(paths)*len(g.facets)))))
			t.pen = pen(o)
			trails[f.runs[0].Run], sharing[costOf(o).space], drawn = append(trails[f.runs[0].Run], t), append(sharing[costOf(o).space], t), append(drawn, o)
		}
		if len(paths) == 1 && len(paths[0]) == len(f.runs) {
			_, repeatNames[f.runs[0].Run] = s.representative(f.runs)
		} else if len(paths) < len(f.runs) {
			s.note("Each path is that of the repeat of median cost, among those with the same data.")
		}
	}
	terrains := map[costIdentity]*terrain{}
	g.place(&d.Figure, 4.4, func(f facet) *canvas.Panel {
		own := trails[f.runs[0].Run]
		cost := costOf(own[0].Outcome)
		if v.sliced {
			terrains[cost] = s.newTerrain(own[0].Outcome, own)
		} else if terrains[cost] == nil {
			terrains[cost] = s.newTerrain(own[0].Outcome, sharing[cost.space])
		}
		p := v.panel(terrains[cost], own, colorKeys)
		p.Subtitle = joined("\n", p.Subtitle, repeatNames[f.runs[0].Run])
		return p
	})
	if len(terrains) > 1 {
		s.note("The panels show different cost functions.")
	}
	d.Legend = v.legend(drawn, colorKeys)
	plotShape(&d.Figure)
	if d.Panels[slices.IndexFunc(d.Panels, func(p *canvas.Panel) bool { return p != nil })].Aspect > 0 {
		d.PanelAspect = 0
		planeShape(&d.Figure)
	}
	return d
}

func (v *survey) panel(land *terrain, trails []*trail, colorKeys []run.Key) *canvas.Panel {
	cost, pack := v.costFunction(trails[0].Outcome, land.set)
	count, sampled := len(land.origin), land.set != nil && land.set.Len() < trails[0].Shape.Rows[dataset.Train]
	var costs canvas.Extent
	for _, t := range trails {
		for i, point := range t.points {
			x, y := land.project(point)
			inPlane, shownY := point, finite(y)
			if count > 2 {
				inPlane = land.point(nil, x, y)
			}
			height, ownCost := cost(pack(inPlane)), run.Value{} // that of a sample must not pass for the run's
			if !sampled {
				ownCost = finite(cost(pack(point)))
			}
			if count == 1 {
				y, shownY = height, run.Value{}
			}
			t.xs, t.ys = append(t.xs, x), append(t.ys, y)
			v.numbers.add(t.Run, run.IntValue(t.steps[i]), finite(x), shownY, ownCost, finite(height))
		}
	}
	p := &canvas.Panel{X: land.x, Y: land.y, Aspect: land.aspect, Grid: count == 1}
	if count == 1 {
		costs.Add(land.heights()...)
		p.Y = v.axis(vertical, canvas.Axis{Label: run.ColumnNamed("cost").DisplayName(v.locale)}, costs, 0.05)
		p.Draw = func(a *canvas.Area) {
			xs := make([]float64, len(land.heights()))
			for i := range xs {
				xs[i] = a.X.Value(float64(i) / float64(len(xs)-1))
			}
			a.Line(xs, land.heights(), canvas.Pen{Color: canvas.Rule, Width: a.LineWidth})
			drawTrails(a, trails)
		}
		return p
	}
	if count > 2 {
		through := v.say("the end")
		if land.reference.runaway() {
			through = v.say("the start")
		}
		if len(trails) > 1 {
			through = v.say("%s of “%s”", through, v.label(land.reference.Outcome, colorKeys))
		}
		p.Subtitle = v.say("a slice of %s through %s", v.locale.Count(count, "parameter"), through)
		v.note("Outside its plane a slice holds the parameters fixed. A path is projected onto it, so the contour under a step is not that step's cost.")
	}
	p.Draw = func(a *canvas.Area) {
		var taken []vg.Point
		for _, t := range trails {
			taken = append(taken, t.course(a)...)
		}
		v.drawContours(a, canvas.Field{N: gridSide(land.reference.Outcome), Values: land.heights()}, taken)
		drawTrails(a, trails)
	}
	return p
}

func (v *survey) legend(drawn experiment.Outcomes, colorKeys []run.Key) []canvas.LegendEntry {
	entries := v.colorLegend(drawn, colorKeys)
	entries = append(entries, canvas.LegendEntry{Label: v.say("start"), Pen: startPen(v.theme)}, canvas.LegendEntry{Label: v.say("end"), Pen: endPen(v.theme, canvas.Pen{Color: canvas.Ink})})
	if drawn.Diverged()+drawn.Unstable() > 0 {
		entries = append(entries, canvas.LegendEntry{Label: v.say("runs away"), Pen: v.divergedEntry().Pen})
	}
	return entries
}
