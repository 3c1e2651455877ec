package tex

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Parse reads a formula, without its dollar signs.
func Parse(source string) (*Node, error) {
	if len(source) > MaxBytes {
		return nil, fmt.Errorf("it is longer than %d bytes", MaxBytes)
	}
	if mangled(source) {
		return nil, errors.New("between double quotes YAML takes the backslash for its own; use single quotes")
	}
	p := parser{rest: source}
	formula := p.row()
	if p.expect(""); p.err != nil {
		return nil, p.err
	}
	return formula, nil
}

// mangled recognises what YAML makes of "\theta" or "\nabla": a control character and the rest of a name.
func mangled(source string) bool {
	for i, r := range source {
		if escape := strings.IndexRune("\a\b\t\n\v\f\r\x1b", r); escape >= 0 {
			name := `\` + "abtnvfre"[escape:][:1] + letters(source[i+1:])
			if r != '\n' && r != '\t' && r != '\r' || len(name) > 3 && symbols[name] != nil || name == `\text` || name == `\tilde` || name == `\right` {
				return true
			}
		}
	}
	return false
}

func letters(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isLatin))]
}

func isLatin(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }

// A parser stops at its first error, by dropping the rest.
type parser struct {
	rest     string
	alphabet alphabet
	depth    int
	err      error
}

func (p *parser) fail(format string, arguments ...any) *Node {
	if p.err == nil {
		p.err = fmt.Errorf(format, arguments...)
	}
	p.rest = ""
	return &Node{}
}

// peek returns the next character or command, or "" at the end.
func (p *parser) peek() string {
	p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	after, command := strings.CutPrefix(p.rest, `\`)
	_, size := utf8.DecodeRuneInString(after)
	if command {
		size = 1 + max(size, len(letters(after)))
	}
	return p.rest[:size]
}

func (p *parser) next() string {
	token := p.peek()
	p.rest = p.rest[len(token):]
	return token
}

func (p *parser) accept(token string) bool { return p.peek() == token && p.next() == token }

func (p *parser) expect(token string) {
	if found := p.next(); found == "" && token != "" {
		p.fail("a %s is missing", token)
	} else if found != token {
		p.fail("%s is out of place", found)
	}
}

var rowEnds = []string{"", "}", "&", `\\`, `\right`, `\end`}

func (p *parser) row(otherEnds ...string) *Node {
	row := &Node{}
	for !slices.Contains(rowEnds, p.peek()) && !slices.Contains(otherEnds, p.peek()) {
		row.Parts = append(row.Parts, p.scripted())
	}
	// A sign with nothing to its left or right is not binary: −x, a = −b.
	before := Opening
	for i, n := range row.Parts {
		last := i == len(row.Parts)-1 || slices.Contains([]Class{Relation, Closing, Punctuation}, row.Parts[i+1].Class)
		if n.Class == Binary && (before != Ordinary && before != Closing || last) {
			n.Class = Ordinary
		}
		if n.Kind != Space {
			before = n.Class
		}
	}
	return row
}

func (p *parser) scripted() *Node {
	base := &Node{}
	if token := p.peek(); !strings.Contains("^_'", token) {
		base = p.atom(true)
	}
	var scripts [2]*Node
	primes := ""
	for {
		switch token := p.peek(); token {
		case `\limits`, `\nolimits`:
			base.Limits = p.next() == `\limits`
		case "'", "’":
			p.next()
			primes += "′"
		case "_", "^":
			i := strings.Index("_^", p.next())
			if scripts[i] != nil {
				return p.fail("one symbol has %s twice; group with braces", token)
			}
			scripts[i] = p.atom(false)
		default:
			if scripts[1].plain() == "′" {
				primes, scripts[1] = primes+"′", nil
			}
			if primes != "" { // a font's prime is raised already
				base = &Node{Class: base.Class, Parts: []*Node{base, {Kind: Symbol, Text: strings.ReplaceAll(primes, "′′", "″")}}}
			}
			if scripts == [2]*Node{} {
				return base
			}
			return &Node{Kind: Scripts, Class: base.Class, Parts: []*Node{base, scripts[0], scripts[1]}}
		}
	}
}

// atom reads one symbol, group or command. An argument takes only one digit of a number: \frac12.
func (p *parser) atom(wholeNumber bool) *Node {
	if p.depth++; p.depth > MaxDepth {
		return p.fail("it is nested more than %d deep", MaxDepth)
	}
	defer func() { p.depth-- }()
	token := p.next()
	first, _ := utf8.DecodeRuneInString(token)
	switch {
	case slices.Contains(rowEnds, token) || token == "^" || token == "_":
		return p.fail("an argument or a script is missing")
	case token == "{":
		defer p.expect("}")
		return p.row()
	case symbols[token] != nil:
		n := *symbols[token]
		if n.Class == Ordinary {
			n.Text = p.alphabet.spell(n.Text)
		}
		return &n
	case first == '\\':
		return p.command(token)
	case first >= '0' && first <= '9' && wholeNumber:
		more := strings.TrimRight(p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "0123456789."))], ".")
		token, p.rest = token+more, p.rest[len(more):]
	case first >= '⺀' && first < '𝐀': // Chinese and its neighbours
		return &Node{Kind: Words, Text: token}
	}
	return &Node{Kind: Symbol, Text: p.alphabet.spell(token)}
}

func (p *parser) command(name string) *Node {
	if a, found := alphabets[name]; found {
		defer func(outer alphabet) { p.alphabet = outer }(p.alphabet)
		p.alphabet = a
		return p.atom(false)
	}
	if accent, found := accents[name]; found {
		return &Node{Kind: Accent, Text: accent, Parts: []*Node{p.atom(false)}}
	}
	switch name {
	case `\frac`, `\dfrac`, `\tfrac`:
		return &Node{Kind: Fraction, Parts: []*Node{p.atom(false), p.atom(false)}}
	case `\sqrt`:
		var index *Node
		if p.accept("[") {
			index = p.row("]")
			p.expect("]")
		}
		return &Node{Kind: Root, Parts: []*Node{p.atom(false), index}}
	case `\text`, `\textrm`, `\textit`, `\textbf`, `\texttt`, `\mbox`:
		return &Node{Kind: Words, Text: p.words()}
	case `\operatorname`:
		limits := p.accept("*")
		return &Node{Kind: Symbol, Class: Function, Limits: limits, Text: p.words()}
	case `\left`:
		left, inside := p.delimiter(Opening), p.row()
		p.expect(`\right`)
		return &Node{Kind: Fenced, Parts: []*Node{left, inside, p.delimiter(Closing)}}
	case `\big`, `\Big`, `\bigg`, `\Bigg`, `\bigl`, `\bigr`, `\Bigl`, `\Bigr`, `\biggl`, `\biggr`:
		return p.atom(false)
	case `\begin`:
		return p.table(p.words())
	}
	return p.fail("%s is not a command that sweep knows", name)
}

var unescaped = strings.NewReplacer(`\_`, "_", `\%`, "%", `\$`, "$", `\&`, "&", `\#`, "#", `\ `, " ", `\,`, " ", "~", " ", "\n", " ")

// words reads text in braces.
func (p *parser) words() string {
	p.expect("{")
	text, rest, closed := strings.Cut(p.rest, "}")
	if text, p.rest = unescaped.Replace(text), rest; !closed {
		p.fail("a } is missing")
	} else if strings.ContainsAny(text, `\{`) {
		p.fail("only plain words can stand in {%s}", text)
	}
	return text
}

func (p *parser) delimiter(class Class) *Node {
	token := p.next()
	if token == "." {
		return &Node{Kind: Symbol, Class: class}
	}
	if n := symbols[token]; n != nil && n.Text != "" && strings.Contains("()[]{}|‖⟨⟩⌊⌋⌈⌉", n.Text) {
		return &Node{Kind: Symbol, Class: class, Text: n.Text}
	}
	return p.fail(`\left and \right each need a bracket or a full stop`)
}

// environments gives the brackets and the alignment of each sort of table.
var environments = map[string][3]string{
	"matrix": {"", "", "c"}, "pmatrix": {"(", ")", "c"}, "bmatrix": {"[", "]", "c"}, "vmatrix": {"|", "|", "c"},
	"cases": {"{", "", "l"}, "aligned": {"", "", "rl"},
}

func (p *parser) table(name string) *Node {
	form, known := environments[name]
	if !known {
		return p.fail(`\begin{%s} is not something that sweep knows`, name)
	}
	table := &Node{Kind: Table, Text: form[2]}
	for more := true; more && p.peek() != `\end`; more = p.accept(`\\`) {
		cells := []*Node{p.row()}
		for p.accept("&") {
			cells = append(cells, p.row())
		}
		table.Parts = append(table.Parts, &Node{Parts: cells})
	}
	if p.expect(`\end`); p.words() != name {
		return p.fail(`\end{%s} is missing`, name)
	}
	return &Node{Kind: Fenced, Parts: []*Node{{Kind: Symbol, Class: Opening, Text: form[0]}, table, {Kind: Symbol, Class: Closing, Text: form[1]}}}
}
