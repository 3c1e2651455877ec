package tryit

import (
	"embed"
	"encoding/json"
	"html/template"
	"regexp"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/templates"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

//go:embed assets
var assets embed.FS

// maxStarts is the length of the "Start from" menu, as of a page's table. A URL may name any other configuration.
const maxStarts = 10_000

// panelView is what the panel's template shows.
type panelView struct {
	Locale                      words.Locale
	Folder                      string
	Downloads                   *Downloads // nil on a served page
	OpensFromURL                bool
	Starts                      []menuItem
	Usual, More                 []controlGroup // above and under "More settings"
	PictureWidth, PictureHeight float64
}

type menuItem struct{ Value, Label string }

// Downloads is what the panel of a published page loads when it is opened.
type Downloads struct {
	Worker  string          `json:"worker"` // the URL of the script that starts the engine
	Engine  File            `json:"engine"`
	Lesson  File            `json:"lesson"` // a [Lesson] in JSON
	Files   map[string]File `json:"files"`  // by their paths from the manifest's folder
	Notices string          `json:"-"`      // the URL of the engine's notices
}

// A File is one download. A page that is opened from a disk cannot fetch it, and runs the script URL.js instead.
type File struct {
	URL   string `json:"url"`
	Bytes int    `json:"bytes"`
}

// AddToServed puts the panel into a report's page. If opensFromURL, a try in the page's URL starts at once.
func (p *Panel) AddToServed(page []byte, opensFromURL bool) ([]byte, error) {
	return p.addTo(page, panelView{OpensFromURL: opensFromURL})
}

// AddToPublished puts into a report's page a panel that trains in the browser.
func (p *Panel) AddToPublished(page []byte, downloads *Downloads) ([]byte, error) {
	return p.addTo(page, panelView{OpensFromURL: true, Downloads: downloads})
}

// Placeholder matches the line in which a static report says how to get the panel.
var Placeholder = regexp.MustCompile(`<p [^>]*id="try">.*?</p>`)

func (p *Panel) addTo(page []byte, view panelView) ([]byte, error) {
	view.Locale = p.Locale
	view.Folder = p.Folder()
	view.PictureWidth = figure.TryWidth
	view.PictureHeight = figure.TryHeight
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
	// As a package's variable, the template would be linked into the engine.
	panelTemplates := templates.New(assets, template.FuncMap{"json": downloadsJSON})
	panel, err := panelTemplates.Render("panel.html", view)
	return Placeholder.ReplaceAllLiteral(page, panel), err
}

func downloadsJSON(d *Downloads) (string, error) {
	text, err := json.Marshal(d)
	return string(text), err
}
