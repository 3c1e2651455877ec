package pipeline

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/internal/humanize"
)

// Progress is how far training has got.
type Progress struct {
	Trained, Runs int
	Share         float64 // of the estimated work, since the longest runs go first
}

func (c *Call) train(ctx context.Context) error {
	p, total := Progress{Runs: len(c.Missing)}, 0.0
	for _, job := range c.Missing {
		total += job.Work()
	}
	bar := newBar(c.Stderr, p)
	defer bar.close()
	running := map[*batch.Job]float64{} // with the share of each that is counted
	advance := func(job *batch.Job, share float64) {
		p.Share += (share - running[job]) * job.Work() / total
		running[job] = share
		bar.show(p)
		c.Advances(p)
	}
	c.Advances(p)
	c.Batch.OnProgress = advance
	return c.Batch.Train(ctx, c.Missing, func(job *batch.Job) {
		p.Trained++
		advance(job, 1)
		delete(running, job)
	})
}

// A bar shows progress on a terminal, and is nil elsewhere. It uses no colour, like all of sweep's output.
type bar struct{ *progressbar.ProgressBar }

const barSteps = 10000

func newBar(w io.Writer, p Progress) *bar {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) || p.Runs == 0 {
		return nil
	}
	return &bar{progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(p.description()),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionSetWidth(30))}
}

func (p Progress) description() string {
	return fmt.Sprintf("trained %s of %s", humanize.Int(p.Trained), humanize.Int(p.Runs))
}

func (b *bar) show(p Progress) {
	if b != nil {
		b.Describe(p.description())
		b.Set(min(int(barSteps*p.Share), barSteps-1))
	}
}

func (b *bar) close() {
	if b != nil {
		b.Finish()
	}
}
