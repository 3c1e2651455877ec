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

// withMath escapes a line of the manifest's text, and sets its mathematics.
func withMath(line string) template.HTML { return template.HTML(tex.HTML(line)) }

// formulas parses mathematics in Markdown, so that its signs are not taken for emphasis.
type formulas struct{}

func (formulas) Trigger() []byte { return []byte{'$'} }

func (formulas) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, position := reader.Position()
	var ahead []byte
	for next, _ := reader.PeekLine(); next != nil && len(ahead) < 2*tex.MaxBytes; next, _ = reader.PeekLine() {
		ahead = append(ahead, next[:min(len(next), 2*tex.MaxBytes)]...)
		reader.AdvanceLine()
	}
	reader.SetPosition(line, position)
	span, found := tex.Cut(string(ahead))
	if !found {
		return nil
	}
	reader.Advance(len(span.Typed))
	markup := template.HTMLEscapeString(span.Typed)
	if formula := span.Formula(); formula != nil {
		markup = formula.MathML(span.Display)
	}
	node := ast.NewString([]byte(markup))
	node.SetCode(true) // which goldmark writes as it is
	return node
}

// displays keeps the lines between $$ and $$ together, though one may start like a list: "+ b".
type displays struct{}

var displayFence = []byte("$$")

func (displays) Trigger() []byte             { return []byte{'$'} }
func (displays) CanInterruptParagraph() bool { return true }
func (displays) CanAcceptIndentedLine() bool { return false }

func (displays) Close(ast.Node, text.Reader, parser.Context) {}

func (d displays) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	if !bytes.HasPrefix(bytes.TrimSpace(line), displayFence) || bytes.Count(line, displayFence) > 1 || unclosed(context.LastOpenedBlock().Node, reader) {
		return nil, parser.NoChildren
	}
	node := ast.NewTextBlock()
	d.take(node, reader)
	return node, parser.NoChildren
}

func (d displays) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if line, _ := reader.PeekLine(); util.IsBlank(line) || !unclosed(node, reader) {
		return parser.Close
	}
	d.take(node, reader)
	return parser.Continue | parser.NoChildren
}

func (displays) take(node ast.Node, reader text.Reader) {
	_, segment := reader.PeekLine()
	node.Lines().Append(segment.TrimLeftSpace(reader.Source()))
	reader.AdvanceToEOL()
}

// unclosed reports whether a block's lines so far leave a display open.
func unclosed(block ast.Node, reader text.Reader) bool {
	return block != nil && block.Lines().Len() <= MaxSigns && bytes.Count(block.Lines().Value(reader.Source()), displayFence)%2 == 1
}
