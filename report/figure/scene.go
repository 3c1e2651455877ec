package figure

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A scene is one figure being drawn.
type scene struct {
	*experiment.Experiment
	ctx    context.Context
	spec   *manifest.Figure
	theme  canvas.Theme
	locale words.Locale        // the manifest's, with the figure's own names
	chosen experiment.Outcomes // by `where`

	notes     []string
	mentioned []run.Key                 // those that a reader has been told of
	scales    map[string]*canvas.Extent // by quantity
	targets   *canvas.Axis              // of a quantity that is shown in colour
	deferred  []func()
	numbers   numbers

	anyDiverged func() bool
	best        func() *run.Run // of those that `where` chose

	helpers errgroup.Group
}

// abandoned carries an error out of the middle of a drawing, to [Render].
type abandoned struct{ err error }

func recoverAbandoned(err *error) {
	if cause := recover(); cause != nil {
		gaveUp, ours := cause.(abandoned)
		if !ours {
			panic(cause)
		}
		*err = gaveUp.err
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(abandoned{err})
	}
	return value
}

func (s *scene) result(o experiment.Outcome) *run.Result {
	return must(s.Batch.Result(must(s.ctx, s.ctx.Err()), o.Run))
}

func (s *scene) data(o experiment.Outcome) *dataset.Data { return must(s.Batch.Data(o.Run)) }

func (s *scene) weightsAt(o experiment.Outcome, steps []int) []nn.Weights {
	return must(s.Batch.WeightsAt(s.ctx, o.Run, steps))
}

func (s *scene) network(o experiment.Outcome, w nn.Weights) nn.Network {
	return nn.New(s.Batch.Kernel, o.NetworkConfig(s.data(o)), w)
}

// background starts slow work on another core, and returns a function that waits
// for it. A panic in the work comes out of that function.
func background[T any](s *scene, work func() T) func() T {
	result := sync.OnceValue(work)
	if s.Batch.Workers > 1 {
		s.helpers.Go(func() (err error) {
			defer batch.Recover(&err)
			result()
			return nil
		})
	}
	return result
}

func (s *scene) gradient(o experiment.Outcome, network nn.Network) nn.Weights {
	return network.CostGradient(&s.data(o).Sets[dataset.Train], o.Bug())
}

// square is the aspect of a panel that looks best square but measures no distances, and so may fill a given size.
func (s *scene) square() float64 {
	if s.spec.Has(manifest.Size) {
		return 0
	}
	return 1
}
