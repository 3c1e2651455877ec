// Package report writes the results of experiments: figures, tables and pages.
package report

import (
	"context"
	"fmt"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/model"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
	"github.com/sweep/sweep/report/outdir"
	"github.com/sweep/sweep/report/page"
	"github.com/sweep/sweep/report/table"
)

// A Writer writes reports into one results folder. It is safe for concurrent use.
type Writer struct {
	dir   outdir.Dir
	fresh bool // draw every figure again
	slots *semaphore.Weighted
}

// drawingBytes is what a large figure may take while it is drawn.
const drawingBytes = 256 << 20

// NewWriter draws up to workers figures at once, or fewer if memory is short.
func NewWriter(dir outdir.Dir, workers, memory int, fresh bool) *Writer {
	return &Writer{dir, fresh, semaphore.NewWeighted(int64(max(1, min(workers, memory/drawingBytes))))}
}

// Remarks are what a user should hear about a report that was written.
type Remarks struct {
	Failures []string // figures that could not be drawn
	Warnings []string
}

// Write replaces an experiment's report. A figure that fails is left out and named.
func (w *Writer) Write(ctx context.Context, e *experiment.Experiment, diagnoses *diagnose.Report, verdicts []experiment.Verdict, command string) (Remarks, error) {
	draft, err := w.dir.NewStaging(e.Folder())
	if err != nil {
		return Remarks{}, err
	}
	defer draft.Discard()
	fonts, err := canvas.NewFonts(e.Font)
	if err != nil {
		return Remarks{}, err
	}
	studio, specs := newStudio(e, canvas.NewTheme(e.Style, fonts), w.fresh), figure.For(e)
	pictures, failures := make([]*figure.Picture, len(specs)), make([]error, len(specs))
	p := &page.Experiment{Experiment: e, Locale: e.PlainLocale(), Diagnoses: diagnoses, Verdicts: verdicts, Command: command}
	if e.Locale.Language != "" || e.Locale.Names != nil {
		p.Verdicts = e.Verdicts(p.Locale)
	}

	group, ctx := errgroup.WithContext(ctx)
	start := func(task func() error) {
		if err := w.slots.Acquire(ctx, 1); err != nil {
			group.Go(func() error { return err })
			return
		}
		group.Go(func() error {
			defer w.slots.Release(1)
			return task()
		})
	}
	for i, spec := range specs {
		start(func() error {
			if pictures[i], failures[i] = studio.picture(ctx, spec); failures[i] != nil {
				return ctx.Err()
			}
			return addPicture(draft, pictures[i])
		})
	}
	if len(e.Outcomes) > 0 {
		summary := table.NewSummary(e, e.Locale)
		for name, write := range map[string]func(io.Writer) error{
			"runs.csv":    func(w io.Writer) error { return table.WriteRuns(w, e) },
			"summary.csv": func(w io.Writer) error { return table.WriteSummary(w, e) },
			"summary.md":  summary.WriteMarkdown,
			"summary.tex": summary.WriteLaTeX,
		} {
			start(func() error { return draft.Stream(name, write) })
		}
		start(p.Tabulate)
	}
	if e.Selection.HasModel() {
		start(func() error { return addModel(ctx, draft, e) })
	}
	if len(verdicts) > 0 {
		start(func() error {
			return draft.Stream("claims.csv", func(w io.Writer) error { return table.WriteClaims(w, verdicts) })
		})
	}
	if err := group.Wait(); err != nil {
		return Remarks{}, err
	}

	remarks := illustrate(p, specs, pictures, failures)
	html, err := p.Render()
	if err == nil {
		err = draft.Add("index.html", html)
	}
	if err == nil {
		var kept []string
		kept, err = draft.Commit(e.Path, p.IndexEntry())
		remarks.Warnings = append(remarks.Warnings, kept...)
	}
	if err == nil {
		studio.noteUses(specs)
	}
	return remarks, err
}

func addModel(ctx context.Context, draft *outdir.Staging, e *experiment.Experiment) error {
	final := e.Selection.Final.Run
	result, err := e.Batch.Result(ctx, final)
	if err != nil {
		return err
	}
	data, err := e.Batch.Data(final)
	if err != nil {
		return err
	}
	encoded, err := model.Encode(e.Batch.Kernel, final, result, data)
	if err != nil {
		return err
	}
	return draft.Add(model.FileName, encoded)
}

func addPicture(draft *outdir.Staging, p *figure.Picture) error {
	files := slices.Clone(p.Files)
	for _, frame := range p.Frames {
		files = append(files, frame.File)
	}
	for _, file := range files {
		var err error
		if file.Write != nil {
			err = draft.Stream(file.Name, file.Write)
		} else {
			err = draft.Add(file.Name, file.Contents)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// illustrate puts the pictures on the page, and whatever went wrong.
func illustrate(p *page.Experiment, specs []*manifest.Figure, pictures []*figure.Picture, failures []error) (remarks Remarks) {
	var missing []rune
	for i, spec := range specs {
		if failures[i] != nil {
			remarks.Failures = append(remarks.Failures, fmt.Sprintf("the figure %q could not be drawn: %v", spec.Name, failures[i]))
			continue
		}
		shown := page.Figure{Picture: pictures[i], Locale: p.Locale, Title: spec.Text(manifest.Title, ""), Caption: spec.Text(manifest.Caption, "")}
		if spec.OfFinalModel {
			p.Lead = &shown
		} else {
			p.Figures = append(p.Figures, shown)
		}
		missing = append(missing, pictures[i].Missing...)
	}
	if slices.Sort(missing); missing != nil {
		remarks.Warnings = append(remarks.Warnings, canvas.MissingMessage(slices.Compact(missing)))
	}
	p.Problems = slices.Concat(p.FailureMessages(), remarks.Failures, remarks.Warnings, p.Omitted)
	return remarks
}

// WriteIndex lists every experiment in the folder, and links each to its neighbours.
func (w *Writer) WriteIndex() (warnings []string, err error) {
	return w.dir.WriteIndex(page.Index, page.Nav)
}
