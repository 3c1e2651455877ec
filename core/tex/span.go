package tex

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Span is a piece of a user's text: either ordinary words, or one formula with its dollar signs.
type Span struct {
	Typed   string // the whole piece
	Source  string // the TeX between the dollar signs; empty for words
	Display bool   // it has $$ on each side
}

// Formula parses the span. It returns nil for words, and for TeX that has an error.
func (s Span) Formula() *Node {
	if s.Source == "" {
		return nil
	}
	formula, _ := Parse(s.Source) // reading the manifest has warned of any error
	return formula
}

// LeadingFormula returns the formula with which text starts. Pandoc's rule applies: no space just
// inside a single dollar sign, and no digit after the closing one. So "$5 and $10" has no formula.
func LeadingFormula(text string) (formula Span, found bool) {
	delimiter := "$"
	display := strings.HasPrefix(text, "$$")
	if display {
		delimiter = "$$"
	}
	rest, opened := strings.CutPrefix(text, delimiter)
	if !opened {
		return Span{}, false
	}
	end := indexOfDollar(rest)
	if end < 0 {
		return Span{}, false
	}
	source := rest[:end]
	after, closed := strings.CutPrefix(rest[end:], delimiter)
	if !closed || strings.TrimSpace(source) == "" {
		return Span{}, false
	}
	next, _ := utf8.DecodeRuneInString(after)
	padded := strings.Trim(source, " \n") != source && !hasYAMLEscape(source)
	if !display && (padded || unicode.IsDigit(next)) {
		return Span{}, false
	}
	return Span{Typed: text[:len(text)-len(after)], Source: source, Display: display}, true
}

// indexOfDollar finds the first dollar sign that no backslash escapes, or returns -1.
func indexOfDollar(text string) int {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '$':
			return i
		case '\\':
			i++
		}
	}
	return -1
}

// Split cuts text into words and formulas. Among words, \$ becomes a dollar sign.
func Split(text string) []Span {
	var spans []Span
	addWords := func(words string) {
		if words != "" {
			spans = append(spans, Span{Typed: strings.ReplaceAll(words, `\$`, "$")})
		}
	}
	wordsStart := 0
	for i := 0; i < len(text); {
		formula, found := LeadingFormula(text[i:])
		switch {
		case found:
			addWords(text[wordsStart:i])
			spans = append(spans, formula)
			i += len(formula.Typed)
			wordsStart = i
		case strings.HasPrefix(text[i:], `\$`):
			i += 2
		default:
			i++
		}
	}
	addWords(text[wordsStart:])
	return spans
}

// convert passes each span of a text through one of two functions, and joins the results.
func convert(text string, words func(string) string, formula func(*Node) string) string {
	var out strings.Builder
	for _, span := range Split(text) {
		if n := span.Formula(); n != nil {
			out.WriteString(formula(n))
		} else {
			out.WriteString(words(span.Typed))
		}
	}
	return out.String()
}
