package tabular

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// SpellingKey is equal for texts that differ only in character width, spaces, invisible
// characters, a closing full stop and, if foldCase is set, letter case.
func SpellingKey(text string, foldCase bool) string {
	text = strings.TrimSuffix(text, ".")
	text = width.Fold.String(norm.NFC.String(text))
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, text)
	if foldCase {
		return cases.Fold().String(text)
	}
	return text
}

// FindName returns the index of a name as it is written, or else in another spelling, or else −1.
func FindName(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	key := SpellingKey(name, true)
	return slices.IndexFunc(names, func(other string) bool { return SpellingKey(other, true) == key })
}

// MatchNames returns the index among names of each wanted name, as it is written or else in another spelling,
// or else −1. A name that matches one of them exactly is not taken for a spelling of another.
func MatchNames(wanted, names []string) []int {
	wantedIndex := lists.Indexes(wanted)
	byKey := map[string]int{}
	for i, name := range names {
		if _, isWanted := wantedIndex[name]; !isWanted {
			byKey[SpellingKey(name, true)] = i
		}
	}
	byName := lists.Indexes(names)
	return lists.Map(wanted, func(name string) int {
		if i, found := byName[name]; found {
			return i
		}
		if i, found := byKey[SpellingKey(name, true)]; found {
			return i
		}
		return -1
	})
}

// Quote puts a file's text in quotation marks for a message, and shortens it if it is long.
func Quote(text string) words.Phrase { return words.Say(`"%s"`, humanize.Truncate(text, 40)) }

// QuoteRenamed is [Quote] of the name that a manifest's `rename` shows in place of this one.
func QuoteRenamed(name string) words.Phrase {
	return func(locale words.Locale) string { return Quote(locale.DisplayName(name)).In(locale) }
}

// FirstFew lists the first five items for a message, and counts the rest.
func FirstFew[T any](items []T, phrase func(T) words.Phrase) words.Phrase {
	return words.List(items, 5, phrase)
}
