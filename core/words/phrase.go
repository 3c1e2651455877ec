package words

import (
	"strings"

	"github.com/sweep/sweep/core/diag"
)

// A Phrase is text that waits for its voice, so that the terminal and a page can each have their own. Nil is no text.
type Phrase func(Locale) string

// In returns the text.
func (p Phrase) In(locale Locale) string {
	if p == nil {
		return ""
	}
	return p(locale)
}

// String is the text in English, with nothing renamed.
func (p Phrase) String() string { return p.In(Locale{}) }

// Say is [Locale.Say], for later.
func Say(format English, arguments ...any) Phrase {
	return func(locale Locale) string { return locale.Say(format, arguments...) }
}

// Verbatim is the same in every voice.
func Verbatim(text string) Phrase { return func(Locale) string { return text } }

// Name is [Locale.DisplayName], for later.
func Name(name string) Phrase { return func(locale Locale) string { return locale.DisplayName(name) } }

// Join is [Locale.Join], for later.
func Join(separator English, parts ...Phrase) Phrase {
	return func(locale Locale) string { return locale.Join(separator, All(locale, parts)...) }
}

// All returns the text of each phrase.
func All(locale Locale, phrases []Phrase) (texts []string) {
	for _, p := range phrases {
		texts = append(texts, p.In(locale))
	}
	return texts
}

// A Noun is something to count, in the singular. In zh.json, # stands for the number: "# run".
type Noun string

// Count writes "1 run" or "1,200 runs".
func (locale Locale) Count(n int, noun Noun) string {
	if locale.IsChinese() {
		return strings.Replace(locale.translate("# "+English(noun)), "#", diag.Grouped(n), 1)
	}
	return diag.Count(n, string(noun))
}

// Count is [Locale.Count], for later.
func Count(n int, noun Noun) Phrase {
	return func(locale Locale) string { return locale.Count(n, noun) }
}

// List lists up to limit items and counts the rest.
func (locale Locale) List(items []string, limit int) string {
	comma := ", "
	if locale.IsChinese() {
		comma = "、" // lists have a comma of their own
	}
	if len(items) <= limit {
		return strings.Join(items, comma)
	}
	return locale.Say("%s and %s more", strings.Join(items[:limit], comma), diag.Grouped(len(items)-limit))
}

// List is [Locale.List], for later. It phrases only the items that it shows.
func List[T any](items []T, limit int, phrase func(T) Phrase) Phrase {
	return func(locale Locale) string {
		texts := make([]string, len(items))
		for i, item := range items[:min(len(items), limit)] {
			texts[i] = phrase(item).In(locale)
		}
		return locale.List(texts, limit)
	}
}
