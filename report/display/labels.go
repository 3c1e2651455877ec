package display

import (
	"math"
	"path"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
)

// KeyTitle returns a key's title for an axis or a legend, such as "hidden units".
func KeyTitle(locale words.Locale, k run.Key) string {
	return locale.DisplayNameOr(k.Name(), locale.Say(k.Display().Title))
}

// ValueLabel writes a run's value of a key for a tick or a legend entry, under the key's title.
// It may round a number; [SettingValue] does not.
func ValueLabel(locale words.Locale, r *run.Run, k run.Key) string {
	v := k.Of(r)
	word := k.Display().Values[v.String()]
	switch {
	case v.Kind == run.Text && locale.Names[v.Text] != "":
		return locale.DisplayName(v.Text)
	case word != "":
		return locale.Say(word)
	case v.Kind == run.Empty:
		return locale.Say("default")
	case v.Kind == run.List:
		return words.List(v.Names(), math.MaxInt, words.Name).In(locale)
	case v.Kind == run.Text && k != run.CaseKey && k.Setting.Path != "":
		return path.Clean(v.Text)
	}
	return roundIfLong(v).String()
}

// roundIfLong rounds a number that has more digits than anyone types, as those of a range do.
func roundIfLong(v run.Value) run.Value {
	const longestTyped = 11 // characters
	if v.Kind == run.Real && len(v.String()) > longestTyped {
		return run.RealValue(run.Round(v.Real, DefaultDigits))
	}
	return v
}

// Label writes a run's values of the keys so that they need no title: "ReLU, 4 units, λ = 0.1".
func Label(locale words.Locale, r *run.Run, keys []run.Key) string {
	parts := make([]string, len(keys))
	for i, k := range keys {
		style := k.Display()
		value := ValueLabel(locale, r, k)
		renamed := locale.Names[k.Name()] != ""
		switch {
		case k == run.HiddenSetting.Key() && (!renamed || len(r.Hidden) == 0):
			parts[i] = hiddenLayersLabel(locale, r)
		case k.Of(r).Kind == run.List && style.Bare && len(keys) > 1:
			parts[i] = "[" + value + "]"
		case style.Bare || style.Values[k.Of(r).String()] != "":
			parts[i] = value
		default:
			parts[i] = locale.DisplayNameOr(k.Name(), locale.Say(style.Symbol)) + " = " + value
		}
	}
	return locale.Join(", ", parts...)
}

// hiddenLayersLabel counts a network's hidden units, or names the linear model that it is without any.
func hiddenLayersLabel(locale words.Locale, r *run.Run) string {
	switch {
	case len(r.Hidden) == 1:
		return locale.Count(r.Hidden[0], "unit")
	case len(r.Hidden) > 1:
		return locale.Say("%s units", run.LayersValue(r.Hidden))
	case r.Shape.Classes > 2:
		return locale.Say("softmax regression")
	case r.Task() == run.Regression:
		return locale.Say("linear regression")
	}
	return locale.Say("logistic regression")
}

// ShortName cuts a name from the user's data to 40 characters.
func ShortName(name words.Phrase) words.Phrase {
	return func(locale words.Locale) string { return humanize.Truncate(name.In(locale), 40) }
}
