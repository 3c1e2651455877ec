package plane

import (
	"math"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/history"
	"github.com/sweep/sweep/report/figure/landscape"
	"github.com/sweep/sweep/report/figure/scene"
)

const defaultFrames = 24

var framesOption = &manifest.Option{
	Name:  "frames",
	Doc:   "How many frames. Default: 24. They are closer together early on, when most changes.",
	Field: run.Field{Kind: run.Integer, Range: run.Range{Min: 2, Max: 200}},
}

// Animation is the kind of figure that shows the prediction and the cost through training.
var Animation = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "animation",
		Doc:     "The boundary, the fit or the paths on an `objective`, and the cost, through training: a GIF, and a slider on the page. The other formats hold the last frame.",
		OfRuns:  true,
		Options: scene.WithPanelsAndAxes(framesOption, pointsOption),
		Check:   checkAnimation,
	},
	Draw: drawAnimation,
}

func checkAnimation(f *manifest.Figure, runs []*run.Run) *diag.Error {
	switch {
	case lists.All(runs, (*run.Run).HasData):
		return checkPlanar(f, runs)
	case !lists.All(runs, (*run.Run).HasObjective):
		return f.Errorf(nil, "a figure of kind animation cannot show a network beside an `objective`").
			Hint("choose the runs with `where`")
	}
	for _, o := range []*manifest.Option{pointsOption, manifest.LogX, manifest.LogY} {
		if f.Has(o) {
			return f.Errorf(o, "the animation of an `objective` takes no `%s`", o.Name)
		}
	}
	return nil
}

// FrameSteps spaces up to that many frames from step 0 to the last, by the cube of time, with no step twice.
func FrameSteps(last, frames int) []int {
	steps := []int{0}
	for i := 1; i < frames && steps[i-1] < last; i++ {
		step := int(math.Round(float64(last) * math.Pow(float64(i)/float64(frames-1), 3)))
		steps = append(steps, min(max(step, steps[i-1]+1), last))
	}
	return steps
}

// An animation is an animation being drawn.
type animation struct {
	views   *views
	runs    []scene.RunCell
	steps   []int          // of the frames
	weights [][]nn.Weights // by run, and then by frame
	costs   *history.CostPanels
}

func drawAnimation(s *scene.Scene) *scene.Drawing {
	if s.Runs[0].HasObjective() {
		return landscape.DrawRace(s, func(last int) []int { return FrameSteps(last, s.Spec.Int(framesOption, defaultFrames)) })
	}
	a := &animation{runs: s.RunCells(5)}
	s.Runs = lists.Map(a.runs, func(r scene.RunCell) experiment.Outcome { return r.Outcome })
	last := 0
	for _, o := range s.Runs {
		last = max(last, o.Step())
	}
	a.steps = FrameSteps(last, s.Spec.Int(framesOption, defaultFrames))
	for _, o := range s.Runs {
		a.weights = append(a.weights, s.WeightsAt(o, a.steps))
	}
	a.views = newViews(s, 4*len(a.runs))
	a.costs = history.NewCostPanels(s, last)

	d := a.frame(len(a.steps) - 1)
	d.Description = s.Say("An animation of the prediction and the cost through training")
	for i, step := range a.steps {
		d.Frames = append(d.Frames, scene.Frame{Step: step, Figure: func() *canvas.Figure { return &a.frame(i).Figure }})
	}
	classes := s.Runs[0].Shape.Classes
	for class := range min(classes, 10) {
		for i := range shadesPerClass {
			d.FrameColors = append(d.FrameColors, shadeColor(s.Theme, class, classes, i))
		}
	}
	return d
}

// frame draws the ith frame: a panel for each run, and to the right of the last row one for the costs.
func (a *animation) frame(i int) *scene.Drawing {
	s := a.views.s
	step := a.steps[i]
	var cells []scene.Cell
	var costCell scene.Cell
	for k, r := range a.runs {
		p := a.views.predictionPanel(r.Outcome, step, a.weights[k][i])
		p.Title = r.Cell.Heading
		if p.Subtitle == "" {
			p.Subtitle = s.Say("the output overflows")
		}
		cells = append(cells, scene.Cell{Row: r.Cell.Row, Column: r.Cell.Column, Panels: []*canvas.Panel{p}})
		costCell.Row = r.Cell.Row
		costCell.Column = max(costCell.Column, r.Cell.Column+1)
	}
	costs := a.costs.At(step)
	costs.Title = s.StepTitle(step)
	costCell.Panels = []*canvas.Panel{costs}

	const inches = 4
	d := new(scene.Drawing)
	scene.Arrange(&d.Figure, append(cells, costCell), 1, inches)
	if s.GivenPanelKeys() == nil { // the places mean nothing, so the gaps can go
		d.Panels = lists.Filter(d.Panels, func(p *canvas.Panel) bool { return p != nil })
		d.Tile(len(d.Panels), inches)
	}
	a.views.addPredictionLegend(&d.Figure)
	d.Legend = append(d.Legend, a.costs.Legend...)
	if a.views.colorAxis == nil { // the legend explains classes well enough
		d.Bar = nil
	}
	d.ShapeByAspect()
	return d
}
