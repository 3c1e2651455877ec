package words

import (
	"strings"

	"github.com/sweep/sweep/internal/humanize"
)

// A Phrase is text that is translated only when it is shown, so that the terminal and a page can each use
// their own locale. A nil Phrase is the empty text.
type Phrase func(Locale) string

// In returns the text in a locale.
func (p Phrase) In(locale Locale) string {
	if p == nil {
		return ""
	}
	return p(locale)
}

// String is the text in English, with nothing renamed.
func (p Phrase) String() string { return p.In(Locale{}) }

// Say returns a phrase that calls [Locale.Say].
func Say(format English, arguments ...any) Phrase {
	return func(locale Locale) string { return locale.Say(format, arguments...) }
}

// Verbatim returns a phrase that is never translated or renamed.
func Verbatim(text string) Phrase { return func(Locale) string { return text } }

// Name returns a phrase that calls [Locale.DisplayName].
func Name(name string) Phrase { return func(locale Locale) string { return locale.DisplayName(name) } }

// Join returns a phrase that calls [Locale.Join].
func Join(separator English, parts ...Phrase) Phrase {
	return func(locale Locale) string { return locale.Join(separator, Texts(locale, parts)...) }
}

// Texts returns the text of each phrase in a locale.
func Texts(locale Locale, phrases []Phrase) (texts []string) {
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
		return strings.Replace(locale.translate("# "+English(noun)), "#", humanize.Int(n), 1)
	}
	return humanize.Count(n, string(noun))
}

// Count returns a phrase that calls [Locale.Count].
func Count(n int, noun Noun) Phrase {
	return func(locale Locale) string { return locale.Count(n, noun) }
}

// List joins up to limit items with commas, and counts the rest: "a, b and 3 more".
func (locale Locale) List(items []string, limit int) string {
	comma := ", "
	if locale.IsChinese() {
		comma = "、" // lists have a comma of their own
	}
	if len(items) <= limit {
		return strings.Join(items, comma)
	}
	return locale.Say("%s and %s more", strings.Join(items[:limit], comma), humanize.Int(len(items)-limit))
}

// List returns a phrase that calls [Locale.List]. Only the items that it shows are converted to text.
func List[T any](items []T, limit int, phrase func(T) Phrase) Phrase {
	return func(locale Locale) string {
		texts := make([]string, len(items))
		for i, item := range items[:min(len(items), limit)] {
			texts[i] = phrase(item).In(locale)
		}
		return locale.List(texts, limit)
	}
}
