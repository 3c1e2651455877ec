package manifest

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/internal/humanize"
)

// mathBoundary matches what TeX cannot reach into or across: Markdown's code, and the end of a paragraph.
var mathBoundary = regexp.MustCompile("(?s)```.*?```|`[^`]*`|\n\n")

// maxMathWarnings is for one text. It is small because each warning searches the source.
const maxMathWarnings = 10

// checkMath warns of the $…$ formulas in a text that cannot be typeset, and so will stay as typed.
func (r *reader) checkMath(n *node) {
	if !strings.Contains(n.text, "$") {
		return
	}
	warnings := 0
	for _, part := range mathBoundary.Split(n.text, -1) {
		for _, piece := range tex.Split(part) {
			_, err := tex.Parse(piece.Source)
			if err != nil && warnings < maxMathWarnings {
				warnings++
				r.warn(findInSource(piece.Typed, n.span), "this mathematics stays as typed: %s", humanize.Printable(err.Error()))
			}
		}
	}
}

// findInSource returns the span of a part of a value's text, or that of the whole value if YAML has changed the text.
func findInSource(part string, value diag.Span) diag.Span {
	firstLine, _, _ := strings.Cut(part, "\n")
	if len(firstLine) <= len("$$") { // too short to be told from other formulas
		return value
	}
	lines := value.Source.Lines
	for line := max(value.Line, 1); line <= len(lines); line++ {
		if before, _, found := strings.Cut(lines[line-1], firstLine); found {
			return diag.Span{
				Source: value.Source,
				Line:   line,
				Column: 1 + utf8.RuneCountInString(before),
				Width:  utf8.RuneCountInString(firstLine),
			}
		}
	}
	return value
}
