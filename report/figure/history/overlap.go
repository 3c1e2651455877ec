package history

import (
	"image/color"
	"math"
	"slices"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
)

// overlapSamples is at how many places along a panel its lines are compared.
const overlapSamples = 40

// separateLines keeps a plot's lines and bands from hiding each other on these axes.
// It leaves each panel's lines in order from the top down.
func (c *chart) separateLines(p *plot, x, y *canvas.Axis) {
	for _, lines := range p.panels {
		for _, l := range lines {
			if l.mayLeave {
				l.cutAtTop(x, y)
			}
		}
		if len(lines) > canvas.MaxSeries*canvas.DashPatterns { // so many are a cloud, not lines to follow
			continue
		}
		noisy := lists.Filter(lines, (*line).isNoisy)
		smooth := lists.Filter(lines, func(l *line) bool { return !l.isNoisy() })
		copy(lines, slices.Concat(smooth, noisy))
		for i, l := range lines {
			for _, above := range lines[:i] {
				if positions := l.coveredPositions(above, x, y); positions != nil {
					l.covered.Add(positions...)
					l.covers = max(l.covers, above.covers+1)
				}
			}
		}
		c.rangeBars = c.rangeBars || bandsPileUp(lines, x, y)
	}
}

// coveredPositions lists where on x the line runs under another. It is nil unless that is over half of its length.
func (l *line) coveredPositions(above *line, x, y *canvas.Axis) []float64 {
	const lineWidth = 0.006 // of the plot's height
	if len(l.medians) == 1 && slices.Equal(l.medians, above.medians) {
		return []float64{x.Position(l.xs[0])}
	}
	if above.pen.Dash != 0 && l.pen.Dash == 0 { // it shows through the gaps
		return nil
	}
	var positions []float64
	for i := range overlapSamples {
		u, v := l.positionAlong(x, y, (float64(i)+0.5)/overlapSamples)
		if math.Abs(above.heightAt(above.medians, x, y, u)-v) < lineWidth {
			positions = append(positions, u)
		}
	}
	if 2*len(positions) <= overlapSamples {
		return nil
	}
	return positions
}

// bandsPileUp reports whether the repeats of three colours overlap visibly along a fifth of a panel.
// Their bands would mix to a colour that belongs to none.
func bandsPileUp(lines []*line, x, y *canvas.Axis) bool {
	const visible = 0.02 // of the plot's height
	piled := 0
	for i := range overlapSamples {
		u := (float64(i) + 0.5) / overlapSamples
		// Where bands overlap, one of them starts.
		startsPile := func(l *line) bool {
			low := l.heightAt(l.bandLow, x, y, u)
			colors := map[color.NRGBA]bool{}
			for _, other := range lines {
				if other.repeats > 1 && other.heightAt(other.bandLow, x, y, u) <= low &&
					other.heightAt(other.bandHigh, x, y, u) >= low+visible {
					colors[other.pen.Color] = true
				}
			}
			return len(colors) >= 3
		}
		if slices.ContainsFunc(lines, startsPile) {
			piled++
		}
	}
	return 5*piled >= overlapSamples
}
