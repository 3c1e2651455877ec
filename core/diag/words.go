package diag

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"github.com/mattn/go-runewidth"
)

// Nearest returns the candidate that word misspells, or the only one that it shortens.
// A name that is merely similar is not returned: it would lead to another meaning.
func Nearest(word string, candidates []string) (nearest string, found bool) {
	typed := []rune(strings.ToLower(Shorten(word, 100)))
	allowed := 1
	if len(typed) < 3 {
		allowed = 0
	} else if len(typed) > 8 {
		allowed = 2
	}
	var longer []string
	for _, candidate := range candidates {
		meant := []rune(strings.ToLower(Shorten(candidate, 100)))
		if n := slips(typed, meant); n <= allowed {
			allowed, nearest, found = n-1, candidate, true
		}
		if len(typed) >= 3 && strings.HasPrefix(string(meant), string(typed)) {
			longer = append(longer, candidate)
		}
	}
	if !found && len(longer) == 1 {
		return longer[0], true
	}
	return nearest, found
}

// slips counts the keystrokes that went wrong, with a swap as one. Another number (l1, l2),
// or another start to a short word (selu, relu), makes another name.
func slips(typed, meant []rune) int {
	edits := levenshtein.ComputeDistance(string(typed), string(meant))
	digits := func(word []rune) string {
		return string(slices.DeleteFunc(slices.Clone(word), func(r rune) bool { return !unicode.IsDigit(r) }))
	}
	switch {
	case edits == 0:
		return 0
	case len(typed) == 0 || len(meant) == 0 || digits(typed) != digits(meant):
		return math.MaxInt
	case edits == 2 && slices.Equal(slices.Sorted(slices.Values(typed)), slices.Sorted(slices.Values(meant))):
		return 1
	case len(typed) < 5 && typed[0] != meant[0]:
		return math.MaxInt
	}
	return edits
}

// Suggest advises the candidate nearest to word, or else lists the candidates.
func (e *Error) Suggest(word string, candidates []string) *Error {
	if nearest, found := Nearest(word, candidates); found {
		return e.Hint("did you mean %q?", nearest)
	}
	if len(candidates) == 0 {
		return e
	}
	return e.Hint("choose from: %s", Several(candidates, 40))
}

// Several lists up to limit items and counts the rest.
func Several(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(items[:limit], ", "), Grouped(len(items)-limit))
}

// Shorten cuts text to a display width, ending it with an ellipsis.
func Shorten(text string, width int) string {
	if len(text) <= width {
		return text
	}
	return runewidth.Truncate(text, width, "…")
}

// Count writes "1 run" or "1,200 runs".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "s"):
		return Grouped(n) + " " + noun + "es"
	}
	return Grouped(n) + " " + noun + "s"
}

// Grouped writes n, which is not negative, with commas between the thousands.
func Grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Grouped(n/1000), n%1000)
}
