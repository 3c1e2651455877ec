// Package tex reads the mathematics in users' text: the part of TeX's notation that a lecture needs.
//
// One parse serves everyone. Package canvas sets a [Node] as outlines, pages
// get its [Node.MathML], and whatever can show neither gets [Plain].
package tex

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The limits of one formula.
const (
	MaxBytes = 2000
	MaxDepth = 24
)

// A Kind is what a node is, and says what its Parts are.
type Kind int

// The kinds.
const (
	Row      Kind = iota // any number of parts
	Symbol               // none; italic and bold letters are Unicode's mathematical ones
	Words                // none; in the font of the text around
	Space                // none
	Scripts              // base, subscript, superscript; either script may be nil
	Fraction             // numerator, denominator
	Root                 // radicand, and an index that may be nil
	Accent               // base, under the Text
	Fenced               // a symbol, what it encloses and grows with, and a symbol
	Table                // rows of cells, whose columns take turns at the letters of Text: l, c or r
)

// A Class decides the space around a node, as in TeX.
type Class int

// The classes.
const (
	Ordinary Class = iota
	Function       // log, and the large operators
	Binary
	Relation
	Opening
	Closing
	Punctuation
)

// A Node is a formula, or a part of one.
type Node struct {
	Kind   Kind
	Class  Class
	Text   string
	Parts  []*Node
	Ems    float64 // the width of a Space
	Limits bool    // in a display, its scripts go below and above
}

// IsLargeOperator reports whether the node is an operator such as ∑.
func (n *Node) IsLargeOperator() bool {
	return n.Class == Function && strings.ContainsAny(n.Text, "∑∏∫")
}

// A Span is a stretch of text: words, or a formula between its dollar signs.
type Span struct {
	Typed   string
	Source  string // between the dollar signs; empty for words
	Display bool   // between two on each side
}

// Cut returns the formula with which text starts, by Pandoc's rule: no space inside either
// dollar sign, and no digit after the second. So "$5 and $10" is not one.
func Cut(text string) (formula Span, found bool) {
	fence := "$"
	if strings.HasPrefix(text, "$$") {
		fence = "$$"
	}
	rest, found := strings.CutPrefix(text, fence)
	end := 0
	for found && end < len(rest) && rest[end] != '$' {
		if rest[end] == '\\' {
			end++
		}
		end++
	}
	if !found || end >= len(rest) || !strings.HasPrefix(rest[end:], fence) || strings.TrimSpace(rest[:end]) == "" {
		return Span{}, false
	}
	source := rest[:end]
	next, _ := utf8.DecodeRuneInString(rest[end+1:])
	if fence == "$" && (strings.Trim(source, " \n") != source && !mangled(source) || unicode.IsDigit(next)) {
		return Span{}, false
	}
	return Span{text[:end+2*len(fence)], source, fence == "$$"}, true
}

// Split cuts text into words and formulas. Among words, \$ becomes a dollar sign.
func Split(text string) (spans []Span) {
	start := 0
	flush := func(end int) {
		if end > start {
			spans = append(spans, Span{Typed: strings.ReplaceAll(text[start:end], `\$`, "$")})
		}
	}
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], `\$`) {
			i++
		} else if formula, found := Cut(text[i:]); found {
			flush(i)
			spans, start = append(spans, formula), i+len(formula.Typed)
			i = start - 1
		}
	}
	flush(len(text))
	return spans
}

// Formula returns nil for words, and for mathematics that cannot be set.
func (s Span) Formula() *Node {
	if s.Source == "" {
		return nil
	}
	formula, _ := Parse(s.Source) // the manifest's reader has warned
	return formula
}
