// Package history draws what runs recorded during training, against time.
package history

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

// The options of [Curves].
var (
	xOption = &manifest.Option{
		Name:   "x",
		Doc:    "`iteration`, `epoch`, or anything that `y` takes, such as `learning_rate`. Default: `epoch` where every run has `epochs`.",
		Field:  run.Field{Kind: run.Text, Choices: []string{"iteration", "epoch"}},
		Column: true,
	}
	YOption = &manifest.Option{
		Name:   "y",
		Doc:    "Anything in the [history](settings.md#history), a formula such as `val_cost - train_cost`, or a list. Default: `cost`.",
		Form:   manifest.Several,
		Column: true,
	}
	QuantitiesOption = manifest.ChoiceOption("quantities",
		"With `alike`, similar quantities of `y`, such as two costs, share a panel. With `apart` none do, and with `together` all.",
		"alike", "apart", "together")
)

// Curves is the kind of figure that shows the history.
var Curves = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "curves",
		Doc:     "The history against the step. Repeats make a median line in a band from least to greatest; a cross marks divergence, and a diamond the record that `patience` kept.",
		OfRuns:  true,
		Options: scene.WithPanelsAndAxes(xOption, YOption, QuantitiesOption, scene.ColorOption),
		Check:   checkCurves,
		Plots:   plottedNames,
	},
	Draw: drawCurves,
}

// plottedColumns returns the columns of `y`.
func plottedColumns(f *manifest.Figure) []*run.Column {
	var columns []*run.Column
	for _, text := range scene.Distinct(f.Texts(YOption, run.CostColumn.Name)) {
		columns = append(columns, scene.Must(run.ParseColumn(text))) // the manifest reader has checked it
	}
	return columns
}

// horizontalColumn returns the column of `x`, or nil if that counts steps or epochs.
func horizontalColumn(f *manifest.Figure) *run.Column {
	text := f.Choice(xOption)
	if slices.Contains(xOption.Choices, text) {
		return nil
	}
	return scene.Must(run.ParseColumn(text)) // the manifest reader has checked it
}

func plottedNames(f *manifest.Figure, _ []*run.Run) []string {
	return lists.Map(plottedColumns(f), func(c *run.Column) string { return c.Name })
}

func checkCurves(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if f.Choice(QuantitiesOption) == "together" && len(f.Values(YOption)) > canvas.DashPatterns {
		return f.Errorf(YOption, "one panel can tell up to %d quantities apart", canvas.DashPatterns)
	}
	if f.Choice(xOption) == "epoch" && !lists.All(runs, (*run.Run).HasData) {
		return f.Errorf(xOption, "an `objective` has no data, and so no epochs")
	}
	if x := horizontalColumn(f); x != nil {
		if i := slices.IndexFunc(runs, func(r *run.Run) bool { return !x.AppliesTo(r) }); i >= 0 {
			return f.Errorf(xOption, "%s needs %s, and a run has none", x.Name, x.MissingRequirement(runs[i]))
		}
	}
	for _, column := range plottedColumns(f) {
		if err := scene.CheckMeasured(f, YOption, &column.Quantity, runs); err != nil {
			return err
		}
	}
	return nil
}

// countsEpochs reports whether time is counted in epochs.
func countsEpochs(s *scene.Scene) bool {
	if s.Spec.Has(xOption) {
		return s.Spec.Choice(xOption) == "epoch"
	}
	return lists.All(s.Runs, func(o experiment.Outcome) bool { return o.Epochs > 0 && o.HasData() })
}

// lastStep is where a run's history ends, which with patience is after the step that it kept.
func lastStep(o experiment.Outcome) int {
	if o.Diverged() {
		return o.Step()
	}
	return min(o.Iterations, o.Step()+o.Patience*o.RecordEvery)
}

// scheduleKeys are all that a run's learning rates depend on.
var scheduleKeys = []run.Key{
	run.LearningRateSetting.Key(), run.ScheduleSetting.Key(), run.WarmupSetting.Key(),
	run.IterationsSetting.Key(), run.BatchSizeSetting.Key(), run.SamplesSetting.Key(),
}

