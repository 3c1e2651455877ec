package history

import (
	"slices"
	"strings"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

// dashesPerGroup is how many dashes the quantities need, for each value of the keys that dashes tell apart.
func (c *chart) dashesPerGroup() int { return max(1, len(c.dashNames)) }

func (c *chart) usesDashes() bool { return len(c.dashNames) > 1 || len(c.dashGroups) > 1 }

// withDash gives a pen the ith dash. Where no setting needs the colours, they tell the quantities apart too.
func (c *chart) withDash(pen canvas.Pen, i int) canvas.Pen {
	if c.mapping.Color == nil {
		pen = c.s.Theme.SeriesPen(i, len(c.dashNames))
	}
	if len(c.dashNames) <= canvas.DashPatterns {
		pen.Dash = i
	}
	return pen
}

func (c *chart) linePen(o experiment.Outcome, column *run.Column) canvas.Pen {
	pen := c.palette(o)
	if !c.usesDashes() {
		return pen
	}
	quantity := slices.Index(c.dashNames, c.dashName(column))
	if quantity < 0 && c.mapping.Color == nil { // it is alone in its panel
		return canvas.Pen{Color: canvas.Muted, Width: pen.Width}
	}
	identity := experiment.GroupKey(o.Run, c.mapping.Dash)
	group := slices.IndexFunc(c.dashGroups, func(runs experiment.Outcomes) bool {
		return experiment.GroupKey(runs[0].Run, c.mapping.Dash) == identity
	})
	return c.withDash(pen, max(0, group)*c.dashesPerGroup()+max(0, quantity))
}

func (c *chart) legend() []canvas.LegendEntry {
	s := c.s
	entries := s.PlainColorLegend(c.drawn, c.mapping.Color)
	hasRepeats := len(c.drawn) > c.drawn.CountGroups(c.mapping.Color...)
	if len(c.plots[0].panels) == 1 && (hasRepeats || c.hasOption(manifest.XLim)) { // or else a run's cross says enough
		entries = s.ColorLegend(c.drawn, c.mapping.Color)
	}
	for i := range entries {
		if c.usesDashes() {
			entries[i].Pen.Dash = 0
		}
		if s.Theme.Grey {
			entries[i].Pen.Radius = 1
		}
	}
	if c.usesDashes() {
		entries = append(entries, c.dashLegend()...)
	}
	return append(entries, c.markerLegend()...)
}

// markerLegend explains the markers that some line has.
func (c *chart) markerLegend() []canvas.LegendEntry {
	s := c.s
	var entries []canvas.LegendEntry
	var anyKept, anyClipped, anyLeaves, anyCross bool
	low, high, limited := s.Spec.Pair(manifest.XLim)
	isInView := func(end divergence) bool { return !limited || c.ownAxes || end.x >= low && end.x <= high }
	for _, p := range c.plots {
		for _, l := range slices.Concat(p.panels...) {
			anyKept = anyKept || l.kept != nil
			anyLeaves = anyLeaves || l.exit != nil
			anyCross = anyCross || slices.ContainsFunc(l.divergences, isInView)
			anyClipped = anyClipped || l.clipped != nil
		}
	}
	if anyKept {
		entries = append(entries, s.Entry("kept by early stopping", keptPen(s.Theme, canvas.Ink)))
	}
	if anyClipped {
		entries = append(entries, s.Entry("clipped: the true cost is higher", clippedPen(s.Theme, canvas.Ink)))
	}
	if anyLeaves {
		entries = append(entries, s.Entry("goes off the scale", exitPen(s.Theme, canvas.Ink)))
	}
	if anyCross {
		entries = append(entries, s.CrossEntry("diverged"))
	}
	return entries
}

// countDiverged says how many of a panel's runs diverged, or returns "".
func (c *chart) countDiverged(runs experiment.Outcomes) string {
	var counts []string
	for _, repeats := range scene.Ordered(runs, c.mapping.Color...) {
		if suffix := c.s.DivergedSuffix(repeats); suffix != "" {
			counts = append(counts, strings.TrimSpace(c.s.Label(repeats[0], c.mapping.Color...)+suffix))
		}
	}
	if counts == nil {
		return ""
	}
	return c.s.Locale.List(counts, 2)
}

func (c *chart) dashLegend() []canvas.LegendEntry {
	ink := canvas.Pen{Color: canvas.Ink, Width: c.s.Theme.LineWidth}
	var entries []canvas.LegendEntry
	for i := range max(1, len(c.dashGroups)) * c.dashesPerGroup() {
		label := ""
		if len(c.dashGroups) > 1 {
			label = c.s.Label(c.dashGroups[i/c.dashesPerGroup()][0], c.mapping.Dash...)
		}
		if c.dashNames != nil {
			label = c.s.Locale.Join(", ", label, c.dashNames[i%len(c.dashNames)])
		}
		entries = append(entries, canvas.LegendEntry{Label: label, Pen: c.withDash(ink, i)})
	}
	return entries
}
