package figure

import (
	"context"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// Lay stops short of the files, so that tests can measure a layout.
func Lay(ctx context.Context, e *experiment.Experiment, spec *manifest.Figure) canvas.LaidOut {
	s := newScene(ctx, e, spec, canvas.NewTheme(e.Style, new(canvas.Fonts)))
	defer s.helpers.Wait()
	_, plate := s.lay(canvas.NewRenderer(s.theme))
	return plate
}
