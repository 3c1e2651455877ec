// Package humanize formats numbers, lists and users' text for the English messages of the terminal.
package humanize

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// Int formats n, which must not be negative, with commas between the thousands: "1,200".
func Int(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Int(n/1000), n%1000)
}

// Count formats a number with its noun, in the plural if need be: "1 run", "1,200 runs", "3 classes".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "s"):
		return Int(n) + " " + noun + "es"
	}
	return Int(n) + " " + noun + "s"
}

// List joins up to limit items with commas, and counts the rest: "a, b and 3 more".
func List(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(items[:limit], ", "), Int(len(items)-limit))
}

// Truncate cuts text that is wider than width terminal columns, and ends it with an ellipsis.
func Truncate(text string, width int) string {
	if len(text) <= width { // no character has more columns than bytes
		return text
	}
	return runewidth.Truncate(text, width, "…")
}

// Printable replaces control characters, which a terminal would obey, by spaces.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
