// Package scene is what every kind of figure draws with: its input, the mapping from settings to colours and panels,
// the grid, the scales, and the footnote.
package scene

import (
	"context"
	"image/color"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A Kind is a kind of figure: its options, for the manifest reader, and the function that draws it.
type Kind struct {
	manifest.FigureKind
	Draw func(s *Scene) *Drawing
}

// A Drawing is a figure before it is laid out.
type Drawing struct {
	canvas.Figure
	Description string     // for readers who cannot see it
	PageTable   [][]string // a few of the numbers, for the page; the header comes first

	Frames      []Frame       // of an animation
	FrameColors []color.NRGBA // that the GIF's palette needs, though the last frame may lack them
}

// A Frame is one picture of an animation, which is made when it is needed.
type Frame struct {
	Step   int
	Figure func() *canvas.Figure
}

// A Scene is one figure being drawn. Its Runs start as the input's, and become fewer if some have to be left out.
type Scene struct {
	Input
	Theme canvas.Theme
	CSV   Table

	ctx     context.Context
	batch   *batch.Batch
	workers errgroup.Group

	notes       []string
	mentioned   []run.Key             // those that the figure names
	topRun      func() *run.Run       // a run of the configuration that ranks first, or nil
	dataMisfits func() map[string]int // see [Input.measureDataMisfits]
}

// A Try is what the "Try it" panel adds to the figure of a single run.
type Try struct {
	Previous   *Scene // the run that was tried before, or nil
	Unfinished bool   // the run is still in training, and has no metrics
	Replayed   bool   // the run is shown as it was at Step
	Step       int
}

// New starts a figure. The batch only supplies the results and data of runs. Call [Scene.Wait] when it is drawn.
func New(ctx context.Context, in Input, b *batch.Batch, theme canvas.Theme) *Scene {
	if width, height, sized := in.Spec.Pair(manifest.Size); sized {
		theme = theme.ForSize(width, height)
	}
	s := &Scene{Input: in, Theme: theme, ctx: ctx, batch: b}
	s.workers.SetLimit(s.Workers())
	s.dataMisfits = sync.OnceValue(in.measureDataMisfits)
	s.topRun = sync.OnceValue(func() *run.Run {
		ranked := experiment.Rank(in.Runs.GroupBy(in.Varying...), in.Criterion)
		if len(ranked) == 0 {
			return nil
		}
		return ranked[0][0].Run
	})
	return s
}

// aborted is the panic by which an error leaves the middle of a drawing.
type aborted struct{ err error }

// Abort gives up the figure. [Catch] receives the error.
func Abort(err error) { panic(aborted{err: err}) }

// Must returns the value, or gives up the figure if there is an error.
func Must[T any](value T, err error) T {
	if err != nil {
		Abort(err)
	}
	return value
}

// Catch, when deferred, receives the error of [Abort]. It lets any other panic go on.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case aborted:
		*err = cause.err
	default:
		panic(cause)
	}
}

// AbortIfCancelled gives up the figure if the call has been stopped.
func (s *Scene) AbortIfCancelled() {
	if err := s.ctx.Err(); err != nil {
		Abort(err)
	}
}

// Result returns a run's history and weights.
func (s *Scene) Result(o experiment.Outcome) *run.Result {
	s.AbortIfCancelled()
	return Must(s.batch.Result(s.ctx, o.Run))
}

// Data returns a run's dataset, which is nil for an objective.
func (s *Scene) Data(o experiment.Outcome) *dataset.Data { return Must(s.batch.Data(o.Run)) }

// WeightsAt returns a run's weights at some steps. For those between the first and the last, it repeats the run.
func (s *Scene) WeightsAt(o experiment.Outcome, steps []int) []nn.Weights {
	return Must(s.batch.WeightsAt(s.ctx, o.Run, steps))
}

// Network returns a run's network with the given weights.
func (s *Scene) Network(o experiment.Outcome, w nn.Weights) nn.Network {
	return nn.New(s.Kernel(), o.NetworkConfig(s.Data(o)), w)
}

// FinalNetwork returns a run's network with the weights that it ended with.
func (s *Scene) FinalNetwork(o experiment.Outcome) nn.Network { return s.Network(o, s.Result(o).Final) }

// Kernel does the arithmetic. All kernels give the same bits.
func (s *Scene) Kernel() kernel.Kernel { return s.batch.Kernel }

// Workers is how many cores the figure may use.
func (s *Scene) Workers() int { return max(1, s.batch.Workers) }

// Background starts slow work on another core, and returns a function that waits for its result.
// A panic in the work comes out of that function.
func Background[T any](s *Scene, work func() T) func() T {
	result := sync.OnceValue(work)
	if s.Workers() > 1 {
		s.workers.Go(func() (err error) {
			defer batch.Recover(&err)
			result()
			return nil
		})
	}
	return result
}

// Wait waits for all work in the background.
func (s *Scene) Wait() {
	_ = s.workers.Wait() // a failure comes out where the work's result is used
}
