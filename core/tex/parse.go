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
	if hasYAMLEscape(source) {
		return nil, errors.New("between double quotes YAML takes the backslash for its own; use single quotes")
	}
	p := parser{rest: source}
	formula := p.parseRow()
	p.expect(endOfInput)
	if p.err != nil {
		return nil, p.err
	}
	return formula, nil
}

// yamlEscapes gives the letter of each escape that YAML turns into a control character.
var yamlEscapes = map[rune]string{
	'\a': "a", '\b': "b", '\t': "t", '\n': "n", '\v': "v", '\f': "f", '\r': "r", '\x1b': "e",
}

// hasYAMLEscape recognises what YAML's double quotes make of "\theta" or "\nabla":
// a control character, and then the rest of a command's name.
func hasYAMLEscape(source string) bool {
	for i, r := range source {
		letter, isControl := yamlEscapes[r]
		if !isControl {
			continue
		}
		name := `\` + letter + leadingLetters(source[i+1:])
		mayBeSpace := r == '\n' || r == '\t' || r == '\r'
		isSymbol := len(name) > 3 && symbols[name] != nil // "\ne" may be a line that starts with e
		if !mayBeSpace || isSymbol || name == `\text` || name == `\tilde` || name == `\right` {
			return true
		}
	}
	return false
}

// leadingLetters returns the Latin letters with which text starts.
func leadingLetters(text string) string {
	return strings.TrimSuffix(text, strings.TrimLeftFunc(text, isLatin))
}

func isLatin(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }

// A parser reads a formula by recursive descent.
type parser struct {
	rest     string   // the source that is still to be read
	alphabet alphabet // of the letters at this point
	depth    int      // of nested groups and arguments
	err      error    // the first
}

// endOfInput is the token after the last.
const endOfInput = ""

// fail records an error and drops the rest of the source, which ends every loop. It returns an empty node.
func (p *parser) fail(format string, arguments ...any) *Node {
	if p.err == nil {
		p.err = fmt.Errorf(format, arguments...)
	}
	p.rest = ""
	return &Node{}
}

// peek returns the next token, which is a character or a command, without consuming it.
func (p *parser) peek() string {
	p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	after, isCommand := strings.CutPrefix(p.rest, `\`)
	_, size := utf8.DecodeRuneInString(after)
	if isCommand {
		size = 1 + max(size, len(leadingLetters(after)))
	}
	return p.rest[:size]
}

// next consumes a token.
func (p *parser) next() string {
	token := p.peek()
	p.rest = p.rest[len(token):]
	return token
}

// accept consumes the token if it comes next, and reports whether it did.
func (p *parser) accept(token string) bool {
	if p.peek() != token {
		return false
	}
	p.next()
	return true
}

// expect consumes the next token, and fails unless it is this one.
func (p *parser) expect(token string) {
	switch found := p.next(); found {
	case token:
	case endOfInput:
		p.fail("a %s is missing", token)
	default:
		p.fail("%s is out of place", found)
	}
}

// rowEnds are the tokens that end any row.
var rowEnds = []string{endOfInput, "}", "&", `\\`, `\right`, `\end`}

// parseRow reads nodes up to one of rowEnds or otherEnds, which it does not consume.
func (p *parser) parseRow(otherEnds ...string) *Node {
	row := &Node{Kind: Row}
	for !slices.Contains(rowEnds, p.peek()) && !slices.Contains(otherEnds, p.peek()) {
		row.Parts = append(row.Parts, p.parseScripted())
	}
	markUnarySigns(row.Parts)
	return row
}

// markUnarySigns makes a binary operator ordinary if it lacks an operand on either side: −x, a = −b.
func markUnarySigns(row []*Node) {
	previous := Opening
	for i, n := range row {
		hasLeft := previous == Ordinary || previous == Closing
		hasRight := i+1 < len(row) && !slices.Contains([]Class{Relation, Closing, Punctuation}, row[i+1].Class)
		if n.Class == Binary && (!hasLeft || !hasRight) {
			n.Class = Ordinary
		}
		if n.Kind != Space {
			previous = n.Class
		}
	}
}

// parseScripted reads an atom with its subscript, superscript and primes.
func (p *parser) parseScripted() *Node {
	base := &Node{}
	if !strings.Contains("^_'", p.peek()) {
		base = p.parseAtom(true)
	}
	var subscript, superscript *Node
	primes := 0
	for {
		switch token := p.peek(); token {
		case `\limits`, `\nolimits`:
			p.next()
			base.Limits = token == `\limits`
		case "'", "’":
			p.next()
			primes++
		case "_", "^":
			p.next()
			script := &subscript
			if token == "^" {
				script = &superscript
			}
			if *script != nil {
				return p.fail("one symbol has %s twice; group with braces", token)
			}
			*script = p.parseArgument()
		default:
			return withScripts(base, subscript, superscript, primes)
		}
	}
}

// withScripts attaches primes and scripts to a base. Either script may be nil.
func withScripts(base, subscript, superscript *Node, primes int) *Node {
	if superscript.plain() == "′" { // x^\prime
		superscript = nil
		primes++
	}
	if primes > 0 { // a font's prime is raised already, so it is not a script
		marks := &Node{Kind: Symbol, Text: strings.Repeat("″", primes/2) + strings.Repeat("′", primes%2)}
		base = &Node{Kind: Row, Class: base.Class, Parts: []*Node{base, marks}}
	}
	if subscript == nil && superscript == nil {
		return base
	}
	return &Node{Kind: Scripts, Class: base.Class, Parts: []*Node{base, subscript, superscript}}
}

// parseArgument reads a script, or an argument of a command. That takes only one digit of a number: \frac12.
func (p *parser) parseArgument() *Node { return p.parseAtom(false) }

// parseAtom reads one symbol, group or command. With allDigits, a whole number is one symbol.
func (p *parser) parseAtom(allDigits bool) *Node {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > MaxDepth {
		return p.fail("it is nested more than %d deep", MaxDepth)
	}
	token := p.next()
	first, _ := utf8.DecodeRuneInString(token)
	switch {
	case slices.Contains(rowEnds, token) || token == "^" || token == "_":
		return p.fail("an argument or a script is missing")
	case token == "{":
		group := p.parseRow()
		p.expect("}")
		return group
	case symbols[token] != nil:
		n := *symbols[token]
		if n.Class == Ordinary {
			n.Text = p.alphabet.apply(n.Text)
		}
		return &n
	case first == '\\':
		return p.parseCommand(token)
	case first >= '0' && first <= '9' && allDigits:
		token += p.parseDigits()
	case first >= '⺀' && first < '𝐀': // Chinese, and the scripts near it in Unicode
		return &Node{Kind: Words, Text: token}
	}
	return &Node{Kind: Symbol, Text: p.alphabet.apply(token)}
}

// parseDigits reads digits and decimal points, but not a full stop after them.
func (p *parser) parseDigits() string {
	digits := strings.TrimSuffix(p.rest, strings.TrimLeft(p.rest, "0123456789."))
	digits = strings.TrimRight(digits, ".")
	p.rest = p.rest[len(digits):]
	return digits
}

// parseCommand reads the arguments of a command whose name has been consumed.
func (p *parser) parseCommand(name string) *Node {
	if a, found := alphabets[name]; found {
		outer := p.alphabet
		p.alphabet = a
		argument := p.parseArgument()
		p.alphabet = outer
		return argument
	}
	if accent, found := accents[name]; found {
		return &Node{Kind: Accent, Text: accent, Parts: []*Node{p.parseArgument()}}
	}
	switch name {
	case `\frac`, `\dfrac`, `\tfrac`:
		return &Node{Kind: Fraction, Parts: []*Node{p.parseArgument(), p.parseArgument()}}
	case `\sqrt`:
		var index *Node
		if p.accept("[") {
			index = p.parseRow("]")
			p.expect("]")
		}
		return &Node{Kind: Root, Parts: []*Node{p.parseArgument(), index}}
	case `\text`, `\textrm`, `\textit`, `\textbf`, `\texttt`, `\mbox`:
		return &Node{Kind: Words, Text: p.parseText()}
	case `\operatorname`:
		limits := p.accept("*")
		return &Node{Kind: Symbol, Class: Function, Limits: limits, Text: p.parseText()}
	case `\left`:
		left := p.parseDelimiter(Opening)
		inside := p.parseRow()
		p.expect(`\right`)
		return &Node{Kind: Fenced, Parts: []*Node{left, inside, p.parseDelimiter(Closing)}}
	case `\big`, `\Big`, `\bigg`, `\Bigg`, `\bigl`, `\bigr`, `\Bigl`, `\Bigr`, `\biggl`, `\biggr`:
		return p.parseArgument()
	case `\begin`:
		return p.parseTable(p.parseText())
	}
	return p.fail("%s is not a command that sweep knows", name)
}

var textUnescaper = strings.NewReplacer(
	`\_`, "_", `\%`, "%", `\$`, "$", `\&`, "&", `\#`, "#", `\ `, " ", `\,`, " ", "~", " ", "\n", " ")

// parseText reads plain text in braces.
func (p *parser) parseText() string {
	p.expect("{")
	escaped, rest, closed := strings.Cut(p.rest, "}")
	p.rest = rest
	text := textUnescaper.Replace(escaped)
	if !closed {
		p.fail("a } is missing")
	} else if strings.ContainsAny(text, `\{`) {
		p.fail("only plain words can stand in {%s}", text)
	}
	return text
}

// parseDelimiter reads the bracket after \left or \right. A full stop is an invisible one.
func (p *parser) parseDelimiter(class Class) *Node {
	token := p.next()
	if token == "." {
		return &Node{Kind: Symbol, Class: class}
	}
	if n := symbols[token]; n != nil && n.Text != "" && strings.Contains("()[]{}|‖⟨⟩⌊⌋⌈⌉", n.Text) {
		return &Node{Kind: Symbol, Class: class, Text: n.Text}
	}
	return p.fail(`\left and \right each need a bracket or a full stop`)
}

// An environment is a kind of table, as \begin names it.
type environment struct {
	left, right string // brackets
	alignment   string // of the columns
}

var environments = map[string]environment{
	"matrix":  {alignment: "c"},
	"pmatrix": {left: "(", right: ")", alignment: "c"},
	"bmatrix": {left: "[", right: "]", alignment: "c"},
	"vmatrix": {left: "|", right: "|", alignment: "c"},
	"cases":   {left: "{", alignment: "l"},
	"aligned": {alignment: "rl"},
}

// parseTable reads what follows \begin{name}, up to and including \end{name}.
func (p *parser) parseTable(name string) *Node {
	env, known := environments[name]
	if !known {
		return p.fail(`\begin{%s} is not something that sweep knows`, name)
	}
	table := &Node{Kind: Table, Text: env.alignment}
	for p.peek() != `\end` {
		cells := []*Node{p.parseRow()}
		for p.accept("&") {
			cells = append(cells, p.parseRow())
		}
		table.Parts = append(table.Parts, &Node{Kind: Row, Parts: cells})
		if !p.accept(`\\`) {
			break
		}
	}
	p.expect(`\end`)
	if p.parseText() != name {
		return p.fail(`\end{%s} is missing`, name)
	}
	left := &Node{Kind: Symbol, Class: Opening, Text: env.left}
	right := &Node{Kind: Symbol, Class: Closing, Text: env.right}
	return &Node{Kind: Fenced, Parts: []*Node{left, table, right}}
}
