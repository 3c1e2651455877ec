// Package marking is `sweep mark`: it applies each student's manifest to a rubric, judges the
// rubric's claims, and writes marks.csv, a page for the lecturer and one for each student.
package marking

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/userfile"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/outdir"
)

// A class is the state of one call: a rubric, and a mark for each submission.
type class struct {
	call   *pipeline.Call
	rubric *manifest.Manifest
	marks  []*mark
}

// A mark is what became of one submission.
type mark struct {
	file       file
	err        error                // why it is invalid, or nil
	submission *manifest.Submission // nil if it is invalid

	// These are set by judge, for a valid submission.
	experiment *experiment.Experiment
	verdicts   []experiment.Verdict // for each of the rubric's claims, in the rubric's language
	points     float64
}

// Mark marks the submissions at paths, which are files or folders, by the rubric at rubricPath.
func Mark(ctx context.Context, call *pipeline.Call, rubricPath string, paths []string) error {
	c := &class{call: call}
	if err := c.loadRubric(ctx, rubricPath); err != nil {
		return err
	}
	files, skipped, err := findFiles(paths, rubricPath, call.Out)
	if err != nil {
		return err
	}
	if skipped != nil {
		c.warn("skipped %s, neither .yaml nor in a student's folder: %s",
			humanize.Count(len(skipped), "file"), humanize.List(skipped, 10))
	}
	var valid []*manifest.Manifest
	for _, f := range files {
		m := &mark{file: f}
		m.submission, m.err = c.loadSubmission(f)
		if m.err == nil {
			valid = append(valid, m.submission.Manifest)
		}
		c.marks = append(c.marks, m)
	}

	call.PrintLoadReports()
	err = call.BuildCustom(ctx, valid, func() error {
		for _, m := range c.marks {
			c.judge(m)
		}
		c.printMarks()
		return c.write(ctx)
	})
	if err == nil {
		call.Printf("marks:  %s\n", filepath.Join(call.Out, c.folder(), marksFile))
		call.Printf("pages:  %s\n", filepath.Join(call.Out, c.folder(), studentsFolder))
		call.Printf("report: %s\n", call.Dir().PagePath(c.folder()))
	}
	return err
}

// folder is the name of the marks' folder among the results.
func (c *class) folder() string { return c.rubric.Name + ".marks" }

// loadRubric reads the rubric, and checks that its folder is free.
func (c *class) loadRubric(ctx context.Context, path string) error {
	c.call.NoReport = true // the rubric's own report is not written, so its folder may be another manifest's
	if err := c.call.Plan(ctx, []string{path}); err != nil {
		return err
	}
	c.rubric = c.call.Manifests[0]
	switch {
	case c.rubric.Path != path:
		return fmt.Errorf("%s is a folder\n  name the rubric first, and then the submissions", path)
	case c.rubric.MayChange == nil:
		return fmt.Errorf("%s is not a rubric: it has no `may_change`\n"+
			"  list the settings that students may change, as in `may_change: [hidden, learning_rate]`", path)
	case c.rubric.Claims == nil:
		return fmt.Errorf("%s has no claims to give points for\n  add some under `expect`", path)
	}
	c.rubric.Formats = manifest.WithPNG(nil) // a student's page holds nothing else
	_, err := c.call.Dir().List().CheckOwner(c.folder(), path)
	if _, taken := errors.AsType[*outdir.TakenError](err); taken {
		return err
	}
	return pipeline.Failed(err)
}

// loadSubmission reads a student's file. Its errors go on the student's page, so they give its name, not its path.
func (c *class) loadSubmission(f file) (submission *manifest.Submission, err error) {
	defer batch.Recover(&err)
	if f.err != nil {
		return nil, f.err
	}
	contents, err := userfile.Read(f.path, manifest.MaxBytes)
	if err != nil {
		message := diag.At(diag.Span{}, err).Message // without the advice, which may name another file
		return nil, errors.New(strings.ReplaceAll(message, f.path, f.name))
	}
	return c.call.Loader().ParseSubmission(c.rubric, f.name, contents)
}

// judge gives a trained submission its verdicts and points.
func (c *class) judge(m *mark) {
	if m.err != nil {
		return
	}
	e := experiment.New(m.submission.Manifest, c.call.Batch)
	if len(e.Failures) > 0 {
		m.err = fmt.Errorf("a run could not be trained: %w", e.Failures[0].Err)
		m.submission = nil
		return
	}
	m.experiment = e
	m.verdicts = e.Verdicts(c.locale())
	var earned []manifest.Claim
	for i, verdict := range m.verdicts {
		if verdict.Holds {
			earned = append(earned, c.rubric.Claims[i])
		}
	}
	m.points = sumPoints(earned)
}

// sumPoints adds up the claims' points, and rounds the sum so that 0.1 and 0.2 make 0.3.
func sumPoints(claims []manifest.Claim) float64 {
	sum := 0.0
	for _, claim := range claims {
		sum += claim.Points
	}
	return run.Round(sum, 12)
}

// locale is the language and the names of the pages.
func (c *class) locale() words.Locale {
	return (&experiment.Experiment{Manifest: c.rubric}).PlainLocale()
}

// notes says on one line, for the lecturer, why a submission is invalid or what was ignored in it.
func (m *mark) notes(locale words.Locale) string {
	var notes []string
	if m.err != nil {
		notes = lists.Map(diag.Flatten(m.err), oneLine)
	} else if ignored := m.submission.Ignored; ignored != nil {
		notes = append(notes, locale.Say("ignored: %s", locale.List(ignored, len(ignored))))
	}
	if m.file.siblings > 0 {
		notes = append(notes, locale.Say("one of %s in its folder", locale.Count(m.file.siblings+1, "submission")))
	}
	return locale.Join("; ", notes...)
}

// oneLine writes an error with its line number and advice, but without the file's name and the quoted line.
func oneLine(err error) string {
	e, ok := errors.AsType[*diag.Error](err)
	if !ok {
		return humanize.Printable(err.Error())
	}
	text := e.Message
	if e.Span.Line > 0 {
		text = fmt.Sprintf("line %d: %s", e.Span.Line, text)
	}
	if e.Advice != "" {
		text += " (" + e.Advice + ")"
	}
	return humanize.Printable(text)
}

// printMarks prints a line for each submission, and then counts them.
func (c *class) printMarks() {
	invalid := 0
	for _, m := range c.marks {
		score := fmt.Sprintf("%s/%s", run.RealValue(m.points), run.RealValue(sumPoints(c.rubric.Claims)))
		if m.err != nil {
			score = "invalid"
			invalid++
		}
		line := fmt.Sprintf("%9s  %s  %s", score, m.file.name, humanize.Truncate(m.notes(words.Locale{}), 120))
		c.call.Printf("%s\n", strings.TrimRight(line, " "))
	}
	c.call.Printf("\n%d marked, %d invalid\n", len(c.marks)-invalid, invalid)
}

func (c *class) warn(format string, arguments ...any) {
	fmt.Fprintf(c.call.Stderr, "warning: "+format+"\n", arguments...)
}
