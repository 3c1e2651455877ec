// Package words translates sweep's text into a manifest's language, and applies the manifest's `rename`.
//
// The English text is the key, and zh.json has the Chinese. A test finds every constant of the
// types [English] and [Noun], and every Say in a template, and fails if one has no translation.
package words

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Languages lists the values of `language`, the default first.
var Languages = []string{"en", "zh"}

// English is a translatable format string for package fmt. Never convert a user's text to it.
type English string

// A Locale is a language, and the names to display in place of real ones.
// The zero value is English with nothing renamed, which the terminal and CSV files use.
type Locale struct {
	Language string
	Names    map[string]string // what to show in place of a setting, metric, value, column or class
}

// IsChinese reports whether the language is Chinese.
func (locale Locale) IsChinese() bool { return locale.Language == "zh" }

// Tag is the language for HTML's lang attribute.
func (locale Locale) Tag() string {
	if locale.IsChinese() {
		return "zh-Hans"
	}
	return "en"
}

// translate looks a text up in the locale's language. Without a translation it stays English.
func (locale Locale) translate(text English) string {
	if locale.IsChinese() {
		if translation, found := chineseTranslations()[text]; found {
			return translation
		}
	}
	return string(text)
}

// Say translates a format and fills it in. An argument that is a [Phrase] or [English] is translated too.
func (locale Locale) Say(format English, arguments ...any) string {
	if len(arguments) == 0 {
		return locale.translate(format)
	}
	arguments = slices.Clone(arguments)
	for i, argument := range arguments {
		switch a := argument.(type) {
		case Phrase:
			arguments[i] = a.In(locale)
		case English:
			arguments[i] = locale.translate(a)
		}
	}
	if !locale.IsChinese() {
		return fmt.Sprintf(string(format), arguments...)
	}
	return sprintfChinese(locale.translate(format), arguments)
}

// DisplayName returns what a name has been renamed to, or else the name itself.
func (locale Locale) DisplayName(name string) string { return locale.DisplayNameOr(name, name) }

// DisplayNameOr returns what a name has been renamed to, or else the fallback.
func (locale Locale) DisplayNameOr(name, fallback string) string {
	if shown, renamed := locale.Names[name]; renamed {
		return shown
	}
	return fallback
}

// Join puts a separator between those parts that are not empty.
func (locale Locale) Join(separator English, parts ...string) string {
	var pieces []string
	for _, part := range parts {
		if part == "" {
			continue
		}
		if len(pieces) > 0 {
			pieces = append(pieces, locale.translate(separator))
		}
		pieces = append(pieces, part)
	}
	if locale.IsChinese() {
		return joinChinese(pieces)
	}
	return strings.Join(pieces, "")
}

// WithNames returns a copy of the locale with more renamings, which override its own.
// Every display name is then passed through transform.
func (locale Locale) WithNames(more map[string]string, transform func(string) string) Locale {
	names := map[string]string{}
	maps.Copy(names, locale.Names)
	maps.Copy(names, more)
	for name, shown := range names {
		names[name] = transform(shown)
	}
	return Locale{Language: locale.Language, Names: names}
}
