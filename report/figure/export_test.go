package figure

import (
	"context"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

// Lay stops short of the files, so that tests can measure a layout.
func Lay(ctx context.Context, e *experiment.Experiment, spec *manifest.Figure) canvas.LaidOut {
	s := scene.New(ctx, scene.NewInput(e, spec), e.Batch, canvas.NewTheme(e.Style, new(typeset.Fonts)))
	defer s.Wait()
	return layOut(s, kindOf(spec).Draw(s), canvas.NewRenderer(s.Theme))
}

// LayFrames is [Lay] for the frames of an animation, by their steps.
func LayFrames(ctx context.Context, e *experiment.Experiment, spec *manifest.Figure) map[int]canvas.LaidOut {
	s := scene.New(ctx, scene.NewInput(e, spec), e.Batch, canvas.NewTheme(e.Style, new(typeset.Fonts)))
	defer s.Wait()
	frames := map[int]canvas.LaidOut{}
	for _, frame := range kindOf(spec).Draw(s).Frames {
		frames[frame.Step] = canvas.NewRenderer(s.Theme).LayOut(frame.Figure())
	}
	return frames
}
