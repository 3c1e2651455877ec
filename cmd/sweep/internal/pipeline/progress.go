package pipeline

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"sweep/core/batch"
	"sweep/core/diag"
)

// progress is a bar on a terminal. It advances by estimated work, since the
// longest runs go first. It uses no colour, like all of sweep's output.
type progress struct {
	bar             *progressbar.ProgressBar
	jobs, finished  int
	total, workDone float64
}

const progressSteps = 10000

func newProgress(w io.Writer, jobs []*batch.Job) *progress {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) || len(jobs) == 0 {
		return nil
	}
	p := &progress{jobs: len(jobs)}
	for _, job := range jobs {
		p.total += job.Run.Work()
	}
	p.bar = progressbar.NewOptions(progressSteps, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(p.description()),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionSetWidth(30))
	return p
}

func (p *progress) description() string {
	return fmt.Sprintf("trained %s of %s", diag.Grouped(p.finished), diag.Grouped(p.jobs))
}

func (p *progress) done(job *batch.Job) {
	if p != nil {
		p.finished, p.workDone = p.finished+1, p.workDone+job.Run.Work()
		p.bar.Describe(p.description())
		p.bar.Set(min(int(progressSteps*p.workDone/p.total), progressSteps-1))
	}
}

func (p *progress) close() {
	if p != nil {
		p.bar.Finish()
	}
}
