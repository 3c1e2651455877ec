package figure

import (
	"cmp"
	"context"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/heldout"
	"github.com/sweep/sweep/report/figure/history"
	"github.com/sweep/sweep/report/figure/landscape"
	"github.com/sweep/sweep/report/figure/plane"
	"github.com/sweep/sweep/report/figure/scene"
)

// A Try is one run of the "Try it" panel, to be drawn over the one tried before it. Each experiment has a single run.
type Try struct {
	Run, Before *experiment.Experiment // Before may be nil
	Replayed    *experiment.Experiment // the run at an earlier step, or nil
	Unfinished  bool                   // Run is still in training, and has no metrics
	Theme       canvas.Theme
	DPI         int
}

// The size of a try's pictures, in inches.
const TryWidth, TryHeight = 4.6, 4.5

// tryDrawers say how each kind that shows what was learnt draws a try.
var tryDrawers = map[*scene.Kind]func(*scene.Scene, scene.Try) *scene.Drawing{
	plane.Boundaries:    plane.DrawTry,
	plane.Fit:           plane.DrawTry,
	heldout.Confusion:   func(s *scene.Scene, _ scene.Try) *scene.Drawing { return heldout.Confusion.Draw(s) },
	heldout.Predictions: drawPredictionsTry,
}

func drawPredictionsTry(s *scene.Scene, try scene.Try) *scene.Drawing {
	d := heldout.Predictions.Draw(s)
	if try.Unfinished || try.Replayed { // the usual subtitle comes from the metrics, which only the end has
		o := s.Runs[0]
		d.Panels[0].Subtitle = plane.ScoreLine(s, o, s.FinalNetwork(o))
	}
	return d
}

// Portrait draws what the run has learnt, as a report would, or else its path. It is nil for a path with no end yet.
func (t Try) Portrait(ctx context.Context) (*Picture, error) {
	kind := modelKind(t.Run)
	switch {
	case kind == nil && t.Unfinished:
		return nil, nil
	case kind == nil:
		return t.render(ctx, t.Run, newDefault(landscape.Landscape), landscape.DrawTry)
	}
	return t.render(ctx, cmp.Or(t.Replayed, t.Run), newDefault(kind), func(s *scene.Scene, try scene.Try) *scene.Drawing {
		d := tryDrawers[kind](s, try)
		if kind.Tasks == run.Classification { // the legend or the counts say enough, and the type can be larger
			d.Bar = nil
		}
		return d
	})
}

// Curves draws the run's costs.
func (t Try) Curves(ctx context.Context) (*Picture, error) {
	return t.render(ctx, t.Run, defaultCurves(t.Run), history.DrawTry)
}

// render makes a picture that has only a PNG.
func (t Try) render(
	ctx context.Context, e *experiment.Experiment, spec *manifest.Figure, draw func(*scene.Scene, scene.Try) *scene.Drawing,
) (*Picture, error) {
	spec.With(manifest.Size, run.RealValue(TryWidth), run.RealValue(TryHeight))
	spec.With(manifest.DPI, run.IntValue(t.DPI))
	spec.With(manifest.Footnote, run.BoolValue(false))
	spec.With(manifest.Legend, run.TextValue("below")) // so that nothing jumps between tries

	try := scene.Try{Unfinished: t.Unfinished}
	if t.Replayed != nil {
		try.Replayed = true
		try.Step = t.Replayed.Outcomes[0].Step()
	}
	if t.Before != nil && t.Before.Outcomes[0].Task() == e.Outcomes[0].Task() {
		try.Previous = scene.New(ctx, scene.NewInput(t.Before, spec), t.Before.Batch, t.Theme)
		defer try.Previous.Wait()
	}
	in := scene.NewInput(e, spec)
	in.Formats = []string{"png"}
	return renderScene(scene.New(ctx, in, e.Batch, t.Theme), func(s *scene.Scene) *scene.Drawing {
		d := draw(s, try)
		s.CSV = scene.Table{}
		return d
	})
}
