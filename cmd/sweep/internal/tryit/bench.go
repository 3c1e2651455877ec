package tryit

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/train"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

// What a bench remembers, and what one replay may hold.
const (
	maxRecent      = 12
	maxRecentBytes = 128 << 20
	maxFrames      = 41
	maxReplayBytes = 32 << 20
)

// A Bench trains the tries of every page, and remembers the latest. The cache gets none of them.
type Bench struct {
	memory *semaphore.Weighted

	mutex  sync.Mutex
	recent []*try // the latest first
}

// NewBench returns one whose tries in training take no more memory together than a batch may.
func NewBench() *Bench { return &Bench{memory: semaphore.NewWeighted(int64(batch.UsableMemory()))} }

// A try is a finished run.
type try struct {
	*experiment.Experiment
	diagnoses *diagnose.Report
	result    *run.Result
	steps     []int // of the replay

	replaying sync.Mutex
	weights   []nn.Weights // at the steps, once they have been asked for
}

func (t *try) run() *run.Run { return &t.Runs[0] }

func (b *Bench) recall(id string) *try {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if i := slices.IndexFunc(b.recent, func(t *try) bool { return t.run().ID.String() == id }); i >= 0 {
		return b.recent[i]
	}
	return nil
}

func (b *Bench) remember(t *try) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.recent = slices.Insert(slices.DeleteFunc(b.recent, func(old *try) bool { return old.run().ID == t.run().ID }), 0, t)
	bytes := 0
	for i, old := range b.recent {
		bytes += old.result.Bytes() + old.run().Shape.Bytes() + 8*len(old.steps)*old.run().Architecture().Count()
		if i >= maxRecent || i >= 2 && bytes > maxRecentBytes {
			b.recent = slices.Delete(b.recent, i, len(b.recent))
			return
		}
	}
}

// experiment makes one of a manifest of one run, with any result.
func (s *Subject) experiment(m *manifest.Manifest, result *run.Result) *experiment.Experiment {
	b := &batch.Batch{Kernel: s.batch.Kernel, Workers: s.batch.Workers, Datasets: s.batch.Datasets}
	b.Plan(m.Runs)[0].SetResult(result)
	return experiment.New(m, b)
}

// finish finds or trains the run of a manifest. While it trains, midway is shown how it stands.
func (b *Bench) finish(ctx context.Context, s *Subject, m *manifest.Manifest, midway func(*run.Result)) (t *try, err error) {
	r := &m.Runs[0]
	t = b.recall(r.ID.String())
	if t != nil && t.Text == m.Text {
		b.remember(t)
		return t, nil
	}
	t = &try{result: s.batch.Store.Load(r)}
	if t.result == nil {
		if t.result, err = b.train(ctx, s, r, midway); err != nil {
			return nil, err
		}
	}
	t.Experiment = s.experiment(m, t.result)
	t.steps = figure.FrameSteps(t.result.Step(), min(maxFrames, max(2, maxReplayBytes/(8*r.Architecture().Count()))))
	if t.diagnoses, err = diagnose.Examine(ctx, t.Experiment); err != nil {
		return nil, err
	}
	b.remember(t)
	return t, nil
}

func (b *Bench) train(ctx context.Context, s *Subject, r *run.Run, midway func(*run.Result)) (result *run.Result, err error) {
	need := int64(min(r.MemoryBytes(), batch.UsableMemory()))
	if err := b.memory.Acquire(ctx, need); err != nil {
		return nil, err
	}
	defer b.memory.Release(need)
	glimpses := make(chan *run.Result)
	go func() {
		defer close(glimpses)
		result, err = s.batch.TrainOne(ctx, r, train.Progress{Every: 200 * time.Millisecond, Report: func(_ int, soFar func() *run.Result) {
			select {
			case glimpses <- soFar():
			default: // training does not wait for drawing
			}
		}})
	}()
	for glimpse := range glimpses {
		midway(glimpse)
	}
	return result, err
}

// frame returns the run as it stood at one of its steps. The first call repeats the run.
func (t *try) frame(ctx context.Context, i int) (*run.Result, error) {
	t.replaying.Lock()
	defer t.replaying.Unlock()
	if t.weights == nil {
		weights, err := t.Batch.WeightsAt(ctx, t.run(), t.steps)
		if err != nil {
			return nil, err
		}
		t.weights = weights
	}
	return t.run().PartialResult(t.steps[i], &t.result.History, t.weights[i]), nil
}
