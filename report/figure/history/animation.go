package history

import (
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure/scene"
)

// CostPanels are the cost curves beside an animation: the same lines in every frame, with a cursor that moves.
type CostPanels struct {
	Legend []canvas.LegendEntry

	chart *chart
	lines []*line
	x, y  canvas.Axis
}

// NewCostPanels draws the costs of the scene's runs, up to a step. The manifest's options for axes do not apply.
func NewCostPanels(s *scene.Scene, last int) *CostPanels {
	c := newChart(s, scene.Mapping{Color: s.Remaining()}, []*run.Column{run.CostColumn}, false)
	c.ownAxes = true
	c.window = canvas.Axis{Max: max(1, float64(last))}
	p := c.plots[0]
	lines := c.addLines(p, s.Runs)

	x := c.timeAxis()
	x.FitLimits(c.time.Extent, 0.02)
	y, extent := c.valueAxis(p)
	y.FitLimits(extent, 0.04)
	if y.Log {
		y.Label = s.Say("%s (log scale)", y.Label)
	}
	c.separateLines(p, &x, &y)
	c.noteRanges()
	return &CostPanels{Legend: c.legend(), chart: c, lines: lines, x: x, y: y}
}

// At returns the panel with its cursor at a step.
func (p *CostPanels) At(step int) *canvas.Panel {
	return &canvas.Panel{X: p.x, Y: p.y, Grid: true, Draw: func(a *canvas.Area) {
		p.chart.drawLines(a, p.lines)
		drawCursor(a, float64(step))
	}}
}
