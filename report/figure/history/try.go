package history

import (
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

// DrawTry draws the curves of a single run, over those of the previous try.
func DrawTry(s *scene.Scene, try scene.Try) *scene.Drawing {
	o := s.Runs[0]
	c := newChart(s, scene.Mapping{}, plottedColumns(s.Spec), countsEpochs(s))
	if try.Unfinished { // the axis spans the whole run, and patience has kept nothing yet
		whole := *o.Run
		whole.Patience = 0
		o.Run = &whole
		c.window.Max = c.timeOf(o, float64(o.Iterations))
		c.time.Add(0, c.window.Max)
	}
	p := c.plots[0]
	lines := c.addLines(p, experiment.Outcomes{o})
	d := &scene.Drawing{Description: s.Say("The cost through training")}
	d.Legend = c.legend()
	if try.Previous != nil {
		lines = append(lines, previousLines(c, try.Previous, lines)...)
		p.panels[0] = lines
		d.Legend = append(d.Legend, s.Entry("previous try", faded(canvas.Pen{Color: canvas.Ink, Width: s.Theme.LineWidth})))
	}

	panel := c.panel(p, lines)
	if try.Replayed {
		panel.Draw = func(a *canvas.Area) {
			c.drawLines(a, lines)
			drawCursor(a, c.timeOf(o, float64(try.Step)))
		}
	}
	c.fitTime()
	y, extent := c.valueAxis(p)
	p.values.Set(s.Axis(scene.Vertical, y, extent, 0.04))
	c.noteRanges()
	d.Columns = 1
	d.Panels = []*canvas.Panel{panel}
	return d
}

// previousLines returns a faded line of the previous try for each of the lines, where it has that column.
func previousLines(c *chart, previous *scene.Scene, lines []*line) []*line {
	earlier := *c
	earlier.s = previous
	var all []*line
	for _, l := range lines {
		if !l.column.AppliesTo(previous.Runs[0].Run) {
			continue
		}
		old := earlier.newLine(previous.Runs, l.column)
		old.pen = faded(l.pen)
		old.hasBand = false
		old.zigzags = false
		old.clipped = nil
		old.kept = nil
		all = append(all, old)
	}
	return all
}

func faded(pen canvas.Pen) canvas.Pen {
	pen.Color = canvas.Translucent(pen.Color, 0.35)
	return pen
}
