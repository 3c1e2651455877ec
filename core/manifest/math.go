package manifest

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tex"
)

// noMath matches what a formula cannot reach into or across: Markdown's code, and the end of a paragraph.
var noMath = regexp.MustCompile("(?s)```.*?```|`[^`]*`|\n\n")

// checkMath warns of the formulas in a text that will stay as typed.
func (r *reader) checkMath(n *node) {
	const most = 10 // each is searched for in the source
	if !strings.Contains(n.text, "$") {
		return
	}
	warned := 0
	for _, part := range noMath.Split(n.text, -1) {
		for _, span := range tex.Split(part) {
			if _, err := tex.Parse(span.Source); err != nil && warned < most {
				warned++
				r.warn(placeOf(span.Typed, n.span), "this mathematics stays as typed: %s", diag.Printable(err.Error()))
			}
		}
	}
}

// placeOf finds some of a value's text in the source. Where YAML has changed it, the value's own place will do.
func placeOf(text string, value diag.Span) diag.Span {
	text, _, _ = strings.Cut(text, "\n")
	for i := max(value.Line, 1); len(text) > len("$$") && i <= len(value.Source.Lines); i++ {
		if before, _, found := strings.Cut(value.Source.Lines[i-1], text); found {
			return diag.Span{Source: value.Source, Line: i, Column: 1 + utf8.RuneCountInString(before), Width: utf8.RuneCountInString(text)}
		}
	}
	return value
}
