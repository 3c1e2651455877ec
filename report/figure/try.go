package figure

import (
	"context"
	"slices"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A Try is one run, to be drawn over the one tried before it. Each experiment has a single run.
type Try struct {
	Run, Before *experiment.Experiment // Before may be nil
	Replayed    *experiment.Experiment // the run at an earlier step, or nil
	Unfinished  bool                   // Run is still in training, and has no metrics
	Theme       canvas.Theme
	DPI         int
}

// The size of a try's pictures, in inches.
const TryWidth, TryHeight = 4.6, 4.5

// Portrait draws what the run has learnt, as a report would. It is nil for a path that has no end yet.
func (t Try) Portrait(ctx context.Context) (*Picture, error) {
	i := slices.IndexFunc(portraits, func(k *kind) bool { return k.suits(t.Run) })
	switch {
	case i < 0 && t.Unfinished:
		return nil, nil
	case i < 0:
		return t.render(ctx, t.Run, newFigure(landscapeKind, "try"), t.drawPath)
	}
	e := t.Run
	if t.Replayed != nil {
		e = t.Replayed
	}
	return t.render(ctx, e, newFigure(portraits[i], "try"), func(s, before *scene) *drawing {
		var d *drawing
		o := s.chosen[0]
		if portraits[i] == boundariesKind || portraits[i] == fitKind {
			d = drawOver(s, before)
		} else {
			d = portraits[i].draw(s)
		}
		if o.Task() == run.Classification { // the legend or the counts say enough, and the type can be larger
			d.Bar = nil
		}
		if portraits[i] == predictionsKind && (t.Unfinished || t.Replayed != nil) { // its own comes from the metrics
			d.Panels[0].Subtitle = s.scoreLine(o, s.network(o, s.result(o).Final), s.data(o))
		}
		return d
	})
}

// Curves draws the run's costs.
func (t Try) Curves(ctx context.Context) (*Picture, error) {
	return t.render(ctx, t.Run, defaultCurves(t.Run), t.drawCurves)
}

func (t Try) render(ctx context.Context, e *experiment.Experiment, spec *manifest.Figure, draw func(s, before *scene) *drawing) (p *Picture, err error) {
	defer batch.Recover(&err)
	defer recoverAbandoned(&err)
	spec.With(manifest.Size, run.RealValue(TryWidth), run.RealValue(TryHeight)).With(manifest.Footnote, run.BoolValue(false))
	s := newScene(ctx, e, spec, t.Theme)
	defer s.helpers.Wait()
	var before *scene
	if t.Before != nil && t.Before.Outcomes[0].Task() == e.Outcomes[0].Task() {
		before = newScene(ctx, t.Before, spec, t.Theme)
		defer before.helpers.Wait()
	}
	d := draw(s, before)
	for _, work := range s.deferred {
		work()
	}
	s.dress(&d.Figure).LegendAt = canvas.Below // so that nothing jumps between tries
	renderer := canvas.NewRenderer(s.theme)
	renderer.AllowMath(s.authored()...)
	plate := renderer.LayOut(&d.Figure)
	return &Picture{Description: s.plain(d.description), Files: []File{{Contents: plate.PNG(t.DPI, s.Batch.Workers)}}}, ctx.Err()
}

func faint(pen canvas.Pen) canvas.Pen {
	pen.Color = canvas.Translucent(pen.Color, 0.35)
	return pen
}

// samePlane reports whether two runs predict the same thing from the same axes.
func samePlane(s, before *scene) bool {
	a, b := s.chosen[0], before.chosen[0]
	drawn := a.Shape.Planar && a.Task() == run.Classification || a.Shape.OneColumn && a.Task() == run.Regression
	return drawn && a.Shape.Planar == b.Shape.Planar && a.Shape.OneColumn == b.Shape.OneColumn &&
		a.Dataset == b.Dataset && a.Label == b.Label && s.data(a).Plane.Names == before.data(b).Plane.Names
}

// drawOver draws the boundary or the fit, with the earlier one as a dashed line.
func drawOver(s, before *scene) *drawing {
	vs := s.newViews(8) // the picture is as small as one panel of eight
	panel := vs.final(facet{runs: s.chosen})
	d := &drawing{description: s.say("The prediction over the data"), Figure: canvas.Figure{Columns: 1, Panels: []*canvas.Panel{panel}}}
	vs.addLegend(&d.Figure)
	if before == nil || !samePlane(s, before) {
		return d
	}
	o := before.chosen[0]
	w := before.result(o).Final
	v, network := vs.of(s.chosen[0]).through(before.data(o)), before.network(o, w)
	pen := canvas.Pen{Color: canvas.Translucent(canvas.Ink, 0.45), Width: 0.8 * s.theme.LineWidth, Dash: 1}
	draw := panel.Draw
	if o.Task() == run.Regression {
		ys := predict(network, before.data(o), v.grid())
		panel.Draw = func(a *canvas.Area) {
			draw(a)
			a.Line(v.xs, ys, pen)
		}
	} else {
		var borders territory
		lead := leads(v.outputs(network, w))
		for class := range lead {
			borders.claim(s.theme, class, len(lead), lead[class].Above(0), 0)
		}
		panel.Draw = func(a *canvas.Area) {
			draw(a)
			for _, border := range borders.borders {
				a.StrokeContour(border, pen)
			}
		}
	}
	d.Legend = append(d.Legend, canvas.LegendEntry{Label: s.say("previous try"), Pen: pen})
	return d
}

func (t Try) drawPath(s, before *scene) *drawing {
	const most = 2000 // steps
	o := s.chosen[0]
	trails := []*trail{s.newTrail(o, most)}
	trails[0].pen = s.theme.SeriesPen(0, 1)
	if before != nil && costOf(before.chosen[0]) == costOf(o) {
		trails = append(trails, before.newTrail(before.chosen[0], most))
		trails[1].pen = canvas.Pen{Color: canvas.Translucent(canvas.Ink, 0.25), Width: s.theme.LineWidth}
	}
	s.numbers.start(nil, "step", "x", "y", "cost", "cost_in_plane")
	v := &survey{scene: s}
	d := &drawing{description: s.say("The cost over the parameters, with the path of each run")}
	d.Columns, d.Panels, d.Legend = 1, []*canvas.Panel{v.panel(s.newTerrain(o, trails), trails, nil)}, v.legend(s.chosen, nil)
	if len(trails) > 1 {
		d.Legend = append(d.Legend, canvas.LegendEntry{Label: s.say("previous try"), Pen: trails[1].pen})
	}
	if path := trails[0]; t.Replayed != nil { // the frame stays that of the whole path
		n, _ := slices.BinarySearch(path.steps, t.Replayed.Outcomes[0].Step()+1)
		path.steps, path.xs, path.ys = path.steps[:n], path.xs[:n], path.ys[:n]
	}
	return d
}

func (t Try) drawCurves(s, before *scene) *drawing {
	c := s.newChart(curveColumns(s.spec), nil, nil)
	c.window = c.span()
	if t.Unfinished { // the axis spans the whole run, and patience has kept nothing yet
		whole := *s.chosen[0].Run
		whole.Patience = 0
		s.chosen = experiment.Outcomes{{Run: &whole, MetricValues: s.chosen[0].MetricValues}}
		c.window.Max = float64(whole.Iterations) / c.stepsPerUnit(s.chosen[0])
		c.x.Add(0, c.window.Max)
	}
	p := c.plots[0]
	lines := c.lines(p, s.chosen)
	d := &drawing{description: s.say("The cost through training")}
	d.Legend = c.legend()
	if before != nil {
		earlier := *c
		earlier.scene = before
		for _, l := range slices.Clone(lines) {
			if l.column.MissingRequirement(before.chosen[0].Run) == nil {
				shadow := &line{track: earlier.track(before.chosen, l.column), column: l.column, pen: faint(l.pen)}
				shadow.banded, shadow.clipped, shadow.kept = false, nil, nil
				lines = append(lines, shadow)
			}
		}
		p.panels[0] = lines
		d.Legend = append(d.Legend, canvas.LegendEntry{Label: s.say("previous try"), Pen: faint(canvas.Pen{Color: canvas.Ink, Width: s.theme.LineWidth})})
	}
	y, extent := c.valueAxis(p)
	panel := &canvas.Panel{Grid: true, X: s.axis(horizontal, c.timeAxis(), c.x, 0.02), Y: s.axis(vertical, y, extent, 0.04)}
	panel.Draw = func(a *canvas.Area) {
		if t.Replayed == nil {
			drawLines(a, lines)
		} else {
			drawProgress(a, lines, float64(t.Replayed.Outcomes[0].Step())/c.stepsPerUnit(s.chosen[0]))
		}
	}
	d.Columns, d.Panels = 1, []*canvas.Panel{panel}
	return d
}
