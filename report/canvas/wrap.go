package canvas

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
	"gonum.org/v1/plot/vg"
)

// wrap breaks text into at most maxLines lines of a width, ending with an ellipsis if more are needed.
// A formula is never broken, so it may be wider.
func (t *typesetter) wrap(text string, s Style, width vg.Length, maxLines int) string {
	rest := []rune(strings.Join(strings.FieldsFunc(t.marked(text), func(r rune) bool { return r == ' ' || unicode.IsControl(r) }), " "))
	var lines []string
	for len(rest) > 0 && len(lines) < maxLines {
		n := t.fitting(rest, s, width)
		switch {
		case n == len(rest):
		case len(lines) == maxLines-1:
			n = t.fitting(rest, s, width-s.Size)
			rest = append(rest[:n:n], '…')
			n++
		default:
			n = breakBefore(rest, n)
		}
		lines, rest = append(lines, strings.TrimSpace(string(rest[:n]))), []rune(strings.TrimSpace(string(rest[n:])))
	}
	return strings.Join(lines, "\n")
}

// cut reports whether wrapping left some of a text out.
func cut(wrapped, text string) bool {
	return strings.HasSuffix(wrapped, "…") && !strings.HasSuffix(text, "…")
}

// fitting is how many characters fit in a width; at least one, or one formula.
func (t *typesetter) fitting(text []rune, s Style, width vg.Length) int {
	least := 1
	if text[0] == formulaStart {
		least = max(1, 1+slices.Index(text, formulaEnd))
	}
	n := max(least, outsideFormula(text, min(len(text), 600)))
	if t.width(string(text[:n]), s) <= width {
		return n
	}
	for low := least; low < n; { // by halves, since a formula's length says little of its width
		if middle := (low + n + 1) / 2; t.width(string(text[:outsideFormula(text, middle)]), s) <= width {
			low = middle
		} else {
			n = middle - 1
		}
	}
	return max(least, outsideFormula(text, n))
}

// outsideFormula moves a place in a formula back to its start.
func outsideFormula(text []rune, at int) int {
	for i := at - 1; i >= 0 && text[i] != formulaEnd; i-- {
		if text[i] == formulaStart {
			return i
		}
	}
	return at
}

// breakBefore finds the last place, at or before n, where Unicode's rules let a line end, or a name has an underscore.
func breakBefore(text []rune, n int) int {
	var breaks segmenter.Segmenter
	breaks.Init(text[:min(len(text), n+8)])
	last, lastWhole := 0, 0
	consider := func(at int) {
		if (at <= n || at == n+1 && text[n] == ' ') && outsideFormula(text, at) == at {
			last = max(last, at)
			if !slices.Contains(text[max(0, at-2):min(len(text), at+1)], '=') { // "λ = 0.1" stays together if it can
				lastWhole = max(lastWhole, at)
			}
		}
	}
	for lines := breaks.LineIterator(); lines.Next(); {
		consider(lines.Line().Offset)
	}
	for i, r := range text[:n] {
		if r == '_' {
			consider(i + 1)
		}
	}
	return cmp.Or(lastWhole, last, n)
}
