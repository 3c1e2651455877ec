package tryit

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
)

// typed holds the texts of the controls that were changed, by setting. An empty one asks for the default.
type typed map[string]string

// faults holds what is wrong with a try, by setting, and under "" what belongs to none.
type faults map[string]string

// describe puts errors or warnings with the settings on their lines of a try's manifest.
func describe(list diag.List) faults {
	found := faults{}
	for _, e := range list {
		owner := ""
		if at := e.Span; at.Line > 1 && at.Line <= len(at.Source.Lines) {
			owner, _, _ = strings.Cut(strings.TrimSpace(at.Source.Lines[at.Line-1]), ":")
		}
		if found[owner] == "" {
			found[owner] = strings.TrimSpace(e.Message + "\n" + e.Advice)
		}
	}
	return found
}

// read turns a start and the changes to it into a manifest of one run, or else says what is wrong.
func (s *Subject) read(start *run.Run, changes typed) (*manifest.Manifest, faults) {
	text, wrong := s.draft(start, changes)
	if len(wrong) > 0 {
		return nil, wrong
	}
	loader := manifest.Loader{Datasets: s.batch.Datasets, Memory: s.batch.Memory}
	m, err := loader.Parse(filepath.Join(filepath.Dir(s.Path), "try.yaml"), []byte(text))
	if err == nil {
		m.Locale = s.Locale
		return m, nil
	}
	var list diag.List
	for _, err := range diag.Each(err) {
		list = append(list, err.(*diag.Error))
	}
	return nil, describe(list)
}

// draft writes the manifest. It gives each setting a line of its own, so that no text can set another.
func (s *Subject) draft(start *run.Run, changes typed) (string, faults) {
	texts, wrong := map[string]string{}, faults{}
	for _, setting := range run.AllSettings {
		text, changed := changes[setting.Name]
		if !changed && start.IsSet(setting.Name) && changes[setting.ConflictsWith] == "" {
			text = textOf(setting.Get(&start.Settings))
		}
		texts[setting.Name] = strings.TrimSpace(text)
	}
	if texts["fold"] == "" && texts["folds"] != "" && texts["folds"] != "0" { // or there would be a run for each
		texts["fold"] = "1"
	}
	lines, namesFile := []string{"base:"}, false
	for _, setting := range run.AllSettings {
		switch text := texts[setting.Name]; {
		case text == "":
		case setting.Path != "" && !slices.Contains(s.choices(setting), text):
			wrong[setting.Name] = s.Locale.Say("A try can read only the files that the manifest names.")
		case isList(setting) && strings.ContainsFunc(text, breaksLine):
			wrong[setting.Name] = s.Locale.Say("The value must be on one line.")
		default:
			lines = append(lines, fmt.Sprintf("  %s: %s", setting.Name, yamlOf(setting, text)))
			namesFile = namesFile || slices.Contains(s.index().files[setting], text)
		}
	}
	switch {
	case len(lines) == 1:
		lines[0] = "base: {}"
	case namesFile:
		lines[0] += "  # " + s.Locale.Say("Save this beside %s: its paths start there.", diag.Printable(filepath.Base(s.Path)))
	}
	return strings.Join(lines, "\n") + "\n", wrong
}

func breaksLine(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }

func isList(setting *run.Setting) bool {
	return slices.Contains([]run.Kind{run.Layers, run.List, run.Pair, run.Named}, setting.Kind)
}

// textOf writes a value as its control shows it: a list without its brackets.
func textOf(v run.Value) string {
	switch text := v.String(); v.Kind {
	case run.List:
		names := dataset.Names(v.Text).List()
		for i, name := range names {
			names[i] = scalar(name)
		}
		return strings.Join(names, ", ")
	case run.Layers, run.Pair, run.Named:
		return text[1 : len(text)-1]
	default:
		return text
	}
}

// yamlOf writes a control's text for a manifest.
func yamlOf(setting *run.Setting, text string) string {
	switch {
	case !isList(setting), setting.Kind == run.Layers && !strings.ContainsAny(text, ",["):
		return scalar(text)
	case text[0] == '[' || text[0] == '{':
		return text
	case setting.Kind == run.Named:
		return "{" + text + "}"
	}
	return "[" + text + "]"
}

var plain = regexp.MustCompile(`^-?[\pL\pN_.(]([\pL\pN_.()*/^+ -]*[\pL\pN_.)])?$`)

// scalar quotes a text unless YAML takes it as it is. Go's escapes are all YAML's too.
func scalar(text string) string {
	if plain.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}
