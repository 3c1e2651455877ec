// Package report writes one experiment's report: its figures, tables, model and page.
package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/model"
	"github.com/sweep/sweep/report/canvas/typeset"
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
	fresh bool                // draw every figure again
	slots *semaphore.Weighted // limits the files being made at once, over all reports
}

// drawingBytes is what a large figure may take while it is drawn.
const drawingBytes = 256 << 20

// NewWriter draws up to workers figures at once, or fewer if memory is short.
func NewWriter(dir outdir.Dir, workers, memory int, fresh bool) *Writer {
	slots := max(1, min(workers, memory/drawingBytes))
	return &Writer{dir: dir, fresh: fresh, slots: semaphore.NewWeighted(int64(slots))}
}

// Remarks are what a user should hear about a report that was written.
type Remarks struct {
	Failures []string // figures that could not be drawn
	Warnings []string
}

// A task makes some of a report's files.
type task func(ctx context.Context) error

// A drawnFigure is a figure with its picture, or with the reason why it has none.
type drawnFigure struct {
	spec    *manifest.Figure
	picture *figure.Picture
	err     error
}

// Write replaces an experiment's report. A figure that fails is left out and named.
func (w *Writer) Write(
	ctx context.Context, e *experiment.Experiment, diagnoses *diagnose.Report, verdicts []experiment.Verdict, command string,
) (Remarks, error) {
	staging, err := w.dir.NewStaging(e.Folder())
	if err != nil {
		return Remarks{}, err
	}
	defer staging.Discard()
	cache, err := newFigureCache(e, w.fresh)
	if err != nil {
		return Remarks{}, err
	}
	p := &page.Experiment{Experiment: e, Locale: e.PlainLocale(), Diagnoses: diagnoses, Verdicts: verdicts, Command: command}
	if e.Locale.Language != "" || e.Locale.Names != nil {
		p.Verdicts = e.Verdicts(p.Locale)
	}

	specs := figure.For(e)
	figures := make([]drawnFigure, len(specs))
	var tasks []task
	for i, spec := range specs {
		tasks = append(tasks, func(ctx context.Context) error {
			picture, err := cache.picture(ctx, spec)
			figures[i] = drawnFigure{spec: spec, picture: picture, err: err}
			if err != nil {
				return ctx.Err()
			}
			return addPicture(staging, picture)
		})
	}
	tasks = append(tasks, tableTasks(staging, e, verdicts)...)
	if len(e.Outcomes) > 0 {
		tasks = append(tasks, func(context.Context) error { return p.Tabulate() })
	}
	if e.Selection.HasModel() {
		tasks = append(tasks, func(ctx context.Context) error { return addModel(ctx, staging, e) })
	}
	if err := w.runTasks(ctx, tasks); err != nil {
		return Remarks{}, err
	}

	remarks := addFiguresToPage(p, figures)
	html, err := p.Render()
	if err != nil {
		return remarks, err
	}
	if err := staging.Add("index.html", html); err != nil {
		return remarks, err
	}
	warnings, err := staging.Commit(e.Path, p.IndexEntry())
	remarks.Warnings = append(remarks.Warnings, warnings...)
	if err != nil {
		return remarks, err
	}
	cache.recordRefs(specs, diagnoses.TriedRuns)
	return remarks, nil
}

// runTasks starts the tasks in order as slots become free, and waits for them. The first error stops the rest.
func (w *Writer) runTasks(ctx context.Context, tasks []task) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, t := range tasks {
		if err := w.slots.Acquire(ctx, 1); err != nil {
			return cmp.Or(group.Wait(), err)
		}
		group.Go(func() error {
			defer w.slots.Release(1)
			return t(ctx)
		})
	}
	return group.Wait()
}

// tableTasks write the tables of the runs, of the configurations and of the claims.
func tableTasks(staging *outdir.Staging, e *experiment.Experiment, verdicts []experiment.Verdict) []task {
	var tasks []task
	add := func(name string, write func(io.Writer) error) {
		tasks = append(tasks, func(context.Context) error { return staging.Stream(name, write) })
	}
	if len(e.Outcomes) > 0 {
		summary := table.NewSummary(e, e.Locale)
		add("runs.csv", func(w io.Writer) error { return table.WriteRuns(w, e) })
		add("summary.csv", func(w io.Writer) error { return table.WriteSummary(w, e) })
		add("summary.md", summary.WriteMarkdown)
		add("summary.tex", summary.WriteLaTeX)
	}
	if len(verdicts) > 0 {
		add("claims.csv", func(w io.Writer) error { return table.WriteClaims(w, verdicts) })
	}
	return tasks
}

// addModel writes the final network to model.json.
func addModel(ctx context.Context, staging *outdir.Staging, e *experiment.Experiment) error {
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
	return staging.Add(model.FileName, encoded)
}

// addPicture writes a figure's files and frames.
func addPicture(staging *outdir.Staging, p *figure.Picture) error {
	files := slices.Clone(p.Files)
	for _, frame := range p.Frames {
		files = append(files, frame.File)
	}
	for _, file := range files {
		var err error
		if file.Write != nil {
			err = staging.Stream(file.Name, file.Write)
		} else {
			err = staging.Add(file.Name, file.Contents)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addFiguresToPage gives the page the pictures, and the list of whatever went wrong.
func addFiguresToPage(p *page.Experiment, figures []drawnFigure) Remarks {
	var remarks Remarks
	var missing []rune
	for _, f := range figures {
		if f.err != nil {
			failure := fmt.Sprintf("the figure %q could not be drawn: %v", f.spec.Name, f.err)
			remarks.Failures = append(remarks.Failures, failure)
			continue
		}
		shown := page.Figure{
			Picture: f.picture,
			Locale:  p.Locale,
			Title:   f.spec.Text(manifest.Title, ""),
			Caption: f.spec.Text(manifest.Caption, ""),
		}
		if f.spec.OfFinalModel {
			p.Lead = &shown
		} else {
			p.Figures = append(p.Figures, shown)
		}
		missing = append(missing, f.picture.Missing...)
	}
	if missing != nil {
		slices.Sort(missing)
		remarks.Warnings = append(remarks.Warnings, typeset.MissingMessage(slices.Compact(missing)))
	}
	p.Problems = slices.Concat(p.FailureMessages(), remarks.Failures, remarks.Warnings, p.Omitted)
	return remarks
}

// WriteIndex lists every experiment in the folder, and links each to its neighbours.
func (w *Writer) WriteIndex() (warnings []string, err error) {
	return w.dir.WriteIndex(page.Index, page.Nav)
}
