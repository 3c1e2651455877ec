// Package words puts what sweep says into a manifest's language, with the names that it has chosen.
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

// English is a format for package fmt, in sweep's own words. Never convert a user's text to it.
type English string

// A Locale is a language and some names. The zero voice is that of the terminal and of CSV files.
type Locale struct {
	Language string
	Names    map[string]string // what to show in place of a setting, metric, value, column or class
}

// IsChinese reports whether that is the language.
func (locale Locale) IsChinese() bool { return locale.Language == "zh" }

// Tag is the language for HTML's lang attribute.
func (locale Locale) Tag() string {
	if locale.IsChinese() {
		return "zh-Hans"
	}
	return "en"
}

func (locale Locale) translate(text English) string {
	if locale.IsChinese() {
		if translation, found := chinese()[text]; found {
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
	return glue(strings.Split(fmt.Sprintf(verb.ReplaceAllString(locale.translate(format), "\x00$0\x00"), arguments...), "\x00"))
}

// DisplayName is what stands for a name: the name itself, unless it has been renamed.
func (locale Locale) DisplayName(name string) string { return locale.DisplayNameOr(name, name) }

// DisplayNameOr is [Locale.DisplayName] for a name that has a title of its own.
func (locale Locale) DisplayNameOr(name, title string) string {
	if shown, renamed := locale.Names[name]; renamed {
		return shown
	}
	return title
}

// Join puts a separator between those parts that are not empty.
func (locale Locale) Join(separator English, parts ...string) string {
	var pieces []string
	for _, part := range parts {
		if part != "" {
			pieces = append(pieces, locale.translate(separator), part)
		}
	}
	pieces = pieces[min(1, len(pieces)):]
	if locale.IsChinese() {
		return glue(pieces)
	}
	return strings.Join(pieces, "")
}

// WithNames returns the voice with more names, which win, and with all of them written by write.
func (locale Locale) WithNames(more map[string]string, write func(string) string) Locale {
	names := map[string]string{}
	maps.Copy(names, locale.Names)
	maps.Copy(names, more)
	for name, shown := range names {
		names[name] = write(shown)
	}
	return Locale{locale.Language, names}
}
