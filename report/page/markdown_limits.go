package page

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark's time or output is quadratic in a few patterns that no real text has. Past
// these limits, the Markdown stays on the page as typed.
const (
	MaxSigns        = 500  // inline delimiters of one kind in one paragraph or table cell: [a]([a]([a](…
	MaxDepth        = 20   // of nested lists and quotations: - - - - …
	MaxEscapedPipes = 2000 // in the tables of one text
)

// An allowance is how much of something is left.
type allowance int

// spend takes an amount from the allowance, and reports whether there was enough.
func (a *allowance) spend(amount int) bool {
	if amount > int(*a) {
		return false
	}
	*a -= allowance(amount)
	return true
}

// A budget limits the output and the work of converting one Markdown text.
type budget struct {
	tableCells   allowance // short rows are padded to the header's width
	urlBytes     allowance // one long URL may be referred to many times
	escapedPipes allowance // in tables, where each is compared with all the others
}

func newBudget(textBytes int) *budget {
	return &budget{
		tableCells:   allowance(10_000 + textBytes),
		urlBytes:     allowance(100_000 + 4*textBytes),
		escapedPipes: MaxEscapedPipes,
	}
}

// limitedInline wraps an inline parser, and calls it at most [MaxSigns] times in each block.
type limitedInline struct {
	parser.InlineParser
	block ast.Node // the one being parsed
	calls allowance
}

func (l *limitedInline) Parse(block ast.Node, reader text.Reader, context parser.Context) ast.Node {
	if block != l.block {
		l.block = block
		l.calls = MaxSigns
	}
	if !l.calls.spend(1) {
		return nil
	}
	return l.InlineParser.Parse(block, reader, context)
}

func (l *limitedInline) CloseBlock(block ast.Node, reader text.Reader, context parser.Context) {
	if closer, ok := l.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(block, reader, context)
	}
}

// limitedNesting wraps a block parser, and opens no block deeper than [MaxDepth].
type limitedNesting struct{ parser.BlockParser }

func (l limitedNesting) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		if n.Kind() == ast.KindList || n.Kind() == ast.KindBlockquote {
			depth++
		}
	}
	if depth >= MaxDepth && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	return l.BlockParser.Open(parent, reader, context)
}

// limitedDefinitions looks for link definitions only in a paragraph of up to [MaxSigns] lines.
type limitedDefinitions struct{ parser.ParagraphTransformer }

func (l limitedDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	if paragraph.Lines().Len() <= MaxSigns {
		l.ParagraphTransformer.Transform(paragraph, reader, context)
	}
}

// limitedTables turns a paragraph into a table only if that table fits the budget.
type limitedTables struct {
	parser.ParagraphTransformer
	budget *budget
}

func (l limitedTables) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	lines := paragraph.Lines()
	var columns, escapedPipes int
	for _, segment := range lines.Sliced(0, lines.Len()) {
		line := segment.Value(reader.Source())
		columns = max(columns, bytes.Count(line, []byte("|")))
		escapedPipes += bytes.Count(line, []byte(`\|`))
	}
	if l.budget.tableCells.spend(columns*lines.Len()) && l.budget.escapedPipes.spend(escapedPipes) {
		l.ParagraphTransformer.Transform(paragraph, reader, context)
	}
}
