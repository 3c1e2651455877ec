package expr

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/internal/humanize"
)

// MaxLength is the most bytes that an expression may have. It bounds the recursion too.
const MaxLength = 2000

var (
	numberPattern = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)
	wordPattern   = regexp.MustCompile(`^[\pL_][\pL\pM\pN_]*`)
)

// Parse reads an expression over the given variables, whose names may hold spaces
// and brackets. From loosest to tightest: + and −, × and /, a leading minus, ^.
func Parse(text string, variables []string) (*Graph, error) {
	if len(text) > MaxLength {
		return nil, diag.Newf("the expression is longer than %s", humanize.Count(MaxLength, "character"))
	}
	p := &parser{text: text, rest: text, variables: variables}
	p.sum()
	p.skipSpace()
	if p.rest != "" {
		p.fail(p.unexpected("an operator").Hint("write products in full, as in 2*x"))
	}
	if p.err != nil {
		return nil, p.err
	}
	return &Graph{Nodes: p.nodes}, nil
}

// A parser reads an expression by recursive descent. Each method that reads
// a part appends its nodes, and returns the index of the one that holds its value.
type parser struct {
	text       string
	rest       string // the part of text that has not been read
	variables  []string
	nodes      []Node
	operations int // how many of the nodes are operations, which are named u1, u2, …
	err        *diag.Error
}

// fail keeps the first error and empties the input, which ends every loop.
func (p *parser) fail(err *diag.Error) int {
	if p.err == nil {
		p.err = err
	}
	p.rest = ""
	return p.addNode(Node{})
}

// unexpected returns the error for input that is not what the grammar wants here.
func (p *parser) unexpected(wanted string) *diag.Error {
	if p.rest == "" {
		return diag.Newf("%q ends where %s should follow", p.text, wanted)
	}
	return diag.Newf("in %q, expected %s before %q", p.text, wanted, humanize.Truncate(p.rest, 20))
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace) }

// accept consumes the first of some spellings of a token that comes next, and reports whether one did.
func (p *parser) accept(spellings ...string) bool {
	p.skipSpace()
	for _, s := range spellings {
		if rest, found := strings.CutPrefix(p.rest, s); found {
			p.rest = rest
			return true
		}
	}
	return false
}

func (p *parser) addNode(n Node) int {
	p.nodes = append(p.nodes, n)
	return len(p.nodes) - 1
}

func (p *parser) addOperation(op *Operation, inputs ...int) int {
	p.operations++
	return p.addNode(Node{Name: fmt.Sprint("u", p.operations), Op: op, Inputs: inputs})
}

// sum reads products joined by + and −.
func (p *parser) sum() int {
	left := p.product()
	for {
		switch {
		case p.accept("+"):
			left = p.addOperation(add, left, p.product())
		case p.accept("-", "−"):
			left = p.addOperation(subtract, left, p.product())
		default:
			return left
		}
	}
}

// product reads factors joined by × and /.
func (p *parser) product() int {
	left := p.signedPower()
	for {
		switch {
		case p.accept("*", "×", "·"):
			left = p.addOperation(multiply, left, p.signedPower())
		case p.accept("/"):
			left = p.addOperation(divide, left, p.signedPower())
		default:
			return left
		}
	}
}

// signedPower reads a factor: any signs, an atom, and any exponent.
func (p *parser) signedPower() int {
	if p.accept("-", "−") {
		operand := p.signedPower()
		if n := &p.nodes[operand]; n.Constant && n.number > 0 {
			n.Name = "-" + n.Name
			n.number = -n.number
			return operand
		}
		return p.addOperation(negate, operand)
	}
	p.accept("+")
	base := p.atom()
	if p.accept("^", "**") {
		return p.addOperation(power, base, p.signedPower())
	}
	return base
}

// atom reads a number, a variable, a call or an expression in brackets.
func (p *parser) atom() int {
	if p.accept("(") {
		return p.parenthesized()
	}
	number := numberPattern.FindString(p.rest)
	word := wordPattern.FindString(p.rest)
	isCall := word != "" && strings.HasPrefix(strings.TrimSpace(p.rest[len(word):]), "(")
	variable := p.longestVariable()
	switch {
	case len(variable) > len(number) && (len(variable) > len(word) || variable == word && !isCall):
		p.rest = p.rest[len(variable):]
		graph := Graph{Nodes: p.nodes}
		if i := graph.Variable(variable); i >= 0 {
			return i
		}
		return p.addNode(Node{Name: variable})
	case number != "":
		p.rest = p.rest[len(number):]
		value, _ := strconv.ParseFloat(number, 64) // too large a number is infinite, which callers report
		return p.addNode(Node{Name: number, Constant: true, number: value})
	case isCall:
		return p.call(word)
	case word == "pi" || word == "π":
		p.rest = p.rest[len(word):]
		return p.addNode(Node{Name: word, Constant: true, number: math.Pi})
	case word != "":
		return p.fail(diag.Newf("unknown name %q in %q", word, p.text).Suggest(word, p.variables))
	}
	return p.fail(p.unexpected("a number, a name or a bracket"))
}

// longestVariable returns the longest name of a variable with which the remaining input starts, or "".
func (p *parser) longestVariable() (longest string) {
	for _, name := range p.variables {
		if len(name) > len(longest) && strings.HasPrefix(p.rest, name) {
			longest = name
		}
	}
	return longest
}

// parenthesized reads what follows an opening bracket: an expression and the closing bracket.
func (p *parser) parenthesized() int { return p.expectClosingBracket(p.sum()) }

// expectClosingBracket consumes ")" and returns inner, or fails.
func (p *parser) expectClosingBracket(inner int) int {
	if !p.accept(")") {
		return p.fail(p.unexpected("a closing bracket"))
	}
	return inner
}

// call reads a call of the function of that name.
func (p *parser) call(name string) int {
	p.rest = p.rest[len(name):]
	p.accept("(")
	var names []string
	for _, f := range functions {
		if strings.EqualFold(f.Name, name) {
			return p.arguments(f)
		}
		names = append(names, f.Name)
	}
	return p.fail(diag.Newf("unknown function %q in %q", name, p.text).Suggest(name, names))
}

// arguments reads the rest of a call. min and max take two or more.
func (p *parser) arguments(f *Operation) int {
	if !f.isMinOrMax() {
		return p.addOperation(f, p.parenthesized())
	}
	first := p.sum()
	if !p.accept(",") {
		return p.fail(p.unexpected("a comma").
			Hint("%s takes two numbers or more; between { and }, or [ and ], put such a formula in quotes", f.Name))
	}
	result := p.addOperation(f, first, p.sum())
	for p.accept(",") {
		result = p.addOperation(f, result, p.sum())
	}
	return p.expectClosingBracket(result)
}
