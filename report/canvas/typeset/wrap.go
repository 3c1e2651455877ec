package typeset

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
	"gonum.org/v1/plot/vg"
)

// Wrap breaks text into at most maxLines lines of a width, ending with an ellipsis if more are needed.
// A formula is never broken, so it may be wider.
func (t *Typesetter) Wrap(text string, style Style, width vg.Length, maxLines int) string {
	words := strings.FieldsFunc(t.MarkAllowedMath(text), func(r rune) bool { return r == ' ' || unicode.IsControl(r) })
	rest := []rune(strings.Join(words, " "))
	var lines []string
	for len(rest) > 0 && len(lines) < maxLines {
		n := t.countFitting(rest, style, width)
		switch {
		case n == len(rest):
		case len(lines) == maxLines-1:
			n = t.countFitting(rest, style, width-style.Size)
			rest = append(rest[:n:n], '…')
			n++
		default:
			n = lastBreak(rest, n)
		}
		lines = append(lines, strings.TrimSpace(string(rest[:n])))
		rest = []rune(strings.TrimSpace(string(rest[n:])))
	}
	return strings.Join(lines, "\n")
}

// Truncated reports whether [Typesetter.Wrap] left some of a text out.
func Truncated(wrapped, text string) bool {
	return strings.HasSuffix(wrapped, "…") && !strings.HasSuffix(text, "…")
}

// countFitting returns how many characters fit in a width: at least one, or one formula.
func (t *Typesetter) countFitting(text []rune, style Style, width vg.Length) int {
	const longestLine = 600
	fits := func(n int) bool { return t.Width(string(text[:n]), style) <= width }
	least := 1
	if text[0] == formulaStart {
		least = max(1, 1+slices.Index(text, formulaEnd))
	}
	high := max(least, outsideFormula(text, min(len(text), longestLine)))
	if fits(high) {
		return high
	}
	for low := least; low < high; { // by bisection, since a formula's length says little of its width
		middle := (low + high + 1) / 2
		if fits(outsideFormula(text, middle)) {
			low = middle
		} else {
			high = middle - 1
		}
	}
	return max(least, outsideFormula(text, high))
}

// outsideFormula moves an index that is inside a formula back to the formula's start.
func outsideFormula(text []rune, index int) int {
	for i := index - 1; i >= 0 && text[i] != formulaEnd; i-- {
		if text[i] == formulaStart {
			return i
		}
	}
	return index
}

// lastBreak returns the last index, up to n, where a line may end: by Unicode's rules, or after an underscore.
// It avoids the sides of an equals sign if it can, so that "λ = 0.1" stays together.
func lastBreak(text []rune, n int) int {
	var candidates []int
	var breaks segmenter.Segmenter
	breaks.Init(text[:min(len(text), n+8)])
	for lines := breaks.LineIterator(); lines.Next(); {
		candidates = append(candidates, lines.Line().Offset)
	}
	for i, r := range text[:n] {
		if r == '_' {
			candidates = append(candidates, i+1)
		}
	}
	var last, lastAwayFromEquals int
	for _, at := range candidates {
		fits := at <= n || at == n+1 && text[n] == ' '
		if !fits || outsideFormula(text, at) != at {
			continue
		}
		last = max(last, at)
		if !slices.Contains(text[max(0, at-2):min(len(text), at+1)], '=') {
			lastAwayFromEquals = max(lastAwayFromEquals, at)
		}
	}
	return cmp.Or(lastAwayFromEquals, last, n)
}