// longestOfEachSchedule leaves out the runs whose learning rates would only lie under those of another.
func longestOfEachSchedule(runs experiment.Outcomes) experiment.Outcomes {
	return lists.Map(runs.GroupBy(scheduleKeys...), func(alike experiment.Outcomes) experiment.Outcome {
		return slices.MaxFunc(alike, func(a, b experiment.Outcome) int { return lastStep(a) - lastStep(b) })
	})
}

func drawCurves(s *scene.Scene) *scene.Drawing {
	columns := plottedColumns(s.Spec)
	if s.Spec.IsDefault && slices.Equal(columns, []*run.Column{run.LearningRateColumn}) {
		s.Runs = longestOfEachSchedule(s.Runs)
	}
	m := s.Map(scene.Channels{Color: true, Dash: true})
	facets := s.Facets(m)
	c := newChart(s, m, columns, countsEpochs(s))

	// Each plot has its own grid of the facets.
	grids := make([]canvas.Figure, len(c.plots))
	for i, p := range c.plots {
		facets.Draw(&grids[i], 3.8, func(f scene.Facet) *canvas.Panel {
			panel := c.panel(p, c.addLines(p, f.Runs))
			if len(facets.List) > 1 && i == 0 { // one legend cannot count for all the panels
				panel.Subtitle = c.countDiverged(f.Runs)
			}
			return panel
		})
	}

	x := c.fitTime()
	if x.Log && c.time.Max == 0 && c.xColumn == nil {
		s.Note("There is only step 0, which a logarithmic axis cannot show.")
	}
	var names []string
	for i, p := range c.plots {
		y, extent := c.valueAxis(p)
		heading := c.heading(p)
		if len(facets.List) > 1 && heading != "" && !s.Spec.Has(manifest.YLabel) { // the titles are for settings
			y.Label = heading
			heading = ""
		}
		y = s.Axis(scene.Vertical, y, extent, 0.04)
		p.values.Set(y)
		c.separateLines(p, &x, &y)
		s.NoteExtremaOutside(p.extrema, &x, &y)
		for _, panel := range grids[i].Panels {
			if panel != nil {
				panel.Title = scene.JoinTitles(panel.Title, heading)
			}
		}
		names = append(names, cmp.Or(c.heading(p), y.Label))
	}
	c.noteRanges()

	d := &scene.Drawing{Figure: joinGrids(grids)}
	d.Legend = c.legend()
	if len(facets.List) > 1 && c.markerLegend() != nil { // inside a panel, it would seem to speak of that one
		d.LegendAt = canvas.Outside
	}
	d.ShapeAsPlots()
	d.Description = s.Say("Curves of %s against the %s", s.Locale.List(names, 4), c.timeAxis().Label)
	if m.Color != nil {
		d.Description = s.Say("%s, one for each %s", d.Description, s.KeyTitles(m.Color))
	}
	return d
}

// joinGrids puts grids of one shape together: single columns side by side, and any others one under another.
func joinGrids(grids []canvas.Figure) canvas.Figure {
	const inches = 4.6
	first := grids[0]
	if len(grids) == 1 {
		return first
	}
	var f canvas.Figure
	var cells []scene.Cell
	if first.Columns == 1 {
		for row := range first.Panels {
			panels := lists.Map(grids, func(grid canvas.Figure) *canvas.Panel { return grid.Panels[row] })
			cells = append(cells, scene.Cell{Row: row, Panels: panels})
		}
		scene.Arrange(&f, cells, len(grids), inches)
		if len(cells) == 1 {
			f.Tile(len(grids), inches)
		}
		return f
	}
	oneRowEach := len(first.Panels) == first.Columns
	for row, grid := range grids {
		for i, p := range grid.Panels {
			if row > 0 && oneRowEach && p != nil && p.Title == first.Panels[i].Title {
				p.Title = "" // the panel above says it
			}
		}
		cells = append(cells, scene.Cell{Row: row, Panels: grid.Panels})
	}
	scene.Arrange(&f, cells, first.Columns, inches)
	return f
}
