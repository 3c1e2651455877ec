// Package display writes numbers and settings as people read them, alike in the terminal, tables and figures.
package display

import (
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
)

// Significant writes x with that many significant digits, keeping any zeros at the end.
func Significant(x float64, digits int) string {
	size := math.Abs(x)
	if size == 0 {
		return "0"
	}
	if size < 1e-4 || size >= 1e6 {
		return run.TidyExponent(strconv.FormatFloat(x, 'e', digits-1, 64))
	}
	return strconv.FormatFloat(x, 'f', max(0, digits-1-int(math.Floor(math.Log10(size)))), 64)
}

// Percent writes a share with up to that many decimals: 90.75%, 91%. It is never 100% unless it is exactly.
func Percent(share float64, decimals int) string {
	text := strconv.FormatFloat(100*share, 'f', decimals, 64)
	if decimals > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if text == "100" && share < 1 && decimals < 15 {
		return Percent(share, decimals+1)
	}
	return text + "%"
}

// Format writes a metric for people to read. NaN is a dash.
func Format(locale words.Locale, unit run.Unit, x float64) string {
	return FormatDigits(locale, unit, x, 4)
}

func FormatDigits(locale words.Locale, unit run.Unit, x float64, digits int) string {
	switch {
	case math.IsNaN(x):
		return "–"
	case math.IsInf(x, 1):
		return locale.Say("never")
	case unit == run.Fraction:
		return Percent(x, digits-2)
	case unit == run.Count && x >= 0 && x < 1e15:
		_, fraction, _ := strings.Cut(strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64), ".")
		return strings.TrimSuffix(diag.Grouped(int(x+0.005))+"."+fraction, ".")
	}
	return Significant(x, digits)
}

func FormatBound(locale words.Locale, unit run.Unit, x float64, digits int, bounded bool) string {
	if bounded && x != 0 && kernel.Finite(x) {
		return "≤ " + FormatDigits(locale, unit, x, digits)
	}
	return FormatDigits(locale, unit, x, digits)
}

var statusWords = map[string]words.English{"ok": "ok", "unstable": "unstable", "diverged": "diverged", "never": "never"}

// Status writes one of [run.Statuses], or "never".
func Status(locale words.Locale, status string) string {
	return locale.DisplayNameOr(status, locale.Say(statusWords[status]))
}

// ValueLabel writes a run's value of a key, for a place that names the key.
func ValueLabel(locale words.Locale, r *run.Run, k run.Key) string {
	v := k.Of(r)
	switch word := k.Display().Values[v.String()]; {
	case v.Kind == run.Text && locale.Names[v.Text] != "":
		return locale.DisplayName(v.Text)
	case word != "":
		return locale.Say(word)
	case v.Kind == run.Empty:
		return locale.Say("default")
	case v.Kind == run.List:
		return words.List(strings.Split(v.Text, "\x00"), math.MaxInt, words.Name).In(locale)
	case v.Kind == run.Text && k != run.CaseKey && k.Setting.Path != "":
		return path.Clean(v.Text)
	}
	return Rounded(v).String()
}

// Rounded gives four digits to a number that came from a range: nobody types so many.
func Rounded(v run.Value) run.Value {
	if v.Kind == run.Real && len(v.Append(make([]byte, 0, 32))) > 11 {
		return run.RealValue(run.Round(v.Real, 4))
	}
	return v
}

// Label writes a run's values of the keys so that they explain themselves: "ReLU, 4 units, λ = 0.1".
func Label(locale words.Locale, r *run.Run, keys []run.Key) string {
	parts := make([]string, len(keys))
	for i, k := range keys {
		shown, value := k.Display(), ValueLabel(locale, r, k)
		switch {
		case k.Name() == "hidden" && (locale.Names["hidden"] == "" || len(r.Hidden) == 0):
			parts[i] = hiddenLabel(locale, r)
		case k.Of(r).Kind == run.List && shown.Bare && len(keys) > 1:
			parts[i] = "[" + value + "]"
		case shown.Bare || shown.Values[k.Of(r).String()] != "":
			parts[i] = value
		default:
			parts[i] = locale.DisplayNameOr(k.Name(), locale.Say(shown.Symbol)) + " = " + value
		}
	}
	return locale.Join(", ", parts...)
}

func hiddenLabel(locale words.Locale, r *run.Run) string {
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

// KeyTitle names a key in a figure.
func KeyTitle(locale words.Locale, k run.Key) string {
	return locale.DisplayNameOr(k.Name(), locale.Say(k.Display().Title))
}

// Assignments writes a run's values of the keys for people to read: "hidden=4 seed=2".
func Assignments(locale words.Locale, r *run.Run, keys []run.Key) string {
	return assignments(locale, r, keys, Rounded)
}

// ExactAssignments is [Assignments] with every digit and the real names.
func ExactAssignments(r *run.Run, keys []run.Key) string {
	return assignments(words.Locale{}, r, keys, func(v run.Value) run.Value { return v })
}

func assignments(locale words.Locale, r *run.Run, keys []run.Key, round func(run.Value) run.Value) string {
	parts := make([]string, len(keys))
	for i, k := range keys {
		parts[i] = locale.DisplayName(k.Name()) + "=" + round(k.Of(r)).In(locale)
	}
	return strings.Join(parts, " ")
}

func ShortName(name words.Phrase) words.Phrase {
	return func(locale words.Locale) string { return diag.Shorten(name.In(locale), 40) }
}
