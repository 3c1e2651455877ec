package tryit

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/yamltext"
)

// settingTexts holds the texts of controls, by the setting's name. An empty text asks for the default.
type settingTexts map[string]string

// settingMessages holds a try's errors or its warnings, by the setting's name.
type settingMessages map[string]string

// noSetting is the key of a message that belongs to no setting.
const noSetting = ""

// messagesBySetting gives each setting the first message about its line of a try's manifest.
func messagesBySetting(list diag.List) settingMessages {
	messages := settingMessages{}
	for _, e := range list {
		name := noSetting
		if e.Span.Line > 1 && e.Span.Line <= len(e.Span.Source.Lines) { // the first line is "base:"
			line := e.Span.Source.Lines[e.Span.Line-1]
			name, _, _ = strings.Cut(strings.TrimSpace(line), ":")
		}
		if messages[name] == "" {
			messages[name] = strings.TrimSpace(e.Message + "\n" + e.Advice)
		}
	}
	return messages
}

// tryManifest returns the manifest of one run, which is start with some changes, or else nil and the errors.
func (p *Panel) tryManifest(start *run.Run, changes settingTexts) (*manifest.Manifest, settingMessages) {
	text, errors := p.manifestText(start, changes)
	if len(errors) > 0 {
		return nil, errors
	}
	loader := manifest.Loader{Datasets: p.batch.Datasets, Memory: p.batch.Memory}
	m, err := loader.Parse(filepath.Join(filepath.Dir(p.Path), "try.yaml"), []byte(text))
	if err != nil {
		var list diag.List
		for _, e := range diag.Flatten(err) {
			list = append(list, e.(*diag.Error))
		}
		return nil, messagesBySetting(list)
	}
	m.Locale = p.Locale
	return m, nil
}

// manifestText writes a try's YAML. Each setting has one line of its own, so that no text can set another.
func (p *Panel) manifestText(start *run.Run, changes settingTexts) (string, settingMessages) {
	texts := applyChanges(start, changes)
	errors := settingMessages{}
	var lines strings.Builder
	namesFile := false
	for _, setting := range run.AllSettings {
		switch text := texts[setting.Name]; {
		case text == "":
		case setting.Path != "" && !slices.Contains(p.choices(setting), text):
			errors[setting.Name] = p.Locale.Say("A try can read only the files that the manifest names.")
		case isCollection(setting) && strings.ContainsFunc(text, isControlOrLineBreak):
			errors[setting.Name] = p.Locale.Say("The value must be on one line.")
		default:
			fmt.Fprintf(&lines, "  %s: %s\n", setting.Name, toYAML(setting, text))
			namesFile = namesFile || slices.Contains(p.namedFiles()[setting], text)
		}
	}
	header := "base:"
	if lines.Len() == 0 {
		header += " {}"
	} else if namesFile {
		original := humanize.Printable(filepath.Base(p.Path))
		header += "  # " + p.Locale.Say("Save this beside %s: its paths start there.", original)
	}
	return header + "\n" + lines.String(), errors
}

// applyChanges returns the texts of the settings that a run was given, with the changes in their place.
func applyChanges(start *run.Run, changes settingTexts) settingTexts {
	texts := settingTexts{}
	for _, setting := range run.AllSettings {
		text, changed := changes[setting.Name]
		replaced := setting.Rival() != nil && changes[setting.Rival().Name] != ""
		if !changed && !replaced && start.Given(setting) {
			text = controlText(setting.Get(&start.Settings))
		}
		texts[setting.Name] = strings.TrimSpace(text)
	}
	folds := texts[run.FoldsSetting.Name]
	if folds != "" && folds != "0" && texts[run.FoldSetting.Name] == "" {
		texts[run.FoldSetting.Name] = "1" // or there would be a run for each fold
	}
	return texts
}

func isControlOrLineBreak(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }

// isCollection reports whether a setting's value is a YAML list or mapping.
func isCollection(setting *run.Setting) bool {
	return slices.Contains([]run.Kind{run.Layers, run.List, run.Pair, run.Named}, setting.Kind)
}

// controlText writes a value as its control shows it: a number with all its digits, and a list without brackets.
func controlText(v run.Value) string {
	switch v.Kind {
	case run.List:
		return strings.Join(lists.Map(v.Names(), yamltext.Scalar), ", ")
	case run.Layers, run.Pair, run.Named:
		bracketed := v.String()
		return bracketed[1 : len(bracketed)-1]
	}
	return v.String()
}

// toYAML writes a control's text as a manifest's value, with any quotes or brackets that it needs.
func toYAML(setting *run.Setting, text string) string {
	oneLayer := setting.Kind == run.Layers && !strings.ContainsAny(text, ",[")
	switch {
	case oneLayer || !isCollection(setting):
		return yamltext.Scalar(text)
	case text[0] == '[' || text[0] == '{':
		return text
	case setting.Kind == run.Named:
		return "{" + text + "}"
	}
	return "[" + text + "]"
}
