package page

import (
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// asterisks is Markdown's emphasis, less two of its surprises: w*x and x**2 are
// arithmetic, and Chinese needs no space after **注意：**.
type asterisks struct{ parser.InlineParser }

func (a asterisks) Parse(block ast.Node, reader text.Reader, context parser.Context) ast.Node {
	before := reader.PrecendingCharacter()
	node := a.InlineParser.Parse(block, reader, context)
	signs, ok := node.(*parser.Delimiter)
	if !ok || signs.Char != '*' {
		return node
	}
	after := ' '
	if line, _ := reader.PeekLine(); len(line) > 0 {
		after = util.ToRune(line, 0)
	}
	switch {
	case util.IsEastAsianWideRune(before) || util.IsEastAsianWideRune(after):
		signs.CanOpen, signs.CanClose = !unicode.IsSpace(after), !unicode.IsSpace(before)
	case !alphanumeric(before) && before != ')' && before != ']':
	case signs.Length == 1 && (alphanumeric(after) || after == '('), signs.Length == 2 && unicode.IsDigit(after):
		signs.CanOpen, signs.CanClose = false, false
	}
	return node
}

func alphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
