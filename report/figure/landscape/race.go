package landscape

import (
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/history"
	"github.com/sweep/sweep/report/figure/scene"
)

// DrawRace animates the paths across a landscape, beside their costs. frameSteps spaces the frames up to a last step.
func DrawRace(s *scene.Scene, frameSteps func(last int) []int) *scene.Drawing {
	l := newLandscapeFigure(s)
	m := s.Map(scene.Channels{Color: true, CanShare: l.canSharePanel})
	m.Color = s.Remaining() // as in the one panel of the costs
	landscape := l.draw(m)
	s.Runs = lists.Map(l.paths, func(t *trajectory) experiment.Outcome { return t.Outcome })
	last := 0
	for _, o := range s.Runs {
		last = max(last, o.Step())
	}
	costs := history.NewCostPanels(s, last)

	frame := func(step int) *canvas.Figure {
		f := &canvas.Figure{Legend: costs.Legend, PanelAspect: landscape.PanelAspect}
		for _, p := range landscape.Panels {
			if p != nil {
				f.Panels = append(f.Panels, l.panelAt(p, step))
			}
		}
		costPanel := costs.At(step)
		costPanel.Title = s.StepTitle(step)
		f.Panels = append(f.Panels, costPanel)
		f.Tile(len(f.Panels), 5)
		return f
	}
	d := &scene.Drawing{Figure: *frame(last), Description: s.Say("An animation of the path and the cost of each run")}
	for _, step := range frameSteps(last) {
		d.Frames = append(d.Frames, scene.Frame{Step: step, Figure: func() *canvas.Figure { return frame(step) }})
	}
	return d
}

// panelAt returns a copy of a panel whose paths end at a step.
func (l *landscapeFigure) panelAt(whole *canvas.Panel, step int) *canvas.Panel {
	p := *whole
	p.Draw = func(a *canvas.Area) {
		for _, t := range l.paths {
			t.lastShown = step
		}
		whole.Draw(a)
	}
	return &p
}
