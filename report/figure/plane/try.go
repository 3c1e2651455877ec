package plane

import (
	"github.com/sweep/sweep/core/analysis"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure/scene"
)

// DrawTry draws the boundary or the fit of a single run, with that of the previous try as a faint line.
func DrawTry(s *scene.Scene, try scene.Try) *scene.Drawing {
	vs := newViews(s, 8) // the picture is as small as one panel of eight
	panel := vs.finalPanel(s.Runs)
	d := &scene.Drawing{Description: s.Say("The prediction over the data")}
	d.Columns = 1
	d.Panels = []*canvas.Panel{panel}
	vs.addPredictionLegend(&d.Figure)
	if try.Previous == nil || !canOverlay(s, try.Previous) {
		return d
	}

	previous := try.Previous.Runs[0]
	data := try.Previous.Data(previous)
	network := try.Previous.FinalNetwork(previous)
	v := vs.of(s.Runs[0]).encodedFor(data)
	pen := boundaryPen(s.Theme)
	if previous.Task() == run.Regression {
		pen = predictionPen(s.Theme)
	}
	pen.Color = canvas.Translucent(pen.Color, 0.35)
	pen.Width = s.Theme.LineWidth
	if previous.Task() == run.Regression {
		ys := analysis.Predict(network, data, v.inputs())
		drawOver(panel, func(a *canvas.Area) { a.Line(v.lineXs, ys, pen) })
	} else {
		regions := probabilityRegions(s.Theme, v, previous, v.logits(previous, network))
		drawOver(panel, func(a *canvas.Area) { regions.drawBoundaries(a, pen) })
	}
	d.Legend = append(d.Legend, s.Entry("previous try", pen))
	return d
}

// canOverlay reports whether two runs predict the same thing from the same axes, as a boundary or a curve.
func canOverlay(current, previous *scene.Scene) bool {
	a, b := current.Runs[0], previous.Runs[0]
	isLine := a.Shape.Planar && a.Task() == run.Classification || a.Shape.OneColumn && a.Task() == run.Regression
	sameShape := a.Shape.Planar == b.Shape.Planar && a.Shape.OneColumn == b.Shape.OneColumn
	sameSource := a.Dataset == b.Dataset && a.Label == b.Label
	return isLine && sameShape && sameSource && current.Data(a).Plane.Names == previous.Data(b).Plane.Names
}
