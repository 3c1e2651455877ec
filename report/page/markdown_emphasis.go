package page

import (
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// emphasisParser wraps Markdown's emphasis with two exceptions: w*x and x**2 are
// arithmetic, and Chinese needs no space after **注意：**.
type emphasisParser struct{ parser.InlineParser }

func (p emphasisParser) Parse(block ast.Node, reader text.Reader, context parser.Context) ast.Node {
	before := reader.PrecendingCharacter()
	node := p.InlineParser.Parse(block, reader, context)
	delimiter, ok := node.(*parser.Delimiter)
	if !ok || delimiter.Char != '*' {
		return node
	}
	after := ' '
	if line, _ := reader.PeekLine(); len(line) > 0 {
		after = util.ToRune(line, 0)
	}
	switch {
	case util.IsEastAsianWideRune(before) || util.IsEastAsianWideRune(after):
		delimiter.CanOpen = !unicode.IsSpace(after)
		delimiter.CanClose = !unicode.IsSpace(before)
	case isArithmetic(before, delimiter.Length, after):
		delimiter.CanOpen = false
		delimiter.CanClose = false
	}
	return node
}

// isArithmetic reports whether some asterisks between two characters are a product or a power.
func isArithmetic(before rune, asterisks int, after rune) bool {
	followsOperand := isAlphanumeric(before) || before == ')' || before == ']'
	isProduct := asterisks == 1 && (isAlphanumeric(after) || after == '(')
	isPower := asterisks == 2 && unicode.IsDigit(after)
	return followsOperand && (isProduct || isPower)
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
