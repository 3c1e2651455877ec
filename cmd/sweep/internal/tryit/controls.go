package tryit

import (
	"bytes"
	"embed"
	"html/template"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

//go:embed panel.html panel.css panel.js
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style": func() (template.CSS, error) {
			text, err := assets.ReadFile("panel.css")
			return template.CSS(text), err
		},
		"script": func() (template.JS, error) { text, err := assets.ReadFile("panel.js"); return template.JS(text), err },
		"inches": func() [2]float64 { return [2]float64{figure.TryWidth, figure.TryHeight} },
	}).ParseFS(assets, "panel.html"))
})

func render[T any](name string, data T) (string, error) {
	var out bytes.Buffer
	err := templates().ExecuteTemplate(&out, name, data)
	return out.String(), err
}

// A control is how a setting is shown. What it holds comes later, as a [reading].
type control struct {
	*run.Setting
	Shape   string // select, checkbox, layers or text
	Options []string
	Label   string
	Tip     string
	Hidden  bool // at first, so that the page does not jump
}

// A group is the controls of one part.
type group struct {
	Title    string
	Controls []control
}

// A start is a configuration in the list of them.
type start struct{ Name, Label string }

// maxListed is as many configurations as a page's table holds. An address may name any other.
const maxListed = 10_000

// Panel returns the HTML. An open one starts the try in its address at once.
func (s *Subject) Panel(open bool) (string, error) {
	p := struct {
		*Subject
		Open        bool
		Starts      []start
		Usual, Rest []group
	}{Subject: s, Open: open}
	for _, repeats := range experiment.EvenlySpaced(s.Configurations, maxListed) {
		r := &s.Runs[repeats[0]]
		p.Starts = append(p.Starts, start{s.name(r), tex.Plain(display.Label(s.Locale, r, s.keys()))})
	}
	for _, setting := range run.AllSettings {
		groups := &p.Rest
		if s.isUsual(setting) {
			groups = &p.Usual
		}
		if title := s.partTitle(setting.Part); len(*groups) == 0 || (*groups)[len(*groups)-1].Title != title {
			*groups = append(*groups, group{Title: title})
		}
		last := &(*groups)[len(*groups)-1]
		last.Controls = append(last.Controls, s.control(setting))
	}
	return render("panel.html", p)
}

func (s *Subject) partTitle(part run.Part) string {
	return map[run.Part]string{
		run.DataPart: s.Locale.Say("Data"), run.NetworkPart: s.Locale.Say("Network"), run.TrainingPart: s.Locale.Say("Training"), run.RecordPart: s.Locale.Say("Records and checks"),
	}[part]
}

// isUsual is true of what the experiment is about, and of a usual setting unless it would only show an empty box.
func (s *Subject) isUsual(setting *run.Setting) bool {
	first := &s.Runs[0].Settings
	if setting.AlwaysShown && (setting.Get(first).Kind != run.Empty || setting.WhyIneffective(first) != nil) {
		return true
	}
	standsIn := setting.ConflictsWith != "" && first.IsSet(setting.Name)
	return standsIn || slices.ContainsFunc(s.Runs[:min(len(s.Runs), maxListed)], func(r run.Run) bool {
		return (r.IsSet(setting.Name) || first.IsSet(setting.Name)) && setting.Get(&r.Settings) != setting.Get(first)
	})
}

func (s *Subject) control(setting *run.Setting) control {
	c := control{Setting: setting, Label: tex.Plain(s.Locale.DisplayName(setting.Name)), Shape: "text", Options: s.choices(setting), Tip: strings.ReplaceAll(s.Locale.Say(setting.Doc), "`", ""), Hidden: setting.WhyIneffective(&s.Runs[0].Settings) != nil}
	switch {
	case setting.Kind == run.Layers:
		c.Shape = "layers"
	case setting.Kind == run.Bool && setting.Default.Kind == run.Empty && setting.Derive == nil:
		c.Shape, c.Options = "select", []string{"", "true", "false"}
	case setting.Kind == run.Bool:
		c.Shape = "checkbox"
	case setting.Path != "" && setting.Choices == nil:
		c.Shape, c.Options = "select", append([]string{""}, c.Options...)
	case c.Options != nil && !setting.Formula:
		c.Shape = "select"
	}
	return c
}

// A reading is what a control holds.
type reading struct {
	Value  string `json:"value"`
	Notch  int    `json:"notch"` // of its slider
	Hidden bool   `json:"hidden,omitempty"`
	Note   string `json:"note,omitempty"`
	Error  string `json:"error,omitempty"`
}

// readings hides a setting without effect, unless it was given: its own value may be the cause.
func (s *Subject) readings(r *run.Run, changes typed, wrong, doubtful faults) map[string]reading {
	all := map[string]reading{}
	for _, setting := range run.AllSettings {
		v, idle := setting.Get(&r.Settings), setting.WhyIneffective(&r.Settings)
		this := reading{Value: textOf(v), Notch: nearest(setting.SliderStops, v.Number()), Error: wrong[setting.Name]}
		if setting.Kind != run.Layers { // whose warning is of a slip that the control rules out
			this.Note = doubtful[setting.Name]
		}
		if text := changes[setting.Name]; text != "" && wrong != nil {
			this.Value = text
		}
		switch {
		case idle == nil || this.Error != "":
		case r.IsSet(setting.Name):
			this.Note = s.Locale.Say("This has no effect here: %s.", strings.ReplaceAll(idle.In(s.Locale), "`", ""))
		default:
			this.Hidden = true
		}
		all[setting.Name] = this
	}
	return all
}

func nearest(notches []float64, x float64) (best int) {
	for i, notch := range notches {
		if math.Abs(notch-x) < math.Abs(notches[best]-x) {
			best = i
		}
	}
	return best
}
