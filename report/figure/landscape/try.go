package landscape

import (
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure/scene"
)

// DrawTry draws the path of a single run, with that of the previous try if its cost is the same function.
func DrawTry(s *scene.Scene, try scene.Try) *scene.Drawing {
	o := s.Runs[0]
	current := newTrajectory(s, o, maxPathSteps)
	current.pen = s.Theme.SeriesPen(0, 1)
	paths := []*trajectory{current}
	d := &scene.Drawing{Description: s.Say("The cost over the parameters, with the path of each run")}
	d.Legend = legend(s, s.Runs, nil)
	if try.Previous != nil && costIdentityOf(try.Previous.Runs[0]) == costIdentityOf(o) {
		previous := newTrajectory(try.Previous, try.Previous.Runs[0], maxPathSteps)
		previous.pen = canvas.Pen{Color: canvas.Translucent(canvas.Ink, 0.25), Width: s.Theme.LineWidth}
		paths = append(paths, previous)
		d.Legend = append(d.Legend, s.Entry("previous try", previous.pen))
	}
	d.Columns = 1
	d.Panels = []*canvas.Panel{surfacePanel(s, newLossSurface(s, o, paths), paths, nil)}
	if try.Replayed { // the axes stay those of the whole path
		current.lastShown = try.Step
	}
	return d
}
