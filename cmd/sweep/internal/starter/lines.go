package starter

import (
	"fmt"
	"strings"

	"github.com/sweep/sweep/internal/humanize"
)

// A line is one setting of a manifest, with its value as YAML.
type line struct{ name, value, comment string }

// section writes a key of the manifest with its settings, or nothing if there are none.
func section(key string, lines []line) string {
	if len(lines) == 0 {
		return ""
	}
	text := key + ":\n"
	for _, l := range lines {
		setting := fmt.Sprintf("  %s: %s", l.name, l.value)
		if l.comment != "" {
			setting = fmt.Sprintf("%-35s # %s", setting, l.comment)
		}
		text += setting + "\n"
	}
	return text
}

// comment wraps text in lines of a YAML comment.
func comment(text string) string {
	const maxWidth = 100
	var wrapped string
	current := "#"
	for word := range strings.FieldsSeq(humanize.Printable(text)) {
		if len(current)+len(word) > maxWidth {
			wrapped += current + "\n"
			current = "#  "
		}
		current += " " + word
	}
	return wrapped + current + "\n"
}
