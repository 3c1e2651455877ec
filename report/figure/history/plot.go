package history

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

// A plot is the columns of the history that are drawn together. It has a panel for each facet.
type plot struct {
	columns []*run.Column
	panels  [][]*line
	values  scene.Scale
	extrema []*scene.Extremum
}

// family is equal for columns that can share an axis.
func family(column *run.Column) string { return cmp.Or(string(column.Family), column.Name) }

// groupColumns makes the plots, by a value of `quantities`, and names the dashes that tell a plot's columns apart.
func (c *chart) groupColumns(quantities string) {
	c.plots = nil
	for _, column := range c.columns {
		i := slices.IndexFunc(c.plots, func(p *plot) bool {
			return quantities == "together" || quantities == "alike" && family(p.columns[0]) == family(column)
		})
		if i < 0 {
			i = len(c.plots)
			c.plots = append(c.plots, new(plot))
		}
		c.plots[i].columns = append(c.plots[i].columns, column)
	}

	shared := lists.Filter(c.plots, func(p *plot) bool { return len(p.columns) > 1 })
	c.dashBySet = len(c.plots) > 1 && lists.All(shared, func(p *plot) bool {
		sets := lists.Map(p.columns, c.setName)
		return !slices.Contains(sets, "") && len(scene.Distinct(sets)) == len(sets)
	})
	var names []string
	for _, p := range shared {
		names = append(names, lists.Map(p.columns, c.dashName)...)
	}
	c.dashNames = scene.Distinct(names)
}

// setName names the set that a column is measured on, or returns "".
func (c *chart) setName(column *run.Column) string {
	if column.HasSplit || column == run.CostColumn {
		return column.Split.SetName().In(c.s.Locale)
	}
	return ""
}

// dashName names what a column's dash stands for.
func (c *chart) dashName(column *run.Column) string {
	if c.dashBySet {
		return c.setName(column)
	}
	return c.columnTitle(column)
}

// columnTitle names a column. Beside a held-out cost, `cost` is called the training cost.
func (c *chart) columnTitle(column *run.Column) string {
	trainCost := run.MeanLoss.Column(dataset.Train)
	hasHeldOutCost := slices.ContainsFunc(c.columns, func(other *run.Column) bool {
		return other.Family == trainCost.Family && scene.IsHeldOut(&other.Quantity)
	})
	if column == run.CostColumn && hasHeldOutCost && !slices.Contains(c.columns, trainCost) {
		return c.s.Locale.DisplayNameOr(column.Name, trainCost.Title.In(c.s.Locale))
	}
	return column.DisplayName(c.s.Locale)
}

// plotsOnScaleOf lists the plots whose vertical axes have the same range as that of p, with p among them.
func (c *chart) plotsOnScaleOf(p *plot) []*plot {
	return lists.Filter(c.plots, func(other *plot) bool { return family(other.columns[0]) == family(p.columns[0]) })
}

// heading names a plot whose axis is named for a whole family, and is otherwise "".
func (c *chart) heading(p *plot) string {
	if len(c.plotsOnScaleOf(p)) == 1 {
		return ""
	}
	return c.columnTitle(p.columns[0])
}

// valueAxis returns a plot's vertical axis before it is fitted, and the extent that it must hold.
func (c *chart) valueAxis(p *plot) (y canvas.Axis, extent canvas.Extent) {
	s := c.s
	var quantities []*run.Quantity
	var lines []*line
	for _, other := range c.plotsOnScaleOf(p) {
		for _, column := range other.columns {
			quantities = append(quantities, &column.Quantity)
		}
		lines = append(lines, slices.Concat(other.panels...)...)
	}
	medians, extent := c.valuesToShow(p)

	s.NoteQuantities(quantities...)
	y = s.QuantityAxis(quantities...)
	y.Log = !y.Percent && scene.SpansDecades(extent, c.typicalValue(p.columns[0], lines, quantities))
	if c.hasOption(manifest.YLim) {
		return y, extent
	}
	if c.hasOption(manifest.LogY) {
		y.Log = s.Spec.Bool(manifest.LogY)
	}
	extent = c.trimBands(extent, medians, y.Log, len(lines))
	if !y.Log && extent.Min > 0 && extent.Min < extent.Max/5 { // so near to 0, a reader takes the axis to start there
		extent.Add(0)
	}
	return y, extent
}

// hasOption reports whether the manifest sets an option of the chart's axes.
func (c *chart) hasOption(o *manifest.Option) bool { return !c.ownAxes && c.s.Spec.Has(o) }

// typicalValue is the size of what a reader looks for in the lines. An axis that reaches far above it is logarithmic.
func (c *chart) typicalValue(column *run.Column, lines []*line, quantities []*run.Quantity) float64 {
	var starts []float64
	var peaks, deciding canvas.Extent
	for _, l := range lines {
		if len(l.medians) == 0 {
			continue
		}
		starts = append(starts, l.medians[0])
		if l.mayLeave && len(lines) > 1 {
			continue
		}
		peaks.Add(slices.Max(l.medians))
		if scene.DecidesLogScale(&l.column.Quantity, quantities) {
			deciding.Add(l.medians...)
		}
	}
	classifies := slices.ContainsFunc(c.s.Runs, func(o experiment.Outcome) bool { return o.Task() == run.Classification })
	switch {
	case column.Family == run.GradNormColumn.Family, column.Family == run.CostColumn.Family && !classifies:
		return 2 * deciding.Min // what matters is how near to 0 it gets
	case column == run.LearningRateColumn:
		return peaks.Min // a warm-up starts near 0
	}
	slices.Sort(starts)
	return experiment.MedianRangeOf(starts).Median
}
