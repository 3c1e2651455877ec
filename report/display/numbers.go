// Package display writes numbers and settings as people read them, alike in the terminal, tables and figures.
package display

import (
	"math"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
)

// DefaultDigits is how many significant digits a metric is shown with.
const DefaultDigits = 4

// Significant writes x with that many significant digits, keeping any zeros at the end.
func Significant(x float64, digits int) string {
	size := math.Abs(x)
	if size == 0 {
		return "0"
	}
	if size < 1e-4 || size >= 1e6 {
		return run.TidyExponent(strconv.FormatFloat(x, 'e', digits-1, 64))
	}
	exponent := int(math.Floor(math.Log10(size)))
	decimals := max(0, digits-1-exponent)
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// Percent writes a fraction with up to that many decimals: 90.75%, 91%. One below 1 gets more, rather than read 100%.
func Percent(fraction float64, decimals int) string {
	text := strconv.FormatFloat(100*fraction, 'f', decimals, 64)
	if decimals > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if text == "100" && fraction < 1 && decimals < 15 {
		return Percent(fraction, decimals+1)
	}
	return text + "%"
}

// Format is [FormatDigits] with [DefaultDigits].
func Format(locale words.Locale, unit run.Unit, x float64) string {
	return FormatDigits(locale, unit, x, DefaultDigits)
}

// FormatDigits writes a metric's value as its unit asks, with that many significant digits.
// NaN is a dash, and +Inf is "never".
func FormatDigits(locale words.Locale, unit run.Unit, x float64, digits int) string {
	switch {
	case math.IsNaN(x):
		return "–"
	case math.IsInf(x, 1):
		return locale.Say("never")
	case unit == run.Fraction:
		return Percent(x, digits-2)
	case unit == run.Count && x >= 0 && x < 1e15:
		return formatCount(x)
	}
	return Significant(x, digits)
}

// formatCount writes a count, or a mean of counts, with thousands separators and up to two decimals: 12,345.5.
func formatCount(x float64) string {
	rounded := math.Round(x*100) / 100
	whole := humanize.Int(int(rounded))
	_, decimals, hasDecimals := strings.Cut(strconv.FormatFloat(rounded, 'f', -1, 64), ".")
	if hasDecimals {
		return whole + "." + decimals
	}
	return whole
}

// FormatUpperBound is [FormatDigits] for a value that the true one does not exceed: "≤ 100".
func FormatUpperBound(locale words.Locale, unit run.Unit, x float64, digits int) string {
	text := FormatDigits(locale, unit, x, digits)
	if x == 0 || !kernel.Finite(x) {
		return text
	}
	return "≤ " + text
}

var statusWords = map[string]words.English{"ok": "ok", "unstable": "unstable", "diverged": "diverged", "never": "never"}

// Status translates one of [run.Statuses], or "never".
func Status(locale words.Locale, status string) string {
	return locale.DisplayNameOr(status, locale.Say(statusWords[status]))
}
