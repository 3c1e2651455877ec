package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A plot is the quantities of a chart that share a panel.
type plot struct {
	columns []*run.Column
	panels  [][]*line // for each facet
	peaks   []*peak
}

func (p *plot) quantities() (quantities []*run.Quantity) {
	for _, column := range p.columns {
		quantities = append(quantities, &column.Quantity)
	}
	return quantities
}

func family(column *run.Column) string { return cmp.Or(string(column.Family), column.Name) }

// divide shares the columns out among plots, and names the strokes that tell those of one plot apart.
func (c *chart) divide(how string) {
	c.plots, c.strokes = nil, nil
	for _, column := range c.columns {
		i := slices.IndexFunc(c.plots, func(p *plot) bool {
			return how == "together" || how == "alike" && family(p.columns[0]) == family(column)
		})
		if i < 0 {
			i, c.plots = len(c.plots), append(c.plots, new(plot))
		}
		c.plots[i].columns = append(c.plots[i].columns, column)
	}
	shared := slices.DeleteFunc(slices.Clone(c.plots), func(p *plot) bool { return len(p.columns) == 1 })
	c.bySet = len(c.plots) > 1 && !slices.ContainsFunc(shared, func(p *plot) bool {
		var sets []string
		for _, column := range p.columns {
			sets = append(sets, c.setOf(column))
		}
		return slices.Contains(sets, "") || len(distinct(sets)) < len(sets)
	})
	for _, p := range shared {
		for _, column := range p.columns {
			c.strokes = distinct(append(c.strokes, c.stroke(column)))
		}
	}
}

// setOf names the set that a column is measured on, or returns "".
func (s *scene) setOf(column *run.Column) string {
	if column.HasSplit || column.Name == "cost" {
		return column.Split.SetName().In(s.locale)
	}
	return ""
}

// stroke names what a column's dash stands for.
func (c *chart) stroke(column *run.Column) string {
	if c.bySet {
		return c.setOf(column)
	}
	return c.title(column)
}

// title calls the cost that of training, where there is another to take it for.
func (c *chart) title(column *run.Column) string {
	has := func(test func(other *run.Column) bool) bool { return slices.ContainsFunc(c.columns, test) }
	if column.Name == "cost" && !has(func(other *run.Column) bool { return other.Name == "train_cost" }) &&
		has(func(other *run.Column) bool { return other.Family == column.Family && other.Split != dataset.Train }) {
		return c.locale.DisplayNameOr(column.Name, run.ColumnNamed("train_cost").Title.In(c.locale))
	}
	return column.DisplayName(c.locale)
}

// kin lists the plots that are on one scale with p, and p.
func (c *chart) kin(p *plot) []*plot {
	return slices.DeleteFunc(slices.Clone(c.plots), func(other *plot) bool { return family(other.columns[0]) != family(p.columns[0]) })
}

// heading names a plot whose axis does not.
func (c *chart) heading(p *plot) string {
	if len(c.kin(p)) == 1 {
		return ""
	}
	return c.title(p.columns[0])
}

// valueAxis returns a plot's vertical axis before the manifest's options, and what it must hold.
func (c *chart) valueAxis(p *plot) (y canvas.Axis, extent canvas.Extent) {
	var quantities []*run.Quantity
	for _, other := range c.kin(p) {
		quantities = append(quantities, other.quantities()...)
	}
	var starts []float64
	var deciding, peaks, medians canvas.Extent
	for _, other := range c.kin(p) {
		for _, l := range slices.Concat(other.panels...) {
			starts = append(starts, l.median[:min(1, len(l.median))]...)
			extent.Add(slices.Concat(l.bandLow, l.bandHigh)...)
			for _, t := range l.diverged {
				extent.Add(t.median...)
			}
			medians.Add(l.median...)
			peaks.Add(slices.Max(append([]float64{math.Inf(-1)}, l.median...)))
			if setsScale(&l.column.Quantity, quantities) {
				deciding.Add(l.median...)
			}
		}
	}
	c.explain(quantities)
	slices.Sort(starts)
	y = c.quantityAxis(quantities)
	typical := experiment.MedianRangeOf(starts).Median
	if c.fallsByDecades(p) {
		typical = 2 * deciding.Min
	} else if p.columns[0].Name == "learning_rate" { // a warm-up starts near 0
		typical = peaks.Min
	}
	y.Log = !y.Percent && spansDecades(extent, typical)
	switch {
	case c.spec.Has(vertical.log) || c.spec.Has(vertical.limits):
	case y.Log && extent.MinPositive < medians.MinPositive/4: // one lucky repeat would flatten every line
		extent.MinPositive = medians.MinPositive / 2
		c.note("The axis limits leave out some values.")
	case !y.Log && extent.Min > 0 && extent.Min < extent.Max/5: // so near to 0, an axis is taken to start there
		extent.Add(0)
	}
	return y, extent
}

// fallsByDecades reports whether what matters in a plot is how near to 0 it gets.
func (c *chart) fallsByDecades(p *plot) bool {
	column := p.columns[0]
	return column.Family == run.LayerColumn(1).Family ||
		column.Family == run.Cost.Family && !slices.ContainsFunc(c.chosen, func(o experiment.Outcome) bool { return o.Task() == run.Classification })
}
