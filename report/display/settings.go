package display

import (
	"slices"
	"strings"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/yamltext"
)

// SettingValue writes a run's value of a key as it is typed under a manifest's `base`: with every digit,
// and in quotes where YAML needs them. A value that the locale renames is written by its new name.
func SettingValue(locale words.Locale, r *run.Run, k run.Key) string {
	v := k.Of(r)
	text := v.In(locale)
	if k == run.CaseKey || locale.Names != nil && text != v.String() {
		return text
	}
	switch {
	case v.Kind == run.List:
		return yamltext.List(v.Names())
	case v.Kind == run.Text && !slices.Contains(k.Setting.Choices, v.Text):
		return yamltext.Scalar(v.Text)
	}
	return text
}

// Assignments writes a run's values of the keys as --set takes them: "hidden=[[8, 4]] learning_rate=6.89392144486".
// It leaves out a setting that the run has no value for.
func Assignments(locale words.Locale, r *run.Run, keys []run.Key) string {
	var parts []string
	for _, k := range keys {
		value := SettingValue(locale, r, k)
		switch k.Of(r).Kind {
		case run.Empty:
			continue
		case run.Layers, run.List, run.Pair: // --set reads the outer list as an axis
			value = "[" + value + "]"
		}
		parts = append(parts, locale.DisplayName(k.Name())+"="+value)
	}
	return strings.Join(parts, " ")
}
