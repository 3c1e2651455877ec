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
	Fraction      float64 // of the estimated work, since the longest runs go first
}

// train trains the missing runs, and reports its progress to the terminal and to the call's callback.
func (c *Call) train(ctx context.Context) error {
	totalWork := 0.0
	for _, job := range c.Missing {
		totalWork += job.Work()
	}
	progress := Progress{Runs: len(c.Missing)}
	bar := newProgressBar(c.Stderr, progress)
	defer bar.close()

	counted := map[*batch.Job]float64{} // the fraction of each running job that progress includes
	advance := func(job *batch.Job, fraction float64) {
		progress.Fraction += (fraction - counted[job]) * job.Work() / totalWork
		counted[job] = fraction
		bar.show(progress)
		c.OnProgress(progress)
	}
	c.OnProgress(progress)
	c.Batch.OnProgress = advance
	return c.Batch.Train(ctx, c.Missing, func(job *batch.Job) {
		progress.Trained++
		advance(job, 1)
		delete(counted, job)
	})
}

// A progressBar shows progress on a terminal, without colour. A nil one shows nothing.
type progressBar struct{ *progressbar.ProgressBar }

const barSteps = 10000

// newProgressBar returns nil if w is not a terminal, or there is nothing to train.
func newProgressBar(w io.Writer, p Progress) *progressBar {
	file, isFile := w.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) || p.Runs == 0 {
		return nil
	}
	bar := progressbar.NewOptions(barSteps,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription(p.description()),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionSetWidth(30))
	return &progressBar{ProgressBar: bar}
}

func (p Progress) description() string {
	return fmt.Sprintf("trained %s of %s", humanize.Int(p.Trained), humanize.Int(p.Runs))
}

func (b *progressBar) show(p Progress) {
	if b != nil {
		b.Describe(p.description())
		b.Set(min(int(barSteps*p.Fraction), barSteps-1)) // a full bar would clear itself
	}
}

func (b *progressBar) close() {
	if b != nil {
		b.Finish()
	}
}
