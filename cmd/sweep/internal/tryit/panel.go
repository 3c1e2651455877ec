// Package tryit is the "Try it" panel of a served page. The page sends the settings that were
// changed; they become a manifest of one run, a try, which is parsed, trained and drawn like any
// other. Nothing is written to disk.
package tryit

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/templates"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

//go:embed assets
var assets embed.FS

var panelTemplates = templates.New(assets, nil)

// A Panel is the "Try it" panel of one manifest.
type Panel struct {
	*manifest.Manifest
	batch *batch.Batch // of the build that read the manifest
	keys  []run.Key    // those that name a configuration

	// These are computed at the first call.
	fonts      func() (*canvas.Fonts, error)
	starts     func() map[string]*run.Run       // the first repeat of each configuration, by the configuration's name
	namedFiles func() map[*run.Setting][]string // the files that the manifest names for each setting
}

// NewPanel returns the panel of a manifest. It does no work until the panel is used.
func NewPanel(m *manifest.Manifest, b *batch.Batch) *Panel {
	p := &Panel{Manifest: m, batch: b}
	p.keys = lists.Filter(m.Keys, func(k run.Key) bool { return !k.MakesRepeats() })
	p.fonts = sync.OnceValues(func() (*canvas.Fonts, error) { return canvas.NewFonts(m.Font) })
	p.starts = sync.OnceValue(p.findStarts)
	p.namedFiles = sync.OnceValue(p.findNamedFiles)
	return p
}

func (p *Panel) findStarts() map[string]*run.Run {
	starts := map[string]*run.Run{}
	for _, repeats := range p.Configurations {
		first := &p.Runs[repeats[0]]
		starts[p.configurationName(first)] = first
	}
	return starts
}

func (p *Panel) findNamedFiles() map[*run.Setting][]string {
	files := map[*run.Setting][]string{}
	for _, setting := range run.AllSettings {
		if setting.Path == "" {
			continue
		}
		for i := range p.Runs {
			name := setting.Get(&p.Runs[i].Settings).Text
			if name != "" && !slices.Contains(setting.Choices, name) && !slices.Contains(files[setting], name) {
				files[setting] = append(files[setting], name)
			}
		}
	}
	return files
}

// configurationName identifies a run's configuration in a URL. Unlike an index, it survives edits to the manifest.
func (p *Panel) configurationName(r *run.Run) string {
	assignments := lists.Map(p.keys, func(k run.Key) string { return k.Name() + "=" + k.Of(r).String() })
	return strings.Join(assignments, " ")
}

// startRun returns the first repeat of the named configuration. An empty name stands for the manifest's first run.
// An unknown name gives that run too, and false.
func (p *Panel) startRun(name string) (r *run.Run, found bool) {
	if r := p.starts()[name]; r != nil {
		return r, true
	}
	return &p.Runs[0], name == ""
}

// choices lists the values that a try may give a setting: the manifest's files, and then the built-in choices.
func (p *Panel) choices(setting *run.Setting) []string {
	return slices.Concat(p.namedFiles()[setting], setting.Choices)
}

// maxStarts is the length of the "Start from" menu, as of a page's table. A URL may name any other configuration.
const maxStarts = 10_000

// panelView is what the panel's template shows.
type panelView struct {
	Locale                      words.Locale
	Folder                      string
	Open                        bool
	Starts                      []menuItem
	Usual, More                 []controlGroup // above and under "More settings"
	PictureWidth, PictureHeight float64
}

type menuItem struct{ Value, Label string }

// HTML returns the panel. An open one starts the try in the page's URL at once.
func (p *Panel) HTML(open bool) ([]byte, error) {
	view := panelView{
		Locale:        p.Locale,
		Folder:        p.Folder(),
		Open:          open,
		PictureWidth:  figure.TryWidth,
		PictureHeight: figure.TryHeight,
	}
	for _, repeats := range experiment.EvenlySpaced(p.Configurations, maxStarts) {
		first := &p.Runs[repeats[0]]
		label := tex.Plain(display.Label(p.Locale, first, p.keys))
		view.Starts = append(view.Starts, menuItem{Value: p.configurationName(first), Label: label})
	}
	for _, setting := range run.AllSettings {
		if p.isUsual(setting) {
			view.Usual = p.appendControl(view.Usual, setting)
		} else {
			view.More = p.appendControl(view.More, setting)
		}
	}
	return panelTemplates.Render("panel.html", view)
}
