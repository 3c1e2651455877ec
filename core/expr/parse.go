package expr

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sweep/sweep/core/diag"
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
		return nil, diag.Newf("the expression is longer than %s", diag.Count(MaxLength, "character"))
	}
	p := &parser{text: text, rest: text, variables: variables}
	p.sum()
	if p.skipSpace(); p.rest != "" {
		p.fail(p.unexpected("an operator").Hint("write products in full, as in 2*x"))
	}
	if p.err != nil {
		return nil, p.err
	}
	return &Graph{p.nodes}, nil
}

type parser struct {
	text, rest string
	variables  []string
	nodes      []Node
	operations int
	err        *diag.Error
}

// fail keeps the first error and empties the input, which ends every loop.
func (p *parser) fail(err *diag.Error) int {
	if p.err == nil {
		p.err = err
	}
	p.rest = ""
	return p.push(Node{})
}

func (p *parser) unexpected(wanted string) *diag.Error {
	if p.rest == "" {
		return diag.Newf("%q ends where %s should follow", p.text, wanted)
	}
	return diag.Newf("in %q, expected %s before %q", p.text, wanted, diag.Shorten(p.rest, 20))
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace) }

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

func (p *parser) push(n Node) int {
	p.nodes = append(p.nodes, n)
	return len(p.nodes) - 1
}

func (p *parser) operation(op *Operation, inputs ...int) int {
	p.operations++
	return p.push(Node{Name: fmt.Sprint("u", p.operations), Op: op, Inputs: inputs})
}

func (p *parser) sum() int {
	for left := p.product(); ; {
		switch {
		case p.accept("+"):
			left = p.operation(add, left, p.product())
		case p.accept("-", "−"):
			left = p.operation(subtract, left, p.product())
		default:
			return left
		}
	}
}

func (p *parser) product() int {
	for left := p.signed(); ; {
		switch {
		case p.accept("*", "×", "·"):
			left = p.operation(multiply, left, p.signed())
		case p.accept("/"):
			left = p.operation(divide, left, p.signed())
		default:
			return left
		}
	}
}

func (p *parser) signed() int {
	if p.accept("-", "−") {
		operand := p.signed()
		if n := &p.nodes[operand]; n.Constant && n.number > 0 {
			n.Name, n.number = "-"+n.Name, -n.number
			return operand
		}
		return p.operation(negate, operand)
	}
	p.accept("+")
	base := p.atom()
	if p.accept("^", "**") {
		return p.operation(power, base, p.signed())
	}
	return base
}

func (p *parser) atom() int {
	if p.accept("(") {
		return p.closed()
	}
	number, word := numberPattern.FindString(p.rest), wordPattern.FindString(p.rest)
	isCall := word != "" && strings.HasPrefix(strings.TrimSpace(p.rest[len(word):]), "(")
	variable := p.longestVariable()
	switch {
	case len(variable) > len(number) && (len(variable) > len(word) || variable == word && !isCall):
		p.rest = p.rest[len(variable):]
		if i := slices.IndexFunc(p.nodes, func(n Node) bool { return n.IsVariable() && n.Name == variable }); i >= 0 {
			return i
		}
		return p.push(Node{Name: variable})
	case number != "":
		p.rest = p.rest[len(number):]
		value, _ := strconv.ParseFloat(number, 64) // too large a number is infinite, which callers report
		return p.push(Node{Name: number, Constant: true, number: value})
	case isCall:
		return p.call(word)
	case word == "pi" || word == "π":
		p.rest = p.rest[len(word):]
		return p.push(Node{Name: word, Constant: true, number: math.Pi})
	case word != "":
		return p.fail(diag.Newf("unknown name %q in %q", word, p.text).Suggest(word, p.variables))
	}
	return p.fail(p.unexpected("a number, a name or a bracket"))
}

func (p *parser) longestVariable() (longest string) {
	for _, name := range p.variables {
		if len(name) > len(longest) && strings.HasPrefix(p.rest, name) {
			longest = name
		}
	}
	return longest
}

// closed reads the rest of a bracket.
func (p *parser) closed() int { return p.close(p.sum()) }

func (p *parser) close(inner int) int {
	if !p.accept(")") {
		return p.fail(p.unexpected("a closing bracket"))
	}
	return inner
}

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
	if !f.takesTwo() {
		return p.operation(f, p.closed())
	}
	first := p.sum()
	if !p.accept(",") {
		return p.fail(p.unexpected("a comma").Hint("%s takes two numbers or more; between { and }, or [ and ], put such a formula in quotes", f.Name))
	}
	result := p.operation(f, first, p.sum())
	for p.accept(",") {
		result = p.operation(f, result, p.sum())
	}
	return p.close(result)
}
