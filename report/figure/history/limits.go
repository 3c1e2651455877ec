package history

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
)

// headroom is how far the axis reaches beyond the lines that set it, as a share of their range,
// for the sake of a band or of a line that failed.
const headroom = 0.3

// valuesToShow returns what a plot's vertical axis should hold: the lines alone, and the lines with their bands.
// A line that would flatten the others is left to run off the top.
func (c *chart) valuesToShow(p *plot) (medians, withBands canvas.Extent) {
	var panels [][]*line
	for _, other := range c.plotsOnScaleOf(p) {
		panels = append(panels, other.panels...)
	}
	all := slices.Concat(panels...)
	allDiverged := lists.All(all, func(l *line) bool { return l.diverged })
	limited := c.hasOption(manifest.YLim)

	var failed canvas.Extent
	for _, lines := range panels {
		allFailed := lists.All(lines, func(l *line) bool { return l.diverged || l.unstable })
		for _, l := range lines {
			isRateFinder := c.xColumn == run.LearningRateColumn && l.column.Family == run.CostColumn.Family &&
				!l.reversed && l.xs != nil && l.xs[len(l.xs)-1] > 10*l.xs[0]
			l.mayLeave = !limited && !l.reversed && (isRateFinder || l.diverged && !allDiverged || l.unstable && !allFailed)
			if values := lists.Filter(l.medians, kernel.Finite); l.mayLeave && values != nil {
				medians.Add(values[0], slices.Min(values))
				failed.Add(values...)
				continue
			}
			medians.Add(l.medians...)
			withBands.Add(l.bandLow...)
			withBands.Add(l.bandHigh...)
			for _, end := range l.divergences {
				if allDiverged || limited {
					withBands.Add(end.values...)
				}
			}
		}
	}
	if top := c.topWithoutSpikes(all); top > 0 && medians.Max > 3*top {
		failed.Add(medians.Max)
		medians.Max = top
		withBands.Max = top
		c.s.Note("The axis limits leave out some values.")
	}
	if failed.Max > medians.Max {
		medians.Add(min(failed.Max, medians.Max+headroom*max(medians.Max-medians.Min, medians.Max/2)))
	}
	if medians != (canvas.Extent{}) {
		withBands.Add(medians.Min, medians.Max, cmp.Or(medians.MinPositive, medians.Max))
	}
	return medians, withBands
}

// topWithoutSpikes is the highest that several costs start at, or stay at for more than a moment.
// It is 0 where a spike is to be shown whole: in a lone line, in any other quantity, and under the manifest's own axes.
func (c *chart) topWithoutSpikes(lines []*line) float64 {
	const moment = 0.03 // of a line's points
	isCost := func(l *line) bool { return l.column.Family == run.CostColumn.Family }
	hasOwnAxes := slices.ContainsFunc([]*manifest.Option{manifest.YLim, manifest.LogY, manifest.LogX}, c.hasOption)
	if len(lines) < 2 || !lists.All(lines, isCost) || hasOwnAxes {
		return 0
	}
	top := 0.0
	for _, l := range lines {
		values := lists.Filter(l.medians, kernel.Finite)
		if values == nil {
			continue
		}
		top = max(top, values[0])
		if !l.mayLeave {
			top = max(top, values[len(values)-1])
			slices.Sort(values)
			top = max(top, values[len(values)-1-int(moment*float64(len(values)))])
		}
	}
	return top
}

// trimBands narrows an extent where one repeat would otherwise flatten the differences between that many lines.
func (c *chart) trimBands(withBands, medians canvas.Extent, log bool, lines int) canvas.Extent {
	trimmed := withBands
	span := medians.Max - medians.Min
	switch {
	case log:
		if withBands.MinPositive < medians.MinPositive/4 {
			trimmed.MinPositive = medians.MinPositive / 2
		}
		if lines > 1 && withBands.Max > 4*medians.Max {
			trimmed.Max = 2 * medians.Max
		}
	case lines > 1 && span > 0 && withBands.Max > medians.Max+2*headroom*span:
		trimmed.Max = medians.Max + headroom*span
	}
	if trimmed != withBands {
		c.s.Note("The axis limits leave out some values.")
	}
	return trimmed
}

// cutAtTop ends a line that may leave the axis where, after its lowest point, it first does.
// What follows would only be vertical strokes across the other lines.
func (l *line) cutAtTop(x, y *canvas.Axis) {
	lowest := 0
	for i, value := range l.medians {
		if value < l.medians[lowest] {
			lowest = i
		}
	}
	for i := lowest + 1; i < len(l.medians); i++ {
		if !(l.medians[i] > y.Max) {
			continue
		}
		u0, u1 := x.Position(l.xs[i-1]), x.Position(l.xs[i])
		v0, v1 := y.Position(l.medians[i-1]), y.Position(l.medians[i])
		l.exit = new(u0 + (u1-u0)*(1-v0)/(v1-v0))
		l.xs = l.xs[:i+1]
		l.medians = l.medians[:i+1]
		l.clipped = lists.Filter(l.clipped, func(k int) bool { return k < i })
		return
	}
}
