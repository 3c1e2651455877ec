package tryit

import (
	"math"
	"strings"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
)

// A control is the form field of one setting. Its value is sent later, in a [controlState].
type control struct {
	Name          string // of the setting
	ConflictsWith string // the setting that cannot be given with it, if any
	Widget        string // select, checkbox, layers or text
	Options       []string
	SliderStops   []float64
	Label         string
	Tooltip       string
	Hidden        bool // until the first state arrives, so that the page does not jump
}

// A controlGroup is the controls under one heading.
type controlGroup struct {
	Title    string
	Controls []control
}

var groupTitles = map[run.Part]words.English{
	run.DataPart:     "Data",
	run.NetworkPart:  "Network",
	run.TrainingPart: "Training",
	run.RecordPart:   "Records and checks",
}

// appendControl adds a setting's control to the last group, or to a new one if it belongs under another heading.
func (p *Panel) appendControl(groups []controlGroup, setting *run.Setting) []controlGroup {
	title := p.Locale.Say(groupTitles[setting.Part])
	if len(groups) == 0 || groups[len(groups)-1].Title != title {
		groups = append(groups, controlGroup{Title: title})
	}
	last := &groups[len(groups)-1]
	last.Controls = append(last.Controls, p.newControl(setting))
	return groups
}

// isUsual reports whether a setting's control goes above "More settings". It does if the setting is a common one
// that would not be an empty box, if it is given in place of another, or if the manifest varies it.
func (p *Panel) isUsual(setting *run.Setting) bool {
	first := &p.Runs[0].Settings
	if setting.AlwaysShown && (setting.Get(first).Kind != run.Empty || setting.WhyIneffective(first) != nil) {
		return true
	}
	if setting.Rival() != nil && first.Given(setting) {
		return true
	}
	for i := range min(len(p.Runs), maxStarts) {
		other := &p.Runs[i].Settings
		if (other.Given(setting) || first.Given(setting)) && setting.Get(other) != setting.Get(first) {
			return true
		}
	}
	return false
}

func (p *Panel) newControl(setting *run.Setting) control {
	c := control{
		Name:        setting.Name,
		Widget:      "text",
		Options:     p.choices(setting),
		SliderStops: setting.SliderStops,
		Label:       tex.Plain(p.Locale.DisplayName(setting.Name)),
		Tooltip:     withoutBackticks(p.Locale.Say(setting.Doc)),
		Hidden:      setting.WhyIneffective(&p.Runs[0].Settings) != nil,
	}
	if other := setting.Rival(); other != nil {
		c.ConflictsWith = other.Name
	}
	switch {
	case setting.Kind == run.Layers:
		c.Widget = "layers"
	case setting.Kind == run.Bool && setting.Default.Kind == run.Empty && setting.Derive == nil:
		c.Widget = "select"
		c.Options = []string{"", "true", "false"}
	case setting.Kind == run.Bool:
		c.Widget = "checkbox"
	case setting.Path != "" && setting.Choices == nil:
		c.Widget = "select"
		c.Options = append([]string{""}, c.Options...)
	case c.Options != nil && !setting.Formula:
		c.Widget = "select"
	}
	return c
}

func withoutBackticks(text string) string { return strings.ReplaceAll(text, "`", "") }

// A controlState is what a control shows for one try.
type controlState struct {
	Value      string `json:"value"`
	SliderStop int    `json:"sliderStop"` // the index of the stop that is nearest to the value
	Hidden     bool   `json:"hidden,omitempty"`
	Note       string `json:"note,omitempty"`
	Error      string `json:"error,omitempty"`
}

// controlStates returns the state of every control for a run, by the setting's name.
// A setting without effect is hidden, unless it was given: its own value may be the cause.
func (p *Panel) controlStates(r *run.Run, changes settingTexts, errors, warnings settingMessages) map[string]controlState {
	states := map[string]controlState{}
	for _, setting := range run.AllSettings {
		value := setting.Get(&r.Settings)
		state := controlState{
			Value:      controlText(value),
			SliderStop: nearestIndex(setting.SliderStops, value.Number()),
			Error:      errors[setting.Name],
		}
		if setting.Kind != run.Layers { // its warning is about a typing mistake that its control rules out
			state.Note = warnings[setting.Name]
		}
		if changes[setting.Name] != "" && errors != nil { // the run is an earlier try's, so keep what was typed
			state.Value = changes[setting.Name]
		}
		reason := setting.WhyIneffective(&r.Settings)
		if reason != nil && state.Error == "" {
			if r.Given(setting) {
				state.Note = p.Locale.Say("This has no effect here: %s.", withoutBackticks(reason.In(p.Locale)))
			} else {
				state.Hidden = true
			}
		}
		states[setting.Name] = state
	}
	return states
}

// nearestIndex returns the index of the number that is closest to x, or 0 if there is none.
func nearestIndex(numbers []float64, x float64) int {
	nearest := 0
	for i, number := range numbers {
		if math.Abs(number-x) < math.Abs(numbers[nearest]-x) {
			nearest = i
		}
	}
	return nearest
}
