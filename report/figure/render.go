package figure

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

// A Picture is a finished figure: its files, and what the page says about it.
type Picture struct {
	Name, Description, Note string
	NoteDrawn               bool   // or else the page shows it
	Width, Height           int    // in CSS pixels
	Files                   []File // the PNG first
	Frames                  []Frame
	Table                   [][]string
	Missing                 []rune // characters that no font has
}

// A File is named relative to the experiment's folder, with forward slashes.
type File struct {
	Name     string
	Contents []byte
	Write    func(w io.Writer) error // in place of Contents, for a file too long to hold
}

// A Frame is one step of an animation.
type Frame struct {
	Step int
	File
}

// Render draws one of an experiment's figures, in each of its formats. A panic comes back as an error.
func Render(ctx context.Context, e *experiment.Experiment, spec *manifest.Figure, theme canvas.Theme) (*Picture, error) {
	return RenderInput(ctx, scene.NewInput(e, spec), e.Batch, theme)
}

// RenderInput is [Render] for a caller that keeps the input, as its cache key.
func RenderInput(ctx context.Context, in scene.Input, b *batch.Batch, theme canvas.Theme) (*Picture, error) {
	return renderScene(scene.New(ctx, in, b, theme), kindOf(in.Spec).Draw)
}

// renderScene is the one way from a drawing function to a picture.
func renderScene(s *scene.Scene, draw func(*scene.Scene) *scene.Drawing) (p *Picture, err error) {
	defer s.Wait()
	defer batch.Recover(&err)
	defer scene.Catch(&err)
	if s.Spec.Kind.OfRuns && len(s.Runs) == 0 {
		return nil, errors.New("none of its runs could be trained")
	}
	d := draw(s)
	renderer := canvas.NewRenderer(s.Theme)
	p = encode(s, d, layOut(s, d, renderer))
	p.Missing = renderer.Missing()
	s.AbortIfCancelled()
	return p, nil
}

// layOut finishes a drawing with what every figure has, and lays it out.
func layOut(s *scene.Scene, d *scene.Drawing, renderer *canvas.Renderer) canvas.LaidOut {
	s.NoteUnmentioned()
	s.RequireGuides(&d.Figure)
	applyCommonOptions(s, &d.Figure)
	if d.Frames != nil && d.LegendAt == canvas.Auto { // what is free in one frame may not be in the next
		d.LegendAt = canvas.Outside
	}
	renderer.AllowMath(manifestTexts(s)...)
	return renderer.LayOut(&d.Figure)
}

// applyCommonOptions adds the title and the footnote, places the legend, and sets the size.
func applyCommonOptions(s *scene.Scene, f *canvas.Figure) {
	f.Title = s.Spec.Text(manifest.Title, "")
	f.KeepNote = s.Spec.Bool(manifest.Footnote)
	if f.KeepNote || !s.Spec.Has(manifest.Footnote) && s.Style != "slides" {
		f.Note = s.Footnote()
	}
	switch s.Spec.Choice(manifest.Legend) {
	case "right":
		f.LegendAt = canvas.Right
	case "below":
		f.LegendAt = canvas.Below
	case "none":
		f.Legend = nil
		f.Bar = nil
	}
	if width, height, sized := s.Spec.Pair(manifest.Size); sized {
		f.Resize(width, height)
	}
}

// manifestTexts lists the texts that may hold mathematics: the manifest's, and none from a data file.
func manifestTexts(s *scene.Scene) []string {
	texts := slices.AppendSeq(s.Spec.Prose(), maps.Values(s.Locale.Names))
	for _, runs := range s.Runs.GroupBy(run.CaseKey) {
		texts = append(texts, runs[0].Case)
	}
	return texts
}

// withPlainMath writes the manifest's mathematics in a text with ordinary characters.
func withPlainMath(s *scene.Scene, text string) string {
	for _, written := range manifestTexts(s) {
		if strings.Contains(written, "$") && strings.Contains(text, written) {
			text = strings.ReplaceAll(text, written, tex.Plain(written))
		}
	}
	return text
}
