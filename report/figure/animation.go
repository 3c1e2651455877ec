package figure

import (
	"math"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
)

var (
	framesOption = &manifest.Option{Name: "frames", Doc: "How many. Default: 24. They are closer together early on, when most changes.",
		Field: run.Field{Kind: run.Integer, Range: run.Range{Min: 2, Max: 200}}}

	animationKind = &kind{checked(onlyFor(run.NetworkTasks, ofRuns("animation",
		"The boundary or the fit, and the cost, through training: a GIF, and a slider on the page. The other formats hold the last frame.",
		framesOption, pointsOption)), checkPlanar), drawAnimation}
)

// FrameSteps spaces the frames by the cube of time, with no step twice.
func FrameSteps(last, frames int) []int {
	steps := []int{0}
	for i := 1; i < frames && steps[i-1] < last; i++ {
		step := int(math.Round(float64(last) * math.Pow(float64(i)/float64(frames-1), 3)))
		steps = append(steps, min(max(step, steps[i-1]+1), last))
	}
	return steps
}

func drawAnimation(s *scene) *drawing {
	d := &drawing{description: s.say("An animation of the prediction and the cost through training")}
	subjects := s.subjects(5)
	last := 0
	s.chosen = nil
	for _, subject := range subjects {
		last, s.chosen = max(last, subject.Step()), append(s.chosen, subject.Outcome)
	}
	steps := FrameSteps(last, s.spec.Int(framesOption, 24))
	weights := make([][]nn.Weights, len(subjects))
	for i, subject := range subjects {
		weights[i] = s.weightsAt(subject.Outcome, steps)
	}
	vs, c := s.newViews(4*len(subjects)), s.newChart([]*run.Column{run.ColumnNamed("cost")}, nil, nil)
	c.window = canvas.Axis{Max: max(1, float64(last))}
	lines, x := c.lines(c.plots[0], s.chosen), c.timeAxis()
	y, costs := c.valueAxis(c.plots[0])
	x.FitLimits(c.x, 0.02)
	y.FitLimits(costs, 0.04)
	c.markHidden(c.plots[0], &x, &y)
	picture := func(i int) *canvas.Figure {
		f := new(canvas.Figure)
		for k, subject := range subjects {
			p := vs.learnt(subject.Outcome, steps[i], weights[k][i])
			if p.Title = subject.heading; p.Subtitle == "" {
				p.Subtitle = s.say("the output overflows")
			}
			f.Panels = append(f.Panels, p)
		}
		f.Panels = append(f.Panels, &canvas.Panel{Title: s.stepTitle(steps[i]), X: x, Y: y, Grid: true,
			Draw: func(a *canvas.Area) { drawProgress(a, lines, float64(steps[i])) }})
		f.Tile(len(f.Panels), 4)
		if s.panelKeys() != nil {
			f = placed(f.Panels, subjects)
		}
		vs.addLegend(f)
		f.Legend = append(f.Legend, c.legend()...)
		if s.targets == nil { // the legend explains classes well enough
			f.Bar = nil
		}
		planeShape(f)
		return f
	}
	d.Figure = *picture(len(steps) - 1)
	for i, step := range steps {
		d.frames = append(d.frames, frame{step, func() *canvas.Figure { return picture(i) }})
	}
	return d
}

// placed follows `rows` and `columns`, with the last panel, of the cost, to the right of the others.
func placed(panels []*canvas.Panel, subjects []subject) *canvas.Figure {
	strips := make([]strip, len(panels))
	cost := &strips[len(subjects)]
	for k := range strips {
		strips[k].panels = panels[k : k+1]
	}
	for k, subject := range subjects {
		strips[k].place, cost.place = subject.place, place{subject.row, max(cost.column, subject.column+1)}
	}
	f := new(canvas.Figure)
	stack(f, strips, 1, 4)
	return f
}

// drawProgress draws the curves with a line at the step that the frame shows.
func drawProgress(a *canvas.Area, lines []*line, step float64) {
	drawLines(a, lines)
	a.Line([]float64{step, step}, []float64{a.Y.Min, a.Y.Max}, canvas.Pen{Color: canvas.Ink, Width: 0.6 * a.LineWidth})
}
