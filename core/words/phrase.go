package words

import (
	"strings"

	"github.com/sweep/sweep/core/diag"
)

// A Phrase is text that waits for its voice, so that the terminal and a page can each have their own. Nil is no text.
type Phrase func(Voice) string

// In returns the text.
func (p Phrase) In(v Voice) string {
	if p == nil {
		return ""
	}
	return p(v)
}

// String is the text in English, with nothing renamed.
func (p Phrase) String() string { return p.In(Voice{}) }

// Say is [Voice.Say], for later.
func Say(format English, arguments ...any) Phrase {
	return func(v Voice) string { return v.Say(format, arguments...) }
}

// Verbatim is the same in every voice.
func Verbatim(text string) Phrase { return func(Voice) string { return text } }

// Name is [Voice.Shown], for later.
func Name(name string) Phrase { return func(v Voice) string { return v.Shown(name) } }

// Join is [Voice.Join], for later.
func Join(separator English, parts ...Phrase) Phrase {
	return func(v Voice) string { return v.Join(separator, All(v, parts)...) }
}

// All returns the text of each phrase.
func All(v Voice, phrases []Phrase) (texts []string) {
	for _, p := range phrases {
		texts = append(texts, p.In(v))
	}
	return texts
}

// A Noun is something to count, in the singular. In zh.json, # stands for the number: "# run".
type Noun string

// Count writes "1 run" or "1,200 runs".
func (v Voice) Count(n int, noun Noun) string {
	if v.Chinese() {
		return strings.Replace(v.translate("# "+English(noun)), "#", diag.Grouped(n), 1)
	}
	return diag.Count(n, string(noun))
}

// Count is [Voice.Count], for later.
func Count(n int, noun Noun) Phrase { return func(v Voice) string { return v.Count(n, noun) } }

// Several lists up to limit items and counts the rest.
func (v Voice) Several(items []string, limit int) string {
	comma := ", "
	if v.Chinese() {
		comma = "、" // lists have a comma of their own
	}
	if len(items) <= limit {
		return strings.Join(items, comma)
	}
	return v.Say("%s and %s more", strings.Join(items[:limit], comma), diag.Grouped(len(items)-limit))
}

// Several is [Voice.Several], for later. It phrases only the items that it shows.
func Several[T any](items []T, limit int, phrase func(T) Phrase) Phrase {
	return func(v Voice) string {
		texts := make([]string, len(items))
		for i, item := range items[:min(len(items), limit)] {
			texts[i] = phrase(item).In(v)
		}
		return v.Several(texts, limit)
	}
}
