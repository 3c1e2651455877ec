package diag

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// Suggest sets the advice to the candidate that word misspells, or else to a list of the candidates.
func (e *Error) Suggest(word string, candidates []string) *Error {
	if nearest, found := Nearest(word, candidates); found {
		return e.Hint("did you mean %q?", nearest)
	}
	if len(candidates) == 0 {
		return e
	}
	return e.Hint("choose from: %s", humanize.List(candidates, 40))
}

// Nearest returns the candidate that word misspells, or else the only one that starts with word.
// A name that is merely similar is not returned, since it would have another meaning.
func Nearest(word string, candidates []string) (nearest string, found bool) {
	typed := normalize(word)
	fewest := maxTypos(len(typed)) + 1
	var completions []string
	for _, candidate := range candidates {
		meant := normalize(candidate)
		if typos := countTypos(typed, meant); typos < fewest {
			fewest = typos
			nearest, found = candidate, true
		}
		if len(typed) >= 3 && strings.HasPrefix(string(meant), string(typed)) {
			completions = append(completions, candidate)
		}
	}
	if !found && len(completions) == 1 {
		return completions[0], true
	}
	return nearest, found
}

// normalize puts a word in lower case, and truncates it, since edit distance takes quadratic time.
func normalize(word string) []rune {
	return []rune(strings.ToLower(humanize.Truncate(word, 100)))
}

// maxTypos is how many typos a word of this length may have and still get a suggestion.
func maxTypos(length int) int {
	switch {
	case length < 3:
		return 0
	case length <= 8:
		return 1
	}
	return 2
}

// countTypos is the edit distance, with a swap of two letters as one edit. It is math.MaxInt for what is likely
// another name: one with other digits (l1, l2), or a short one with another first letter (selu, relu).
func countTypos(typed, meant []rune) int {
	edits := levenshtein.ComputeDistance(string(typed), string(meant))
	sameDigits := slices.Equal(lists.Filter(typed, unicode.IsDigit), lists.Filter(meant, unicode.IsDigit))
	switch {
	case edits == 0:
		return 0
	case len(typed) == 0 || len(meant) == 0 || !sameDigits:
		return math.MaxInt
	case edits == 2 && isAnagram(typed, meant):
		return 1
	case len(typed) < 5 && typed[0] != meant[0]:
		return math.MaxInt
	}
	return edits
}

func isAnagram(a, b []rune) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
