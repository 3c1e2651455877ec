package tryit

import (
	"context"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/train"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/experiment"
)

// progressInterval is how often a try in training is drawn.
func progressInterval() time.Duration {
	if runtime.GOOS == "js" { // a browser's one thread stops training to draw
		return 600 * time.Millisecond
	}
	return 200 * time.Millisecond
}

// A Trainer trains the tries of every page, and keeps the latest in memory. None goes into the cache on disk.
type Trainer struct {
	memory *semaphore.Weighted // in bytes
	recent tryCache
}

// NewTrainer returns a trainer whose tries in training take no more memory together than a batch may.
func NewTrainer() *Trainer {
	return &Trainer{memory: semaphore.NewWeighted(int64(batch.UsableMemory()))}
}

// finishedTry returns the try of a manifest of one run, and trains it if no cache has it.
// During training, onProgress gets the result so far.
func (tr *Trainer) finishedTry(
	ctx context.Context, p *Panel, m *manifest.Manifest, onProgress func(*run.Result),
) (*try, error) {
	r := &m.Runs[0]
	cached := tr.recent.get(r.ID.String())
	if cached != nil && cached.Text == m.Text {
		tr.recent.put(cached)
		return cached, nil
	}
	var err error
	result := p.batch.Store.Load(r)
	if result == nil {
		result, err = tr.train(ctx, p.batch, r, onProgress)
		if err != nil {
			return nil, err
		}
	}
	t := &try{Experiment: p.experimentOf(m, result), result: result, frameSteps: replaySteps(r, result)}
	t.diagnoses, err = diagnose.Examine(ctx, t.Experiment)
	if err != nil {
		return nil, err
	}
	tr.recent.put(t)
	return t, nil
}

// train waits for enough memory, and trains a run. Training does not wait for onProgress.
func (tr *Trainer) train(
	ctx context.Context, b *batch.Batch, r *run.Run, onProgress func(*run.Result),
) (result *run.Result, err error) {
	bytes := int64(min(r.MemoryBytes(), batch.UsableMemory()))
	if err := tr.memory.Acquire(ctx, bytes); err != nil {
		return nil, err
	}
	defer tr.memory.Release(bytes)

	snapshots := make(chan *run.Result)
	offer := func(_ int, snapshot func() *run.Result) {
		select {
		case snapshots <- snapshot():
		default: // the one before is still being drawn
		}
	}
	go func() {
		defer close(snapshots)
		result, err = b.TrainOne(ctx, r, train.Progress{Every: progressInterval(), Report: offer})
	}()
	for snapshot := range snapshots {
		onProgress(snapshot)
	}
	return result, err
}

// experimentOf pairs a manifest of one run with a result, which may be that of an earlier step.
func (p *Panel) experimentOf(m *manifest.Manifest, result *run.Result) *experiment.Experiment {
	b := &batch.Batch{Kernel: p.batch.Kernel, Workers: p.batch.Workers, Datasets: p.batch.Datasets}
	b.Plan(m.Runs)[0].SetResult(result)
	return experiment.New(m, b)
}
