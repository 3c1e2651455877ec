package page

import (
	"path"
	"strings"

	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/figure"
)

// A Figure is a drawn picture with the title and the caption that the manifest gives it.
type Figure struct {
	*figure.Picture
	Locale         words.Locale
	Title, Caption string
}

// AltText describes the picture for a screen reader.
func (f Figure) AltText() string {
	text := f.Description
	if f.Title != "" {
		text = f.Locale.Say("%s.", tex.Plain(f.Title)) + " " + text
	}
	if f.Note != "" {
		text += " " + f.Note
	}
	return text
}

// LastFrame is the index of an animation's last frame.
func (f Figure) LastFrame() int { return len(f.Frames) - 1 }

// StepLabel writes "step 1,200".
func (f Figure) StepLabel(step int) string { return f.Locale.Say("step %s", humanize.Int(step)) }

// DownloadLabel is the text of the link to one of the figure's files: its format.
// An animation's SVG and PDF do not follow the slider, so their labels name the step that they show.
func (f Figure) DownloadLabel(file string) string {
	format := strings.ToUpper(strings.TrimPrefix(path.Ext(file), "."))
	if len(f.Frames) > 0 && (format == "SVG" || format == "PDF") {
		return f.Locale.Say("%s (%s)", format, f.StepLabel(f.Frames[f.LastFrame()].Step))
	}
	return format
}
