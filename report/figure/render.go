package figure

import (
	"context"
	"fmt"
	"image/color"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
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

// Render draws a figure in each of the experiment's formats. A panic comes back as an error.
func Render(ctx context.Context, e *experiment.Experiment, spec *manifest.Figure, theme canvas.Theme) (p *Picture, err error) {
	s := newScene(ctx, e, spec, theme)
	defer s.helpers.Wait() // their failures come out where their results are used
	defer batch.Recover(&err)
	defer recoverAbandoned(&err)
	if spec.Kind.OfRuns && len(s.chosen) == 0 {
		return nil, fmt.Errorf("none of its runs could be trained")
	}
	renderer := canvas.NewRenderer(s.theme)
	p = s.export(s.lay(renderer))
	p.Missing = renderer.Missing()
	return p, ctx.Err()
}

func newScene(ctx context.Context, e *experiment.Experiment, spec *manifest.Figure, theme canvas.Theme) *scene {
	if size := spec.Values(manifest.Size); size != nil {
		theme = theme.ForSize(size[0].Real, size[1].Real)
	}
	s := &scene{Experiment: e, ctx: ctx, spec: spec, theme: theme, locale: e.Locale.WithNames(spec.Names, strings.TrimSpace), chosen: e.Outcomes.Where(spec.Where), scales: map[string]*canvas.Extent{}}
	if spec.OfFinalModel {
		s.chosen = experiment.Outcomes{e.Selection.Final}
	}
	s.anyDiverged = sync.OnceValue(func() bool { return s.chosen.Diverged() > 0 })
	chosen := s.chosen
	s.best = sync.OnceValue(func() *run.Run { return s.findBest(chosen) })
	s.helpers.SetLimit(e.Batch.Workers)
	return s
}

// lay has the figure's kind draw it, and lays it out.
func (s *scene) lay(renderer *canvas.Renderer) (*drawing, canvas.LaidOut) {
	d := kinds[slices.IndexFunc(kinds, func(k *kind) bool { return k.Name == s.spec.Kind.Name })].draw(s)
	for _, work := range s.deferred {
		work()
	}
	s.noteUnmentioned()
	s.requireMarks(&d.Figure)
	if s.dress(&d.Figure); d.frames != nil && d.LegendAt == canvas.Auto { // what is free in one frame may not be in the next
		d.LegendAt = canvas.Outside
	}
	renderer.AllowMath(s.authored()...)
	return d, renderer.LayOut(&d.Figure)
}

// plain writes the manifest's mathematics in a text with ordinary characters.
func (s *scene) plain(text string) string {
	for _, authored := range s.authored() {
		if strings.Contains(authored, "$") && strings.Contains(text, authored) {
			text = strings.ReplaceAll(text, authored, tex.Plain(authored))
		}
	}
	return text
}

// authored lists the texts that may hold mathematics: the manifest's, and none from a data file.
func (s *scene) authored() []string {
	texts := slices.AppendSeq(s.spec.Prose(), maps.Values(s.locale.Names))
	for _, runs := range s.chosen.GroupBy(run.CaseKey) {
		texts = append(texts, runs[0].Case)
	}
	return texts
}

var placements = map[string]canvas.Placement{"right": canvas.Right, "below": canvas.Below}

// dress adds what the manifest says about any figure.
func (s *scene) dress(f *canvas.Figure) *canvas.Figure {
	f.Title, f.KeepNote = s.spec.Text(manifest.Title, ""), s.spec.Value(manifest.Footnote).Int != 0
	if f.KeepNote || !s.spec.Has(manifest.Footnote) && s.Style != "slides" {
		f.Note = s.locale.Join(" ", s.notes...)
	}
	legend := s.spec.Choice(manifest.Legend)
	if f.LegendAt = placements[legend]; legend == "none" {
		f.Legend, f.Bar = nil, nil
	}
	if size := s.spec.Values(manifest.Size); size != nil {
		f.Resize(size[0].Real, size[1].Real)
	}
	return f
}

func (s *scene) export(d *drawing, plate canvas.LaidOut) *Picture {
	name := s.spec.Name
	width, height := plate.Inches()
	p := &Picture{Name: name, Description: s.plain(s.say("%s.", d.description)), Note: s.plain(s.locale.Join(" ", s.notes...)), NoteDrawn: plate.HasNote(),
		Width: int(96 * width), Height: int(96 * height), Table: d.table}
	dpi := s.spec.Int(manifest.DPI, manifest.DefaultDPI)
	if most := int(math.Sqrt(manifest.MaxPixels / (width * height))); dpi > most {
		if s.spec.Has(manifest.DPI) {
			panic(abandoned{fmt.Errorf("at %d dpi it would have more than %s; lower dpi to %d, or set a size", dpi, diag.Count(manifest.MaxPixels, "pixel"), most)})
		}
		dpi = most
	}
	for _, format := range s.Formats {
		file := File{Name: name + "." + format}
		if format == "png" {
			file.Contents = plate.PNG(dpi, s.Batch.Workers)
		} else {
			file.Contents = must(plate.EncodeVector(format))
		}
		p.Files = append(p.Files, file)
	}
	if d.frames != nil {
		s.film(d, p, plate, min(dpi, 100))
	}
	if s.numbers.header != nil {
		p.Files = append(p.Files, s.numbers.file("data/"+name+".csv"))
	}
	return p
}

// maxFilmPixels bounds the frames that are held for a GIF.
const maxFilmPixels = 200e6

func (s *scene) film(d *drawing, p *Picture, last canvas.LaidOut, dpi int) {
	width, height := last.Inches()
	dpi = max(1, min(dpi, int(math.Sqrt(maxFilmPixels/(width*height*float64(len(d.frames)))))))
	var shades []color.NRGBA // the last frame may lack the pale ones
	classes := s.chosen[0].Shape.Classes
	for class := range min(classes, 10) {
		for level := range len(confidences) + 1 {
			shades = append(shades, s.theme.RegionColor(class, classes, float64(level+1)/float64(len(confidences)+1)))
		}
	}
	film := canvas.NewGIFEncoder(last, dpi, s.Batch.Workers, shades)
	var ahead []*canvas.Figure // their fields are computed in the background
	for i, frame := range d.frames {
		must(0, s.ctx.Err())
		for len(ahead) < min(max(s.Batch.Workers, 1), 4, len(d.frames)-i) {
			ahead = append(ahead, d.frames[i+len(ahead)].figure())
		}
		delay := 20 // hundredths of a second
		if i == len(d.frames)-1 {
			delay = 200
		}
		png := film.Add(last.LayOutLike(s.dress(ahead[0])), delay)
		ahead = ahead[1:]
		p.Frames = append(p.Frames, Frame{frame.step, File{Name: fmt.Sprintf("frames/%s/%03d.png", p.Name, i), Contents: png}})
	}
	p.Files = append(p.Files, File{Name: p.Name + ".gif", Contents: must(film.Encode())})
}
