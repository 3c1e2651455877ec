package diag

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/mattn/go-runewidth"
)

// Nearest returns the candidate that word most likely misspells or shortens.
func Nearest(word string, candidates []string) (nearest string, found bool) {
	word = strings.ToLower(Shorten(word, 100))
	best := 1 + max(1, (len(word)+2)/3)
	for _, candidate := range candidates {
		lower := strings.ToLower(Shorten(candidate, 100))
		distance := levenshtein.ComputeDistance(word, lower)
		if min(len(word), len(lower)) >= 3 && (strings.HasPrefix(lower, word) || strings.HasPrefix(word, lower)) {
			distance = min(distance, 2)
		}
		if distance < best && distance < len(word) {
			best, nearest, found = distance, candidate, true
		}
	}
	return nearest, found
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
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", Grouped(n/1000), n%1000)
}
