package page

import (
	"bytes"
	"html/template"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/sweep/sweep/core/tex"
)

// mathParser turns $…$ and $$…$$ in Markdown into MathML, before their * and _ can be taken for emphasis.
type mathParser struct{}

func (mathParser) Trigger() []byte { return []byte{'$'} }

func (mathParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	span, found := tex.LeadingFormula(peek(reader, 2*tex.MaxBytes))
	if !found {
		return nil
	}
	reader.Advance(len(span.Typed))
	markup := template.HTMLEscapeString(span.Typed)
	if formula := span.Formula(); formula != nil {
		markup = formula.MathML(span.Display)
	}
	node := ast.NewString([]byte(markup))
	node.SetCode(true) // so that goldmark does not escape it
	return node
}

// peek returns about limit bytes of the lines ahead, and leaves the reader where it was.
func peek(reader text.Reader, limit int) string {
	lineNumber, position := reader.Position()
	defer reader.SetPosition(lineNumber, position)
	var ahead []byte
	for len(ahead) < limit {
		line, _ := reader.PeekLine()
		if line == nil {
			break
		}
		ahead = append(ahead, line[:min(len(line), limit)]...)
		reader.AdvanceLine()
	}
	return string(ahead)
}

// displayMathParser keeps the lines between $$ and $$ in one block, though one may start like a list: "+ b".
type displayMathParser struct{}

var displayDelimiter = []byte("$$")

func (displayMathParser) Trigger() []byte             { return []byte{'$'} }
func (displayMathParser) CanInterruptParagraph() bool { return true }
func (displayMathParser) CanAcceptIndentedLine() bool { return false }

func (displayMathParser) Close(ast.Node, text.Reader, parser.Context) {}

func (displayMathParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	opens := bytes.HasPrefix(bytes.TrimSpace(line), displayDelimiter) && bytes.Count(line, displayDelimiter) == 1
	if !opens || hasOpenDisplay(context.LastOpenedBlock().Node, reader) {
		return nil, parser.NoChildren
	}
	block := ast.NewTextBlock()
	appendLine(block, reader)
	return block, parser.NoChildren
}

func (displayMathParser) Continue(block ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if util.IsBlank(line) || !hasOpenDisplay(block, reader) {
		return parser.Close
	}
	appendLine(block, reader)
	return parser.Continue | parser.NoChildren
}

// appendLine moves the reader's current line into a block.
func appendLine(block ast.Node, reader text.Reader) {
	_, segment := reader.PeekLine()
	block.Lines().Append(segment.TrimLeftSpace(reader.Source()))
	reader.AdvanceToEOL()
}

// hasOpenDisplay reports whether a block's lines so far have a $$ that is not yet closed.
func hasOpenDisplay(block ast.Node, reader text.Reader) bool {
	if block == nil || block.Lines().Len() > MaxSigns {
		return false
	}
	return bytes.Count(block.Lines().Value(reader.Source()), displayDelimiter)%2 == 1
}
