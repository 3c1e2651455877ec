package figure

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

var (
	curvesX = manifest.ChoiceOption("x", "What time is counted in. Default: `epoch` where every run has `epochs`.", "iteration", "epoch")
	curvesY = &manifest.Option{Name: "y", Form: manifest.Several, Column: true,
		Doc: "Anything in the [history](settings.md#history), a formula such as `val_cost - train_cost`, or a list. Default: `cost`."}
	quantitiesOption = manifest.ChoiceOption("quantities", "Which of `y` share a panel: those that are `alike`, such as two costs; none; or all.", "alike", "apart", "together")
	colorOption      = manifest.KeyOption("color", "The setting, or `case`, that colours tell apart. Default: whatever varies.")

	curvesKind = &kind{checked(withPeaks(plottedCurves, ofRuns("curves",
		"The history against the step. Repeats make a median line in a band from least to greatest; a cross marks divergence, and a diamond the record that `patience` kept.",
		curvesX, curvesY, quantitiesOption, colorOption)), checkCurves), drawCurves}
)

func curveColumns(f *manifest.Figure) (columns []*run.Column) {
	for _, text := range distinct(f.Texts(curvesY, "cost")) {
		columns = append(columns, must(run.ParseColumn(text)))
	}
	return columns
}

func checkCurves(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if f.Choice(quantitiesOption) == "together" && len(f.Values(curvesY)) > canvas.DashPatterns {
		return f.Errorf(curvesY, "one panel can tell up to %d quantities apart", canvas.DashPatterns)
	}
	if f.Choice(curvesX) == "epoch" && slices.ContainsFunc(runs, run.ObjectiveTask.AppliesTo) {
		return f.Errorf(curvesX, "an `objective` has no data, and so no epochs")
	}
	for _, column := range curveColumns(f) {
		if err := checkMeasured(f, curvesY, &column.Quantity, runs); err != nil {
			return err
		}
	}
	return nil
}

// inEpochs reports whether the curves count time in epochs.
func (s *scene) inEpochs() bool {
	if s.spec.Has(curvesX) || s.spec.Kind.Name != "curves" {
		return s.spec.Choice(curvesX) == "epoch"
	}
	return !slices.ContainsFunc(s.chosen, func(o experiment.Outcome) bool { return o.Epochs <= 0 || o.HasObjective() })
}

// lastStep is where a run's history ends, which with patience is after the step that it kept.
func lastStep(o experiment.Outcome) int {
	if o.Diverged() {
		return o.Step()
	}
	return min(o.Iterations, o.Step()+o.Patience*o.RecordEvery)
}

// span is the horizontal axis, as far as it is known before any history is read.
func (c *chart) span() canvas.Axis {
	window := canvas.Axis{Min: 1, Log: horizontal.logarithmic(c.spec)}
	for _, o := range c.chosen {
		window.Min, window.Max = min(window.Min, 1/c.stepsPerUnit(o)), max(window.Max, float64(max(2, lastStep(o)))/c.stepsPerUnit(o))
	}
	if !window.Log {
		window.Min = 0
	}
	if limits := c.spec.Values(manifest.XLim); limits != nil {
		window.Min, window.Max = limits[0].Real, limits[1].Real
	}
	return window
}

func drawCurves(s *scene) *drawing {
	if s.DefaultFigures && s.spec.Name == scheduleFigure {
		s.chosen = oneOfEachSchedule(s.chosen)
	}
	colorKeys, splitKeys := s.spec.Keys(colorOption), []run.Key(nil)
	if colorKeys == nil { // with `color`, what else varies gets dashes
		colorKeys, splitKeys = s.coloring()
		if lines := ordered(s.chosen, colorKeys); len(lines) > canvas.MaxSeries {
			s.keep(atMost(s, lines, fewColors, "line"))
		}
	}
	g := s.facets(splitKeys...)
	d, c := new(drawing), s.newChart(curveColumns(s.spec), colorKeys, slices.Concat(s.panelKeys(), splitKeys))
	c.window = c.span()
	blocks := make([]canvas.Figure, len(c.plots))
	for i, p := range c.plots {
		g.place(&blocks[i], 3.8, func(f facet) *canvas.Panel {
			lines := c.lines(p, f.runs)
			return &canvas.Panel{Grid: true, Draw: func(a *canvas.Area) { drawLines(a, lines) }}
		})
	}
	x := s.axis(horizontal, c.timeAxis(), c.x, 0.02)
	if x.Log && c.x.Max == 0 {
		s.note("There is only step 0, which a logarithmic axis cannot show.")
	}
	var labels []string
	for i, p := range c.plots {
		y, extent := c.valueAxis(p)
		heading := c.heading(p)
		if len(g.facets) > 1 && heading != "" && !s.spec.Has(vertical.label) { // the titles are for settings
			y.Label, heading = heading, ""
		}
		y = s.axis(vertical, y, extent, 0.04)
		c.markHidden(p, &x, &y)
		s.noteHidden(p.peaks, &x, &y)
		for _, panel := range blocks[i].Panels {
			if panel != nil {
				panel.X, panel.Y, panel.Title = x, y, joined(" · ", panel.Title, heading)
			}
		}
		labels = append(labels, cmp.Or(c.heading(p), y.Label))
	}
	d.Figure = assemble(blocks)
	d.Legend = c.legend()
	plotShape(&d.Figure)
	d.description = s.say("Curves of %s against the %s", s.locale.List(labels, 4), c.timeAxis().Label)
	if c.colorKeys != nil {
		d.description = s.say("%s, one for each %s", d.description, s.keyList(c.colorKeys))
	}
	return d
}

// assemble joins grids of one shape: single columns side by side, and any others one under another.
func assemble(blocks []canvas.Figure) (f canvas.Figure) {
	first := blocks[0]
	switch {
	case len(blocks) == 1:
		return first
	case first.Columns == 1:
		for row := range first.Panels {
			for _, block := range blocks {
				f.Panels = append(f.Panels, block.Panels[row])
			}
		}
		if f.Columns = len(blocks); len(first.Panels) == 1 {
			f.Tile(len(blocks), 4.6)
		}
	default:
		f.Columns = first.Columns
		for _, block := range blocks {
			gaps := make([]*canvas.Panel, (f.Columns-len(block.Panels)%f.Columns)%f.Columns)
			for i, p := range block.Panels {
				if p != nil && len(f.Panels) > 0 && len(block.Panels) == f.Columns && first.Panels[i].Title == p.Title {
					p.Title = "" // the one above says it
				}
			}
			f.Panels = slices.Concat(f.Panels, block.Panels, gaps)
		}
	}
	f.SetColumnWidth(4.6)
	return f
}
