package table

import (
	"strings"

	"github.com/sweep/sweep/core/tex"
)

// escapeAroundMath escapes a text, except for those of its $…$ formulas that isSafe accepts.
// Any other formula is written as plain text.
func escapeAroundMath(text string, escape func(string) string, isSafe func(formula string) bool) string {
	var out strings.Builder
	for _, span := range tex.Split(text) {
		switch {
		case span.Formula() == nil:
			out.WriteString(escape(span.Typed))
		case isSafe(span.Source):
			out.WriteString("$" + span.Source + "$")
		default:
			out.WriteString(escape(tex.Plain(span.Typed)))
		}
	}
	return out.String()
}
